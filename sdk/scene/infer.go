package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/search"
)

// Infer returns what the networks make of a record, with a person's edits applied, ready for
// [search.Document]. It leaves out concepts that a person has settled, and those with next to no chance.
func (r *Reasoner) Infer(record *photo.Record) []search.Inference {
	rd := r.read(record)
	traces := rd.run()
	var inferences []search.Inference
	for i, n := range r.networks {
		if !traces[i].ran {
			continue
		}
		score, rival := rd.markDown(i)
		// A score of the recogniser's own must be replaced, however low the inference.
		if score >= faint/2 || n.scored {
			inferences = append(inferences, search.Inference{Concept: n.Concept, Score: float32(score), Because: n.because(&traces[i], score, rival)})
		}
	}
	return inferences
}

// A trace is the evidence that one network was given.
type trace struct {
	ran   bool
	own   finding
	cues  [MaxVariables]finding
	known [MaxVariables]bool
	// likelihoods are the concept's, and then each cue's.
	likelihoods [MaxVariables][2]float64
}

// run answers every network in turn.
func (rd *reading) run() []trace {
	traces, room := make([]trace, len(rd.networks)), make([]float64, rd.largest/2)
	for i, n := range rd.networks {
		t := &traces[i]
		t.own = rd.whole(n.Concept)
		if rd.answers[i] = t.own; t.own.settled || rd.hopeless(n, t.own) {
			continue
		}
		rd.gather(n, t)
		// A person's words can contradict a network. It then has nothing to add.
		if posterior, possible := n.joint.posterior(t.likelihoods[:len(n.cues)+1], room); possible {
			t.ran, rd.answers[i] = true, finding{score: posterior}
		}
	}
	return traces
}

// hopeless rules a concept out before its network is run (section 5.1): by the
// recogniser's own score where it gives one, and otherwise by the necessary cues.
func (rd *reading) hopeless(n *compiled, own finding) bool {
	if n.scored {
		return own.score == 0
	}
	for i := range n.cues {
		if n.cues[i].necessary() {
			if f, known := rd.find(&n.cues[i]); known && f.score < faint {
				return true
			}
		}
	}
	return false
}

// gather reads a network's cues. What is unknown is as likely in either state.
func (rd *reading) gather(n *compiled, t *trace) {
	t.likelihoods[0] = t.own.likelihood(n.prior, n.ownPower)
	t.likelihoods[0][1] *= n.lean
	for i := range n.cues {
		cue := &n.cues[i]
		t.likelihoods[i+1] = [2]float64{1, 1}
		if t.cues[i], t.known[i] = rd.find(cue); t.known[i] {
			t.likelihoods[i+1] = t.cues[i].likelihood(cue.prior, n.cuePower)
		}
	}
}

// markDown returns a network's final score, and its likeliest opposite. A sure opposite halves
// the score, and a doubtful one hardly touches it (section 5.3).
func (rd *reading) markDown(number int) (score float64, rival photo.Label) {
	for _, opposite := range rd.networks[number].Opposites {
		if f := rd.answer(opposite); float32(f.score) > rival.Score {
			rival = photo.Label{Concept: opposite, Score: float32(f.score)}
		}
	}
	own := rd.answers[number]
	if own.settled {
		return own.score, rival
	}
	return own.score * (1 - float64(rival.Score*rival.Score)/2), rival
}

// answer returns a network's posterior, or the recogniser's score where the concept has no network.
func (rd *reading) answer(concept string) finding {
	if number, inferred := rd.numbers[concept]; inferred {
		return rd.answers[number]
	}
	return rd.whole(concept)
}

// because names the evidence: the recogniser's own score, the necessary cues, and then the weightiest others.
// Each name is an id, to be read with spaces for underscores.
func (n *compiled) because(t *trace, score float64, rival photo.Label) []photo.Label {
	const worthExplaining, mostCauses, leastWeight, notableRival = 0.02, 5, 0.2, 0.3
	if score < worthExplaining {
		return nil
	}
	type cause struct {
		photo.Label
		weight float64
	}
	var causes []cause
	if n.scored {
		causes = append(causes, cause{photo.Label{Concept: "the_look_of_the_whole_photo", Score: float32(t.own.score)}, math.Inf(1)})
	}
	for i := range n.cues {
		cue, f := &n.cues[i], t.cues[i]
		// The log of the factor by which this cue alone would move the concept's odds.
		absent, present := t.likelihoods[i+1][0], t.likelihoods[i+1][1]
		weight := math.Log((cue.given[1]*present + (1-cue.given[1])*absent) / (cue.given[0]*present + (1-cue.given[0])*absent))
		if !t.known[i] || !(math.Abs(weight) >= leastWeight || cue.necessary()) {
			continue
		}
		label := photo.Label{Concept: cue.Variable, Score: float32(f.score)}
		if present < absent {
			label = photo.Label{Concept: "no_" + cue.Variable, Score: 1 - label.Score}
		}
		if weight < 0 {
			label.Concept = "despite_" + label.Concept
		}
		if cue.necessary() {
			weight = math.Inf(1)
		}
		causes = append(causes, cause{label, math.Abs(weight)})
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return cmp.Compare(b.weight, a.weight) })
	var labels []photo.Label
	for _, c := range causes[:min(len(causes), mostCauses)] {
		labels = append(labels, c.Label)
	}
	if rival.Score >= notableRival {
		labels = append(labels, photo.Label{Concept: "marked_down_for_" + rival.Concept, Score: rival.Score})
	}
	return labels
}
