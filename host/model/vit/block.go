package vit

import (
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/plugin/onnx"
)

// block applies a layer of the encoder, counted from 1, to rotated tokens.
func (b *builder) block(x onnx.Value, number int) onnx.Value {
	names, prefix := b.Names, fmt.Sprintf(b.Names.Block, number-1)
	add := func(update onnx.Value, layer dense) onnx.Value {
		if slices.Contains(b.UnevenBlocks, number) {
			return b.Op("Add", x, b.projectByToken(update, layer))
		}
		return b.Op("Add", x, b.project(update, layer)[0])
	}
	x = add(b.attend(x, prefix), b.loadWriter(prefix, names.AttentionOutput, names.AttentionScale, b.Width))
	return add(b.expand(x, prefix), b.loadWriter(prefix, names.Contract, names.PerceptronScale, b.Hidden))
}

func (b *builder) attend(x onnx.Value, prefix string) onnx.Value {
	before := b.loadNorm(prefix + b.Names.AttentionNorm)
	projected := b.project(b.standardise(x),
		b.loadReader(prefix+b.Names.Query, b.Width, before),
		b.loadReader(prefix+b.Names.Key, b.Width, before),
		b.loadReader(prefix+b.Names.Value, b.Width, before))
	return b.OpWith("com.microsoft.MultiHeadAttention", []onnx.Attribute{onnx.Int("num_heads", b.AttentionHeads)}, projected...)
}

func (b *builder) expand(x onnx.Value, prefix string) onnx.Value {
	before := b.loadNorm(prefix + b.Names.PerceptronNorm)
	x = b.project(b.standardise(x), b.loadReader(prefix+b.Names.Expand, b.Hidden, before))[0]
	if b.Activation == QuickGELU {
		return b.Op("com.microsoft.QuickGelu", x)
	}
	return b.Op("com.microsoft.Gelu", x)
}

// A norm is a layer normalisation's learnt gain and bias.
type norm struct{ gain, bias []float32 }

func (b *builder) loadNorm(name string) norm {
	return norm{b.load(name+".weight", b.Width), b.load(name+".bias", b.Width)}
}

func (b *builder) normalise(x onnx.Value, n norm) onnx.Value {
	return b.OpWith("LayerNormalization", []onnx.Attribute{onnx.Float("epsilon", b.Epsilon)}, x, b.Floats(n.gain), b.Floats(n.bias))
}

// standardise is a norm whose gain and bias have moved into the next layer.
func (b *builder) standardise(x onnx.Value) onnx.Value {
	return b.normalise(x, norm{ones(b.Width), make([]float32, b.Width)})
}
