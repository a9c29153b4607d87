package vit

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestQuantisedWeightsAreCloseAndNeverSaturate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layer := dense{in: rapid.IntRange(1, 9).Draw(t, "in"), out: rapid.IntRange(1, 3).Draw(t, "out")}
		layer.weights = rapid.SliceOfN(rapid.Float32Range(-50, 50), layer.in*layer.out, layer.in*layer.out).Draw(t, "weights")
		levels, steps := layer.quantised()
		for i, level := range levels {
			if step := steps[i%layer.out]; !(abs(float32(level)*step-layer.weights[i]) <= 0.501*step) {
				t.Fatalf("%v became %d steps of %v", layer.weights[i], level, step)
			}
			if i/layer.out%2 == 0 {
				continue
			}
			if sum := 255 * (int(level) + int(levels[i-layer.out])); sum > math.MaxInt16 || sum < math.MinInt16 {
				t.Fatalf("levels %d and %d overflow an int16", level, levels[i-layer.out])
			}
		}
	})
}

func TestRotationIsOrthogonalAndKeepsTheOnes(t *testing.T) {
	for width := 1; width <= 48; width++ {
		matrix := newRotation(width).apply(identity(width))
		for i := range width * width {
			a, b := matrix[i/width*width:][:width], matrix[i%width*width:][:width]
			if !(abs(dot(a, b)-identity(width)[i]) < 1e-5 && abs(dot(a, ones(width))-1) < 1e-5) {
				t.Fatalf("width %d: rows %d and %d are %v and %v", width, i/width, i%width, a, b)
			}
		}
	}
}

type shortWeights struct{}

func (shortWeights) Floats(string) ([]float32, error) { return []float32{1}, nil }

func TestBuildNamesWhatDoesNotFit(t *testing.T) {
	description := DINOv2Small()
	description.Width, description.Hidden = 6, 6
	withLayer := func(layer Layer) Options { return Options{Heads: []Head{{"score", []Layer{layer}}}} }
	for cause, options := range map[string]Options{
		`"embeddings.position_embeddings" has 1 values`: {},
		"no block 13":    {Taps: []int{13}},
		"kernel is 5":    withLayer(Layer{Kernel: 5}),
		"takes 7 inputs": withLayer(Layer{Kernel: 1, In: 7}),
		"do not fit":     withLayer(Layer{Kernel: 3, In: 6, Out: 1, Weights: ones(6), Bias: ones(1)}),
	} {
		if _, err := Build(description, shortWeights{}, options); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %q", err, cause)
		}
	}
}
