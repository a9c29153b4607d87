package stage

import (
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/learn"
)

func (r *run) expect() {
	ratios := slices.Repeat([]float64{1}, r.roles.Leaves)
	for name, leaf := range r.Leaves {
		if leaf >= 0 {
			ratios[leaf] = r.roles.Ratio(leaf, float64(r.chances[name]))
		}
	}
	r.expected, r.earlier = r.roles.Expect(ratios), slices.Clone(r.chances)
	r.fits = r.Contextual.margins(r.photo.Company)
}

// contextSigns are how far the stored annotations raise a name's odds, how well it goes with its best companion,
// and its contextual machine's margin.
func (r *run) contextSigns(name int) []float32 {
	leaf := r.Leaves[name]
	_, with := r.companion(name)
	return []float32{learn.Logit(float32(r.expected.Chances[leaf])) - learn.Logit(float32(r.roles.Frequency(leaf))), with, r.fits[leaf]}
}

// companion returns the likely name that most appears with another, or -1.
func (r *run) companion(name int) (best int, degree float32) {
	const unlikely = 0.1
	best = -1
	for other, chance := range r.earlier {
		if chance > unlikely && other != name && r.Leaves[other] >= 0 {
			if with := chance * float32(r.roles.With(r.Leaves[name], r.Leaves[other])); with > degree {
				best, degree = other, with
			}
		}
	}
	return best, degree
}

func (r *run) whyContext(name int, raised bool) string {
	if other, _ := r.companion(name); raised && other >= 0 && r.earlier[other] > 0.3 {
		return fmt.Sprintf("it often appears with %s", r.word(r.Leaves[other]))
	}
	others := slices.DeleteFunc(slices.Clone(r.expected.Likeliest.Concepts), func(c int) bool {
		other := slices.Index(r.Leaves, c)
		return other < 0 || other == name || r.earlier[other] < 0.5
	})
	switch {
	case raised:
		return "it fits the rest of the photo"
	case len(others) == 0 || r.expected.Likeliest.Has(r.Leaves[name]):
		return "little that usually appears with it is there"
	}
	return fmt.Sprintf("the photo is better explained without it, by %s", r.list(others, "and"))
}
