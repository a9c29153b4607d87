package manifest

import (
	"errors"
	"fmt"
	"slices"
)

const maxInputSide = 1024

// A Model says how to feed an ONNX graph, and how to read it.
type Model struct {
	// Input is the graph's one input: float32 [1, 3, Height, Width], red first.
	Input  string `json:"input"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Crop takes the middle of the photo, which is otherwise stretched to fit.
	Crop bool `json:"crop,omitempty"`
	// Mean and Deviation normalise red, green and blue, on a scale of 0 to 1. They default to 0 and 1.
	Mean      [3]float32 `json:"mean,omitzero"`
	Deviation [3]float32 `json:"deviation,omitzero"`

	// Scores is the output with a value for each class: one row, or a row for each box.
	Scores string `json:"scores"`
	// Activation is softmax, sigmoid, or empty where the values are probabilities already.
	Activation string `json:"activation,omitempty"`
	// Boxes is a detector's output of centre x, centre y, width and height, as fractions of the input.
	Boxes string `json:"boxes,omitempty"`
	// Labels gives each concept's classes, counted from 0. Other classes are ignored.
	Labels map[string][]int `json:"labels"`
}

func (m *Model) validate(detects []string) error {
	switch {
	case m.Input == "" || m.Scores == "" || len(m.Labels) == 0:
		return errors.New("its model needs an input, scores and labels")
	case min(m.Width, m.Height) < 1 || max(m.Width, m.Height) > maxInputSide:
		return fmt.Errorf("its model's width and height must be from 1 to %d", maxInputSide)
	case slices.Min(m.Deviation[:]) < 0:
		return errors.New("its model's deviation is negative")
	case !slices.Contains([]string{"", "softmax", "sigmoid"}, m.Activation):
		return fmt.Errorf("its model's activation is %.40q: use softmax or sigmoid, or none at all", m.Activation)
	}
	for concept, classes := range m.Labels {
		if !slices.Contains(detects, concept) {
			return fmt.Errorf("its model gives %.80q, which is not a concept of its own", concept)
		}
		if len(classes) == 0 || slices.Min(classes) < 0 {
			return fmt.Errorf("its model's label %s needs classes, counted from 0", concept)
		}
	}
	return nil
}
