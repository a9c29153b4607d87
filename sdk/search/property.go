package search

import (
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
)

// describe keeps the members of a group that have a property.
func (e *evaluator) describe(g group, property *clause) group {
	if !isMotley(property) {
		return e.having(g, e.property(property, g))
	}
	// No pixel is green and white: each colour must show somewhere among the regions.
	for _, arg := range property.args {
		if !isHue(arg) && !isTone(arg) {
			g = e.having(g, e.property(arg, g))
		}
	}
	if !slices.ContainsFunc(property.args, isChromatic) {
		g = e.having(g, e.greyness(g))
	}
	described, toned := group{score: g.score}, g
	for i, arg := range property.args {
		switch {
		case isTone(arg) && i+1 < len(property.args):
			toned = e.having(toned, e.property(arg, g))
		case isTone(arg):
			described = e.having(described, e.property(arg, g))
		case isHue(arg):
			degrees := e.property(arg, g)
			for i := range degrees {
				degrees[i] = min(2*degrees[i], 1)
			}
			described, toned = e.join(oquel.And, described, e.having(toned, degrees)), g
		}
	}
	return described
}

// greyness keeps a sunset, with its white sun and black silhouettes, from passing for black and white.
func (e *evaluator) greyness(g group) []float32 {
	degrees := e.perRegion()
	for _, m := range g.members {
		_, saturation, _ := toHSV(e.region(m.region).colour())
		degrees[m.region] = fuzzy.Ramp(saturation, 0.45, 0.15)
	}
	return degrees
}

func isChromatic(c *clause) bool {
	return isHue(c) && c.Word != "black" && c.Word != "white" && c.Word != "grey"
}

// isMotley reports whether a property asks for several colours at once.
func isMotley(property *clause) bool {
	hues := 0
	for _, arg := range property.args {
		if isHue(arg) {
			hues++
		}
	}
	return property.Op == oquel.And && hues > 1
}

func isHue(c *clause) bool {
	return c.Op == oquel.Colour && !oquel.IsTone(c.Word) || c.Op == oquel.RGB || c.Op == oquel.HSV
}

func isTone(c *clause) bool { return c.Op == oquel.Colour && oquel.IsTone(c.Word) }

// having also prefers a group that has the property throughout to one that has it in a corner.
func (e *evaluator) having(g group, degrees []float32) group {
	var fitting, whole float32
	for _, m := range g.members {
		fitting += g.weight(m) * m.area * degrees[m.region]
		whole += g.weight(m) * m.area
	}
	g = e.regrade(g, func(m member) float32 { return min(m.degree, degrees[m.region]) })
	if whole > 0 {
		g.score *= min(0.85+0.15*fitting/whole, 1)
	}
	return g
}

// property returns its degree in each region.
func (e *evaluator) property(c *clause, g group) []float32 {
	degrees := e.perRegion()
	switch c.Op {
	case oquel.And, oquel.Or, oquel.Xor:
		copy(degrees, e.property(c.args[0], g))
		for _, arg := range c.args[1:] {
			for i, degree := range e.property(arg, g) {
				degrees[i] = connective(c.Op)(degrees[i], degree)
			}
		}
	case oquel.Not:
		for i, degree := range e.property(c.args[0], g) {
			degrees[i] = fuzzy.Not(degree)
		}
	case oquel.Concept:
		for _, m := range e.match(c.matcher).members {
			degrees[m.region] = m.degree
		}
	case oquel.Colour:
		labelled(degrees, e.colours, c.label)
	case oquel.Texture:
		labelled(degrees, e.textures, c.label)
	default:
		for _, m := range g.members {
			degrees[m.region] = e.appearance(c.Node, m.region, g)
		}
	}
	return degrees
}

func labelled(degrees []float32, list entries, wanted int) {
	for i := range list.count() {
		if label, region, score := list.at(i); label == wanted {
			degrees[region] = score
		}
	}
}

// appearance scores the properties that come from a region's own measurements.
func (e *evaluator) appearance(n *oquel.Node, i int, g group) float32 {
	r := e.region(i)
	switch {
	case n.Word == "large" || n.Word == "small":
		return sizeWord(e.extent(i, g), n.Word == "large")
	case r.isFace():
		return 0
	case n.Op == oquel.RGB:
		return alikeInColour(r.colour(), photo.RGB{uint8(n.Values[0]), uint8(n.Values[1]), uint8(n.Values[2])})
	case n.Op == oquel.HSV:
		return alikeInColour(r.colour(), fromHSV(n.Values[0], n.Values[1]/100, n.Values[2]/100))
	case n.Op == oquel.Feature:
		return feature(r, n)
	}
	return shapes[n.Word](r)
}

// extent is the area of the thing or expanse that a region belongs to.
func (e *evaluator) extent(i int, g group) (area float32) {
	for _, m := range g.members {
		if e.region(m.region).object() == e.region(i).object() {
			area += e.region(m.region).area()
		}
	}
	return area
}

func sizeWord(area float32, large bool) float32 {
	if large {
		return fuzzy.Step(area, 0.15, 0.04)
	}
	return fuzzy.Step(-area, -0.05, 0.012)
}

func feature(r *region, n *oquel.Node) float32 {
	from, to := float32(n.Min), float32(n.Max)
	hue, saturation, brightness := toHSV(r.colour())
	var value float32
	switch n.Word {
	case "hue":
		return min(inArc(hue, from, to, 360), fuzzy.Ramp(saturation*brightness, 0.02, 0.1))
	case "orientation":
		return min(inArc(r.shape().Orientation*180/math.Pi, from, to, 180), fuzzy.Ramp(r.shape().Elongation, 0.05, 0.3))
	case "saturation":
		value = saturation
	case "brightness":
		value = brightness
	case "roughness":
		value = r.texture().Density
	case "coherence":
		value = r.texture().Coherence
	case "elongation":
		value = r.shape().Elongation
	case "compactness":
		value = r.shape().Compactness
	}
	return inRange(value, from, to, 1, 0.03)
}

// inArc is inRange for angles. A range that runs backwards passes through zero.
func inArc(angle, from, to, circle float32) float32 {
	if to < from {
		to += circle
	}
	away := float32(math.Abs(math.Remainder(float64(angle-(from+to)/2), float64(circle))))
	return fuzzy.Step(-away, (from-to)/2, circle/200)
}
