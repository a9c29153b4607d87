package match

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A Measure compares two concepts' variable scores.
type Measure string

// The measures. The correlations run from -1 to 1.
const (
	Spearman Measure = "spearman"
	Pearson  Measure = "pearson"
	Kendall  Measure = "kendall"
	// KTF is the share of their best few variables that two concepts have in common.
	KTF Measure = "ktf"
)

// Measures lists them all.
var Measures = []Measure{Spearman, Pearson, Kendall, KTF}

// topFeatures is the k of k-TF.
const topFeatures = 10

// prepare does the part of a comparison that concerns one concept alone.
func (m Measure) prepare(scores []float64) []float64 {
	switch m {
	case Spearman, Kendall:
		// The order of the variables that speak against a concept tells more of its source than of it, so they are tied.
		favourable := make([]float64, len(scores))
		for j, score := range scores {
			favourable[j] = max(score, 0)
		}
		return averageRanks(favourable)
	case KTF:
		top := make([]float64, len(scores))
		for _, j := range leading(scores, min(topFeatures, len(scores)/2)) {
			top[j] = 1
		}
		return top
	default:
		return scores
	}
}

// compare takes prepared scores. It gives 0 where either has no spread.
func (m Measure) compare(a, b []float64) (similarity float64) {
	switch m {
	case Kendall:
		similarity = kendall(a, b)
	case KTF:
		var shared, k float64
		for j := range a {
			shared, k = shared+a[j]*b[j], k+a[j]
		}
		similarity = shared / k
	default:
		similarity = stat.Correlation(a, b, nil)
	}
	if math.IsNaN(similarity) {
		return 0
	}
	return similarity
}

// averageRanks gives tied scores the mean of their ranks. The usual formula for Spearman's ρ is wrong with ties.
func averageRanks(scores []float64) []float64 {
	sorted, ranks := slices.Sorted(slices.Values(scores)), make([]float64, len(scores))
	for i, score := range scores {
		first, _ := slices.BinarySearch(sorted, score)
		past, _ := slices.BinarySearch(sorted, math.Nextafter(score, math.Inf(1)))
		ranks[i] = float64(first+past+1) / 2
	}
	return ranks
}

// kendall is τ-b. Gonum's τ-a counts ties as agreement, and variables that a source never shows are all tied.
func kendall(a, b []float64) float64 {
	var balance, untiedA, untiedB int
	for i := range a {
		for j := range i {
			x, y := order(a[i], a[j]), order(b[i], b[j])
			balance, untiedA, untiedB = balance+x*y, untiedA+x*x, untiedB+y*y
		}
	}
	return float64(balance) / math.Sqrt(float64(untiedA)*float64(untiedB))
}

func order(a, b float64) (sign int) {
	if a > b {
		sign = 1
	}
	if a < b {
		sign = -1
	}
	return sign
}
