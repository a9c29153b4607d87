package learn_test

import (
	"math/rand/v2"
	"testing"

	"github.com/descry-project/descry/sdk/learn"
)

func TestAKernelMachineLearnsARing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func() ([]float32, bool) {
		x := []float32{4*random.Float32() - 2, 4*random.Float32() - 2}
		return x, learn.Dot(x, x) > 0.7 && learn.Dot(x, x) < 2.5
	}
	var inputs learn.Matrix
	var rows []int
	var inRing []bool
	for row := range 600 {
		x, in := draw()
		inputs.Append(x)
		rows, inRing = append(rows, row), append(inRing, in)
	}
	kernel := learn.NewKernel(random, inputs, 40, 0.2)
	fitter, err := kernel.Fitter(inputs)
	if err != nil {
		t.Fatal(err)
	}
	machine, right := fitter.Fit(random, rows, inRing, 5, 5), 0
	for range 500 {
		if x, in := draw(); machine.Score(kernel.Responses(x)...) > 0 == in {
			right++
		}
	}
	if right < 470 {
		t.Errorf("%d of 500 unseen points are right", right)
	}
}
