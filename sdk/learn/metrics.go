package learn

import (
	"cmp"
	"math"
	"slices"
)

// An Outcome is a score, and whether what it asserted was so.
type Outcome struct {
	Score float32
	Right bool
}

// AveragePrecision is the mean precision at each right outcome, best score
// first. Among equal scores the wrong ones come first. With none right it is 0.
func AveragePrecision(outcomes []Outcome) float64 {
	ranked := slices.SortedFunc(slices.Values(outcomes), func(a, b Outcome) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(Target(a.Right), Target(b.Right)))
	})
	var found, sum float64
	for i, outcome := range ranked {
		if outcome.Right {
			found++
			sum += found / float64(i+1)
		}
	}
	return sum / max(found, 1)
}

// CalibrationError is the mean gap between score and accuracy, over ten equal bins of score (Naeini et al., 2015).
func CalibrationError(outcomes []Outcome) float64 {
	var gaps [10]float64
	for _, outcome := range outcomes {
		gaps[min(int(outcome.Score*10), 9)] += float64(outcome.Score - Target(outcome.Right))
	}
	sum := 0.0
	for _, gap := range gaps {
		sum += math.Abs(gap)
	}
	return sum / float64(max(len(outcomes), 1))
}

// Target is 1 for true and 0 for false.
func Target(truth bool) float32 {
	if truth {
		return 1
	}
	return 0
}
