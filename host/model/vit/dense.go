package vit

import "github.com/descry-project/descry/sdk/plugin/onnx"

// A dense layer is x·weights + bias, with weights as [in][out].
type dense struct {
	in, out       int
	weights, bias []float32
}

func (d dense) row(input int) []float32 {
	return d.weights[input*d.out : (input+1)*d.out]
}

// loadReader loads a layer that follows a norm, so that it takes rotated,
// standardised tokens.
func (b *builder) loadReader(name string, out int, before norm) dense {
	weights, bias := b.load(name+".weight", out*b.Width), b.load(name+".bias", out)
	for i := range bias {
		bias[i] += dot(weights[i*b.Width:(i+1)*b.Width], before.bias)
	}
	multiply(weights, before.gain)
	return dense{b.Width, out, transposed(b.rotation.apply(weights), out, b.Width), bias}
}

// loadWriter loads a layer whose result is added to the rotated tokens, with
// the LayerScale that follows it, if there is one.
func (b *builder) loadWriter(prefix, name, scale string, in int) dense {
	weights := transposed(b.load(prefix+name+".weight", b.Width*in), b.Width, in)
	bias := b.load(prefix+name+".bias", b.Width)
	if scale != "" {
		scales := b.load(prefix+scale, b.Width)
		multiply(weights, scales)
		multiply(bias, scales)
	}
	return dense{in, b.Width, b.rotation.apply(weights), b.rotation.apply(bias)}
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

// projectByToken gives each token its own int8 step, at the cost of some passes.
func (b *builder) projectByToken(x onnx.Value, layer dense) onnx.Value {
	peaks := b.Op("Max", b.Op("ReduceMax", b.Op("Abs", x), b.Ints(-1)), b.Floats([]float32{tiny}))
	bias := b.Floats(layer.bias)
	layer.bias = make([]float32, layer.out)
	x = b.project(b.Op("Mul", x, b.Op("Reciprocal", peaks)), layer)[0]
	return b.Op("Add", b.Op("Mul", x, peaks), bias)
}
