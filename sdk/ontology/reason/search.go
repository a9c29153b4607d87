package reason

import (
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/ontology/reason/internal/smt"
)

// maxSize is the most propositions in a search. It keeps memory to a few hundred megabytes.
const maxSize = 600_000

// gap is how far a goal must fall to count as lower.
const gap = 2e-6

// A search minimises a rule's test at one tuple, over all models.
type search struct {
	*grounding
	goal  *rule
	tuple []int
	term  smt.Term
	// No model is under lower, and one was found at upper.
	lower, upper float64
	// leap is how far under upper to look next. A rule that bounds a goal is grounded only once it is broken.
	leap float64
	// pins make products exact for the next solution. pinned says that the last one had some.
	pins   []smt.Lit
	pinned bool
	// core holds the assumptions that the lower bound rests on.
	core []smt.Lit
	// obstacle says why the bounds have not met.
	obstacle string
}

// run alternates between solving what has been grounded, and grounding what the solution gets wrong.
// A lower bound of +Inf means that there is no model.
func (s *search) run() {
	s.term, s.lower, s.upper = s.instance(s.goal, s.tuple), math.Inf(-1), math.Inf(1)
	for round, next := 1, 8; s.obstacle == "" && s.lower < s.upper-gap; round++ {
		if round == next {
			next += next / 2
			s.bound()
		} else {
			s.step()
		}
		if s.solver.Size() >= maxSize {
			s.obstacle = "the search outgrew its memory"
		}
	}
	if s.lower < s.upper-gap {
		s.bound()
	}
}

// assume returns the axioms' selectors, and that the goal is under a ceiling.
func (s *search) assume(ceiling float64) []smt.Lit {
	assumptions := slices.DeleteFunc(slices.Clone(s.selectors), func(l smt.Lit) bool { return l == 0 })
	if !math.IsInf(ceiling, 1) {
		assumptions = append(assumptions, s.ops.AtMost(s.term, s.ops.Constant(ceiling-gap)).Lit())
	}
	return assumptions
}

func (s *search) step() {
	ceiling := s.upper - s.leap
	assumptions := s.assume(ceiling)
	for _, guessed := range s.guesses {
		assumptions = append(assumptions, guessed.guess)
	}
	switch verdict, core := s.solve(assumptions); verdict {
	case smt.Stopped:
		if s.obstacle = outOfTime; s.solver.Imprecise() {
			s.obstacle = "rounding errors grew too large"
		}
	case smt.Refuted:
		if !s.retract(core) {
			s.lower, s.core, s.leap = max(s.lower, ceiling), core, 0
		}
	case smt.Satisfied:
		s.examine()
	}
}

// solve keeps as many of the pins as it can. Every other solution is free of them.
func (s *search) solve(assumptions []smt.Lit) (smt.Verdict, []smt.Lit) {
	for s.pinned = len(s.pins) > 0; ; {
		verdict, core := s.solver.Solve(slices.Concat(assumptions, s.pins), s.term)
		before := len(s.pins)
		if s.pins = slices.DeleteFunc(s.pins, func(pin smt.Lit) bool { return slices.Contains(core, pin) }); len(s.pins) == before {
			s.pins = nil
			return verdict, core
		}
	}
}

func (s *search) examine() {
	c, growth := s.candidate(), s.growth
	c.repairEqualities()
	if c.check() {
		if value := c.evaluate(s.goal, c.leaders(s.tuple)); value < s.upper-gap/2 {
			s.upper = value
			s.growth++
		}
		if s.leap = 0; s.solver.Unbounded() {
			s.leap = 1 + 100*math.Abs(s.upper)
		}
		if s.leap > 1e14 {
			s.obstacle = "the value has no bound"
		}
	}
	c.repairParts(s.goal, s.tuple, tooLow)
	refined := s.solver.Refine()
	if refined && !s.pinned {
		s.pins = s.solver.Pins()
	}
	if !refined && s.growth == growth {
		s.obstacle = "it needs a number restriction, a datatype or a precision beyond Descry's limits"
	}
	if s.solver.Stop() {
		s.obstacle = outOfTime
	}
}

// bound minimises with no guesses, which gives a lower bound. It takes only so many steps.
func (s *search) bound() {
	ceiling := s.upper
	for range 20 {
		verdict, core := s.solver.Solve(s.assume(ceiling), s.term)
		if verdict == smt.Refuted && ceiling > s.lower {
			s.lower, s.core = ceiling, core
		}
		if verdict != smt.Satisfied || s.solver.Unbounded() {
			return
		}
		if ceiling = s.solver.Limit(s.term); ceiling <= s.lower+gap {
			return
		}
	}
}
