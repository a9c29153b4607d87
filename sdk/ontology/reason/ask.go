package reason

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/descry-project/descry/sdk/ontology/dl"
)

// Consistent says whether the ontology has a model.
func (r *Reasoner) Consistent(ctx context.Context) Answer {
	return r.GreatestLowerBound(ctx, "", dl.Top)
}

// GreatestLowerBound bounds the degree to which an individual is entailed to be a concept (equation 1).
// For a role, ask for [dl.Some] of a [dl.Nominal].
func (r *Reasoner) GreatestLowerBound(ctx context.Context, individual string, concept *dl.Expr) Answer {
	return r.Ask(ctx, dl.Query{Goal: dl.Minimum, Individual: individual, Concept: concept})
}

// Subsumption bounds the degree to which sub is entailed to be included in super.
func (r *Reasoner) Subsumption(ctx context.Context, sub, super *dl.Expr) Answer {
	return r.GreatestLowerBound(ctx, "", dl.Implies("", sub, super))
}

// BestSatisfiability bounds the highest degree that a concept has anywhere in any model (equation 2).
func (r *Reasoner) BestSatisfiability(ctx context.Context, concept *dl.Expr) Answer {
	return r.Ask(ctx, dl.Query{Goal: dl.Maximum, Concept: concept})
}

// A Member is an individual, with its greatest lower bound in some concept.
type Member struct {
	Individual string
	Answer
}

// Instances gives every named individual's degree in a concept, highest first.
// The first is the best explanation (equation 20).
func (r *Reasoner) Instances(ctx context.Context, concept *dl.Expr) []Member {
	var members []Member
	for i, name := range r.individuals {
		if !strings.HasPrefix(name, "_:") {
			ctx, cancel := Share(ctx, len(r.individuals)-i)
			members = append(members, Member{name, r.GreatestLowerBound(ctx, name, concept)})
			cancel()
		}
	}
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(b.Lower, a.Lower) })
	return members
}

// Share gives the first of n questions its part of the time that is left. Most need far less, so it is generous.
func Share(ctx context.Context, n int) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)*3/time.Duration(n+2))
}

// Ask answers a query, whose concept must be valid.
func (r *Reasoner) Ask(ctx context.Context, q dl.Query) Answer {
	var a Answer
	switch q.Goal {
	case dl.Consistent:
		return r.Consistent(ctx)
	case dl.Minimum, dl.Maximum:
		a = r.extreme(ctx, q.Individual, q.Concept, q.Goal == dl.Maximum)
	case dl.SmallestOfMaxima, dl.MiddleOfMaxima, dl.LargestOfMaxima:
		a = r.defuzzify(ctx, q)
	default:
		return Answer{Lower: math.Inf(-1), Upper: math.Inf(1), Obstacle: cmp.Or(q.Why, "that is not a kind of query")}
	}
	// Adding 0 turns -0 into 0.
	a.Lower, a.Upper = math.Round(a.Lower*1e5)/1e5+0, math.Round(a.Upper*1e5)/1e5+0
	return a
}

func (r *Reasoner) extreme(ctx context.Context, individual string, e *dl.Expr, highest bool) Answer {
	goal := e
	if highest {
		goal = dl.Weighted(-1, e)
	}
	a := r.minimise(ctx, goalAt(individual, goal))
	if highest {
		a.Lower, a.Upper = -a.Upper, -a.Lower
	}
	if isDegree(e) {
		a.Lower, a.Upper = min(max(a.Lower, 0), 1), min(max(a.Upper, 0), 1)
	}
	return a
}

func isDegree(e *dl.Expr) bool {
	switch e.Op {
	case dl.OpVariable, dl.OpFeature:
		return false
	case dl.OpConstant:
		return e.Numbers[0] >= 0 && e.Numbers[0] <= 1
	case dl.OpSum:
		total := 0.0
		for i, arg := range e.Args {
			if total += e.Numbers[i]; e.Numbers[i] < 0 || !isDegree(arg) {
				return false
			}
		}
		return total <= 1+1e-9
	}
	return true
}

func (r *Reasoner) defuzzify(ctx context.Context, q dl.Query) Answer {
	best := r.extreme(ctx, q.Individual, q.Concept, true)
	if best.Consistent != Yes || best.Obstacle != "" {
		best.Lower, best.Upper = math.Inf(-1), math.Inf(1)
		return best
	}
	peak := *r.ontology
	peak.Axioms = append(slices.Clip(peak.Axioms), dl.Assert(q.Individual, q.Concept).To(best.Lower),
		dl.Assert(q.Individual, dl.Some(q.Feature, &dl.Expr{Op: dl.OpDatatype, Name: "owl:real"})))
	atPeak, value := New(&peak), &dl.Expr{Op: dl.OpFeature, Role: q.Feature}
	a := atPeak.extreme(ctx, q.Individual, value, q.Goal == dl.LargestOfMaxima)
	if a.Consistent == No {
		return Answer{Consistent: Yes, Lower: math.Inf(-1), Upper: math.Inf(1), Obstacle: "the feature has no value there"}
	}
	if q.Goal == dl.MiddleOfMaxima {
		b := atPeak.extreme(ctx, q.Individual, value, true)
		a.Lower, a.Upper, a.Obstacle = (a.Lower+b.Lower)/2, (a.Upper+b.Upper)/2, cmp.Or(a.Obstacle, b.Obstacle)
	}
	return a
}

// Entails says whether every model obeys the axioms, which must be valid.
// An anonymous individual in them means "some individual", which can be proved but not disproved.
func (r *Reasoner) Entails(ctx context.Context, axioms ...dl.Axiom) Verdict {
	verdict := Yes
	for _, axiom := range axioms {
		names := map[string]bool{}
		for _, name := range axiom.Individuals {
			names[name] = true
		}
		for _, e := range axiom.Concepts {
			r.survey(e, names)
		}
		anonymous := false
		for name := range names {
			anonymous = anonymous || strings.HasPrefix(name, "_:")
		}
		for _, goal := range lower(axiom) {
			switch a := r.minimise(ctx, goal); {
			case a.Lower > 0.5:
			case a.Upper < 0.5 && !anonymous:
				return No
			default:
				verdict = Unknown
			}
		}
	}
	return verdict
}
