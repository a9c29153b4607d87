package vit

import "github.com/descry-project/descry/sdk/plugin/onnx"

// embed turns pixels into the first block's input, [tokens, width].
func (b *builder) embed(pixels onnx.Value) onnx.Value {
	grid := b.Op("Div", b.Op("Shape", pixels), b.Ints(b.Patch))
	b.rows, b.columns = b.Op("Gather", grid, b.Ints(0)), b.Op("Gather", grid, b.Ints(1))

	patches := b.reshape(pixels, b.rows, b.Ints(b.Patch), b.columns, b.Ints(3*b.Patch))
	patches = b.reshape(b.transpose(patches, 0, 2, 1, 3), b.Ints(-1, 3*b.Patch*b.Patch))
	patches = b.OpWith("Cast", []onnx.Attribute{onnx.Int("to", int(onnx.Float32))}, patches)

	positions := b.load(b.Names.Positions, (1+b.Grid*b.Grid)*b.Width)
	class := b.load(b.Names.ClassToken, b.Width)
	for i := range class {
		class[i] += positions[i]
	}
	x := b.Op("Add", b.exact(patches, b.patchProjection()), b.resamplePositions(positions[b.Width:]))
	x = b.concat(0, b.Floats(class, 1, b.Width), x)
	if b.Names.FirstNorm != "" {
		x = b.normalise(x, b.loadNorm(b.Names.FirstNorm))
	}
	return x
}

// patchProjection reorders the convolution for interleaved RGB bytes, and folds
// their normalisation into it.
func (b *builder) patchProjection() dense {
	area := b.Patch * b.Patch
	kernels := b.load(b.Names.PatchProjection+".weight", b.Width*3*area)
	layer := dense{in: 3 * area, out: b.Width, weights: make([]float32, len(kernels)), bias: make([]float32, b.Width)}
	if !b.Names.NoPatchBias {
		layer.bias = b.load(b.Names.PatchProjection+".bias", b.Width)
	}
	for i, weight := range kernels {
		out, colour, pixel := i/(3*area), i/area%3, i%area
		weight /= b.Deviation[colour]
		layer.weights[(3*pixel+colour)*b.Width+out] = weight / 255
		layer.bias[out] -= weight * b.Mean[colour]
	}
	return layer
}

// resamplePositions is PyTorch's bicubic interpolation to the input's grid. Two
// matrix products do it many times faster than Resize over every channel.
func (b *builder) resamplePositions(positions []float32) onnx.Value {
	resampler := func(length onnx.Value) onnx.Value {
		cubic := []onnx.Attribute{onnx.Text("mode", "cubic")}
		return b.OpWith("Resize", cubic, b.Floats(identity(b.Grid), b.Grid, b.Grid), "", "", b.concat(0, length, b.Ints(b.Grid)))
	}
	x := b.Op("MatMul", resampler(b.rows), b.Floats(positions, b.Grid, b.Grid*b.Width))
	x = b.Op("MatMul", resampler(b.columns), b.reshape(x, b.Ints(-1, b.Grid, b.Width)))
	return b.reshape(x, b.Ints(-1, b.Width))
}
