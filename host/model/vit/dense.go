package vit

import "github.com/descry-project/descry/host/model/internal/onnx"

// A dense layer is x·weights + bias, with weights as [in][out].
type dense struct {
	in, out       int
	weights, bias []float32
}

func (b *builder) loadDense(name string, in, out int) dense {
	return dense{in, out, transposed(b.load(name+".weight", out*in), out, in), b.load(name+".bias", out)}
}

func transposed(matrix []float32, rows, columns int) []float32 {
	result := make([]float32, len(matrix))
	for row := range rows {
		for column, value := range matrix[row*columns : (row+1)*columns] {
			result[column*rows+row] = value
		}
	}
	return result
}

func (d dense) row(input int) []float32 {
	return d.weights[input*d.out : (input+1)*d.out]
}

func (d dense) scaleOutputs(scales []float32) {
	for input := range d.in {
		multiply(d.row(input), scales)
	}
	multiply(d.bias, scales)
}

func multiply(values, by []float32) {
	for i := range values {
		values[i] *= by[i]
	}
}

// exact applies a layer in float32.
func (b *builder) exact(x onnx.Value, layer dense) onnx.Value {
	return b.Op("Add", b.Op("MatMul", x, b.Floats(layer.weights, layer.in, layer.out)), b.Floats(layer.bias))
}

// project applies each layer to x, in int8 if the graph is quantised.
func (b *builder) project(x onnx.Value, layers ...dense) []onnx.Value {
	outputs := make([]onnx.Value, len(layers))
	if !b.quantise {
		for i, layer := range layers {
			outputs[i] = b.exact(x, layer)
		}
		return outputs
	}
	quantised := b.OpOutputs("DynamicQuantizeLinear", 3, nil, x)
	levels, step, zero := quantised[0], quantised[1], quantised[2]
	for i, layer := range layers {
		weights, steps := layer.quantised()
		outputs[i] = b.Op("com.microsoft.MatMulIntegerToFloat",
			levels, b.Int8s(weights, layer.in, layer.out), step, b.Floats(steps), zero, "", b.Floats(layer.bias))
	}
	return outputs
}
