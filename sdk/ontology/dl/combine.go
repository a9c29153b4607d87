package dl

import (
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
)

// Combine gives the value of a connective, an aggregation, a comparison or a membership function
// from those of its arguments. A fuzzy datatype takes its number as the one argument.
func Combine[T any](o fuzzy.Operators[T], e *Expr, args []T) T {
	if e.Logic != "" {
		o.Logic = e.Logic
	}
	switch n := e.Numbers; e.Op {
	case OpConstant:
		return o.Constant(n[0])
	case OpNot:
		return o.Not(args[0])
	case OpAnd:
		return fold(args, o.And)
	case OpOr:
		return fold(args, o.Or)
	case OpImplies:
		return o.Includes(args[0], args[1])
	case OpCompare, OpFacet:
		return compare(o, args[0], e.Name, args[1])
	case OpRightShoulder:
		return ramp(o, args[0], n[0], n[1], 1)
	case OpLeftShoulder:
		return ramp(o, args[0], n[1], n[0], -1)
	case OpTrapezoid:
		return o.Min(ramp(o, args[0], n[0], n[1], 1), ramp(o, args[0], n[3], n[2], -1))
	case OpLinear:
		return o.Sum(0, []float64{n[2], 1 - n[2]}, ramp(o, args[0], n[0], n[1], 1), ramp(o, args[0], n[1], n[3], 1))
	}
	return aggregate(o, e, slices.Clone(args))
}

func fold[T any](args []T, join func(a, b T) T) T {
	result := args[0]
	for _, arg := range args[1:] {
		result = join(result, arg)
	}
	return result
}

func compare[T any](o fuzzy.Operators[T], a T, relation string, b T) T {
	switch relation {
	case "<=":
		return o.AtMost(a, b)
	case ">=":
		return o.AtMost(b, a)
	case "<":
		return o.Complement(o.AtMost(b, a))
	case ">":
		return o.Complement(o.AtMost(a, b))
	}
	return o.Min(o.AtMost(a, b), o.AtMost(b, a))
}

// ramp runs from 0 at from to 1 at to. Where they coincide, it is 1 from there on in the given direction.
func ramp[T any](o fuzzy.Operators[T], x T, from, to, direction float64) T {
	if from == to {
		return o.AtMost(o.Sum(direction*to, []float64{-direction}, x), o.Constant(0))
	}
	return o.Min(o.Max(o.Sum(from/(from-to), []float64{1 / (to - from)}, x), o.Constant(0)), o.Constant(1))
}

// aggregate follows Bobillo and Straccia, "Aggregation operators for fuzzy ontologies". It overwrites args.
func aggregate[T any](o fuzzy.Operators[T], e *Expr, args []T) T {
	weights := e.Numbers
	switch e.Op {
	case OpSumZero:
		return o.Min(o.Sum(0, weights, args...), compare(o, fold(args, o.Min), ">", o.Constant(0)))
	case OpWeightedMin:
		for i, weight := range weights {
			args[i] = o.Max(o.Constant(1-weight), args[i])
		}
		return fold(args, o.Min)
	case OpWeightedMax:
		for i, weight := range weights {
			args[i] = o.Min(o.Constant(weight), args[i])
		}
		return fold(args, o.Max)
	case OpSugeno, OpQuasiSugeno:
		return sugeno(o, e, args)
	case OpOWA:
		for i := range args {
			for j := i; j > 0; j-- {
				args[j-1], args[j] = o.Max(args[j-1], args[j]), o.Min(args[j-1], args[j])
			}
		}
	}
	return o.Sum(0, weights, args...)
}

// sugeno weighs each argument against the total weight of those that are as large.
func sugeno[T any](o fuzzy.Operators[T], e *Expr, args []T) T {
	if o.Logic = fuzzy.Zadeh; e.Op == OpQuasiSugeno {
		o.Logic = fuzzy.Lukasiewicz
	}
	best, asLarge := o.Constant(0), make([]T, len(args))
	for _, arg := range args {
		for j, other := range args {
			asLarge[j] = o.AtMost(arg, other)
		}
		best = o.Max(best, o.And(arg, o.Min(o.Sum(0, e.Numbers, asLarge...), o.Constant(1))))
	}
	return best
}

// A Tally gathers the fillers of a restriction, one by one. Every restriction is a function of one
// supremum: over the fillers that support it, or for "all" and "at most", over those that tell against it.
type Tally[T any] struct {
	fuzzy.Operators[T]
	Restriction *Expr
	// best[k] is the best conjunction of k+1 fillers.
	best []T
}

// Needs returns the number of different fillers that the supremum is over.
func (t *Tally[T]) Needs() int {
	switch e := t.Restriction; e.Op {
	case OpAtLeast:
		return e.Count
	case OpAtMost:
		return e.Count + 1
	}
	return 1
}

// Weigh returns what a filler brings, from its degrees in the role and in the concept.
func (t *Tally[T]) Weigh(role, concept T) T {
	if t.Restriction.Op == OpAll {
		return t.Complement(t.Implies(role, concept))
	}
	return t.And(role, concept)
}

// Add counts a filler, which must differ from those before it or else bring 0.
func (t *Tally[T]) Add(brings T) {
	if len(t.best) < t.Needs() {
		t.best = append(t.best, t.Constant(0))
	}
	for k := len(t.best) - 1; k > 0; k-- {
		t.best[k] = t.Max(t.best[k], t.And(t.best[k-1], brings))
	}
	if len(t.best) > 0 {
		t.best[0] = t.Max(t.best[0], brings)
	}
}

// Supremum returns the supremum over the fillers so far.
func (t *Tally[T]) Supremum() T {
	switch n := t.Needs(); {
	case n == 0:
		return t.Constant(1)
	case n > len(t.best):
		return t.Constant(0)
	}
	return t.best[len(t.best)-1]
}

// Degree returns that of the restriction, given its supremum.
func (t *Tally[T]) Degree(supremum T) T {
	switch t.Restriction.Op {
	case OpAll:
		return t.Complement(supremum)
	case OpAtMost:
		return t.Not(supremum)
	}
	return supremum
}
