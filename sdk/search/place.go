package search

import (
	"math/bits"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
)

// Sets of cells in the 8×8 grid: a byte for each row from the top, and a bit for each column from the left.
const (
	topHalf     uint64 = 0x00000000_ffffffff
	leftHalf    uint64 = 0x0f0f0f0f_0f0f0f0f
	topThird    uint64 = 0x00000000_00ffffff
	leftThird   uint64 = 0x07070707_07070707
	centreCells uint64 = 0x00003c3c_3c3c0000
	cornerCells uint64 = 0xe7e7e700_00e7e7e7
	sideCells   uint64 = 0xc3c3c3c3_c3c3c3c3
	leftColumn  uint64 = 0x01010101_01010101
	rightColumn        = leftColumn << 7

	cellCount = photo.GridSide * photo.GridSide
)

var places = map[string]uint64{
	"top half": topHalf, "bottom half": ^topHalf, "left half": leftHalf, "right half": ^leftHalf,
	"top left corner": topHalf & leftHalf, "top right corner": topHalf &^ leftHalf,
	"bottom left corner": leftHalf &^ topHalf, "bottom right corner": ^(topHalf | leftHalf),
	"top third": topThird, "bottom third": topThird << 40, "left third": leftThird, "right third": leftThird << 5,
	"top corners": cornerCells & topHalf, "bottom corners": cornerCells &^ topHalf, "corners": cornerCells,
	"sides": sideCells, "centre": centreCells,
}

// locate keeps the part of a group that lies in a place.
func (e *evaluator) locate(g group, place *clause) group {
	negated := place.Op == oquel.Not
	if negated {
		place = place.args[0]
	} else if place.Op != oquel.Place {
		located := e.locate(g, place.args[0])
		for _, arg := range place.args[1:] {
			located = e.join(place.Op, located, e.locate(g, arg))
		}
		located.score = min(located.score, g.score)
		return located
	}
	cells, flat := places[place.Word]
	if !flat {
		return e.inDepth(g, (place.Word == "foreground") != negated)
	}
	if negated {
		cells = ^cells
	}
	return e.clip(g, cells)
}

// clip scores what lies in some cells, and prefers a group that lies mainly there.
func (e *evaluator) clip(g group, cells uint64) group {
	room := float32(bits.OnesCount64(cells)) / cellCount
	inside, whole := e.perRegion(), e.perRegion()
	parts := e.zeros(3 * len(g.members))
	key := func(m member) int {
		if g.countable {
			return e.region(m.region).object()
		}
		return 0
	}
	for k, m := range g.members {
		area, centre := e.part(m, cells)
		parts[3*k], parts[3*k+1], parts[3*k+2] = area, centre[0], centre[1]
		// A doubtful member of stuff barely counts, but a doubtful thing is still all its own.
		weight := max(g.weight(m), 0.01)
		inside[key(m)] += weight * area
		whole[key(m)] += weight * m.area
	}
	// An expanse is in a place if it fills a fifth of it, but a thing must be more than a corner in.
	fillWeight := float32(1.75)
	if g.countable {
		fillWeight = 1
	}
	start := len(e.members)
	for k, m := range g.members {
		share, filled := inside[key(m)]/whole[key(m)], inside[key(m)]/room
		fit := 0.65*fuzzy.Ramp(max(share, filled*fillWeight), 0, 0.35) + 0.35*fuzzy.Ramp(share, room*0.6, 1)
		m.area, m.centre, m.cells = parts[3*k], [2]float32{parts[3*k+1], parts[3*k+2]}, m.cells&cells
		e.admit(m, m.degree*fit)
	}
	g.members = e.since(start)
	g.score = min(g.score, g.presence())
	return g
}

// part returns the area and centre of a member's part in some cells.
func (e *evaluator) part(m member, cells uint64) (area float32, centre [2]float32) {
	if m.cells&^cells == 0 {
		return m.area, m.centre
	}
	e.eachCell(m.region, func(cell int, share float32) {
		if m.cells&cells>>cell&1 == 1 {
			area += share
			centre[0] += share * (float32(cell%photo.GridSide) + 0.5) / photo.GridSide
			centre[1] += share * (float32(cell/photo.GridSide) + 0.5) / photo.GridSide
		}
	})
	if area == 0 {
		return 0, m.centre
	}
	return min(area/cellCount, m.area), [2]float32{centre[0] / area, centre[1] / area}
}

// inDepth judges nearness without a depth map: near things reach low in the frame, or loom large.
func (e *evaluator) inDepth(g group, near bool) group {
	bottom, area := e.perRegion(), e.perRegion()
	for _, m := range g.members {
		r := e.region(m.region)
		bottom[r.object()] = max(bottom[r.object()], r.box()[3])
		area[r.object()] += r.area()
	}
	return e.regrade(g, func(m member) float32 {
		object := e.region(m.region).object()
		nearness := fuzzy.Ramp(bottom[object], 0.6, 0.95)
		if g.countable {
			nearness = max(nearness*(0.3+0.7*fuzzy.Ramp(area[object], 0, 0.04)), fuzzy.Ramp(area[object], 0.02, 0.14))
		}
		if near {
			return m.degree * nearness
		}
		return m.degree * (1 - nearness)
	})
}
