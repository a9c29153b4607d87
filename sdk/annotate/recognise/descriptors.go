package recognise

import (
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/vision/segment"
)

// Descriptors describes each live segment for the classic classifiers: itself,
// what looks like it nearby, its neighbours over, under and beside it, and the whole photo.
func Descriptors(g *segment.Graph) learn.Matrix {
	live := g.Live()
	var whole segment.Sums
	var gists learn.Matrix
	for _, id := range live {
		whole.Add(&g.Segments[id].Sums, 1)
		gists.Append(g.Segments[id].Sums.Gist(nil))
	}
	overall := whole.Gist(nil)
	var descriptors learn.Matrix
	var row []float32
	for i, id := range live {
		own, alike := &g.Segments[id].Sums, lookalikes(g, live, gists, i)
		row = alike.Layout(alike.Gist(own.Layout(own.Gist(row[:0]))))
		row = alike.Histograms(own.Histograms(row))
		for _, side := range neighbours(g, id) {
			row = side.Gist(row)
		}
		row = append(row, overall...)
		descriptors.Append(row)
	}
	return descriptors
}

// Essentials keeps the leading descriptors: the gist and layout of a segment and its
// lookalikes. Distances, which an RBF network goes by, say little in hundreds of dimensions.
func Essentials(descriptors learn.Matrix) (essentials learn.Matrix) {
	const count = 2 * (segment.GistCount + segment.LayoutCount)
	for row := range descriptors.Rows() {
		essentials.Append(descriptors.Row(row)[:count])
	}
	return essentials
}

// gistScales bring the entries of a gist to like ranges.
var gistScales = [segment.GistCount]float32{4, 4, 4, 4, 3, 3, 3, 1, 1, 0.4, 1, 1, 0.4, 1, 1, 0.3, 1, 1}

// lookalikes sums the segments, each weighted by its likeness and nearness to segment live[i].
func lookalikes(g *segment.Graph, live []int32, gists learn.Matrix, i int) (sum segment.Sums) {
	const across, down, tooFar = 5, 20, 4
	x, y := g.Segments[live[i]].Sums.Centre()
	for j, id := range live {
		other := &g.Segments[id].Sums
		otherX, otherY := other.Centre()
		distance := across*(x-otherX)*(x-otherX) + down*(y-otherY)*(y-otherY)
		a, b := gists.Row(i), gists.Row(j)
		for k, scale := range gistScales {
			gap := scale * (a[k] - b[k])
			distance += gap * gap / 2
		}
		if distance < tooFar {
			sum.Add(other, learn.Exp(-distance))
		}
	}
	return sum
}

// neighbours sums what lies over, under and all round a segment, weighted by shared border.
func neighbours(g *segment.Graph, id int32) (sides [3]segment.Sums) {
	own := &g.Segments[id]
	_, y := own.Sums.Centre()
	for i := range sides {
		// A trace of the segment itself stands in at the photo's edge.
		sides[i].Add(&own.Sums, 100/own.Sums.Pixels())
	}
	for _, border := range own.Borders {
		other := &g.Segments[border.Other(id)].Sums
		weight := 100 * border.Length() / other.Pixels()
		sides[2].Add(other, weight)
		if _, otherY := other.Centre(); otherY < y {
			sides[0].Add(other, weight)
		} else {
			sides[1].Add(other, weight)
		}
	}
	return sides
}

// Overview describes the whole photo, and its top, middle and bottom, for the classic scene tags.
func Overview(g *segment.Graph) (overview []float32) {
	const bandCount = 3
	var whole segment.Sums
	var bands [bandCount]segment.Sums
	for _, id := range g.Live() {
		sums := &g.Segments[id].Sums
		_, y := sums.Centre()
		whole.Add(sums, 1)
		bands[min(int(y*bandCount), bandCount-1)].Add(sums, 1)
	}
	for _, band := range bands {
		band.Add(&whole, 0.01)
		overview = band.Gist(overview)
	}
	return whole.Histograms(whole.Gist(overview))
}
