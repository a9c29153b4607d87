package learn

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
)

// A Linear model scores an input by its dot product with Weights, plus Bias.
type Linear struct {
	Weights Floats
	Bias    float32
}

// Score is the margin of a support vector machine, or the logit of a logistic model.
func (l Linear) Score(x ...float32) float32 { return Dot(l.Weights, x) + l.Bias }

// Probability is the logistic model's answer.
func (l Linear) Probability(x ...float32) float32 { return Sigmoid(l.Score(x...)) }

// FitSVM fits a linear support vector machine with the squared hinge loss, by
// dual coordinate descent (Hsieh et al., 2008). A mistake on a positive row
// costs positiveCost, and on another negativeCost.
func FitSVM(random *rand.Rand, x Matrix, positive []bool, positiveCost, negativeCost float32) Linear {
	const mostRounds, settled = 200, 1e-3
	model, duals := Linear{Weights: make(Floats, x.Columns)}, make([]float32, x.Rows())
	for range mostRounds {
		largest := float32(0)
		for _, i := range random.Perm(x.Rows()) {
			row, sign, ridge := x.Row(i), float32(-1), 0.5/negativeCost
			if positive[i] {
				sign, ridge = 1, 0.5/positiveCost
			}
			slope := sign*model.Score(row...) - 1 + ridge*duals[i]
			if duals[i] == 0 && slope >= 0 {
				continue
			}
			change := max(-slope/(Dot(row, row)+1+ridge), -duals[i])
			duals[i] += change
			AddScaled(model.Weights, change*sign, row)
			model.Bias += change * sign
			largest = max(largest, slope, -slope)
		}
		if largest < settled {
			break
		}
	}
	return model
}

// FitLogistic fits a logistic model to targets from 0 to 1 by Newton's method,
// for a few columns. On one column of scores it is Platt's calibration. A light
// ridge keeps it finite where the classes separate.
func FitLogistic(x Matrix, targets []float32) Linear {
	const rounds, ridge = 25, 0.1
	size := x.Columns + 1
	weights, row := mat.NewVecDense(size, nil), mat.NewVecDense(size, nil)
	row.SetVec(x.Columns, 1)
	for range rounds {
		slope, curvature := mat.NewVecDense(size, nil), mat.NewSymDense(size, nil)
		slope.ScaleVec(ridge, weights)
		for i := range size {
			curvature.SetSym(i, i, ridge)
		}
		for i, target := range targets {
			for j, v := range x.Row(i) {
				row.SetVec(j, float64(v))
			}
			p := float64(Sigmoid(float32(mat.Dot(weights, row))))
			slope.AddScaledVec(slope, p-float64(target), row)
			curvature.SymRankOne(curvature, p*(1-p)+1e-4, row)
		}
		var step mat.VecDense
		if step.SolveVec(curvature, slope) != nil {
			break
		}
		weights.SubVec(weights, &step)
	}
	model := Linear{Weights: make(Floats, x.Columns), Bias: float32(weights.AtVec(x.Columns))}
	for i := range model.Weights {
		model.Weights[i] = float32(weights.AtVec(i))
	}
	return model
}
