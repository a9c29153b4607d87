package search

import (
	"math"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/oquel"
)

// A summary is what a column keeps of a group beside its degree: enough to bound
// directions, sizes and counts without reading the row. Each figure is rounded outwards.
type summary [8]byte

// Where each figure of a summary starts.
const (
	// The left, top, right and bottom of the box around the parties' centres.
	ofCentres = 0
	ofArea    = 4
	// The chance of at least two things, and of at least three.
	ofTwo   = 6
	ofThree = 7
)

// slack covers the rounding of float32 where a bound is worked out in another way than the score.
const slack = 1e-5

func (e *evaluator) summarise(g group) (s summary) {
	down := func(share float32) byte { return byte(clamp(share) * math.MaxUint8) }
	up := func(share float32) byte { return byte(math.Ceil(float64(clamp(share+slack)) * math.MaxUint8)) }
	s[ofCentres], s[ofCentres+1] = math.MaxUint8, math.MaxUint8
	for _, p := range e.split(g, g.countable) {
		for axis, at := range p.centre {
			s[ofCentres+axis], s[ofCentres+2+axis] = min(s[ofCentres+axis], down(at-slack)), max(s[ofCentres+2+axis], up(at))
		}
	}
	appendFraction(s[:ofArea], g.area())
	chances := e.chances(g)
	s[ofTwo], s[ofThree] = up(fuzzy.CountBetween(chances, 2, oquel.Unbounded)), up(fuzzy.CountBetween(chances, 3, oquel.Unbounded))
	return s
}

func (s *summary) share(at int) float32 { return float32(s[at]) / math.MaxUint8 }

func (s *summary) area() interval {
	area := fraction(s[ofArea:])
	if area == 1 {
		return interval{1 - slack, math.MaxFloat32} // Faces may overlap.
	}
	return interval{max(area-slack, 0), area + 1.0/math.MaxUint16 + slack}
}

// offset bounds how far p's centres lie past q's along an axis.
func offset(p, q *summary, axis int) interval {
	return interval{p.share(ofCentres+axis) - q.share(ofCentres+2+axis), p.share(ofCentres+2+axis) - q.share(ofCentres+axis)}
}

// A ceiling is the most that a clause can score, given the summaries of its
// one or two concepts and the lower of their degrees.
type ceiling func(p, q *summary, degree float32) float32

// ceilingOf returns nil where the summaries say nothing of a clause.
func ceilingOf(c *clause) ceiling {
	if c.Op == oquel.Concept && c.several {
		return func(p, _ *summary, degree float32) float32 { return degree * plural(p.share(ofTwo)) }
	}
	if c.narrowed {
		return func(_, _ *summary, degree float32) float32 { return degree }
	}
	for _, arg := range c.args {
		if arg.Op != oquel.Concept {
			return nil
		}
	}
	switch {
	case c.Op == oquel.Relation && !c.Negated && c.relation.atMost != nil:
		return func(p, q *summary, degree float32) float32 { return degree * min(c.relation.atMost(p, q)+slack, 1) }
	case c.Op == oquel.Count && c.Min >= 3:
		return func(p, _ *summary, degree float32) float32 { return min(degree, p.share(ofThree)) }
	case c.Op == oquel.Count && c.Min == 2 && c.Max == 2:
		return func(p, _ *summary, degree float32) float32 {
			return min(degree, p.share(ofTwo)-p.share(ofThree)+1.0/math.MaxUint8+3*slack)
		}
	case c.Op == oquel.Count && c.Min == 2:
		return func(p, _ *summary, degree float32) float32 { return min(degree, p.share(ofTwo)) }
	case c.Op == oquel.Size || c.Op == oquel.Amount:
		return func(p, _ *summary, degree float32) float32 {
			// Within so narrow an interval, the better end is as good as the peak.
			area := p.area()
			return min(degree, max(fitsArea(c.Node, area.low), fitsArea(c.Node, area.high))+0.005)
		}
	}
	return nil
}

func directionAtMost(axis int, sign float32) func(p, q *summary) float32 {
	return func(p, q *summary) float32 {
		along, across := offset(p, q, axis), offset(p, q, 1-axis)
		if sign < 0 {
			along = interval{-along.high, -along.low}
		}
		return fuzzy.TowardsAtMost(along.low, along.high, max(across.low, -across.high, 0), max(across.high, -across.low))
	}
}

func largerAtMost(p, q *summary) float32  { return fuzzy.Larger(p.area().high, q.area().low) }
func smallerAtMost(p, q *summary) float32 { return largerAtMost(q, p) }
