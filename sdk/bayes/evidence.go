package bayes

import (
	"fmt"
	"math"
	"slices"
)

// Evidence says what is known, by variable. Variables that it omits are unknown.
type Evidence map[string]Finding

// A Finding is what is known of one variable. [Is] and [Likelihood] make them.
type Finding struct {
	state      string
	likelihood []float64
}

// Is finds a variable to be in a state, for certain.
func Is(state string) Finding { return Finding{state: state} }

// Likelihood is soft (Pearl's virtual) evidence: for each state, how likely the
// observation would be in it. Only the ratios matter. A calibrated detector's
// probabilities become likelihoods when divided by the priors it was trained on.
func Likelihood(byState ...float64) Finding { return Finding{likelihood: byState} }

const unknown = -1

// findings is evidence checked against a network, and indexed by variable.
type findings struct {
	// states holds the certain state, or unknown.
	states      []int
	likelihoods [][]float64
}

func (n *Network) resolve(evidence Evidence) (findings, error) {
	f := findings{slices.Repeat([]int{unknown}, len(n.sizes)), make([][]float64, len(n.sizes))}
	for name, finding := range evidence {
		v, err := n.find(name)
		if err != nil {
			return findings{}, err
		}
		states, weights := n.variables[v].States, finding.likelihood
		if weights == nil {
			if f.states[v] = slices.Index(states, finding.state); f.states[v] < 0 {
				return findings{}, fmt.Errorf("%s has no state %.60q; %s", name, finding.state, offer(finding.state, states))
			}
			continue
		}
		if len(weights) != len(states) || !(slices.Min(weights) >= 0) || math.IsInf(sum(weights), 0) {
			return findings{}, fmt.Errorf("%s needs %d likelihoods, each finite and not negative, and has %.80s", name, len(states), fmt.Sprint(weights))
		}
		f.likelihoods[v] = weights
	}
	return f, nil
}

func (f findings) concern(v int) bool {
	return f.states[v] != unknown || f.likelihoods[v] != nil
}
