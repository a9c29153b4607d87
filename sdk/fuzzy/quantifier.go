package fuzzy

// A Quantifier says how well a share of the photo, from 0 to 1, fits a word of amount.
type Quantifier func(area float32) float32

// Some is the degree to which an expanse is there to see. It passes one half at
// 0.6% of the photo, and keeps rising.
func Some(area float32) float32 { return area / (area + 0.006) * (0.94 + 0.06*min(area, 1)) * 1.006 }

// Noticeable is Some for a countable thing, which counts even when small.
func Noticeable(area float32) float32 {
	return area / (area + 0.0002) * (0.9 + 0.1*area/(area+0.05))
}

// ALot passes one half at a quarter of the photo.
func ALot(area float32) float32 { return Step(area, 0.25, 0.06) }

// ALittle falls through one half at a tenth of the photo.
func ALittle(area float32) float32 { return Step(-area, -0.1, 0.025) }

// Mostly passes one half at half of the photo.
func Mostly(area float32) float32 { return Step(area, 0.5, 0.07) }

// AsMuchAsPossible passes one half at a twentieth of the photo, and rises evenly from there.
func AsMuchAsPossible(area float32) float32 {
	return Ramp(area, 0, 0.05)/2 + Ramp(area, 0.05, 1)/2
}

// CountBetween is the chance that from least to most of some independent
// things are real, given the chance of each. It takes time in proportion to
// the square of their number.
func CountBetween(chances []float32, least, most int) float32 {
	exactly := append(make([]float32, 0, 32), 1)
	for _, chance := range chances {
		exactly = append(exactly, 0)
		for n := len(exactly) - 1; n > 0; n-- {
			exactly[n] = exactly[n]*(1-chance) + exactly[n-1]*chance
		}
		exactly[0] *= 1 - chance
	}
	var sum float32
	for n := max(least, 0); n <= min(most, len(chances)); n++ {
		sum += exactly[n]
	}
	return min(sum, 1)
}
