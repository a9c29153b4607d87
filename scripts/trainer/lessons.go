package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/descry-project/descry/sdk/learn"
)

// unknown is a target that counts neither way.
const unknown = -1

// lessons are rows of inputs, each with a yes or a no.
type lessons struct {
	inputs  learn.Matrix
	targets []float32
}

func (l *lessons) note(inputs []float32, yes bool) {
	l.inputs.Append(inputs)
	l.targets = append(l.targets, learn.Target(yes))
}

func (l *lessons) add(more lessons) {
	for row, target := range more.targets {
		l.note(more.inputs.Row(row), target == 1)
	}
}

func (l *lessons) logistic() learn.Linear { return learn.FitLogistic(l.inputs, l.targets) }

func (l *lessons) machine(random *rand.Rand, cost float32) learn.Linear {
	positive := make([]bool, len(l.targets))
	for i, target := range l.targets {
		positive[i] = target == 1
	}
	return learn.FitSVM(random, l.inputs, positive, cost, cost)
}

func randomRows(random *rand.Rand, total, count int) []int {
	rows := make([]int, count)
	for i := range rows {
		rows[i] = random.IntN(total)
	}
	return rows
}

// fitTagger fits a linear network to rows of targets, each 0, 1 or unknown.
func fitTagger(random *rand.Rand, inputs, targets learn.Matrix, schedule learn.Schedule) *learn.Network {
	tagger := learn.NewNetwork(random, inputs.Columns, targets.Columns)
	tagger.Scaler = learn.FitScaler(inputs)
	for column := range targets.Columns {
		// Starting from each tag's prior spares the weights from learning it.
		yes, no := float32(1), float32(1)
		for row := range targets.Rows() {
			yes, no = yes+learn.Target(targets.Row(row)[column] == 1), no+learn.Target(targets.Row(row)[column] == 0)
		}
		tagger.Layers[0].Bias[column] = learn.Log(yes/no) - 1
	}
	tagger.Train(random, schedule, func() learn.Batch {
		rows := randomRows(random, inputs.Rows(), 128)
		return learn.Batch{Inputs: inputs.Pick(rows), Gradient: func(row int, outputs, gradient []float32) {
			for i, target := range targets.Row(rows[row]) {
				if target != unknown {
					gradient[i] = learn.Sigmoid(outputs[i]) - target
				}
			}
		}}
	})
	return tagger
}

// rescale makes a network's logits those of a calibration of them.
func rescale(network *learn.Network, calibration learn.Linear) {
	last := &network.Layers[len(network.Layers)-1]
	for i := range last.Weights {
		last.Weights[i] *= calibration.Weights[0]
	}
	for i, bias := range last.Bias {
		last.Bias[i] = calibration.Score(bias)
	}
}

// summary says how a model does on the lessons at a cut-off of a half.
func (l *lessons) summary(model learn.Linear) string {
	var found, missed, invented int
	for row, target := range l.targets {
		switch said := model.Score(l.inputs.Row(row)...) > 0; {
		case said && target == 1:
			found++
		case said:
			invented++
		case target == 1:
			missed++
		}
	}
	return fmt.Sprintf("%d found, %d missed, %d false; weights %.2f", found, missed, invented, model.Weights)
}
