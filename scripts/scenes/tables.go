package main

import (
	"math"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/bayes"
	"github.com/descry-project/descry/sdk/scene"
)

var states = []string{"no", "yes"}

func is(holds bool) bayes.Finding {
	if holds {
		return bayes.Is("yes")
	}
	return bayes.Is("no")
}

// sketch returns the design as a network in which each cue depends on the concept alone.
func (d design) sketch() scene.Network {
	n := scene.Network{Concept: d.concept, Cues: slices.Concat(d.necessary, d.contingent), Opposites: d.opposites}
	n.Variables = []bayes.Variable{{Name: d.concept, States: states}}
	for i, cue := range n.Cues {
		table := []float64{0.8, 0.2, 0.2, 0.8}
		if i < len(d.necessary) {
			// Fitting keeps the zero.
			table = []float64{0.5, 0.5, 0, 1}
		}
		n.Variables = append(n.Variables, bayes.Variable{Name: cue.Variable, States: states, Parents: []string{d.concept}, Table: table})
	}
	return n
}

// fit learns the tables, and which cues depend on each other. soft has findings for the cues that nothing outlines.
func (d design) fit(truths []*truth, soft map[*truth]bayes.Evidence) scene.Network {
	n := d.sketch()
	var cases []bayes.Evidence
	for _, t := range truths {
		evidence := bayes.Evidence{d.concept: is(t.shows(d.concept))}
		for i, cue := range n.Cues {
			if finding, found := soft[t][cue.Variable]; found {
				evidence[cue.Variable] = finding
			} else if outlined(cue) && (i >= len(d.necessary) || t.holds(cue) || !t.shows(d.concept)) {
				// A scene without its necessary cue is a slip in the labels, and the cue is left unknown.
				evidence[cue.Variable] = is(t.holds(cue))
			}
		}
		cases = append(cases, evidence)
	}
	free := func(name string) bool {
		return slices.ContainsFunc(d.contingent, func(cue scene.Cue) bool { return cue.Variable == name && outlined(cue) })
	}
	settings := bayes.Learning{Prior: 2, Parents: 2, Allow: func(_, child string) bool { return free(child) }}
	tables := batch.Must(bayes.New(d.concept, n.Variables...))
	if slices.ContainsFunc(n.Cues, func(cue scene.Cue) bool { return !outlined(cue) }) {
		tables = batch.Must(tables.Fit(cases, settings))
	} else {
		tables = batch.Must(tables.LearnStructure(cases, settings))
	}
	n.Variables = tables.Variables()
	for _, v := range n.Variables {
		for row := range slices.Chunk(v.Table, 2) {
			row[0], row[1] = round(row[0], 1e4), round(1-round(row[0], 1e4), 1e4)
		}
	}
	return n
}

func round(value, scale float64) float64 { return math.Round(value*scale) / scale }
