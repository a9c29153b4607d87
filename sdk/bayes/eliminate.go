package bayes

import (
	"math"
	"math/rand/v2"
	"slices"
)

// An elimination is a run of bucket elimination (Dechter 1999), kept as a tree of
// products so that it can be differentiated or sampled afterwards.
type elimination struct {
	*Network
	findings
	// factors holds a table for each of included, then the likelihoods, then the
	// result of each step.
	factors  []factor
	included []int
	steps    []step
	// logEvidence gathers the scales taken out of the steps to stop underflow.
	logEvidence float64
	work        float64
}

// A step multiplies two factors, and sums one variable out unless that is none.
type step struct{ a, b, summed int }

const none = -1

// eliminate sums out the included variables, all but kept. The last factor is then
// the posterior of kept. The included must hold their own ancestors.
func (n *Network) eliminate(known findings, included []int, kept int) (*elimination, error) {
	e := &elimination{Network: n, findings: known, included: included}
	e.factors = make([]factor, 0, 3*len(included)+2)
	for _, v := range included {
		e.factors = append(e.factors, view(n.variables[v].Table, n.families[v], n.sizes, known.states))
	}
	for _, v := range included {
		if known.likelihoods[v] != nil {
			e.factors = append(e.factors, view(known.likelihoods[v], []int{v}, n.sizes, nil))
		}
	}
	order, err := n.eliminationOrder(e.factors, kept)
	if err != nil {
		return nil, err
	}
	one := len(e.factors)
	e.factors, e.steps = append(e.factors, unit), make([]step, 0, 2*len(included))

	// A factor waits in the bucket of its first variable to go, or else in the last.
	order = append(order, none)
	turns := slices.Repeat([]int{len(order) - 1}, len(n.sizes))
	for turn, v := range order[:len(order)-1] {
		turns[v] = turn
	}
	buckets := make([][]int, len(order))
	place := func(f int) {
		first := len(order) - 1
		for _, v := range e.factors[f].variables {
			first = min(first, turns[v])
		}
		buckets[first] = append(buckets[first], f)
	}
	for f := range one {
		place(f)
	}
	for turn, v := range order {
		if len(buckets[turn]) == 1 {
			buckets[turn] = append(buckets[turn], one)
		}
		if err := e.empty(buckets[turn], v); err != nil {
			return nil, err
		}
		place(len(e.factors) - 1)
	}
	return e, nil
}

// empty multiplies a bucket's factors, smallest first, and sums v out of the last product.
func (e *elimination) empty(bucket []int, v int) error {
	slices.SortFunc(bucket, func(a, b int) int { return len(e.factors[a].variables) - len(e.factors[b].variables) })
	product := bucket[0]
	for i, next := range bucket[1:] {
		s := step{product, next, none}
		if i == len(bucket)-2 {
			s.summed = v
		}
		if err := e.take(s); err != nil {
			return err
		}
		product = len(e.factors) - 1
	}
	return nil
}

func (e *elimination) take(s step) error {
	a, b := &e.factors[s.a], &e.factors[s.b]
	var buffer [24]int
	scope := append(buffer[:0], a.variables...)
	for _, v := range b.variables {
		if a.stride(v) == 0 {
			scope = append(scope, v)
		}
	}
	if e.work += e.combinations(scope); e.work > MaxProducts {
		return ErrTooDense
	}
	result, scale := e.product(slices.DeleteFunc(scope, func(v int) bool { return v == s.summed }), a, b)
	if scale == 0 {
		return ErrImpossible
	}
	e.logEvidence += math.Log(scale)
	e.factors, e.steps = append(e.factors, result), append(e.steps, s)
	return nil
}

// product returns a·b summed down to scope and normalised, with its former sum.
func (n *Network) product(scope []int, a, b *factor) (result factor, scale float64) {
	result = view(make([]float64, int(n.combinations(scope))), scope, n.sizes, nil)
	accumulate(&result, a, b, n.sizes)
	return result, normalise(result.values)
}

// familyPosteriors gives the joint posterior of the unknown members of each
// included variable's family. That is its table times the derivative of the
// evidence by its table (Darwiche 2003), so one backward pass gives them all.
func (e *elimination) familyPosteriors(visit func(v int, posterior *factor)) {
	derivatives := make([]factor, len(e.factors))
	derivatives[len(e.factors)-1] = unit
	for i, s := range slices.Backward(e.steps) {
		outer, a, b := &derivatives[len(e.factors)-len(e.steps)+i], &e.factors[s.a], &e.factors[s.b]
		derivatives[s.a], _ = e.product(a.variables, outer, b)
		derivatives[s.b], _ = e.product(b.variables, outer, a)
	}
	for i, v := range e.included {
		posterior, _ := e.product(e.factors[i].variables, &e.factors[i], &derivatives[i])
		visit(v, &posterior)
	}
}

// sample draws the included variables from their joint posterior, in the reverse
// of the order in which they were summed out.
func (e *elimination) sample(random *rand.Rand) []int {
	states := make([]int, len(e.states))
	for v, state := range e.states {
		states[v] = max(state, 0)
	}
	for _, s := range slices.Backward(e.steps) {
		if s.summed == none {
			continue
		}
		// Each state replaces the choice so far in proportion to its weight.
		chosen, total := 0, 0.0
		for state := range e.sizes[s.summed] {
			states[s.summed] = state
			weight := e.factors[s.a].at(states) * e.factors[s.b].at(states)
			if total += weight; random.Float64()*total < weight {
				chosen = state
			}
		}
		states[s.summed] = chosen
	}
	return states
}
