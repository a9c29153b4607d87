package match

import (
	"math"
	"testing"
)

func TestMeasuresWithTies(t *testing.T) {
	a, b := []float64{1, 2, 2, 9}, []float64{1, 3, 2, 2}
	// Ranks 1, 2.5, 2.5, 4 and 1, 4, 2.5, 2.5. Of six pairs, three agree, one disagrees, and one is tied on each side.
	for measure, want := range map[Measure]float64{Spearman: 0.5, Kendall: 0.4, Pearson: 1 / math.Sqrt(82), KTF: 0.5} {
		if got := measure.compare(measure.prepare(a), measure.prepare(b)); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", measure, got, want)
		}
	}
	if got := Pearson.compare(a, []float64{0, 0, 0, 0}); got != 0 {
		t.Errorf("against no spread: %v", got)
	}
}

func TestVariableScores(t *testing.T) {
	// The bound is 4 × 5. Without the first variable it is 3 × 1, and without the second 1 × 4.
	if got := variableScores([]float32{2, -1}, []float64{1, 3}); got[0] != 17 || got[1] != -16 {
		t.Errorf("got %v", got)
	}
}
