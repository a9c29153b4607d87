package bayes

import (
	"fmt"
	"math/rand/v2"
)

const (
	// structureRounds caps the alternation of completing cases and searching.
	structureRounds = 10
	// completions is how many times each case is completed in a round.
	completions = 4
)

// LearnStructure returns a network over the same variables, with arcs and tables
// learnt from cases. The present arcs are kept, and others are added where they
// raise the Bayesian information criterion. A variable whose parents change loses
// its present table.
//
// It is structural EM (Friedman 1997): gaps in the cases are filled by sampling
// from the network so far, and arcs are then added, removed or reversed by tabu search.
func (n *Network) LearnStructure(cases []Evidence, settings Learning) (*Network, error) {
	known, err := n.resolveAll(cases)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 1))
	current, err := n.fit(known, settings)
	if err != nil {
		return nil, err
	}
	for range structureRounds {
		completed, err := current.complete(known, random)
		if err != nil {
			return nil, err
		}
		search := newArcSearch(n, current, completed, settings)
		if !search.climb() {
			break
		}
		unfitted, err := search.network()
		if err != nil {
			return nil, err
		}
		if current, err = unfitted.fit(known, settings); err != nil {
			return nil, err
		}
	}
	return current, nil
}

// complete returns a state for every variable, several times over for each case.
func (n *Network) complete(cases []findings, random *rand.Rand) ([][]int, error) {
	var completed [][]int
	for i, known := range cases {
		e, err := n.eliminateAll(known)
		if err != nil {
			return nil, fmt.Errorf("case %d: %w", i+1, err)
		}
		for range completions {
			completed = append(completed, e.sample(random))
		}
	}
	return completed, nil
}
