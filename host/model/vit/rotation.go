package vit

import (
	"math"
	"math/rand/v2"
)

// A rotation is a fixed orthogonal map of tokens. A few of a transformer's
// channels are far larger than the rest, and would take most of int8's range; the
// blocks work on rotated tokens, where every channel has its share of them
// (QuaRot, Ashkboos et al. 2024). It needs no calibration photos.
//
// The vector of ones is left in place, so rotating commutes with a layer
// normalisation that has no gain or bias.
type rotation struct {
	signs []float32
	// mirror is the unit normal of the reflection that puts the ones back.
	mirror []float32
}

func newRotation(width int) rotation {
	r := rotation{signs: make([]float32, width), mirror: ones(width)}
	random := rand.NewPCG(1, 1)
	for i := range r.signs {
		r.signs[i] = float32(random.Uint64()&2) - 1
	}
	r.scatter(r.mirror)
	for i := range r.mirror {
		r.mirror[i]--
	}
	length := max(float32(math.Sqrt(float64(dot(r.mirror, r.mirror)))), tiny)
	for i := range r.mirror {
		r.mirror[i] /= length
	}
	return r
}

// apply rotates each row of a matrix in place, and returns it.
func (r rotation) apply(matrix []float32) []float32 {
	for rest := matrix; len(rest) > 0; rest = rest[len(r.signs):] {
		row := rest[:len(r.signs)]
		r.scatter(row)
		twice := 2 * dot(row, r.mirror)
		for i := range row {
			row[i] -= twice * r.mirror[i]
		}
	}
	return matrix
}

// scatter flips signs, then takes Walsh-Hadamard transforms of the largest size
// that divides the row.
func (r rotation) scatter(row []float32) {
	multiply(row, r.signs)
	for half := 1; len(row)%(2*half) == 0; half *= 2 {
		for i := range row {
			if i&half == 0 {
				row[i], row[i+half] = (row[i]+row[i+half])*(1/math.Sqrt2), (row[i]-row[i+half])*(1/math.Sqrt2)
			}
		}
	}
}
