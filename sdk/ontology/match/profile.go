package match

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/learn"
)

// A Concept is one that has enough photos to be matched.
type Concept struct {
	Name   string `json:"name"`
	Photos int    `json:"photos"`
	// Examples are the ids of its most typical photos.
	Examples []string `json:"examples"`
	// Signs are the variables that most speak for it.
	Signs []string `json:"signs"`

	scores []float64
}

// A Vocabulary is a source whose concepts have been scored.
type Vocabulary struct {
	Name     string    `json:"name"`
	Photos   int       `json:"photos"`
	Concepts []Concept `json:"concepts"`
	// Skipped names the concepts with too few photos, or with too few that lack them.
	Skipped []string `json:"skipped,omitempty"`
}

func profile(source *Source, rows learn.Matrix, variables []string, options Options) (Vocabulary, error) {
	const shown = 4
	v, extensions := Vocabulary{Name: source.Name, Photos: len(source.Instances)}, source.extensions()
	names := slices.Sorted(maps.Keys(extensions))
	slices.SortStableFunc(names, func(a, b string) int { return len(extensions[b]) - len(extensions[a]) })
	rows, spreads := centred(rows)
	for _, name := range names {
		members := extensions[name]
		positive, count := positives(members, rows.Rows())
		if len(members) < options.MinPhotos || count == rows.Rows() || len(v.Concepts) == MaxConcepts {
			v.Skipped = append(v.Skipped, name)
			continue
		}
		// Each side weighs the same, however rare the concept.
		const cost = 10
		model := learn.FitSVM(seeded(), rows, positive, cost/float32(count), cost/float32(rows.Rows()-count))
		c := Concept{Name: name, Photos: len(members), scores: variableScores(model.Weights, spreads)}
		typical := slices.Sorted(maps.Keys(members))
		margins := map[int]float32{}
		for _, i := range typical {
			margins[i] = model.Score(rows.Row(i)...)
		}
		slices.SortStableFunc(typical, func(a, b int) int { return cmp.Compare(margins[b], margins[a]) })
		for _, i := range typical[:min(shown, len(typical))] {
			c.Examples = append(c.Examples, source.Instances[i].ID)
		}
		for _, j := range leading(c.scores, shown) {
			c.Signs = append(c.Signs, variables[j])
		}
		v.Concepts = append(v.Concepts, c)
	}
	if len(v.Concepts) == 0 {
		return v, fmt.Errorf("%s has no concept that is in at least %d of its %d photos and missing from another", source.Name, options.MinPhotos, v.Photos)
	}
	slices.SortFunc(v.Concepts, func(a, b Concept) int { return cmp.Compare(a.Name, b.Name) })
	return v, nil
}

// positives marks a concept's photos. One that is in most of them, as sky is outdoors, would have
// little to be parted from, so only the photos that it fills most are marked.
func positives(members extension, total int) (positive []bool, count int) {
	least := float32(0)
	if most := max(total/2, 1); len(members) > most {
		least = slices.Sorted(maps.Values(members))[len(members)-most]
	}
	positive = make([]bool, total)
	for i, share := range members {
		if positive[i] = share >= least; positive[i] {
			count++
		}
	}
	return positive, count
}

// centred also returns each variable's part of the squared radius of the rows.
func centred(rows learn.Matrix) (learn.Matrix, []float64) {
	scaler := learn.Scaler{Mean: learn.FitScaler(rows).Mean, Gain: slices.Repeat(learn.Floats{1}, rows.Columns)}
	rows, spreads := scaler.Apply(rows), make([]float64, rows.Columns)
	for i := range rows.Rows() {
		for j, x := range rows.Row(i) {
			spreads[j] += float64(x*x) / float64(rows.Rows())
		}
	}
	return rows, spreads
}

// variableScores gives the fall in the machine's VC bound, R²‖w‖², when each variable is left out and
// the support vectors are held. The bound is blind to direction, and would make "indoors" the same as
// "outdoors", so each score takes the sign of its weight.
func variableScores(weights []float32, spreads []float64) []float64 {
	norm, radius := float64(learn.Dot(weights, weights)), 0.0
	for _, spread := range spreads {
		radius += spread
	}
	scores := make([]float64, len(weights))
	for j, weight := range weights {
		w := float64(weight)
		fall := radius*norm - (radius-spreads[j])*(norm-w*w)
		scores[j] = math.Copysign(fall, w)
	}
	return scores
}

// leading returns the places of the k highest scores, best first.
func leading(scores []float64, k int) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order[:min(k, len(order))]
}
