package search

import (
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/oquel"
)

var quantifiers = map[string]fuzzy.Quantifier{
	"a lot of": fuzzy.ALot, "a little": fuzzy.ALittle, "mostly": fuzzy.Mostly, "as much as possible": fuzzy.AsMuchAsPossible,
}

// measure holds a group's area to a quantifier or a range.
func measure(g group, n *oquel.Node) group {
	g.score = min(g.score, fitsArea(n, g.area()), truth(len(g.members) > 0))
	return g
}

func fitsArea(n *oquel.Node, area float32) float32 {
	if n.Op == oquel.Amount {
		return quantifiers[n.Word](area)
	}
	return inRange(area, float32(n.Min), float32(n.Max), 1, 0.1)
}

// inRange passes one half at each end of a range, unless that is the end of the scale.
// Its edges blur over a share of their own values.
func inRange(value, from, to, limit, blur float32) float32 {
	degree := float32(1)
	width := func(edge float32) float32 { return min(blur*edge, (to-from)/6) + limit/1000 }
	if from > 0 {
		degree = fuzzy.Step(value, from, width(from))
	}
	if to < limit {
		degree = min(degree, fuzzy.Step(-value, -to, width(to)))
	}
	return degree
}

// chances returns the chance that each of a group's things is real.
func (e *evaluator) chances(g group) []float32 {
	// Where the recogniser picked out things of this kind, other regions of the name are mostly their scraps.
	const picked, scrap = 0.3, 0.5
	pickedOut := slices.ContainsFunc(g.members, func(m member) bool { return m.degree > picked && e.region(m.region).isThing() })
	surest, area := e.perRegion(), e.perRegion()
	for _, m := range g.members {
		if pickedOut && m.degree < 1 && !e.region(m.region).isThing() {
			m.degree *= scrap
		}
		object := e.region(m.region).object()
		area[object] += m.area
		surest[object] = max(surest[object], m.degree*fuzzy.Ramp(area[object], 0, 0.001))
	}
	chances := surest[:0]
	for _, chance := range surest {
		if chance > 0 {
			// Sharpened, so that a host of doubtful regions does not add up to one more thing.
			chances = append(chances, chance*chance*(3-2*chance))
		}
	}
	return chances
}

// tally holds the number of a group's things to a range.
func (e *evaluator) tally(g group, n *oquel.Node) group {
	chances := e.chances(g)
	// The photo-wide score may know of a thing that no region shows.
	if len(chances) == 0 {
		chances = append(chances, g.score)
	}
	fits := fuzzy.CountBetween(chances, int(n.Min), int(n.Max))
	if n.Min == 0 {
		g.score = fits
	} else {
		g.score = min(g.score, fits)
	}
	return g
}

// extreme keeps the largest or smallest of a group's things or regions.
func (e *evaluator) extreme(g group, largest bool) group {
	key := func(m member) int {
		if g.countable {
			return e.region(m.region).object()
		}
		return m.region
	}
	areas := e.perRegion()
	for _, m := range g.members {
		if g.weight(m) >= 0.5 {
			areas[key(m)] += m.area
		}
	}
	chosen := -1
	for i, area := range areas {
		if area > 0 && (chosen < 0 || (area > areas[chosen]) == largest) {
			chosen = i
		}
	}
	picked := e.regrade(g, func(m member) float32 { return m.degree * truth(key(m) == chosen) })
	// With nothing more to ask of it, "largest dog" ranks photos by the dog's size.
	if area := picked.area(); largest {
		picked.score *= 0.7 + 0.3*min(area, 1)
	} else {
		picked.score *= 0.7 + 0.3*fuzzy.ALittle(area)
	}
	return picked
}
