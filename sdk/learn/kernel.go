package learn

import (
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/mat"
)

// A Kernel is a Gaussian kernel, exp(-|x - centre|² / σ²), round a few centres. Many machines share them as their
// support vectors, so that each costs one short dot product (reduced support vector machines: Lee and Mangasarian, 2001).
type Kernel struct {
	Centres  Matrix
	Variance float32
}

// NewKernel places the centres by k-means, with σ² the mean squared distance between two rows, times width.
func NewKernel(random *rand.Rand, x Matrix, centreCount int, width float32) Kernel {
	var k Kernel
	k.Centres, _ = KMeans(random, x, centreCount)
	for row, other := range random.Perm(x.Rows()) {
		k.Variance += width * squaredDistance(x.Row(row), x.Row(other)) / float32(x.Rows())
	}
	return k
}

// Responses returns the kernel's value at each centre. A machine's margin is its Score of them.
func (k Kernel) Responses(x []float32) []float32 {
	responses := make([]float32, k.Centres.Rows())
	for c := range responses {
		responses[c] = Exp(-squaredDistance(x, k.Centres.Row(c)) / k.Variance)
	}
	return responses
}

// A KernelFitter fits machines to some of the same rows. It is safe for concurrent use.
type KernelFitter struct {
	// features are the rows' coordinates in the centres' span, where a machine is linear, and basis leads there.
	features, basis Matrix
}

// Fitter prepares rows by Nyström's method, so that each machine's margin is the kernel's own.
func (k Kernel) Fitter(x Matrix) (*KernelFitter, error) {
	// The ridge keeps the machines' weights small enough for half precision.
	const ridge = 1e-3
	count := k.Centres.Rows()
	gram := mat.NewSymDense(count, nil)
	for a := range count {
		for b, response := range k.Responses(k.Centres.Row(a)) {
			gram.SetSym(a, b, float64(response))
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(gram, true) {
		return nil, errors.New("the kernel matrix has no eigenvectors")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	f := &KernelFitter{NewMatrix(x.Rows(), count), NewMatrix(count, count)}
	for axis, value := range eigen.Values(nil) {
		for c := range count {
			f.basis.Row(c)[axis] = float32(vectors.At(c, axis) / math.Sqrt(max(value, 0)+ridge))
		}
	}
	var responses Matrix
	for row := range x.Rows() {
		responses.Append(k.Responses(x.Row(row)))
	}
	addProduct(f.features, responses, blas.NoTrans, f.basis, blas.NoTrans)
	return f, nil
}

// Fit is [FitSVM] on the given rows, for a machine that scores [Kernel.Responses].
func (f *KernelFitter) Fit(random *rand.Rand, rows []int, positive []bool, positiveCost, negativeCost float32) Linear {
	linear := FitSVM(random, f.features.Pick(rows), positive, positiveCost, negativeCost)
	machine := Linear{Weights: make(Floats, f.basis.Rows()), Bias: linear.Bias}
	for c := range machine.Weights {
		machine.Weights[c] = Dot(f.basis.Row(c), linear.Weights)
	}
	return machine
}
