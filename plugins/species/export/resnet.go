package main

import (
	"cmp"
	"fmt"

	"github.com/descry-project/descry/sdk/plugin/onnx"
	"github.com/descry-project/descry/sdk/plugin/onnx/safetensors"
)

type builder struct {
	onnx.Graph
	weights *safetensors.File
	// err is the first failure to load a tensor.
	err error
}

// resNet18 follows He, Zhang, Ren and Sun (2016), table 1.
func resNet18(weights *safetensors.File) ([]byte, error) {
	b := &builder{weights: weights}
	x := b.Op("Relu", b.convolve(b.Input("pixels", onnx.Float32, "1", "3", "224", "224"), "conv1", "bn1", 3, 64, 7, 2))
	x = b.OpWith("MaxPool", window(3, 2), x)
	in := 64
	for stage, out := range []int{64, 128, 256, 512} {
		x = b.block(x, fmt.Sprintf("layer%d.0.", stage+1), in, out)
		x, in = b.block(x, fmt.Sprintf("layer%d.1.", stage+1), out, out), out
	}
	x = b.Op("Flatten", b.Op("GlobalAveragePool", x))
	b.Output("logits", b.OpWith("Gemm", []onnx.Attribute{onnx.Int("transB", 1)}, x, b.load("fc.weight", 1000, in), b.load("fc.bias", 1000)), "1", "1000")
	return b.Encode("resnet18"), b.err
}

// block halves the picture where it doubles the channels.
func (b *builder) block(x onnx.Value, name string, in, out int) onnx.Value {
	shortcut, stride := x, out/in
	if stride > 1 {
		shortcut = b.convolve(x, name+"downsample.0", name+"downsample.1", in, out, 1, stride)
	}
	x = b.Op("Relu", b.convolve(x, name+"conv1", name+"bn1", in, out, 3, stride))
	return b.Op("Relu", b.Op("Add", shortcut, b.convolve(x, name+"conv2", name+"bn2", out, out, 3, 1)))
}

func (b *builder) convolve(x onnx.Value, kernels, norm string, in, out, side, stride int) onnx.Value {
	x = b.OpWith("Conv", window(side, stride), x, b.load(kernels+".weight", out, in, side, side))
	return b.Op("BatchNormalization", x,
		b.load(norm+".weight", out), b.load(norm+".bias", out), b.load(norm+".running_mean", out), b.load(norm+".running_var", out))
}

func window(side, stride int) []onnx.Attribute {
	pad := side / 2
	return []onnx.Attribute{onnx.Ints("kernel_shape", side, side), onnx.Ints("strides", stride, stride), onnx.Ints("pads", pad, pad, pad, pad)}
}

func (b *builder) load(name string, shape ...int) onnx.Value {
	values, err := b.weights.Floats(name)
	b.err = cmp.Or(b.err, err)
	return b.Floats(values, shape...)
}
