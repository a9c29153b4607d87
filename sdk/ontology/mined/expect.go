package mined

import (
	"math"
	"slices"
)

// An Expectation is what the rest of a photo says of each concept.
type Expectation struct {
	// Chances holds the chance of each leaf, given the evidence for all the others.
	Chances []float64
	// Likeliest is the stored annotation that best explains all the evidence.
	Likeliest Annotation
}

// Expect weighs every stored annotation against some evidence: for each leaf, how many times likelier
// the evidence is with the concept than without. 1 is no evidence.
//
// Section 6.3 gives nothing to a set that was never seen. Here a photo is like a stored annotation, but any concept may
// have been drawn afresh at its frequency, so a clear dog beside a clear boat keeps both. The time is in proportion
// to the annotations' total length.
func (r *Roles) Expect(ratios []float64) Expectation {
	const redrawn = 0.15
	n := r.Leaves
	// Each concept has a chance, and explains its evidence so well, where the annotation has it and where it lacks it.
	var chance, fit [2][]float64
	frequencies := make([]float64, n)
	for c := range n {
		frequencies[c] = r.Frequency(c)
		for has := range 2 {
			p := redrawn*frequencies[c] + (1-redrawn)*float64(has)
			chance[has], fit[has] = append(chance[has], p), append(fit[has], p*ratios[c]+1-p)
		}
	}
	e, best := Expectation{Chances: make([]float64, n)}, 0.0
	totals := make([]float64, n)
	for s, source := range r.Sources {
		// The scale makes the sources' weights comparable, though each sought other concepts.
		scale, total, having := 1.0, 0.0, make([]float64, n)
		for _, c := range source.Sought {
			scale *= fit[0][c] / (frequencies[c]*ratios[c] + 1 - frequencies[c])
		}
		for _, annotation := range source.Annotations {
			weight := scale * float64(annotation.Photos)
			for _, c := range annotation.Concepts {
				weight *= fit[1][c] / fit[0][c]
			}
			for _, c := range annotation.Concepts {
				having[c] += weight
			}
			if total += weight; weight > best {
				best, e.Likeliest = weight, annotation
			}
		}
		for c, sought := range r.tallies[s].sought {
			if sought {
				// Dividing by its fit takes a concept's own evidence back out.
				own := frequencies[c]*ratios[c] + 1 - frequencies[c]
				with, without := own*having[c]/fit[1][c], own*max(total-having[c], 0)/fit[0][c]
				e.Chances[c] += with*chance[1][c] + without*chance[0][c]
				totals[c] += with + without
			}
		}
	}
	for c, total := range totals {
		if e.Chances[c] /= total; math.IsNaN(e.Chances[c]) {
			e.Chances[c] = frequencies[c]
		}
	}
	return e
}

// Has reports whether the annotation holds a concept.
func (a Annotation) Has(concept int) bool { return slices.Contains(a.Concepts, concept) }

// Ratio turns a concept's calibrated chance into evidence for [Roles.Expect].
func (r *Roles) Ratio(concept int, chance float64) float64 {
	odds := func(p float64) float64 {
		p = min(max(p, 1e-3), 1-1e-3)
		return p / (1 - p)
	}
	return odds(chance) / odds(r.Frequency(concept))
}
