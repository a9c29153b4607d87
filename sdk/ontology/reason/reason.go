// Package reason answers questions about a fuzzy knowledge base, over all its witnessed models.
//
// The logic is undecidable in general, so an answer is a pair of bounds. One comes from a refutation,
// and the other from a finite model that was checked against every axiom. Both are sound, to [Precision],
// and the search ends when they meet or when the context does.
package reason

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/reason/internal/smt"
)

// Precision is how far a bound may be from the true one. Answers are rounded to it.
const Precision = 1e-5

// MaxDifferent is the most individuals or concepts in one axiom that says they differ.
const MaxDifferent = 1000

const outOfTime = "time ran out"

// A Reasoner answers questions about one ontology. It is not safe for concurrent use.
type Reasoner struct {
	// Explain asks for the axioms behind each bound, at some cost in time.
	Explain bool

	ontology    *dl.Ontology
	logic       fuzzy.Logic
	interner    interner
	rules       []rule
	individuals []string
	// functional gives the axiom that makes a role so.
	functional map[dl.Role]int
	crisp      map[dl.Role]bool
	// unread says why a model of the rules may not be one of the ontology.
	unread string
}

// New prepares an ontology, which must be valid and must not change.
func New(o *dl.Ontology) *Reasoner {
	r := &Reasoner{
		ontology: o, logic: cmp.Or(o.Logic, fuzzy.Classical), functional: map[dl.Role]int{}, crisp: map[dl.Role]bool{},
		interner: interner{map[string]*dl.Expr{}, map[*dl.Expr]*dl.Expr{}},
	}
	if len(o.Unread) > 0 {
		r.unread = "Descry does not reason with " + o.Unread[0]
	}
	names := map[string]bool{}
	for i, a := range o.Axioms {
		for _, name := range a.Individuals {
			names[name] = true
		}
		for _, e := range a.Concepts {
			r.unread = cmp.Or(r.unread, r.survey(e, names))
		}
		switch {
		case (a.Kind == dl.Different || a.Kind == dl.Disjoint) && len(a.Individuals)+len(a.Concepts) > MaxDifferent:
			r.unread = fmt.Sprintf("an axiom tells more than %d things apart", MaxDifferent)
			continue
		case a.Kind == dl.Functional:
			r.functional[a.Roles[0]] = i
		case a.Kind == dl.Crisp && len(a.Roles) > 0:
			r.crisp[a.Roles[0]] = true
		}
		for _, rule := range lower(a) {
			rule.axiom = i
			r.rules = append(r.rules, r.intern(rule))
		}
	}
	r.individuals = slices.Sorted(maps.Keys(names))
	return r
}

// survey notes the individuals in an expression, and names a part that a model cannot be checked against.
func (r *Reasoner) survey(e *dl.Expr, names map[string]bool) (unread string) {
	e.Walk(func(e *dl.Expr) {
		known := true
		switch e.Op {
		case dl.OpNominal:
			names[e.Name] = true
		case dl.OpDatatype:
			_, known = dl.DatatypeOf(e.Name, r.logic)
		case dl.OpLiteral:
			_, known = dl.ValueOf(e, r.logic)
		case dl.OpFacet:
			v, _ := dl.ValueOf(e.Args[0], r.logic)
			known = ordered(v.Space)
		}
		if !known {
			unread = fmt.Sprintf("Descry does not reason with the data range %.80s", e)
		}
	})
	return unread
}

func (r *Reasoner) intern(rule rule) rule {
	for i, p := range rule.parts {
		if p.concept != nil {
			rule.parts[i].concept = r.interner.intern(p.concept)
		}
	}
	return rule
}

// A Verdict is an answer to a question of yes or no.
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota
	Yes
	No
)

// An Answer says what is known when a search ends.
type Answer struct {
	// Consistent says whether the ontology has a model. Where it has none, the bounds mean nothing.
	Consistent Verdict
	// Lower and Upper enclose the value. They are infinite only for one that is not a degree.
	Lower, Upper float64
	// Because holds axioms that suffice for the bound that all models obey, or for there being none.
	Because []dl.Axiom
	// Obstacle says why the bounds have not met, or why Consistent is unknown.
	Obstacle string
}

// minimise bounds the least value of a goal's test. Whatever the goal does not name is any element.
func (r *Reasoner) minimise(ctx context.Context, goal rule) Answer {
	deadline, limited := ctx.Deadline()
	// A browser's one thread runs no timer during a search, so the clock is read too.
	g := newGrounding(r, func() bool { return ctx.Err() != nil || limited && time.Now().After(deadline) })
	if r.Explain {
		g.selectors = make([]smt.Lit, len(r.ontology.Axioms))
	}
	goal = r.intern(goal)
	unread, names := r.unread, map[string]bool{}
	for _, p := range goal.parts {
		if p.concept != nil {
			unread = cmp.Or(unread, r.survey(p.concept, names))
		}
	}
	g.nodesOf(slices.Sorted(maps.Keys(names)))
	s := &search{grounding: g, goal: &goal, tuple: g.nodesOf(goal.named)}
	if goal.named == nil {
		s.tuple = []int{g.newNode(dl.Role{}, 0)}
	}
	for _, step := range goal.steps {
		s.tuple = append(s.tuple, g.newNode(step.role, s.tuple[step.from]))
	}
	s.run()
	a := Answer{Consistent: Yes, Lower: s.lower, Upper: s.upper, Obstacle: s.obstacle}
	switch {
	case math.IsInf(s.lower, 1):
		a.Consistent, a.Obstacle = No, ""
	case math.IsInf(s.upper, 1) || unread != "":
		a.Consistent, a.Upper, a.Obstacle = Unknown, math.Inf(1), cmp.Or(unread, s.obstacle)
	case s.lower >= s.upper-gap:
		a.Lower, a.Obstacle = s.upper, ""
	}
	for i, selector := range g.selectors {
		if selector != 0 && slices.Contains(s.core, selector) {
			a.Because = append(a.Because, r.ontology.Axioms[i])
		}
	}
	return a
}

func goalAt(individual string, e *dl.Expr) rule {
	goal := rule{parts: []part{{concept: e}}, test: slot(0)}
	if individual != "" {
		goal.named = []string{individual}
	}
	return goal
}
