package fuzzy

import "math"

// Lengths below are fractions of the photo's side. Each relation reaches exactly 1
// in a clear case, which lets a search stop as soon as it has enough of those.

// Towards is the degree to which an offset points one way, given its parts
// along that way and across it. It passes one half at 45°, and is weak where
// the offset is too short to have a direction.
func Towards(along, across float32) float32 {
	length := hypot(along, across)
	return pointing(along/length, length)
}

// TowardsAtMost bounds Towards over ranges of offsets. The range across is of magnitudes.
func TowardsAtMost(alongLow, alongHigh, acrossLow, acrossHigh float32) float32 {
	straightest := acrossLow
	if alongHigh < 0 {
		straightest = acrossHigh
	}
	return pointing(alongHigh/hypot(alongHigh, straightest), hypot(max(alongHigh, -alongLow), acrossHigh))
}

func pointing(cosine, length float32) float32 {
	rough := Ramp(cosine, -0.3, 0.92) // Keeps sideways offsets ahead of opposite ones.
	return (0.7*Ramp(cosine, 0.57, 0.92) + 0.3*rough*rough) * (0.1 + 0.9*Ramp(length, 0.02, 0.14))
}

// hypot is never 0.
func hypot(x, y float32) float32 { return float32(math.Sqrt(float64(x*x+y*y) + 1e-18)) }

// Near falls through one half at a gap of 0.15 between two outlines.
func Near(gap float32) float32 { return Ramp(gap, 0.3, 0) }

// Far rises through one half at a gap of a quarter.
func Far(gap float32) float32 { return Ramp(gap, 0.1, 0.4) }

// Touching is the degree to which two outlines meet, given the length that they
// share and, where they share none, the gap between them.
func Touching(shared, gap float32) float32 {
	return max(Ramp(shared, 0, 0.02)*(0.6+0.4*Ramp(shared, 0.02, 0.4)), 0.3*Near(2*gap))
}

// Surrounded passes one half where 45% of an outline borders the other side.
func Surrounded(share float32) float32 { return Ramp(share, 0, 0.9) }

// Aligned falls through one half where two centres are 0.05 from sharing a row or a column.
func Aligned(dx, dy float32) float32 { return Ramp(min(max(dx, -dx), max(dy, -dy)), 0.1, 0) }

// Larger passes one half where two areas are equal, and is 0.9 at twice the size.
func Larger(a, b float32) float32 {
	if a <= 0 {
		return 0
	}
	ratio := b / a
	cube := ratio * ratio * ratio
	return min(1/(1+cube)+0.02*Ramp(cube, 1, 0), 1)
}

// SimilarSize falls through one half where one area is 0.6 of the other.
func SimilarSize(a, b float32) float32 {
	if a <= 0 || b <= 0 {
		return 0
	}
	return Ramp(min(a, b)/max(a, b), 0.3, 0.9)
}
