// Package segment divides a photo into regions, after Town and Sinclair, section 4.1.
//
// New finds colour edges, seeds a cell at each peak of their distance transform,
// grows the cells through colour gates, and measures them. Graph.Merge then
// joins neighbours for as long as the caller's affinity holds them to be one thing.
package segment

import (
	"image"

	"github.com/descry-project/descry/sdk/vision/raster"
)

// Side is the long side at which photos are segmented. Textures look alike only at one scale.
const Side = 320

// leastSide leaves the coarsest scale of a panorama a few rows to take derivatives over.
const leastSide = 16

// New divides a photo into small cells, in time proportional to Side².
func New(photo *image.RGBA) *Graph {
	img := raster.Resize(photo, raster.Fit(photo.Rect.Size(), Side, leastSide))
	fine := newScale(img)
	middle := fine.halve()
	scales := [scaleCount]*scale{fine, middle, middle.halve()}
	edges := fine.edges()
	cells, count := grow(fine, edges, seeds(fine.grid, edges))

	g := &Graph{Image: img, Segments: make([]Segment, count), cells: cells, grid: fine.grid}
	g.measure(scales)
	g.measureRidges(ridgeFeatures(fine))
	g.link(scales, edges)
	return g
}

// A grid lays pixels out with a margin of one all round, so that loops read neighbours unchecked.
type grid struct{ width, height, stride int }

func newGrid(width, height int) grid { return grid{width, height, width + 2} }

func (g grid) size() int { return g.stride * (g.height + 2) }

func (g grid) at(x, y int) int { return (y+1)*g.stride + x + 1 }

func (g grid) sides() [4]int { return [4]int{-1, 1, -g.stride, g.stride} }

func (g grid) around() [8]int {
	s := g.stride
	return [8]int{-s - 1, -s, -s + 1, 1, s + 1, s, s - 1, -1}
}

// extend copies a plane's outermost pixels into its margin.
func extend[T any](g grid, plane []T) {
	for y := range g.height {
		row := plane[g.at(-1, y):][:g.stride]
		row[0], row[g.width+1] = row[1], row[g.width]
	}
	copy(plane[:g.stride], plane[g.stride:])
	copy(plane[g.at(-1, g.height):], plane[g.at(-1, g.height-1):][:g.stride])
}

// fence sets a plane's margin to one value.
func fence[T any](g grid, plane []T, value T) {
	for x := range g.stride {
		plane[x], plane[len(plane)-1-x] = value, value
	}
	for y := range g.height {
		plane[g.at(-1, y)], plane[g.at(g.width, y)] = value, value
	}
}

func abs[T int32 | float32](v T) T {
	if v < 0 {
		return -v
	}
	return v
}
