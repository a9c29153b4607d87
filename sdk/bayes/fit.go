package bayes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Learning holds the settings of [Network.Fit] and [Network.LearnStructure]. A
// zero field takes its default. Learning is deterministic.
type Learning struct {
	// Prior is the number of imagined cases spread over each row, which keeps what
	// was never seen from becoming impossible. The default is 1.
	Prior float64
	// Iterations caps the rounds of EM. The default is 100.
	Iterations int
	// Parents caps the parents that LearnStructure gives a variable. The default is 3.
	Parents int
	// Allow, if set, says which arcs LearnStructure may add.
	Allow func(parent, child string) bool
}

// convergence is the change in log-likelihood, for each case, at which EM stops.
const convergence = 1e-6

// Fit returns the network with tables learnt from cases, which may have soft or
// missing findings, by expectation-maximisation (Lauritzen 1995). It starts from
// the present tables, and their zeros stay zero, so a rule such as "no beach
// without sand" survives.
func (n *Network) Fit(cases []Evidence, settings Learning) (*Network, error) {
	known, err := n.resolveAll(cases)
	if err != nil {
		return nil, err
	}
	return n.fit(known, settings)
}

func (n *Network) resolveAll(cases []Evidence) ([]findings, error) {
	if len(cases) == 0 {
		return nil, errors.New("there are no cases to learn from")
	}
	known := make([]findings, len(cases))
	for i, evidence := range cases {
		var err error
		if known[i], err = n.resolve(evidence); err != nil {
			return nil, fmt.Errorf("case %d: %w", i+1, err)
		}
	}
	return known, nil
}

func (n *Network) fit(cases []findings, settings Learning) (*Network, error) {
	prior := cmp.Or(settings.Prior, 1)
	if !(prior > 0) || math.IsInf(prior, 0) || settings.Iterations < 0 {
		return nil, fmt.Errorf("the prior (%v) and the iterations (%d) must be finite and not negative", prior, settings.Iterations)
	}
	fitted := *n
	fitted.variables, fitted.inexact = n.Variables(), make([]bool, len(n.sizes))
	fitted.breakSymmetry()
	previous := math.Inf(-1)
	for range cmp.Or(settings.Iterations, 100) {
		counts, logLikelihood, err := fitted.expectedCounts(cases)
		if err != nil {
			return nil, err
		}
		for v, table := range counts {
			for i, probability := range n.variables[v].Table {
				if probability > 0 {
					table[i] += prior / float64(n.sizes[v])
				}
			}
			fitted.setTable(v, table)
		}
		if math.Abs(logLikelihood-previous) < convergence*float64(len(cases)) {
			break
		}
		previous = logLikelihood
	}
	return &fitted, nil
}

// breakSymmetry disturbs uniform tables, from which EM could never tell the
// states of a hidden variable apart.
func (n *Network) breakSymmetry() {
	random := rand.New(rand.NewPCG(1, 1))
	for v, variable := range n.variables {
		if slices.Min(variable.Table) == slices.Max(variable.Table) {
			for i := range variable.Table {
				variable.Table[i] = 0.5 + random.Float64()
			}
			n.setTable(v, variable.Table)
		}
	}
}

func (n *Network) setTable(v int, weights []float64) {
	for row := range slices.Chunk(weights, n.sizes[v]) {
		normalise(row)
	}
	n.variables[v].Table = weights
}

// expectedCounts returns tables of how often each family is in each state.
func (n *Network) expectedCounts(cases []findings) (counts [][]float64, logLikelihood float64, err error) {
	for _, variable := range n.variables {
		counts = append(counts, make([]float64, len(variable.Table)))
	}
	for i, known := range cases {
		// What lies below all of a case's findings learns nothing from it.
		included := n.ancestors(known.concern)
		if len(included) == 0 {
			continue
		}
		e, err := n.eliminate(known, included, none)
		if err != nil {
			return nil, 0, fmt.Errorf("case %d: %w", i+1, err)
		}
		logLikelihood += e.logEvidence
		e.familyPosteriors(func(v int, posterior *factor) {
			cells := view(counts[v], n.families[v], n.sizes, known.states)
			accumulate(&cells, posterior, &unit, n.sizes)
		})
	}
	return counts, logLikelihood, nil
}
