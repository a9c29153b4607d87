package smt

import (
	"math"
	"slices"
)

type solution struct {
	holds     []bool
	values    []number
	delta     float64
	unbounded bool
}

// record keeps the present solution, with a δ that is small enough for every bound, and for the goal not to feel it.
func (s *Solver) record(goal Term) {
	x, kept := &s.simplex, &s.solution
	kept.unbounded = !x.minimise(goal.sum, s.Stop)
	_, value := x.expand(goal.sum)
	kept.holds, kept.values, kept.delta = slices.Clone(s.holds), kept.values[:0], min(1e-3, 1e-6/math.Abs(value.tiny))
	for i := range x.variables {
		v := &x.variables[i]
		kept.values = append(kept.values, v.value)
		for _, room := range [2]number{v.value.plus(-1, v.bounds[lower].number), v.bounds[upper].plus(-1, v.value)} {
			if room.real > 2*slack && room.tiny < 0 {
				kept.delta = min(kept.delta, room.real/-room.tiny/2)
			}
		}
	}
}

// Unbounded reports whether the goal of the last solution could fall without end.
func (s *Solver) Unbounded() bool { return s.solution.unbounded }

// Holds reports whether a literal is true in the last solution.
func (s *Solver) Holds(l Lit) bool { return int(l) < len(s.solution.holds) && s.solution.holds[l] }

// Value returns a term's value in the last solution, or NaN for one that is newer.
func (s *Solver) Value(t Term) float64 { return s.valueAt(t, s.solution.delta) }

// Limit returns the value that the last solution tends to as its strict inequalities tighten.
func (s *Solver) Limit(t Term) float64 { return s.valueAt(t, 0) }

func (s *Solver) valueAt(t Term, delta float64) float64 {
	switch {
	case t.lit == 0:
	case s.Holds(t.lit):
		return 1
	case s.Holds(t.lit.Not()):
		return 0
	default:
		return math.NaN()
	}
	total := t.offset
	for _, e := range t.sum {
		if int(e.variable) >= len(s.solution.values) {
			return math.NaN()
		}
		v := s.solution.values[e.variable]
		total += e.weight * (v.real + delta*v.tiny)
	}
	return total
}
