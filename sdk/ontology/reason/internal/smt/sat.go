// Package smt decides clauses over linear inequalities: conflict-driven clause learning,
// joined to the simplex method of Dutertre and de Moura.
//
// Clauses and terms may be added between calls of [Solver.Solve], which keeps what it has learnt.
package smt

import "slices"

// A Lit is a proposition or its negation.
type Lit int32

// The literals that always and never hold. The zero Lit is none.
const (
	True  Lit = 2
	False Lit = 3
)

// Not returns the negation.
func (l Lit) Not() Lit { return l ^ 1 }

func (l Lit) variable() int32 { return int32(l >> 1) }

type clause struct {
	lits []Lit
	// glue is the number of levels in a learnt clause. The fewer, the more it is worth.
	glue    int
	deleted bool
}

type watch struct {
	clause  *clause
	blocker Lit
}

type proposition struct {
	reason *clause
	level  int
	// was is the last value that it had.
	was, seen bool
	// bound is the inequality that it stands for, if any.
	bound *atom
}

// A Solver holds a growing problem. It is not safe for concurrent use.
type Solver struct {
	// Stop is called now and then. Once it returns true, Solve gives up.
	Stop func() bool

	propositions []proposition
	holds        []bool
	watches      [][]watch
	order        heap
	trail        []Lit
	// levels holds where each decision level starts, in the trail and among the bounds.
	levels               [][2]int
	propagated, asserted int
	learnt               []*clause
	learntLimit          int
	refuted              bool

	simplex  simplex
	terms    termCache
	solution solution
}

// New returns an empty problem.
func New(stop func() bool) *Solver {
	s := &Solver{Stop: stop, learntLimit: 4000, order: heap{step: 1}}
	s.terms = termCache{gates: map[[2]Lit]Lit{}, numbers: map[Lit]int32{}, rows: map[string]int32{}, atoms: map[atom]Lit{}}
	s.assign(s.NewLit(), nil)
	s.assign(s.NewLit(), nil)
	return s
}

// NewLit returns a fresh proposition.
func (s *Solver) NewLit() Lit {
	v := int32(len(s.propositions))
	s.propositions = append(s.propositions, proposition{})
	s.holds, s.watches = append(s.holds, false, false), append(s.watches, nil, nil)
	s.order.grow()
	return Lit(2 * v)
}

// Size returns the number of propositions, as a measure of the memory in use.
func (s *Solver) Size() int { return len(s.propositions) }

// Require adds the clause that one of the literals holds.
func (s *Solver) Require(lits ...Lit) {
	kept := make([]Lit, 0, len(lits))
	for _, l := range lits {
		if s.holds[l] || slices.Contains(kept, l.Not()) {
			return
		}
		if !s.holds[l.Not()] && !slices.Contains(kept, l) {
			kept = append(kept, l)
		}
	}
	switch len(kept) {
	case 0:
		s.refuted = true
	case 1:
		s.assign(kept[0], nil)
	default:
		s.watch(&clause{lits: kept})
	}
}

func (s *Solver) watch(c *clause) {
	s.watches[c.lits[0]] = append(s.watches[c.lits[0]], watch{c, c.lits[1]})
	s.watches[c.lits[1]] = append(s.watches[c.lits[1]], watch{c, c.lits[0]})
}

func (s *Solver) assign(l Lit, reason *clause) {
	p := &s.propositions[l.variable()]
	p.reason, p.level, p.was = reason, len(s.levels), l&1 == 0
	s.holds[l] = true
	s.trail = append(s.trail, l)
}

func (s *Solver) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	start := s.levels[level]
	for _, l := range s.trail[start[0]:] {
		s.holds[l] = false
		s.order.push(l.variable())
	}
	s.trail, s.levels = s.trail[:start[0]], s.levels[:level]
	s.propagated, s.asserted = min(s.propagated, start[0]), min(s.asserted, start[0])
	s.simplex.undo(start[1])
}

// propagate returns a clause that is false, if it meets one.
func (s *Solver) propagate() []Lit {
	for ; s.propagated < len(s.trail); s.propagated++ {
		if conflict := s.visit(s.trail[s.propagated].Not()); conflict != nil {
			return conflict
		}
	}
	for ; s.asserted < len(s.trail); s.asserted++ {
		l := s.trail[s.asserted]
		if a := s.propositions[l.variable()].bound; a != nil {
			if conflict := s.simplex.assert(*a, l); conflict != nil {
				return conflict
			}
		}
	}
	return s.simplex.check(s.Stop)
}

// visit finds another watch for each clause that watches a literal now false.
func (s *Solver) visit(falsified Lit) []Lit {
	watches := s.watches[falsified]
	kept := watches[:0]
	for i, w := range watches {
		if s.holds[w.blocker] {
			kept = append(kept, w)
			continue
		}
		if w.clause.deleted {
			continue
		}
		lits := w.clause.lits
		if lits[0] == falsified {
			lits[0], lits[1] = lits[1], lits[0]
		}
		w.blocker = lits[0]
		k := 2
		for k < len(lits) && s.holds[lits[k].Not()] {
			k++
		}
		if k < len(lits) && !s.holds[lits[0]] {
			lits[1], lits[k] = lits[k], lits[1]
			s.watches[lits[1]] = append(s.watches[lits[1]], w)
			continue
		}
		kept = append(kept, w)
		if s.holds[lits[0].Not()] {
			s.watches[falsified] = append(kept, watches[i+1:]...)
			return lits
		}
		if !s.holds[lits[0]] {
			s.assign(lits[0], w.clause)
		}
	}
	s.watches[falsified] = kept
	return nil
}

// A Verdict is the result of a search.
type Verdict int

// The verdicts.
const (
	Stopped Verdict = iota
	Satisfied
	Refuted
)

// Solve looks for a solution in which the assumptions hold, and which makes goal as small as its choices
// among the clauses allow. Where there is none, it returns the assumptions that clash.
func (s *Solver) Solve(assumptions []Lit, goal Term) (Verdict, []Lit) {
	objective := s.linear(goal)
	defer s.backtrack(0)
	s.simplex.imprecise = false
	restart, interval := 100, 100
	for step := 0; !s.refuted; step++ {
		conflict := s.propagate()
		if s.simplex.stopped || step%256 == 0 && s.Stop() {
			s.simplex.stopped = false
			return Stopped, nil
		}
		if conflict != nil {
			s.learn(conflict)
			if restart--; restart == 0 {
				interval += interval / 8
				restart = interval
				s.backtrack(len(assumptions))
				s.forget()
			}
			continue
		}
		var next Lit
		if level := len(s.levels); level < len(assumptions) {
			if next = assumptions[level]; s.holds[next.Not()] {
				return Refuted, s.blame(next)
			}
		} else if next = s.choose(); next == 0 {
			s.record(objective)
			return Satisfied, nil
		}
		s.levels = append(s.levels, [2]int{len(s.trail), len(s.simplex.history)})
		if !s.holds[next] {
			s.assign(next, nil)
		}
	}
	return Refuted, nil
}

// choose gives an inequality the value that costs no pivot.
func (s *Solver) choose() Lit {
	for len(s.order.queue) > 0 {
		v := s.order.pop()
		l, p := Lit(2*v), &s.propositions[v]
		switch {
		case s.holds[l] || s.holds[l.Not()]:
		case p.bound == nil && p.was, p.bound != nil && s.simplex.meets(*p.bound):
			return l
		default:
			return l.Not()
		}
	}
	return 0
}
