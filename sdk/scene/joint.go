package scene

import (
	"slices"

	"github.com/descry-project/descry/sdk/bayes"
)

// A joint is a network multiplied out. Every photo asks it the same question, which it answers
// many times quicker than a general elimination. Bit 0 of an index is the concept's state, and
// bit i+1 that of cue i. Hidden variables are summed out.
type joint []float64

func newJoint(n Network, variables []bayes.Variable) joint {
	bits := map[string]int{n.Concept: 0}
	for i, cue := range n.Cues {
		bits[cue.Variable] = i + 1
	}
	j := make(joint, 1<<len(bits))
	for _, v := range variables {
		if _, placed := bits[v.Name]; !placed {
			bits[v.Name] = len(bits)
		}
	}
	full := slices.Repeat([]float64{1}, 1<<len(bits))
	for _, v := range variables {
		var family []int
		for _, name := range append(slices.Clone(v.Parents), v.Name) {
			family = append(family, bits[name])
		}
		for states := range full {
			cell := 0
			for _, bit := range family {
				cell = cell<<1 | states>>bit&1
			}
			full[states] *= v.Table[cell]
		}
	}
	for states, probability := range full {
		j[states%len(j)] += probability
	}
	return j
}

// posterior returns the concept's probability under a likelihood for each bit, and false if they are impossible together.
// room must be half as long as j.
func (j joint) posterior(likelihoods [][2]float64, room []float64) (float64, bool) {
	for bit := len(likelihoods) - 1; bit > 0; bit-- {
		absent, present := j[:1<<bit], j[1<<bit:]
		for i := range absent {
			room[i] = absent[i]*likelihoods[bit][0] + present[i]*likelihoods[bit][1]
		}
		j = room[:1<<bit]
	}
	no, yes := j[0]*likelihoods[0][0], j[1]*likelihoods[0][1]
	return yes / (no + yes), no+yes > 0
}
