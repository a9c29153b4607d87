package smt

import (
	"math"
	"slices"
)

// slack is how far a bound may be missed. It is well under the tolerance that solutions are checked to.
const slack = 1e-10

// A number is real + tiny·δ for an infinitesimal δ, which makes strict bounds into plain ones.
type number struct{ real, tiny float64 }

func (a number) plus(k float64, b number) number { return number{a.real + k*b.real, a.tiny + k*b.tiny} }

func (a number) below(b number) bool {
	margin := slack + 4e-15*min(math.Abs(a.real), math.Abs(b.real))
	return a.real < b.real-margin || a.real <= b.real+margin && a.tiny < b.tiny-slack
}

// An atom says that a variable is at most a limit, or at least that.
type atom struct {
	variable int32
	limit    float64
	atLeast  bool
}

// The sides of a variable's range.
const lower, upper = 0, 1

type bound struct {
	number
	because Lit
}

type entry struct {
	variable int32
	weight   float64
}

type variable struct {
	value  number
	bounds [2]bound
	// row defines a basic variable by the others, in order. It is nil for those.
	row []entry
	// definition is the sum that the variable was made to equal, if any.
	definition []entry
	// users includes the basic variables whose rows mention this one.
	users []int32
	// suspect marks a basic variable that may be out of bounds.
	suspect bool
}

type change struct {
	variable int32
	side     int
	old      bound
}

type simplex struct {
	variables          []variable
	suspects           []int32
	history            []change
	stopped, imprecise bool
}

func (x *simplex) newVariable(low, high float64) int32 {
	x.variables = append(x.variables, variable{
		value:  number{real: min(max(0, low), high)},
		bounds: [2]bound{{number{real: low}, True}, {number{real: high}, True}},
	})
	return int32(len(x.variables) - 1)
}

// newRow returns a variable that equals a sum.
func (x *simplex) newRow(sum []entry) int32 {
	v := x.newVariable(math.Inf(-1), math.Inf(1))
	row, value := x.expand(sum)
	x.variables[v].row, x.variables[v].value, x.variables[v].definition = row, value, sum
	for _, e := range row {
		x.variables[e.variable].users = append(x.variables[e.variable].users, v)
	}
	return v
}

// expand rewrites a sum without basic variables.
func (x *simplex) expand(sum []entry) (row []entry, value number) {
	row = []entry{}
	for _, e := range sum {
		part := x.variables[e.variable].row
		if part == nil {
			part = []entry{{e.variable, 1}}
		}
		row, value = merge(row, e.weight, part), value.plus(e.weight, x.variables[e.variable].value)
	}
	return row, value
}

// merge returns a + k·b.
func merge(a []entry, k float64, b []entry) []entry {
	sum := make([]entry, 0, len(a)+len(b))
	for len(b) > 0 && k != 0 {
		switch {
		case len(a) > 0 && a[0].variable < b[0].variable:
			sum, a = append(sum, a[0]), a[1:]
		case len(a) > 0 && a[0].variable == b[0].variable:
			if weight := a[0].weight + k*b[0].weight; math.Abs(weight) > 1e-11*math.Abs(a[0].weight) {
				sum = append(sum, entry{a[0].variable, weight})
			}
			a, b = a[1:], b[1:]
		default:
			sum, b = append(sum, entry{b[0].variable, k * b[0].weight}), b[1:]
		}
	}
	return append(sum, a...)
}

func weightIn(row []entry, v int32) float64 {
	if i, found := slices.BinarySearchFunc(row, v, func(e entry, v int32) int { return int(e.variable - v) }); found {
		return row[i].weight
	}
	return 0
}

// beyond reports whether a value lies past a limit on that side.
func beyond(side int, value, limit number) bool {
	if side == lower {
		return value.below(limit)
	}
	return limit.below(value)
}

func (a atom) side() int {
	if a.atLeast {
		return lower
	}
	return upper
}

func (x *simplex) meets(a atom) bool {
	return !beyond(a.side(), x.variables[a.variable].value, number{real: a.limit})
}

// assert applies an atom, or for a negative literal its opposite. It returns a false clause on a clash.
func (x *simplex) assert(a atom, because Lit) []Lit {
	v, side, limit := &x.variables[a.variable], a.side(), number{real: a.limit}
	if because&1 == 1 {
		limit.tiny, side = float64(2*side-1), 1-side
	}
	if !beyond(side, v.bounds[side].number, limit) {
		return nil
	}
	if other := v.bounds[1-side]; beyond(1-side, limit, other.number) {
		return []Lit{because.Not(), other.because.Not()}
	}
	x.history = append(x.history, change{a.variable, side, v.bounds[side]})
	v.bounds[side] = bound{limit, because}
	if v.row != nil {
		x.suspect(a.variable)
	} else if beyond(side, v.value, limit) {
		x.move(a.variable, limit)
	}
	return nil
}

func (x *simplex) undo(length int) {
	for _, c := range slices.Backward(x.history[length:]) {
		x.variables[c.variable].bounds[c.side] = c.old
	}
	x.history = x.history[:length]
}

func (x *simplex) suspect(v int32) {
	if !x.variables[v].suspect {
		x.variables[v].suspect, x.suspects = true, append(x.suspects, v)
	}
}

// column returns the rows that mention a variable, with its weight in each.
func (x *simplex) column(v int32) []entry {
	users := x.variables[v].users
	slices.Sort(users)
	users = slices.Compact(users)
	column, kept := make([]entry, 0, len(users)), users[:0]
	for _, user := range users {
		if weight := weightIn(x.variables[user].row, v); weight != 0 {
			column, kept = append(column, entry{user, weight}), append(kept, user)
		}
	}
	x.variables[v].users = kept
	return column
}

func (x *simplex) move(v int32, to number) {
	step := to.plus(-1, x.variables[v].value)
	for _, e := range x.column(v) {
		x.variables[e.variable].value = x.variables[e.variable].value.plus(e.weight, step)
		x.suspect(e.variable)
	}
	x.variables[v].value = to
}

// pivot brings a basic variable to a value by moving another, and swaps their parts.
func (x *simplex) pivot(leaving, entering int32, to number) {
	out, in := &x.variables[leaving], &x.variables[entering]
	weight := weightIn(out.row, entering)
	x.move(entering, in.value.plus(1/weight, to.plus(-1, out.value)))
	// zero is the row less its own variable, scaled to have -1 for the entering one.
	zero := merge([]entry{{leaving, 1 / weight}}, -1/weight, out.row)
	out.value, out.row = to, nil
	for _, e := range append(x.column(entering), entry{entering, 1}) {
		user := &x.variables[e.variable]
		old := user.row
		if e.variable == entering {
			old = []entry{{entering, 1}}
		}
		user.row = merge(old, e.weight, zero)
		for _, added := range zero {
			if weightIn(old, added.variable) == 0 {
				x.variables[added.variable].users = append(x.variables[added.variable].users, e.variable)
			}
		}
	}
	in.users = nil
	x.suspect(entering)
}

// violated returns a basic variable that is out of bounds, or -1. If asked, it returns the first such.
func (x *simplex) violated(first bool) int32 {
	if first {
		slices.SortFunc(x.suspects, func(a, b int32) int { return int(b - a) })
	}
	for ; len(x.suspects) > 0; x.suspects = x.suspects[:len(x.suspects)-1] {
		i := x.suspects[len(x.suspects)-1]
		v := &x.variables[i]
		if v.row != nil && (beyond(lower, v.value, v.bounds[lower].number) || beyond(upper, v.value, v.bounds[upper].number)) {
			return i
		}
		v.suspect = false
	}
	return -1
}

// blocking returns the side that stops a variable of a row from moving the row away from the given side.
func blocking(e entry, side int) int {
	if e.weight > 0 {
		return 1 - side
	}
	return side
}

func (x *simplex) free(v int32, side int) bool {
	return beyond(side, x.variables[v].bounds[side].number, x.variables[v].value)
}

// check brings every variable within its bounds, or returns a false clause. It first pivots to keep
// the rows sparse, and in the end by Bland's rule, which cannot cycle.
func (x *simplex) check(stop func() bool) []Lit {
	for pivots := 1; ; pivots++ {
		bland := pivots > 100+len(x.variables)/2
		leaving := x.violated(bland)
		if leaving < 0 {
			return nil
		}
		if x.stopped = pivots%64 == 0 && stop(); x.stopped {
			return nil
		}
		v, side, entering := &x.variables[leaving], upper, int32(-1)
		if v.value.below(v.bounds[lower].number) {
			side = lower
		}
		for _, e := range v.row {
			sparser := entering < 0 || !bland && len(x.variables[e.variable].users) < len(x.variables[entering].users)
			if sparser && x.free(e.variable, blocking(e, side)) {
				entering = e.variable
			}
		}
		if entering >= 0 {
			x.pivot(leaving, entering, v.bounds[side].number)
			continue
		}
		if x.certify(leaving, side) {
			return x.clash(leaving, side)
		}
		// The value alone may have drifted.
		_, value := x.expand(v.row)
		if v.value = value; beyond(side, value, v.bounds[side].number) {
			x.stopped, x.imprecise = true, true
			return nil
		}
	}
}

// clash returns the clause that a stuck row makes false.
func (x *simplex) clash(basic int32, side int) []Lit {
	conflict := []Lit{x.variables[basic].bounds[side].because.Not()}
	for _, e := range x.variables[basic].row {
		conflict = append(conflict, x.variables[e.variable].bounds[blocking(e, side)].because.Not())
	}
	return conflict
}

// minimise lowers a sum as far as the bounds allow. It reports false if there is no end to that.
func (x *simplex) minimise(sum []entry, stop func() bool) bool {
	for pivots := 1; pivots%64 != 0 || !stop(); pivots++ {
		row, _ := x.expand(sum)
		i := slices.IndexFunc(row, func(e entry) bool { return x.free(e.variable, blocking(e, upper)) })
		if i < 0 {
			break
		}
		entering, side := row[i].variable, blocking(row[i], upper)
		leaving, target := entering, x.variables[entering].bounds[side].number
		direction := float64(2*side - 1)
		room := number{}.plus(direction, target.plus(-1, x.variables[entering].value))
		for _, e := range x.column(entering) {
			v := &x.variables[e.variable]
			limit := v.bounds[blocking(e, 1-side)].number
			if r := (number{}).plus(direction/e.weight, limit.plus(-1, v.value)); r.below(room) {
				leaving, target, room = e.variable, limit, r
			}
		}
		switch {
		case math.IsInf(room.real, 0):
			return false
		case leaving == entering:
			x.move(entering, target)
		default:
			x.pivot(leaving, entering, target)
		}
	}
	return true
}
