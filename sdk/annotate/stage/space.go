package stage

import (
	"fmt"

	"github.com/descry-project/descry/sdk/learn"
)

// faint is the score under which a region's name is not worth weighing.
const faint = 0.01

// lean finds, for each name of each region, how well it agrees with what lies over and under the region.
func (r *run) lean() {
	r.leanings = learn.NewMatrix(len(r.photo.Regions), len(r.Leaves))
	r.likely = make([][]int, len(r.photo.Regions))
	for i, region := range r.photo.Regions {
		for name, score := range region.Scores {
			if score >= faint && r.Leaves[name] >= 0 {
				r.likely[i] = append(r.likely[i], name)
			}
		}
	}
	for i, names := range r.likely {
		for _, name := range names {
			r.eachWitness(i, name, func(_, _ int, vote float32) { r.leanings.Row(i)[name] += vote })
		}
	}
}

// eachWitness visits each likely name of every other region. Its vote is from -1 to 1, by how usual it is for the two
// names to lie as they do, and is weighted by the witness's score and size, and by how directly one is over the other.
func (r *run) eachWitness(region, name int, visit func(witness, name int, vote float32)) {
	own := &r.photo.Regions[region]
	for j, names := range r.likely {
		other := &r.photo.Regions[j]
		dx, dy := own.X-other.X, own.Y-other.Y
		weight := -dy * max(dy, -dy) / (dx*dx + dy*dy + 0.01) * other.Area / (other.Area + 0.1)
		for _, theirs := range names {
			if j != region && theirs != name {
				visit(j, theirs, weight*other.Scores[theirs]*(2*r.roles.Upper(r.Leaves[name], r.Leaves[theirs])-1))
			}
		}
	}
}

// holder returns the region that holds most of a name.
func (r *run) holder(name int) (best int) {
	weight := func(i int) float32 {
		region := &r.photo.Regions[i]
		return region.Scores[name] * region.Area / (region.Area + 0.02)
	}
	for i := range r.photo.Regions {
		if weight(i) > weight(best) {
			best = i
		}
	}
	return best
}

// spaceSigns part the leaning of a name's chief region into what is against it and what is for it.
func (r *run) spaceSigns(name int) []float32 {
	leaning := r.leanings.Row(r.holder(name))[name]
	return []float32{min(leaning, 0), max(leaning, 0)}
}

func (r *run) whySpace(name int, raised bool) string {
	return r.whyPlaced(r.holder(name), name, raised)
}

// whyPlaced cites the witness with the strongest vote for or against a name.
func (r *run) whyPlaced(region, name int, raised bool) string {
	sign, often := float32(-1), "seldom"
	if raised {
		sign, often = 1, "usually"
	}
	var strongest float32
	reason := "nothing lies round it as it usually does"
	r.eachWitness(region, name, func(witness, theirs int, vote float32) {
		if sign*vote > strongest {
			side := "above"
			if r.photo.Regions[region].Y > r.photo.Regions[witness].Y {
				side = "below"
			}
			strongest = sign * vote
			reason = fmt.Sprintf("%s %s lies %s %s", r.word(r.Leaves[name]), often, side, r.word(r.Leaves[theirs]))
		}
	})
	return reason
}
