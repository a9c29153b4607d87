//go:build cgo

package main

import (
	"errors"
	"fmt"
	"slices"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/descry-project/descry/sdk/plugin"
)

var elementTypes = map[plugin.Element]ort.TensorElementDataType{
	plugin.Uint8:   ort.TensorElementDataTypeUint8,
	plugin.Int64:   ort.TensorElementDataTypeInt64,
	plugin.Float32: ort.TensorElementDataTypeFloat,
}

// A session is a loaded model. Runs may overlap, and each uses one thread:
// photos in parallel keep cores busier than threads within a photo.
type session struct {
	model           *ort.DynamicAdvancedSession
	inputs, outputs []string
}

func openSession(path string) (*session, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer release(options)
	s := &session{}
	if err := errors.Join(options.SetIntraOpNumThreads(1), s.readNames(path)); err != nil {
		return nil, err
	}
	s.model, err = ort.NewDynamicAdvancedSession(path, s.inputs, s.outputs, options)
	return s, err
}

// readNames has to load the model, so it skips the costly parts of that.
func (s *session) readNames(path string) error {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return err
	}
	defer release(options)
	err = errors.Join(
		options.SetIntraOpNumThreads(1),
		options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll),
		options.AddSessionConfigEntry("session.disable_prepacking", "1"))
	if err != nil {
		return err
	}
	inputs, outputs, err := ort.GetInputOutputInfoWithOptions(path, options)
	for _, input := range inputs {
		s.inputs = append(s.inputs, input.Name)
	}
	for _, output := range outputs {
		s.outputs = append(s.outputs, output.Name)
	}
	return err
}

func (s *session) run(tensors []plugin.Tensor) ([]plugin.Tensor, error) {
	inputs, outputs := make([]ort.Value, len(s.inputs)), make([]ort.Value, len(s.outputs))
	defer destroy(inputs)
	defer destroy(outputs)
	for i, name := range s.inputs {
		at := slices.IndexFunc(tensors, func(t plugin.Tensor) bool { return t.Name == name })
		if at < 0 {
			return nil, fmt.Errorf("the model needs the input %q", name)
		}
		// A message's bytes may not be aligned for their element type; a copy is.
		input, err := ort.NewCustomDataTensor(tensors[at].Shape, slices.Clone(tensors[at].Data), elementTypes[tensors[at].Element])
		if err != nil {
			return nil, fmt.Errorf("input %q: %w", name, err)
		}
		inputs[i] = input
	}
	if err := s.model.Run(inputs, outputs); err != nil {
		return nil, err
	}
	results := make([]plugin.Tensor, len(outputs))
	for i, output := range outputs {
		floats, isFloat := output.(*ort.Tensor[float32])
		if !isFloat {
			return nil, fmt.Errorf("the model's output %q is not float32", s.outputs[i])
		}
		results[i] = plugin.FloatTensor(s.outputs[i], floats.GetShape(), floats.GetData())
	}
	return results, nil
}

func destroy(values []ort.Value) {
	for _, value := range values {
		if value != nil {
			release(value)
		}
	}
}

// release frees the library's memory, which fails only if it was freed already.
func release(resource interface{ Destroy() error }) {
	_ = resource.Destroy()
}
