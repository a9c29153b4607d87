package search

import (
	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
)

// A relation is judged between each thing of the subject and each of the object, and the best pair counts.
type relation struct {
	degree pairTest
	// wholeSubject and wholeObject take that side's things together.
	wholeSubject, wholeObject bool
	// atMost, where there is one, bounds the degree from the columns.
	atMost func(p, q *summary) float32
}

type pairTest func(e *evaluator, p, q *party) float32

var relations = map[string]relation{
	"above":              direction(1, -1),
	"below":              direction(1, 1),
	"left of":            direction(0, -1),
	"right of":           direction(0, 1),
	"next to":            {degree: touching},
	"near":               {degree: near},
	"far from":           {degree: far, wholeObject: true},
	"disconnected from":  {degree: opposite(touching), wholeObject: true},
	"aligned with":       {degree: aligned},
	"surrounded by":      {degree: surrounded, wholeObject: true},
	"surrounding":        {degree: converse(surrounded), wholeSubject: true},
	"inside":             {degree: inside},
	"outside":            {degree: opposite(inside), wholeObject: true},
	"part of":            {degree: partOf},
	"on top of":          {degree: onTop},
	"in front of":        {degree: inFront},
	"behind":             {degree: converse(inFront)},
	"larger than":        {larger, true, true, largerAtMost},
	"smaller than":       {converse(larger), true, true, smallerAtMost},
	"similar size as":    {similarSize, true, true, nil},
	"similar content to": {similarContent, true, true, nil},
}

// relate keeps the members of a subject that stand in a relation to an object.
func (e *evaluator) relate(subject group, c, object *clause) group {
	if object.Op == oquel.And && c.Word != "surrounded by" {
		for _, arg := range object.args {
			if arg.Op == oquel.Not || arg.fact != nil {
				subject.score = min(subject.score, e.evaluate(arg).score)
			} else {
				subject = e.relate(subject, c, arg)
			}
		}
		return subject
	}
	other := e.evaluate(object)
	things, others := e.split(subject, subject.countable && !c.relation.wholeSubject), e.split(other, other.countable && !c.relation.wholeObject)
	holds, partnered := e.perRegion(), e.perRegion()
	var best float32
	for i := range things {
		p := &things[i]
		degree := e.bestPair(c.relation, p, others, partnered)
		if c.Negated {
			degree = fuzzy.Not(min(degree, other.score))
		}
		best = max(best, p.sureness*degree)
		raise(holds, p.weights, degree)
	}
	score := subject.score
	if !c.Negated {
		score = min(score, other.score)
		subject.partners = e.merge(subject.partners, e.regrade(other, func(m member) float32 { return m.degree * partnered[m.region] }).members)
	}
	related := e.regrade(subject, func(m member) float32 { return m.degree * holds[m.region] })
	related.score = score * min(best, 1)
	return related
}

// bestPair also raises, in partnered, the regions of each party that p stands in the relation to.
func (e *evaluator) bestPair(r relation, p *party, others []party, partnered []float32) (best float32) {
	for i := range others {
		q := &others[i]
		degree := q.sureness * distinct(p, q) * r.degree(e, p, q)
		best = max(best, degree)
		raise(partnered, q.weights, degree)
	}
	return best
}

func raise(degrees, weights []float32, to float32) {
	for i, weight := range weights {
		if weight > 0 {
			degrees[i] = max(degrees[i], to)
		}
	}
}

func converse(test pairTest) pairTest {
	return func(e *evaluator, p, q *party) float32 { return test(e, q, p) }
}

func opposite(test pairTest) pairTest {
	return func(e *evaluator, p, q *party) float32 { return 1 - test(e, p, q) }
}

// direction is along axis 0 to the right, or along axis 1 downwards, or with a negative sign the other way.
func direction(axis int, sign float32) relation {
	return relation{atMost: directionAtMost(axis, sign), degree: func(_ *evaluator, p, q *party) float32 {
		return fuzzy.Towards(sign*(p.centre[axis]-q.centre[axis]), p.centre[1-axis]-q.centre[1-axis])
	}}
}

func touching(e *evaluator, p, q *party) float32 { return fuzzy.Touching(e.shared(p, q), e.gap(p, q)) }
func near(e *evaluator, p, q *party) float32     { return fuzzy.Near(e.gap(p, q)) }
func far(e *evaluator, p, q *party) float32      { return fuzzy.Far(e.gap(p, q)) }

func aligned(_ *evaluator, p, q *party) float32 {
	return fuzzy.Aligned(p.centre[0]-q.centre[0], p.centre[1]-q.centre[1])
}

// surrounded needs more than a long straight border, such as the sea has with the sky.
func surrounded(e *evaluator, p, q *party) float32 {
	return fuzzy.Surrounded(e.shared(p, q) / e.outline(p) * (0.5 + 0.5*contained(p, q)))
}

func inside(e *evaluator, p, q *party) float32 {
	return min(fuzzy.Ramp(contained(p, q), 0.3, 0.9), fuzzy.Ramp(e.shared(p, q)/e.outline(p), 0.1, 0.6))
}

func partOf(e *evaluator, p, q *party) float32 {
	return min(fuzzy.Ramp(contained(p, q), 0.5, 0.95), contact(e, p, q), fuzzy.Larger(q.area, p.area))
}

// contact is 1 where two parties touch or overlap, however briefly.
func contact(e *evaluator, p, q *party) float32 {
	return max(fuzzy.Ramp(e.shared(p, q), 0, 0.03), 0.6*fuzzy.Near(3*e.gap(p, q)))
}

// onTop holds for what rests on q, and for what q is the backdrop of: a dog on grass.
func onTop(e *evaluator, p, q *party) float32 {
	backdrop := min(fuzzy.Ramp(contained(p, q), 0.4, 0.9), fuzzy.Larger(q.box.Area(), p.box.Area()))
	standing := min(fuzzy.Ramp(p.box[3]-q.box[1], -0.05, 0), fuzzy.Ramp(q.box[3]-p.box[3], -0.03, 0.02),
		fuzzy.Ramp(min(p.centre[0]-q.box[0], q.box[2]-p.centre[0]), -0.05, 0.02), fuzzy.Ramp(q.centre[1]-p.centre[1], 0, 0.05))
	return min(contact(e, p, q), max(backdrop, standing))
}

// inFront takes the nearer of two that meet to be the one that cuts into the other's box, or else stands lower.
func inFront(e *evaluator, p, q *party) float32 {
	cuts, lower := contained(p, q)-contained(q, p), fuzzy.Ramp(p.box[3]-q.box[3], -0.1, 0.1)-0.5
	return min(contact(e, p, q), fuzzy.Ramp(cuts+lower, -0.4, 0.4))
}

func larger(_ *evaluator, p, q *party) float32      { return fuzzy.Larger(p.area, q.area) }
func similarSize(_ *evaluator, p, q *party) float32 { return fuzzy.SimilarSize(p.area, q.area) }

// similarContent compares mean colour and roughness.
func similarContent(e *evaluator, p, q *party) float32 {
	colourP, roughnessP := e.look(p)
	colourQ, roughnessQ := e.look(q)
	return alikeInColour(colourP, colourQ) * alikeInRoughness(roughnessP, roughnessQ)
}

func alikeInRoughness(a, b float32) float32 { return 1 - 0.5*fuzzy.Ramp(max(a-b, b-a), 0.03, 0.25) }

func (e *evaluator) look(p *party) (colour photo.RGB, roughness float32) {
	var sums [3]float32
	var area float32
	for i, weight := range p.weights {
		r := e.region(i)
		weight *= r.area()
		area += weight
		roughness += weight * r.texture().Density
		for channel, value := range r.colour() {
			sums[channel] += weight * float32(value)
		}
	}
	for channel, sum := range sums {
		colour[channel] = uint8(sum / area)
	}
	return colour, roughness / area
}
