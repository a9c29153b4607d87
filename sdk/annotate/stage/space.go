package stage

import (
	"fmt"

	"github.com/descry-project/descry/sdk/learn"
)

const (
	// faint is the score under which a region's name is not worth weighing.
	faint = 0.01
	// seldom is the chance under which an arrangement counts against a name.
	seldom = 0.03
)

// weighPlaces finds, for each name of each region, how far it conflicts with what lies over and under the region.
func (r *run) weighPlaces() {
	r.conflicts = learn.NewMatrix(len(r.photo.Regions), len(r.Leaves))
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
			r.eachWitness(i, name, func(_, _ int, vote float32) { r.conflicts.Row(i)[name] += vote })
		}
	}
}

// eachWitness visits each likely name of another region that seldom lies so to this name. Its vote
// is the logarithm of how seldom, weighted by the witness's score and size, and by how directly one is over the other.
func (r *run) eachWitness(region, name int, visit func(witness, name int, vote float32)) {
	own := &r.photo.Regions[region]
	for j, names := range r.likely {
		other := &r.photo.Regions[j]
		dx, dy := own.X-other.X, own.Y-other.Y
		weight := dy * dy / (dx*dx + dy*dy + 0.01) * other.Area / (other.Area + 0.1)
		for _, theirs := range names {
			if j != region && theirs != name {
				usual := r.roles.Upper(r.Leaves[name], r.Leaves[theirs])
				if dy > 0 {
					usual = 1 - usual
				}
				if usual < seldom {
					visit(j, theirs, weight*other.Scores[theirs]*learn.Log(usual/seldom))
				}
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

// spaceSigns gives the conflict of a name's chief region.
func (r *run) spaceSigns(name int) []float32 { return []float32{r.conflicts.Row(r.holder(name))[name]} }

func (r *run) whySpace(name int, raised bool) string {
	if raised {
		return "it lies where it may"
	}
	return r.whyMisplaced(r.holder(name), name)
}

// whyMisplaced cites the witness with the strongest vote against a name.
func (r *run) whyMisplaced(region, name int) string {
	var strongest float32
	reason := "nothing lies round it as it usually does"
	r.eachWitness(region, name, func(witness, theirs int, vote float32) {
		if vote < strongest {
			side := "above"
			if r.photo.Regions[region].Y > r.photo.Regions[witness].Y {
				side = "below"
			}
			strongest, reason = vote, fmt.Sprintf("%s seldom lies %s %s", r.word(r.Leaves[name]), side, r.word(r.Leaves[theirs]))
		}
	})
	return reason
}
