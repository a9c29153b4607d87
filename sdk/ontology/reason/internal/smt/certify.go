package smt

import "math"

// certify checks that a stuck row really shows its bounds to clash. Pivoting gathers rounding errors,
// and a false clash would be a false refutation, so the row is compared with the sums as they were given.
func (x *simplex) certify(basic int32, side int) bool {
	var residue []entry
	var reach number
	// rounding is what the last digits of the bounds are worth. drift is what the row has gathered.
	rounding, drift := slack, 0.0
	add := func(v int32, weight float64, limit number) {
		definition := x.variables[v].definition
		if definition == nil {
			definition = []entry{{v, 1}}
		}
		residue, reach = merge(residue, weight, definition), reach.plus(weight, limit)
		rounding += 1e-14 * math.Abs(weight*limit.real)
	}
	add(basic, -1, x.variables[basic].bounds[side].number)
	for _, e := range x.variables[basic].row {
		add(e.variable, e.weight, x.variables[e.variable].bounds[blocking(e, side)].number)
	}
	for _, e := range residue {
		drift += math.Abs(e.weight) * max(1, math.Abs(x.variables[e.variable].value.real))
	}
	if math.Abs(reach.real) <= rounding+drift {
		reach.real = 0
		return drift <= rounding && beyond(side, reach, number{})
	}
	return beyond(side, reach, number{})
}

// Imprecise reports whether the last search stopped because rounding errors had grown too large.
func (s *Solver) Imprecise() bool { return s.simplex.imprecise }
