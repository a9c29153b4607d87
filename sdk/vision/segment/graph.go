package segment

import (
	"image"

	"github.com/descry-project/descry/sdk/photo"
)

// A Graph holds a photo's segments and the borders between them. At first each segment is one cell.
type Graph struct {
	// Image is the photo at the size of the mask.
	Image *image.RGBA
	// Segments is indexed by cell. A segment that was merged away stays, and Root finds its heir.
	Segments []Segment

	grid
	cells []int32
}

// A Segment is a set of cells.
type Segment struct {
	Sums Sums
	// Evidence is the caller's. Merging takes its mean, weighted by pixels.
	Evidence []float32
	Borders  []*Border
	// Outline is the summed length of Borders.
	Outline float32

	heir int32
	look look
	// scoredAt is the segment's size when all its borders were last scored.
	scoredAt float32
}

// A Border is where two segments touch.
type Border struct {
	A, B int32
	sums [borderSumCount]float32
	// stamp counts the border's scorings, so that older entries in the queue can be told.
	stamp int32
	// scoredFor is the two segments' joint size at the last scoring.
	scoredFor float32
}

// The layout of a border's sums, each over its pixel sides.
const (
	lengthSum      = 0
	levelSum       = lengthSum + 1 // sides with one segment over the other
	edgeSum        = levelSum + 1  // sides on a Canny edge
	contrastSum    = edgeSum + 1
	strengthSums   = contrastSum + 1 // by scale, as square roots so that no one stretch decides
	borderSumCount = strengthSums + scaleCount
)

// Length counts the pixel sides in the border.
func (b *Border) Length() float32 { return b.sums[lengthSum] }

// Other returns the segment on the far side from id.
func (b *Border) Other(id int32) int32 { return b.A + b.B - id }

func (g *Graph) link(scales [scaleCount]*scale, edges []bool) {
	const usualNeighbours = 8
	lists := make([]*Border, usualNeighbours*len(g.Segments))
	for id := range g.Segments {
		g.Segments[id].heir = int32(id)
		g.Segments[id].Borders = lists[id*usualNeighbours:][:0:usualNeighbours]
	}
	// A planar graph has fewer than three edges a node, so borders never moves.
	borders := make([]Border, 0, 3*len(g.Segments))
	fine := scales[0]
	for y := range g.height {
		for x := range g.width {
			i := g.at(x, y)
			for level, j := range [2]int{i + 1, i + g.stride} {
				a, b := g.cells[i], g.cells[j]
				if a == b || b == outside {
					continue
				}
				border := g.border(a, b)
				if border == nil {
					borders = append(borders, Border{A: a, B: b})
					border = &borders[len(borders)-1]
					g.Segments[a].Borders = append(g.Segments[a].Borders, border)
					g.Segments[b].Borders = append(g.Segments[b].Borders, border)
				}
				g.Segments[a].Outline++
				g.Segments[b].Outline++
				border.sums[lengthSum]++
				border.sums[levelSum] += float32(level)
				border.sums[edgeSum] += float32(bit(edges[i] || edges[j]))
				border.sums[contrastSum] += sqrt(float32(gap(fine.sharp[i], fine.sharp[j])))
				border.sums[strengthSums] += sqrt(max(fine.strength[i], fine.strength[j]))
				for n, s := range scales[1:] {
					border.sums[strengthSums+1+n] += sqrt(s.strength[s.at(x>>(n+1), y>>(n+1))])
				}
			}
		}
	}
}

func (g *Graph) border(a, b int32) *Border {
	for _, border := range g.Segments[a].Borders {
		if border.Other(a) == b {
			return border
		}
	}
	return nil
}

// Root returns the segment that now holds a cell, or an earlier segment.
func (g *Graph) Root(id int32) int32 {
	for g.Segments[id].heir != id {
		g.Segments[id].heir = g.Segments[g.Segments[id].heir].heir
		id = g.Segments[id].heir
	}
	return id
}

// Live lists the segments that have not been merged away.
func (g *Graph) Live() []int32 {
	var live []int32
	for id := range g.Segments {
		if g.Segments[id].heir == int32(id) {
			live = append(live, int32(id))
		}
	}
	return live
}

// Area is the share of the photo that a segment fills.
func (g *Graph) Area(id int32) float32 {
	return g.Segments[id].Sums.Pixels() / float32(g.width*g.height)
}

// Pixels returns the live segment of each pixel, row by row.
func (g *Graph) Pixels() []int32 {
	return g.paint(g.Root)
}

// Mask numbers the given segments from 1. They must be all the live ones.
func (g *Graph) Mask(order []int32) photo.Mask {
	numbers := make([]int32, len(g.Segments))
	for i, id := range order {
		numbers[id] = int32(i + 1)
	}
	return photo.NewMask(g.width, g.height, g.paint(func(cell int32) int32 { return numbers[g.Root(cell)] }))
}

func (g *Graph) paint(valueOf func(cell int32) int32) []int32 {
	values := make([]int32, len(g.Segments))
	for cell := range values {
		values[cell] = valueOf(int32(cell))
	}
	pixels := make([]int32, g.width*g.height)
	for y := range g.height {
		row := pixels[y*g.width:][:g.width]
		for x, cell := range g.cells[g.at(0, y):][:g.width] {
			row[x] = values[cell]
		}
	}
	return pixels
}
