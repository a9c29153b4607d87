package learn

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas"
)

// A Batch is one set of rows to learn from.
type Batch struct {
	Inputs    Matrix
	GridWidth int
	// Gradient writes the loss's derivative by each of one row's outputs into a zeroed slice.
	Gradient func(row int, outputs, gradient []float32)
}

// A Schedule sets out a run of AdamW (Loshchilov and Hutter) with a warm-up and a cosine decay.
type Schedule struct {
	Steps int
	// Batches is how many batches make one step. Zero means one.
	Batches     int
	Rate, Decay float64
	// InputDropout and Dropout are the shares of inputs and of hidden units silenced in each row.
	InputDropout, Dropout float32
}

// Train fits the network to batches drawn by next.
func (n *Network) Train(random *rand.Rand, s Schedule, next func() Batch) {
	weights, biases := make([]*adam, len(n.Layers)), make([]*adam, len(n.Layers))
	for i, layer := range n.Layers {
		weights[i], biases[i] = newAdam(layer.Weights), newAdam(layer.Bias)
	}
	for step := range s.Steps {
		for range max(s.Batches, 1) {
			n.backPropagate(random, s, next(), weights, biases)
		}
		done := float64(step+1) / float64(s.Steps+1)
		rate := s.Rate * min(done/0.03, 1) * (1 + math.Cos(math.Pi*done)) / 2
		for i := range n.Layers {
			weights[i].step(step+1, rate, s.Decay)
			biases[i].step(step+1, rate, 0)
		}
	}
}

func (n *Network) backPropagate(random *rand.Rand, s Schedule, batch Batch, weights, biases []*adam) {
	x := n.Scaler.Apply(batch.Inputs)
	inputs, gathered := make([]Matrix, len(n.Layers)), make([]Matrix, len(n.Layers))
	for i := range n.Layers {
		if i == 0 {
			x = dropOut(random, x, s.InputDropout)
		} else {
			x = dropOut(random, x, s.Dropout)
		}
		inputs[i], gathered[i] = x, n.Layers[i].gather(x, batch.GridWidth)
		x = n.Layers[i].apply(gathered[i])
	}
	gradient := NewMatrix(x.Rows(), x.Columns)
	for row := range x.Rows() {
		batch.Gradient(row, x.Row(row), gradient.Row(row))
	}
	for i := len(n.Layers) - 1; ; i-- {
		layer := &n.Layers[i]
		addProduct(Matrix{layer.Out, weights[i].gradient}, gathered[i], blas.Trans, gradient, blas.NoTrans)
		for row := range gradient.Rows() {
			AddScaled(biases[i].gradient, 1, gradient.Row(row))
		}
		if i == 0 {
			return
		}
		gradient = layer.inputGradient(gradient, batch.GridWidth)
		// Hidden layers end in a ReLU, so a zero input was cut off or dropped, and passes nothing back.
		pass := [2]float32{0, 1 / (1 - s.Dropout)}
		for j, v := range inputs[i].Data {
			gradient.Data[j] *= pass[min(math.Float32bits(v), 1)]
		}
	}
}

func (l *Layer) inputGradient(gradient Matrix, gridWidth int) Matrix {
	wide := NewMatrix(gradient.Rows(), l.Kernel*l.Kernel*l.In)
	addProduct(wide, gradient, blas.NoTrans, Matrix{l.Out, l.Weights}, blas.Trans)
	if l.Kernel == 1 {
		return wide
	}
	narrow := NewMatrix(gradient.Rows(), l.In)
	l.eachTap(narrow, wide, gridWidth, func(source, tap []float32) { AddScaled(source, 1, tap) })
	return narrow
}

func dropOut(random *rand.Rand, x Matrix, share float32) Matrix {
	if share == 0 {
		return x
	}
	kept := NewMatrix(x.Rows(), x.Columns)
	gains, limit := [2]float32{1 / (1 - share), 0}, uint64(share*256)
	var dice uint64
	for i, v := range x.Data {
		if i%8 == 0 {
			dice = random.Uint64()
		}
		kept.Data[i] = v * gains[(dice&255-limit)>>63]
		dice >>= 8
	}
	return kept
}

type adam struct{ values, gradient, mean, square []float32 }

func newAdam(values []float32) *adam {
	return &adam{values, make([]float32, len(values)), make([]float32, len(values)), make([]float32, len(values))}
}

func (a *adam) step(count int, rate, decay float64) {
	const meanMemory, squareMemory = 0.9, 0.99
	size := float32(rate * math.Sqrt(1-math.Pow(squareMemory, float64(count))) / (1 - math.Pow(meanMemory, float64(count))))
	shrink := float32(1 - rate*decay)
	for i, g := range a.gradient {
		// The small constants keep idle weights' moments out of the slow subnormal range.
		a.mean[i] = meanMemory*a.mean[i] + (1-meanMemory)*g + 1e-20
		a.square[i] = squareMemory*a.square[i] + (1-squareMemory)*g*g + 1e-12
		a.values[i] = a.values[i]*shrink - size*a.mean[i]/float32(math.Sqrt(float64(a.square[i])))
	}
	clear(a.gradient)
}
