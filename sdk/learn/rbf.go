package learn

import "math/rand/v2"

// An RBF is a radial basis function network: normalised Gaussian units under one linear layer.
type RBF struct {
	Scaler Scaler
	// Units gives each centre's -|x - centre|² / 2σ², less the part that all centres share.
	Units  Layer
	Output *Network
}

// NewRBF places the centres by k-means, with σ² the mean squared distance to
// the nearest centre over sharpness. Train Output on the Activations.
func NewRBF(random *rand.Rand, x Matrix, centreCount, outputs int, sharpness float32) *RBF {
	r := &RBF{Scaler: FitScaler(x), Output: NewNetwork(random, centreCount, outputs)}
	x = r.Scaler.Apply(x)
	centres, nearest := KMeans(random, x, centreCount)
	variance := float32(0)
	for row, c := range nearest {
		variance += squaredDistance(x.Row(row), centres.Row(c)) / float32(len(nearest))
	}
	r.Units = nearness(centres, sharpness/variance)
	return r
}

// Activations returns the units' responses to each row, which sum to 1.
func (r *RBF) Activations(x Matrix) Matrix {
	responses := r.Units.apply(r.Scaler.Apply(x))
	for row := range responses.Rows() {
		Softmax(responses.Row(row))
	}
	return responses
}

// Forward returns the logits of each row.
func (r *RBF) Forward(x Matrix) Matrix { return r.Output.Forward(r.Activations(x), 0) }

func nearness(centres Matrix, gain float32) Layer {
	count := centres.Rows()
	layer := Layer{In: centres.Columns, Out: count, Kernel: 1, Weights: make(Floats, len(centres.Data)), Bias: make(Floats, count)}
	for c := range count {
		layer.Bias[c] = -gain * Dot(centres.Row(c), centres.Row(c)) / 2
		for i, v := range centres.Row(c) {
			layer.Weights[i*count+c] = gain * v
		}
	}
	return layer
}

// KMeans clusters the rows by Lloyd's method, from random rows. It returns the
// centres, and each row's nearest. x needs at least k rows.
func KMeans(random *rand.Rand, x Matrix, k int) (centres Matrix, nearest []int) {
	const rounds = 15
	centres, nearest = x.Pick(random.Perm(x.Rows())[:k]), make([]int, x.Rows())
	for round := 0; ; round++ {
		layer, counts := nearness(centres, 1), make([]float32, k)
		near := layer.apply(x)
		for row := range nearest {
			nearest[row] = ArgMax(near.Row(row))
			counts[nearest[row]]++
		}
		if round == rounds {
			return centres, nearest
		}
		for _, c := range nearest {
			clear(centres.Row(c))
		}
		for row, c := range nearest {
			AddScaled(centres.Row(c), 1/counts[c], x.Row(row))
		}
	}
}

func squaredDistance(a, b []float32) float32 { return Dot(a, a) + Dot(b, b) - 2*Dot(a, b) }
