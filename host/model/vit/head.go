package vit

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/descry-project/descry/sdk/plugin/onnx"
)

// A Head is a small network over the patch tokens, kept in float32. It adds the
// output [patches, Out of its last layer].
type Head struct {
	Output string
	Layers []Layer
}

// A Layer is dense if Kernel is 1, and a zero-padded convolution over the patch
// grid if it is 3. Weights are [Kernel][Kernel][In][Out].
type Layer struct {
	In, Out, Kernel int
	Weights, Bias   []float32
	ReLU            bool
}

func (b *builder) head(tokens onnx.Value, head Head) error {
	if head.Output == "" || len(head.Layers) == 0 {
		return errors.New("it needs a name and a layer")
	}
	x, width := b.Op("Slice", tokens, b.Ints(1), b.Ints(math.MaxInt32)), b.Width
	for i, layer := range head.Layers {
		if err := layer.check(width); err != nil {
			return fmt.Errorf("layer %d: %w", i+1, err)
		}
		if layer.Kernel == 1 {
			x = b.exact(x, dense{layer.In, layer.Out, layer.Weights, layer.Bias})
		} else {
			x = b.convolve(x, layer)
		}
		if layer.ReLU {
			x = b.Op("Relu", x)
		}
		width = layer.Out
	}
	b.Output(head.Output, x, "patches", strconv.Itoa(width))
	return nil
}

func (l Layer) check(inputs int) error {
	switch {
	case l.Kernel != 1 && l.Kernel != 3:
		return fmt.Errorf("its kernel is %d, not 1 or 3", l.Kernel)
	case l.In != inputs:
		return fmt.Errorf("it takes %d inputs and is given %d", l.In, inputs)
	case l.Out < 1 || len(l.Weights) != l.Kernel*l.Kernel*l.In*l.Out || len(l.Bias) != l.Out:
		return fmt.Errorf("%d weights and %d biases do not fit its shape", len(l.Weights), len(l.Bias))
	}
	return nil
}

// convolve takes and gives [patches, channels]; Conv wants the channels first.
func (b *builder) convolve(x onnx.Value, layer Layer) onnx.Value {
	taps := layer.Kernel * layer.Kernel
	kernels := make([]float32, len(layer.Weights))
	for i, weight := range layer.Weights {
		tap, in, out := i/(layer.In*layer.Out), i/layer.Out%layer.In, i%layer.Out
		kernels[(out*layer.In+in)*taps+tap] = weight
	}
	x = b.reshape(b.transpose(x, 1, 0), b.Ints(1, layer.In), b.rows, b.columns)
	x = b.OpWith("Conv", []onnx.Attribute{onnx.Ints("pads", 1, 1, 1, 1)},
		x, b.Floats(kernels, layer.Out, layer.In, layer.Kernel, layer.Kernel), b.Floats(layer.Bias))
	return b.transpose(b.reshape(x, b.Ints(layer.Out, -1)), 1, 0)
}
