package vit

import "math"

// maxPairSum bounds the sum of the weights of inputs 2k and 2k+1. Without VNNI,
// x86 adds those two products in a saturating int16, and 255·128 still fits.
// The usual remedy, 7-bit weights, gives away more.
const maxPairSum = 128

// quantised rounds the weights to int8, with one step for each output.
func (d dense) quantised() (levels []int8, steps []float32) {
	steps = make([]float32, d.out)
	for input := range d.in {
		partners := d.row(min(input^1, d.in-1))
		for output, weight := range d.row(input) {
			// Rounding the two can add one to their sum.
			reach := max(abs(weight)/math.MaxInt8, abs(weight+partners[output])/(maxPairSum-1))
			steps[output] = max(steps[output], reach, tiny)
		}
	}
	levels = make([]int8, len(d.weights))
	for input := range d.in {
		for output, weight := range d.row(input) {
			levels[input*d.out+output] = int8(math.Round(float64(weight / steps[output])))
		}
	}
	return levels, steps
}

func abs(x float32) float32 { return max(x, -x) }
