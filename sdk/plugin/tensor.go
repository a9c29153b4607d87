package plugin

import (
	"encoding/binary"
	"fmt"
	"math"
)

// An Element is the type of a tensor's values.
type Element string

// The element types.
const (
	Uint8   Element = "uint8"
	Uint16  Element = "uint16"
	Int64   Element = "int64"
	Float32 Element = "float32"
)

var elementSizes = map[Element]int64{Uint8: 1, Uint16: 2, Int64: 8, Float32: 4}

// A Tensor is a named array.
type Tensor struct {
	Name    string  `json:"name"`
	Element Element `json:"element"`
	Shape   []int64 `json:"shape"`
	// Data holds the values in row-major order, little-endian.
	Data []byte `json:"-"`
}

// FloatTensor makes a float32 tensor from a copy of values.
func FloatTensor(name string, shape []int64, values []float32) Tensor {
	data := make([]byte, 4*len(values))
	for i, value := range values {
		binary.LittleEndian.PutUint32(data[4*i:], math.Float32bits(value))
	}
	return Tensor{Name: name, Element: Float32, Shape: shape, Data: data}
}

// Floats returns the values of a float32 tensor, which must all be finite.
func (t Tensor) Floats() ([]float32, error) {
	if t.Element != Float32 {
		return nil, fmt.Errorf("tensor %q holds %q, not float32", t.Name, t.Element)
	}
	const exponent = 0x7f800000
	values := make([]float32, len(t.Data)/4)
	for i := range values {
		bits := binary.LittleEndian.Uint32(t.Data[4*i:])
		values[i] = math.Float32frombits(bits)
		if bits&exponent == exponent {
			return nil, fmt.Errorf("tensor %q holds %v", t.Name, values[i])
		}
	}
	return values, nil
}

// size returns the bytes of data that the element type and shape call for.
func (t Tensor) size() (int, error) {
	size, known := elementSizes[t.Element]
	if !known {
		return 0, fmt.Errorf("tensor %q has the unknown element type %q", t.Name, t.Element)
	}
	for _, length := range t.Shape {
		if length < 0 || length > MaxMessageSize || size*length > MaxMessageSize {
			return 0, fmt.Errorf("tensor %q has the shape %v, which is negative or over %d bytes", t.Name, t.Shape, MaxMessageSize)
		}
		size *= length
	}
	return int(size), nil
}
