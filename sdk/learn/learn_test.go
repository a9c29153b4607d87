package learn_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/learn"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func noise(random *rand.Rand, rows, columns int) learn.Matrix {
	x := learn.NewMatrix(rows, columns)
	for i := range x.Data {
		x.Data[i] = float32(random.NormFloat64())
	}
	return x
}

func near(a, b []float32, tolerance float32) bool {
	return slices.EqualFunc(a, b, func(x, y float32) bool { return max(x-y, y-x) <= tolerance })
}

// quadrants labels points by the sign of x times y, which no line separates.
func quadrants(x learn.Matrix) func(row int, outputs, gradient []float32) {
	return func(row int, outputs, gradient []float32) {
		class := int(learn.Target(x.Row(row)[0]*x.Row(row)[1] > 0))
		learn.ShareGradient(outputs, gradient, []learn.Share{{Classes: []int{class}, Weight: 1}})
	}
}

var corners = learn.Matrix{Columns: 2, Data: learn.Floats{1, 1, 1, -1, -1, -1, -1, 1}}

func ExampleNetwork_Train() {
	random := seeded()
	network := learn.NewNetwork(random, 2, 16, 2)
	network.Train(random, learn.Schedule{Steps: 300, Rate: 0.03, Dropout: 0.1}, func() learn.Batch {
		x := noise(random, 64, 2)
		return learn.Batch{Inputs: x, Gradient: quadrants(x)}
	})
	logits := network.Forward(corners, 0)
	for row := range logits.Rows() {
		fmt.Print(learn.ArgMax(logits.Row(row)))
	}
	// Output: 1010
}

func ExampleRBF() {
	random := seeded()
	rbf := learn.NewRBF(random, noise(random, 500, 2), 20, 2, 2)
	rbf.Output.Train(random, learn.Schedule{Steps: 200, Rate: 0.1}, func() learn.Batch {
		x := noise(random, 64, 2)
		return learn.Batch{Inputs: rbf.Activations(x), Gradient: quadrants(x)}
	})
	logits := rbf.Forward(corners)
	for row := range logits.Rows() {
		fmt.Print(learn.ArgMax(logits.Row(row)))
	}
	// Output: 1010
}

func TestKernelsLearnFromNeighboursThroughHiddenLayers(t *testing.T) {
	const width, rows = 7, 35
	random := seeded()
	network := &learn.Network{Layers: []learn.Layer{learn.NewLayer(random, 1, 8, 1, true), learn.NewLayer(random, 8, 1, 3, false)}}
	// The answer is the size of the cell up and to the right, and 0 past the edge.
	answer := func(x learn.Matrix, row int) float32 {
		if row < width || row%width == width-1 {
			return 0
		}
		return max(x.Data[row-width+1], -x.Data[row-width+1])
	}
	network.Train(random, learn.Schedule{Steps: 1500, Rate: 0.02}, func() learn.Batch {
		x := noise(random, rows, 1)
		return learn.Batch{Inputs: x, GridWidth: width, Gradient: func(row int, outputs, gradient []float32) { gradient[0] = outputs[0] - answer(x, row) }}
	})
	x := noise(random, rows, 1)
	for row, got := range network.Forward(x, width).Data {
		if !near([]float32{got}, []float32{answer(x, row)}, 0.1) {
			t.Errorf("row %d: got %v, want %v", row, got, answer(x, row))
		}
	}
}

func TestEveryWayOfRunningANetworkAgrees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random, widths := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.SliceOfN(rapid.IntRange(1, 9), 2, 4).Draw(t, "widths")
		x, network := noise(random, 30, widths[0]), learn.NewNetwork(random, widths...)
		network.Scaler = learn.FitScaler(x)
		want := network.Forward(x, 0).Row(3)
		var saved learn.Network
		text, _ := json.Marshal(network)
		if err := json.Unmarshal(text, &saved); err != nil {
			t.Fatal(err)
		}
		for way, got := range map[string][]float32{
			"Runner": network.Runner()(slices.Clone(x.Row(3))), "Unscaled": network.Unscaled().Forward(x, 0).Row(3), "saved": saved.Forward(x, 0).Row(3),
		} {
			if !near(got, want, 0.005) {
				t.Fatalf("%s gave %v, want %v", way, got, want)
			}
		}
	})
}

func TestShareGradientIsTheSlopeOfItsLoss(t *testing.T) {
	logits, shares := []float32{0.3, -1, 2, 0.5}, []learn.Share{{Classes: []int{0, 3}, Weight: 0.7}, {Classes: []int{1}, Weight: 0.2}}
	loss := func(class int, nudge float32) (sum float32) {
		p := slices.Clone(logits)
		p[class] += nudge
		learn.Softmax(p)
		for _, share := range shares {
			sum -= share.Weight * learn.Log(share.Mass(p))
		}
		return sum
	}
	got, want := make([]float32, 4), make([]float32, 4)
	learn.ShareGradient(slices.Clone(logits), got, shares)
	for class := range want {
		want[class] = (loss(class, 0.02) - loss(class, -0.02)) / 0.04
	}
	if !near(got, want, 2e-3) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestExp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float32Range(-40, 40).Draw(t, "x")
		if ratio := float64(learn.Exp(x)) / math.Exp(float64(x)); math.Abs(ratio-1) > 1e-5 {
			t.Fatalf("off by a factor of %v", ratio)
		}
	})
}

func TestLinearFitsRecoverTheirSource(t *testing.T) {
	random, source := seeded(), learn.Linear{Weights: learn.Floats{2, -1}, Bias: 0.5}
	x := noise(random, 4000, 2)
	var drawn []float32
	var sides []bool
	for row := range x.Rows() {
		drawn, sides = append(drawn, learn.Target(random.Float32() < source.Probability(x.Row(row)...))), append(sides, source.Score(x.Row(row)...) > 0)
	}
	if got := learn.FitLogistic(x, drawn); !near(append(got.Weights, got.Bias), []float32{2, -1, 0.5}, 0.15) {
		t.Errorf("logistic: %+v", got)
	}
	if got := learn.FitSVM(random, x, sides, 1, 1); !near([]float32{got.Weights[1] / got.Weights[0], got.Bias / got.Weights[0]}, []float32{-0.5, 0.25}, 0.03) {
		t.Errorf("support vector machine: %+v", got)
	}
}

func TestPCAFindsTheLongAxis(t *testing.T) {
	x := noise(seeded(), 2000, 3)
	for row := range x.Rows() {
		r := x.Row(row)
		r[0], r[1] = 7+30*r[0], 40*r[0]+r[1]
	}
	pca, err := learn.FitPCA(x, 1, 0)
	if err != nil {
		t.Fatal(err)
	}
	if w := pca.Layers[0].Weights; !near([]float32{w[0] * w[0], w[0] * w[1], w[2]}, []float32{0.36, 0.48, 0}, 0.01) {
		t.Errorf("the axis is %v", w)
	}
}

func ExampleAveragePrecision() {
	outcomes := []learn.Outcome{{Score: 0.95, Right: true}, {Score: 0.75}, {Score: 0.75, Right: true}, {Score: 0.15}}
	fmt.Printf("%.3f %.3f", learn.AveragePrecision(outcomes), learn.CalibrationError(outcomes))
	// Output: 0.833 0.175
}
