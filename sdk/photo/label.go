package photo

import (
	"cmp"
	"math"
	"slices"
)

// SortLabels puts the best label first, and breaks ties by name.
func SortLabels(labels []Label) {
	slices.SortFunc(labels, func(a, b Label) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Concept, b.Concept))
	})
}

// TopLabels pairs concepts with scores, and keeps the best: at most limit, none under floor.
// Scores are cut to four decimals, which keeps their sum from growing,
// and stay under 1, which is a person's word.
func TopLabels(concepts []string, scores []float32, limit int, floor float32) []Label {
	labels := []Label{}
	for i, score := range scores {
		if score >= floor {
			labels = append(labels, Label{concepts[i], float32(min(math.Floor(float64(score)*1e4), 9999) / 1e4)})
		}
	}
	SortLabels(labels)
	return labels[:min(limit, len(labels))]
}

// ScoreOf returns the score of concept among labels, or 0.
func ScoreOf(labels []Label, concept string) float32 {
	for _, label := range labels {
		if label.Concept == concept {
			return label.Score
		}
	}
	return 0
}
