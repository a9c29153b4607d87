package learn

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/mat"
)

// FitPCA returns a linear network onto the leading principal components of x.
// Each is divided by its spread to the power whiten, from 0 to 1.
func FitPCA(x Matrix, components int, whiten float64) (*Network, error) {
	scaler := Scaler{Mean: FitScaler(x).Mean, Gain: slices.Repeat(Floats{1}, x.Columns)}
	centred, product := scaler.Apply(x), NewMatrix(x.Columns, x.Columns)
	addProduct(product, centred, blas.Trans, centred, blas.NoTrans)
	covariance := make([]float64, len(product.Data))
	for i, v := range product.Data {
		covariance[i] = float64(v) / float64(x.Rows())
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(x.Columns, covariance), true) {
		return nil, errors.New("the covariance has no eigenvectors")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	values := eigen.Values(nil)
	layer := Layer{In: x.Columns, Out: components, Kernel: 1, Weights: make(Floats, x.Columns*components), Bias: make(Floats, components)}
	for out := range components {
		rank := x.Columns - 1 - out
		for in := range x.Columns {
			layer.Weights[in*components+out] = float32(vectors.At(in, rank) / math.Pow(values[rank], whiten/2))
		}
	}
	return (&Network{Scaler: scaler, Layers: []Layer{layer}}).Unscaled(), nil
}
