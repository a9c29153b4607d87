package vit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/descry-project/descry/sdk/plugin/onnx"
)

// Version changes whenever Build's output does, so that stale graphs are rebuilt.
const Version = 2

// Weights gives a model's tensors by name, as PyTorch lays them out. The caller
// may change the slices that it gets.
type Weights interface {
	Floats(name string) ([]float32, error)
}

// Options vary the graph. The zero value gives an int8 graph with one output.
type Options struct {
	// Float32 leaves the weights unquantised.
	Float32 bool
	// Taps lists blocks, counted from 1. Each adds an output "tokens_N": the
	// tokens after that block, through the final normalisation.
	Taps  []int
	Heads []Head
}

// Build returns the contents of an .onnx file.
func Build(description Description, weights Weights, options Options) ([]byte, error) {
	b := &builder{Description: description, weights: weights, quantise: !options.Float32, rotation: newRotation(description.Width)}
	for _, tap := range options.Taps {
		if tap < 1 || tap > b.Blocks {
			return nil, fmt.Errorf("%s has no block %d", b.Name, tap)
		}
	}
	rotate := b.rotation.apply(identity(b.Width))
	rotateBack := b.Floats(transposed(rotate, b.Width, b.Width), b.Width, b.Width)
	output := func(name string, x onnx.Value) onnx.Value {
		x = b.Op("MatMul", b.Op("Squeeze", x, b.Ints(0)), rotateBack)
		x = b.normalise(x, b.loadNorm(b.Names.FinalNorm))
		b.Output(name, x, "tokens", strconv.Itoa(b.Width))
		return x
	}

	x := b.embed(b.Input("pixels", onnx.Uint8, "height", "width", "3"))
	x = b.Op("Unsqueeze", b.Op("MatMul", x, b.Floats(rotate, b.Width, b.Width)), b.Ints(0))
	for number := 1; number <= b.Blocks; number++ {
		x = b.block(x, number)
		if slices.Contains(options.Taps, number) {
			output("tokens_"+strconv.Itoa(number), x)
		}
	}
	tokens := output("tokens", x)
	for _, head := range options.Heads {
		if err := b.head(tokens, head); err != nil {
			return nil, fmt.Errorf("head %q: %w", head.Output, err)
		}
	}
	if b.err != nil {
		return nil, fmt.Errorf("building %s: %w", b.Name, b.err)
	}
	return b.Encode(b.Name), nil
}

type builder struct {
	onnx.Graph
	Description
	weights  Weights
	quantise bool
	rotation rotation
	// rows and columns count the input's patches.
	rows, columns onnx.Value
	// err is the first failure to load a tensor.
	err error
}

// load returns zeros for a tensor that is missing or misshapen, and keeps the
// error, so that the graph can be written as straight-line code.
func (b *builder) load(name string, count int) []float32 {
	values, err := b.weights.Floats(name)
	if err == nil && len(values) != count {
		err = fmt.Errorf("tensor %q has %d values, not %d", name, len(values), count)
	}
	if err == nil {
		return values
	}
	if b.err == nil {
		b.err = err
	}
	return make([]float32, count)
}

func (b *builder) concat(axis int, parts ...onnx.Value) onnx.Value {
	return b.OpWith("Concat", []onnx.Attribute{onnx.Int("axis", axis)}, parts...)
}

func (b *builder) transpose(x onnx.Value, order ...int) onnx.Value {
	return b.OpWith("Transpose", []onnx.Attribute{onnx.Ints("perm", order...)}, x)
}

// reshape takes the shape in pieces, constant or computed.
func (b *builder) reshape(x onnx.Value, shape ...onnx.Value) onnx.Value {
	return b.Op("Reshape", x, b.concat(0, shape...))
}
