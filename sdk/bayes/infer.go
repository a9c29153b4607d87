package bayes

import (
	"errors"
	"fmt"
)

// MaxProducts bounds the multiplications in one inference, and so its time and memory.
const MaxProducts = 1 << 26

var (
	// ErrImpossible means that the network gives the evidence no probability.
	ErrImpossible = errors.New("the evidence is impossible in this network")
	// ErrTooDense means that an inference would pass [MaxProducts].
	ErrTooDense = fmt.Errorf("the network is too densely connected: exact inference would pass the limit of %d products", MaxProducts)
)

// Posterior returns the probability of each state of a variable, given the
// evidence. It looks only at the ancestors of the two, and its cost is
// exponential in their treewidth.
func (n *Network) Posterior(variable string, evidence Evidence) ([]float64, error) {
	target, err := n.find(variable)
	if err != nil {
		return nil, err
	}
	known, err := n.resolve(evidence)
	if err != nil {
		return nil, err
	}
	if state := known.states[target]; state != unknown {
		known.states[target], known.likelihoods[target] = unknown, make([]float64, n.sizes[target])
		known.likelihoods[target][state] = 1
	}
	e, err := n.eliminate(known, n.ancestors(func(v int) bool { return v == target || known.concern(v) }), target)
	if err != nil {
		return nil, err
	}
	return e.factors[len(e.factors)-1].values, nil
}

// Posteriors returns the posterior of every variable, for about three times the
// cost of one that depends on the whole network.
func (n *Network) Posteriors(evidence Evidence) (map[string][]float64, error) {
	known, err := n.resolve(evidence)
	if err != nil {
		return nil, err
	}
	e, err := n.eliminateAll(known)
	if err != nil {
		return nil, err
	}
	posteriors := make(map[string][]float64, len(n.variables))
	e.familyPosteriors(func(v int, family *factor) {
		values := make([]float64, n.sizes[v])
		marginal := view(values, []int{v}, n.sizes, known.states)
		accumulate(&marginal, family, &unit, n.sizes)
		posteriors[n.variables[v].Name] = values
	})
	return posteriors, nil
}

// LogProbability returns the natural logarithm of the evidence's probability, in
// which soft findings count as their likelihoods.
func (n *Network) LogProbability(evidence Evidence) (float64, error) {
	known, err := n.resolve(evidence)
	if err != nil || len(evidence) == 0 {
		return 0, err
	}
	e, err := n.eliminate(known, n.ancestors(known.concern), none)
	if err != nil {
		return 0, err
	}
	return e.logEvidence, nil
}

func (n *Network) eliminateAll(known findings) (*elimination, error) {
	return n.eliminate(known, n.ancestors(func(int) bool { return true }), none)
}

// ancestors lists the chosen variables and all above them. The rest sum to 1,
// and so change nothing; an inexact table does not, and is always listed.
func (n *Network) ancestors(chosen func(v int) bool) []int {
	found, seen := make([]int, 0, len(n.sizes)), make([]bool, len(n.sizes))
	for v := range seen {
		if chosen(v) || n.inexact[v] {
			found, seen[v] = append(found, v), true
		}
	}
	for i := 0; i < len(found); i++ {
		for _, parent := range n.parents(found[i]) {
			if !seen[parent] {
				found, seen[parent] = append(found, parent), true
			}
		}
	}
	return found
}
