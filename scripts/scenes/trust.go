package main

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/bayes"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/scene"
)

// A trial is one recogniser's records of photos that it was not trained on.
type trial struct {
	recogniser photo.Recogniser
	truths     []*truth
	records    []*photo.Record
}

func (t *trial) reasoner(networks []scene.Network, hidden ...string) *scene.Reasoner {
	recognised := batch.Where(annotate.Concepts(t.recogniser), func(concept string) bool { return !slices.Contains(hidden, concept) })
	return batch.Must(scene.NewReasoner(networks, ontology.Builtin(), t.recogniser, recognised))
}

// outcomes scores the records, as if the recogniser had no whole-photo score for the hidden concepts.
func (t *trial) outcomes(networks []scene.Network, hidden ...string) map[string][]learn.Outcome {
	reasoner, outcomes := t.reasoner(networks, hidden...), map[string][]learn.Outcome{}
	for i, record := range t.records {
		for _, label := range reasoner.Scores(record) {
			outcomes[label.Concept] = append(outcomes[label.Concept], learn.Outcome{Score: label.Score, Right: t.truths[i].shows(label.Concept)})
		}
	}
	return outcomes
}

// softFindings reads the cues that nothing outlines from the records.
func (t *trial) softFindings(n scene.Network) map[*truth]bayes.Evidence {
	reasoner, findings := t.reasoner([]scene.Network{n}), map[*truth]bayes.Evidence{}
	for i, record := range t.records {
		findings[t.truths[i]] = bayes.Evidence{}
		for _, node := range batch.Must(reasoner.Diagram(record, n.Concept)).Nodes {
			if node.Evidence != nil && slices.ContainsFunc(n.Cues, func(cue scene.Cue) bool { return cue.Variable == node.Name && !outlined(cue) }) {
				findings[t.truths[i]][node.Name] = bayes.Likelihood(float64(1-*node.Evidence), float64(*node.Evidence))
			}
		}
	}
	return findings
}

// fitTrust finds the one trust under which the networks make the labels likeliest. A few photos cannot settle a trust for each.
func (t *trial) fitTrust(networks []scene.Network, hidden []string) {
	set := func(x []float64) {
		for _, n := range networks {
			n.Trust[t.recogniser] = scene.Trust{Own: power(x[0]), Beside: power(x[1]), Alone: power(x[2]), Lean: round(x[3], 100)}
		}
	}
	usual := []float64{0.8, 0.3, 0.7, 0}
	cost := func(x []float64) (sum float64) {
		set(x)
		as, without := t.outcomes(networks), t.outcomes(networks, hidden...)
		for _, n := range networks {
			sum += logLoss(as[n.Concept]) + logLoss(without[n.Concept])
		}
		for i := range x {
			sum += 5 * (x[i] - usual[i]) * (x[i] - usual[i])
		}
		return sum
	}
	set(batch.Must(optimize.Minimize(optimize.Problem{Func: cost}, slices.Clone(usual), &optimize.Settings{FuncEvaluations: 120}, &optimize.NelderMead{SimplexSize: 0.2})).X)
}

// power never lets a few hundred photos silence a source of evidence.
func power(x float64) float64 { return round(min(max(x, 0.1), 2), 100) }

func logLoss(outcomes []learn.Outcome) (sum float64) {
	for _, outcome := range outcomes {
		chance := float64(outcome.Score)
		if !outcome.Right {
			chance = 1 - chance
		}
		sum -= math.Log(max(chance, 0.001))
	}
	return sum
}

// report compares the networks with the recogniser's own whole-photo scores, over the concepts that it has them for.
func (t *trial) report(networks []scene.Network) {
	outcomes := t.outcomes(networks)
	var before, after []learn.Outcome
	var sums [2]float64
	fmt.Printf("%s, %d photos: average precision of its own score, and of the network\n", t.recogniser, len(t.records))
	for _, n := range networks {
		own := slices.Clone(outcomes[n.Concept])
		for i, record := range t.records {
			own[i].Score = photo.ScoreOf(record.Concepts, n.Concept)
		}
		if !slices.ContainsFunc(own, func(o learn.Outcome) bool { return o.Right }) {
			continue
		}
		scored := slices.ContainsFunc(own, func(o learn.Outcome) bool { return o.Score > 0 })
		was, is := learn.AveragePrecision(own), learn.AveragePrecision(outcomes[n.Concept])
		if !scored {
			fmt.Printf("      -  %.3f  %s\n", is, n.Concept)
			continue
		}
		fmt.Printf("  %.3f  %.3f  %s\n", was, is, n.Concept)
		before, after, sums = append(before, own...), append(after, outcomes[n.Concept]...), [2]float64{sums[0] + was, sums[1] + is}
	}
	count := float64(len(before) / len(t.records))
	if count == 0 {
		return
	}
	fmt.Printf("  %.3f  %.3f  mean where there are both; log loss %.4f and %.4f\n", sums[0]/count, sums[1]/count, logLoss(before)/float64(len(before)), logLoss(after)/float64(len(after)))
}
