package vit

import "github.com/descry-project/descry/host/model/internal/onnx"

// block is one layer of the encoder, whose weights' names begin with prefix.
func (b *builder) block(x onnx.Value, prefix string) onnx.Value {
	x = b.Op("Add", x, b.attention(x, prefix))
	return b.Op("Add", x, b.perceptron(x, prefix))
}

func (b *builder) attention(x onnx.Value, prefix string) onnx.Value {
	names := b.Names
	projected := b.project(b.normalise(x, b.loadNorm(prefix+names.AttentionNorm)),
		b.loadDense(prefix+names.Query, b.Width, b.Width),
		b.loadDense(prefix+names.Key, b.Width, b.Width),
		b.loadDense(prefix+names.Value, b.Width, b.Width))
	x = b.OpWith("com.microsoft.MultiHeadAttention", []onnx.Attribute{onnx.Int("num_heads", b.AttentionHeads)}, projected...)
	output := b.loadDense(prefix+names.AttentionOutput, b.Width, b.Width)
	if names.AttentionScale != "" {
		output.scaleOutputs(b.load(prefix+names.AttentionScale, b.Width))
	}
	return b.project(x, output)[0]
}

func (b *builder) perceptron(x onnx.Value, prefix string) onnx.Value {
	names := b.Names
	x = b.project(b.normalise(x, b.loadNorm(prefix+names.PerceptronNorm)), b.loadDense(prefix+names.Expand, b.Width, b.Hidden))[0]
	if b.Activation == QuickGELU {
		x = b.Op("com.microsoft.QuickGelu", x)
	} else {
		x = b.Op("com.microsoft.Gelu", x)
	}
	contract := b.loadDense(prefix+names.Contract, b.Hidden, b.Width)
	if names.PerceptronScale != "" {
		contract.scaleOutputs(b.load(prefix+names.PerceptronScale, b.Width))
	}
	return b.project(x, contract)[0]
}

// A norm is a layer normalisation's learnt gain and bias.
type norm struct{ gain, bias []float32 }

func (b *builder) loadNorm(name string) norm {
	return norm{b.load(name+".weight", b.Width), b.load(name+".bias", b.Width)}
}

func (b *builder) normalise(x onnx.Value, n norm) onnx.Value {
	return b.OpWith("LayerNormalization", []onnx.Attribute{onnx.Float("epsilon", b.Epsilon)}, x, b.Floats(n.gain), b.Floats(n.bias))
}
