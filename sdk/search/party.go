package search

import (
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
)

// A party is one side of a relation: a countable thing, or all of a group.
type party struct {
	// sureness is its degree against the group's best.
	sureness float32
	area     float32
	centre   [2]float32
	// box and cells leave out doubtful members.
	box   photo.Box
	cells uint64
	// weights says how far each region counts.
	weights []float32
}

// split returns a group's things, or unless apart, the whole group as one party.
func (e *evaluator) split(g group, apart bool) []party {
	start := len(e.parties)
	owners := e.perRegion()
	for _, m := range g.members {
		sureness := m.degree / g.members[0].degree
		if sureness <= 0.2 {
			break
		}
		key := 0
		if apart {
			key = e.region(m.region).object()
		}
		if owners[key] == 0 {
			e.parties = append(e.parties, party{sureness: sureness, box: photo.Box{1, 1, 0, 0}, weights: e.perRegion()})
			owners[key] = float32(len(e.parties))
		}
		p := &e.parties[int(owners[key])-1]
		m.degree /= p.sureness
		p.add(m, g.weight(m), e.region(m.region).box())
	}
	parties := slices.Clip(e.parties[start:])
	for i := range parties {
		p := &parties[i]
		p.centre = [2]float32{p.centre[0] / p.area, p.centre[1] / p.area}
	}
	return parties
}

func (p *party) add(m member, weight float32, box photo.Box) {
	p.weights[m.region] = max(p.weights[m.region], weight)
	p.area += weight * m.area
	p.centre[0] += weight * m.area * m.centre[0]
	p.centre[1] += weight * m.area * m.centre[1]
	if weight >= 0.5 {
		p.box = photo.Box{min(p.box[0], box[0]), min(p.box[1], box[1]), max(p.box[2], box[2]), max(p.box[3], box[3])}
		p.cells |= m.cells
	}
}

// shared is the length of the boundary between two parties. One that runs through what both hold does not count.
func (e *evaluator) shared(p, q *party) (length float32) {
	for i := range e.links.count() {
		a, b, joint := e.links.at(i)
		forth, back := p.weights[a]*q.weights[b], p.weights[b]*q.weights[a]
		length += joint * max(forth-back, back-forth)
	}
	return length * longestOutline
}

// outline is the length around a party. The frame hides what lies beyond it, so it counts half.
func (e *evaluator) outline(p *party) (length float32) {
	for i, weight := range p.weights {
		frame := e.region(i).frame()
		length += weight * (e.region(i).perimeter() - (frame[0]+frame[1]+frame[2]+frame[3])/2)
	}
	for i := range e.links.count() {
		a, b, joint := e.links.at(i)
		length -= 2 * min(p.weights[a], p.weights[b]) * joint * longestOutline
	}
	return max(length, 1e-3)
}

// gap estimates the distance between two outlines, from their boxes and the cells that they reach.
func (e *evaluator) gap(p, q *party) float32 {
	if e.shared(p, q) > 0.005 {
		return 0
	}
	steps := 0
	for reach := p.cells; reach&q.cells == 0 && steps < photo.GridSide; steps++ {
		reach |= reach&^rightColumn<<1 | reach&^leftColumn>>1
		reach |= reach<<8 | reach>>8
	}
	dx, dy := max(p.box[0]-q.box[2], q.box[0]-p.box[2], 0), max(p.box[1]-q.box[3], q.box[1]-p.box[3], 0)
	return max(float32(math.Hypot(float64(dx), float64(dy))), (float32(steps)-0.5)/photo.GridSide, 0.02)
}

// contained is the share of p's box that lies in q's.
func contained(p, q *party) float32 { return p.box.Intersect(q.box).Area() / max(p.box.Area(), 1e-6) }

// distinct is 0 for two parties made of the same regions.
func distinct(p, q *party) float32 {
	var apart float32
	for i, weight := range p.weights {
		apart = max(apart, weight-q.weights[i], q.weights[i]-weight)
	}
	if p.cells != q.cells {
		return 1
	}
	return apart
}
