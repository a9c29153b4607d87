// Package learn fits and runs the small models that Descry trains: multilayer
// perceptrons, radial basis function networks, support vector machines and
// calibrations. It also measures them. Products run on gonum's BLAS, and every
// fit is a function of its data and its random source.
package learn

import (
	"encoding/base64"
	"encoding/binary"
	"math"

	"github.com/x448/float16"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// A Matrix holds one example a row.
type Matrix struct {
	Columns int
	Data    Floats
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, columns int) Matrix { return Matrix{columns, make([]float32, rows*columns)} }

// Rows is the number of rows.
func (m Matrix) Rows() int { return len(m.Data) / max(m.Columns, 1) }

// Row returns row i, which shares the matrix's memory.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Columns:][:m.Columns:m.Columns] }

// Append adds a copy of row.
func (m *Matrix) Append(row []float32) { m.Columns, m.Data = len(row), append(m.Data, row...) }

// Pick copies the given rows into a new matrix.
func (m Matrix) Pick(rows []int) Matrix {
	picked := Matrix{m.Columns, make([]float32, 0, len(rows)*m.Columns)}
	for _, i := range rows {
		picked.Append(m.Row(i))
	}
	return picked
}

// addProduct adds a times b to c.
func addProduct(c Matrix, a Matrix, turnA blas.Transpose, b Matrix, turnB blas.Transpose) {
	general := func(m Matrix) blas32.General {
		return blas32.General{Rows: m.Rows(), Cols: m.Columns, Stride: m.Columns, Data: m.Data}
	}
	blas32.Gemm(turnA, turnB, 1, general(a), general(b), 1, general(c))
}

// AddScaled adds weight times x to sum.
func AddScaled(sum []float32, weight float32, x []float32) {
	blas32.Implementation().Saxpy(len(x), weight, x, 1, sum, 1)
}

// Dot is the inner product, summed in one order on every platform.
func Dot(a, b []float32) float32 {
	var sum float32
	b = b[:len(a)]
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}

// Normalise scales v to unit length, unless it is zero.
func Normalise(v []float32) {
	if length := float32(math.Sqrt(float64(Dot(v, v)))); length > 0 {
		for i := range v {
			v[i] /= length
		}
	}
}

// Floats are weights. As text they are half precision, in base64.
type Floats []float32

// MarshalText implements encoding.TextMarshaler.
func (f Floats) MarshalText() ([]byte, error) {
	raw := make([]byte, 0, 2*len(f))
	for _, v := range f {
		raw = binary.LittleEndian.AppendUint16(raw, float16.Fromfloat32(v).Bits())
	}
	return base64.StdEncoding.AppendEncode(nil, raw), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (f *Floats) UnmarshalText(text []byte) error {
	raw, err := base64.StdEncoding.AppendDecode(nil, text)
	*f = make(Floats, len(raw)/2)
	for i := range *f {
		(*f)[i] = float16.Frombits(binary.LittleEndian.Uint16(raw[2*i:])).Float32()
	}
	return err
}
