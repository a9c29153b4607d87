// Package teach makes a concept from the embeddings of a few example regions.
package teach

import (
	_ "embed"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

// scripts/train fits this to lessons on labelled regions.
//
//go:embed calibration.json
var calibrationFile []byte

var calibration = sync.OnceValue(func() (model learn.Linear) {
	if err := json.Unmarshal(calibrationFile, &model); err != nil {
		panic("teach: damaged embedded weights: " + err.Error())
	}
	return model
})

// A Concept is a direction among embeddings, with what its calibration needs to know of the examples.
type Concept struct {
	direction []float32
	// typical is the examples' mean cosine with the direction.
	typical float32
	count   int
}

// Learn fits a concept by ridge regression, with examples at 1 and counter-examples
// at 0. Embeddings are centred, so all else starts at 0 and needs no counter-example.
// It takes time in proportion to the number of both.
func Learn(examples, counterExamples []photo.Embedding) (*Concept, error) {
	const ridge, rounds = 1, 30
	if len(examples) == 0 || len(examples[0]) == 0 {
		return nil, errors.New("teaching needs at least one example from the deep recogniser")
	}
	var rows learn.Matrix
	for _, embedding := range slices.Concat(examples, counterExamples) {
		if len(embedding) != len(examples[0]) {
			return nil, errors.New("the examples come from different recognisers")
		}
		row := make([]float32, len(embedding))
		for i, v := range embedding {
			row[i] = float32(v)
		}
		learn.Normalise(row)
		rows.Append(row)
	}
	c, duals := &Concept{direction: make([]float32, rows.Columns), count: len(examples)}, make([]float32, rows.Rows())
	for range rounds {
		for i := range duals {
			change := (learn.Target(i < c.count) - learn.Dot(c.direction, rows.Row(i)) - ridge*duals[i]) / (1 + ridge)
			if i >= c.count {
				// A counter-example that already scores low has nothing to teach.
				change = min(change, -duals[i])
			}
			duals[i] += change
			learn.AddScaled(c.direction, change, rows.Row(i))
		}
	}
	learn.Normalise(c.direction)
	for i := range examples {
		c.typical += learn.Dot(c.direction, rows.Row(i)) / float32(c.count)
	}
	return c, nil
}

// Score is the probability that a region shows the concept. It is 0 for an embedding of another length.
func (c *Concept) Score(embedding photo.Embedding) float32 {
	if len(embedding) != len(c.direction) {
		return 0
	}
	signs := c.Signs(embedding)
	return calibration().Probability(signs[:]...)
}

// Signs are what Score is calibrated from: the likeness, how like the examples are, and how few.
func (c *Concept) Signs(embedding photo.Embedding) [3]float32 {
	var dot float32
	squares := 0
	for i, v := range embedding {
		dot, squares = dot+c.direction[i]*float32(v), squares+int(v)*int(v)
	}
	return [3]float32{dot / float32(math.Sqrt(float64(max(squares, 1)))), c.typical, 1 / float32(c.count)}
}
