package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// A Network is a multilayer perceptron. Its outputs are logits.
type Network struct {
	// Scaler is applied to the inputs first. Its zero value leaves them as they are.
	Scaler Scaler
	Layers []Layer
}

// A Layer is dense where Kernel is 1. Where it is 3, the rows are a grid and
// each reads its 3×3 neighbourhood, with zeros past the edge.
type Layer struct {
	In, Out, Kernel int
	// Weights has Out columns, and a row for each input, in the order dy, dx, input.
	Weights, Bias Floats
	ReLU          bool
}

// NewNetwork returns dense layers of the given widths, inputs first, with He's random weights.
func NewNetwork(random *rand.Rand, widths ...int) *Network {
	n := &Network{}
	for i, out := range widths[1:] {
		n.Layers = append(n.Layers, NewLayer(random, widths[i], out, 1, i < len(widths)-2))
	}
	return n
}

// NewLayer returns a layer with He's random weights, made small where no ReLU follows.
func NewLayer(random *rand.Rand, in, out, kernel int, relu bool) Layer {
	layer := Layer{in, out, kernel, make(Floats, kernel*kernel*in*out), make(Floats, out), relu}
	spread := math.Sqrt(2 / float64(kernel*kernel*in))
	if !relu {
		spread /= 10
	}
	for i := range layer.Weights {
		layer.Weights[i] = float32(random.NormFloat64() * spread)
	}
	return layer
}

// Forward runs each row through the network. Only layers with a kernel need gridWidth.
func (n *Network) Forward(x Matrix, gridWidth int) Matrix {
	x = n.Scaler.Apply(x)
	for i := range n.Layers {
		x = n.Layers[i].apply(n.Layers[i].gather(x, gridWidth))
	}
	return x
}

// Runner returns a function that runs one input through dense layers without
// allocating. It overwrites the input, and its next call overwrites its result.
func (n *Network) Runner() func([]float32) []float32 {
	outputs := make([][]float32, len(n.Layers))
	for i, layer := range n.Layers {
		outputs[i] = make([]float32, layer.Out)
	}
	return func(x []float32) []float32 {
		n.Scaler.scale(x)
		for i := range n.Layers {
			layer, y := &n.Layers[i], outputs[i]
			if layer.Out == 1 {
				y[0] = layer.Bias[0] + Dot(x, layer.Weights)
			} else {
				copy(y, layer.Bias)
				blas32.Implementation().Sgemv(blas.Trans, layer.In, layer.Out, 1, layer.Weights, layer.Out, x, 1, 1, y, 1)
			}
			layer.activate(y)
			x = y
		}
		return x
	}
}

// Unscaled returns the same function with the scaler folded into the first layer, which must be dense.
func (n *Network) Unscaled() *Network {
	folded := &Network{Layers: slices.Clone(n.Layers)}
	first := &folded.Layers[0]
	first.Weights, first.Bias = slices.Clone(first.Weights), slices.Clone(first.Bias)
	for in, gain := range n.Scaler.Gain {
		row := first.Weights[in*first.Out:][:first.Out]
		for out := range row {
			row[out] *= gain
		}
		AddScaled(first.Bias, -n.Scaler.Mean[in], row)
	}
	return folded
}

func (l *Layer) apply(x Matrix) Matrix {
	y := Matrix{l.Out, slices.Repeat(l.Bias, x.Rows())}
	addProduct(y, x, blas.NoTrans, Matrix{l.Out, l.Weights}, blas.NoTrans)
	l.activate(y.Data)
	return y
}

func (l *Layer) activate(y []float32) {
	if !l.ReLU {
		return
	}
	for i, v := range y {
		// Masking by the sign bit spares a branch that cannot be predicted.
		bits := math.Float32bits(v)
		y[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
}

// gather lays each row's neighbourhood side by side.
func (l *Layer) gather(x Matrix, gridWidth int) Matrix {
	if l.Kernel == 1 {
		return x
	}
	wide := NewMatrix(x.Rows(), l.Kernel*l.Kernel*l.In)
	l.eachTap(x, wide, gridWidth, func(source, tap []float32) { copy(tap, source) })
	return wide
}

func (l *Layer) eachTap(x, wide Matrix, gridWidth int, visit func(source, tap []float32)) {
	for row := range x.Rows() {
		for tap := range l.Kernel * l.Kernel {
			dy, dx := tap/l.Kernel-l.Kernel/2, tap%l.Kernel-l.Kernel/2
			column, source := row%gridWidth+dx, row+dy*gridWidth+dx
			if column >= 0 && column < gridWidth && source >= 0 && source < x.Rows() {
				visit(x.Row(source), wide.Row(row)[tap*l.In:][:l.In])
			}
		}
	}
}

// A Scaler gives each column a mean of 0 and a variance of 1.
type Scaler struct{ Mean, Gain Floats }

// FitScaler measures the columns of x.
func FitScaler(x Matrix) Scaler {
	sums, squares := make([]float64, x.Columns), make([]float64, x.Columns)
	for row := range x.Rows() {
		for i, v := range x.Row(row) {
			sums[i] += float64(v)
			squares[i] += float64(v) * float64(v)
		}
	}
	s, n := Scaler{make(Floats, x.Columns), make(Floats, x.Columns)}, float64(x.Rows())
	for i, sum := range sums {
		s.Mean[i], s.Gain[i] = float32(sum/n), float32(1/math.Sqrt(squares[i]/n-sum*sum/n/n+1e-5))
	}
	return s
}

// Apply returns a scaled copy of x, or x itself from the zero Scaler.
func (s Scaler) Apply(x Matrix) Matrix {
	if len(s.Mean) == 0 {
		return x
	}
	x.Data = slices.Clone(x.Data)
	for row := range x.Rows() {
		s.scale(x.Row(row))
	}
	return x
}

func (s Scaler) scale(x []float32) {
	for i, mean := range s.Mean {
		x[i] = (x[i] - mean) * s.Gain[i]
	}
}
