// Package backbone runs the deep recogniser's graph in the ONNX Runtime plugin,
// so that a crash or a hang there costs one photo at most.
package backbone

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/descry-project/descry/host/plugins/supervisor"
	"github.com/descry-project/descry/sdk/plugin"
)

// ErrUnavailable means that the runtime is missing or fails whatever the photo.
var ErrUnavailable = errors.New("the deep recogniser's runtime is unavailable")

const (
	patchSide = 14
	// maxPatches bounds attention, whose memory grows with its square.
	maxPatches = 64 * 64
	// callLimit is over a hundred times what a photo needs.
	callLimit = 30 * time.Second
)

// A Backbone is a loaded graph. It is safe for concurrent use, and each call
// occupies one thread.
type Backbone struct {
	model   string
	runtime *supervisor.Supervisor
}

// Open starts the runtime and loads the graph at the absolute path model.
func Open(ctx context.Context, model string) (*Backbone, error) {
	program, err := supervisor.FindRuntime()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	b := &Backbone{model: model, runtime: &supervisor.Supervisor{Program: program, Limit: callLimit}}
	if err := b.probe(ctx); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Run returns the graph's outputs, by name, for RGB pixels whose sides are
// multiples of 14. Unless the error is [ErrUnavailable], later calls may succeed.
func (b *Backbone) Run(ctx context.Context, width, height int, pixels []byte) (map[string][]float32, error) {
	switch {
	case width <= 0 || height <= 0 || width%patchSide != 0 || height%patchSide != 0:
		return nil, fmt.Errorf("the backbone needs sides that are multiples of %d, not %d×%d", patchSide, width, height)
	case width/patchSide > maxPatches/(height/patchSide):
		return nil, fmt.Errorf("%d×%d is over the backbone's limit of %d patches", width, height, maxPatches)
	case len(pixels) != 3*width*height:
		return nil, fmt.Errorf("%d bytes are not %d×%d RGB pixels", len(pixels), width, height)
	}
	outputs, err := b.infer(ctx, width, height, pixels)
	if err == nil {
		return outputs, nil
	}
	if err := b.probe(ctx); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%s failed on this photo: %w", supervisor.RuntimeName, err)
}

// Close ends the runtime's process.
func (b *Backbone) Close() {
	b.runtime.Close()
}

// probe runs a blank patch, to tell a broken runtime from a difficult photo.
func (b *Backbone) probe(ctx context.Context) error {
	_, err := b.infer(ctx, patchSide, patchSide, make([]byte, 3*patchSide*patchSide))
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func (b *Backbone) infer(ctx context.Context, width, height int, pixels []byte) (map[string][]float32, error) {
	reply, err := b.runtime.Handle(ctx, plugin.Request{
		Infer:   &plugin.Infer{Model: b.model},
		Tensors: []plugin.Tensor{{Name: "pixels", Element: plugin.Uint8, Shape: []int64{int64(height), int64(width), 3}, Data: pixels}},
	})
	if err != nil {
		return nil, err
	}
	return outputsOf(reply, int64(width/patchSide*(height/patchSide)))
}

// outputsOf checks that each output is finite, with a row for each patch and
// perhaps one for the class token.
func outputsOf(reply plugin.Reply, patches int64) (map[string][]float32, error) {
	outputs := make(map[string][]float32, len(reply.Tensors))
	for _, tensor := range reply.Tensors {
		if len(tensor.Shape) != 2 || tensor.Shape[0] != patches && tensor.Shape[0] != patches+1 {
			return nil, fmt.Errorf("the output %q has the shape %v for %d patches", tensor.Name, tensor.Shape, patches)
		}
		values, err := tensor.Floats()
		if err != nil {
			return nil, err
		}
		outputs[tensor.Name] = values
	}
	if len(outputs["tokens"]) == 0 {
		return nil, errors.New("the reply has no tokens")
	}
	return outputs, nil
}
