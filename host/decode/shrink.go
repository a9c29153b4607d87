package decode

import (
	"image"
	"image/draw"

	"github.com/descry-project/descry/sdk/vision/raster"
)

// shrink makes part of an image opaque, with a long side of at most side pixels.
// It resizes as the browser's engine does, so that the same pixels get the same labels.
func shrink(img image.Image, part image.Rectangle, side int) *image.RGBA {
	size := part.Size()
	long := max(size.X, size.Y)
	if long > side {
		size = raster.Fit(size, side, 1)
	}
	if planes, ok := img.(*image.YCbCr); ok {
		// Shrinking the planes first spares converting every pixel of a camera's JPEG.
		if long > 2*side {
			img = resizePlanes(planes, part, size)
		} else {
			img = resizePlanes(planes, part, part.Size())
		}
		part = img.Bounds()
	}
	return raster.Resize(flatten(img, part), size)
}

// flatten draws part of an image over white.
func flatten(img image.Image, part image.Rectangle) *image.RGBA {
	flat := image.NewRGBA(image.Rectangle{Max: part.Size()})
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, part.Min, draw.Over)
	return flat
}

// chromaCells gives the pixels that share one chroma sample.
var chromaCells = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio444: {1, 1}, image.YCbCrSubsampleRatio422: {2, 1}, image.YCbCrSubsampleRatio420: {2, 2},
	image.YCbCrSubsampleRatio440: {1, 2}, image.YCbCrSubsampleRatio411: {4, 1}, image.YCbCrSubsampleRatio410: {4, 2},
}

// resizePlanes averages part of an image down to a size, with chroma for every pixel.
func resizePlanes(source *image.YCbCr, part image.Rectangle, size image.Point) *image.YCbCr {
	out, cell := image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio444), chromaCells[source.SubsampleRatio]
	luma, chroma := source.YOffset(part.Min.X, part.Min.Y), source.COffset(part.Min.X, part.Min.Y)
	averagePlane(out.Y, source.Y[luma:], source.YStride, spread(part.Dx(), size.X, 1), spread(part.Dy(), size.Y, 1))
	columns, rows := spread(part.Dx(), size.X, cell.X), spread(part.Dy(), size.Y, cell.Y)
	averagePlane(out.Cb, source.Cb[chroma:], source.CStride, columns, rows)
	averagePlane(out.Cr, source.Cr[chroma:], source.CStride, columns, rows)
	return out
}

// A footprint is the run of samples under one output pixel, with weights that sum to wholeWeight.
type footprint struct {
	first   int
	weights []uint32
}

const wholeWeight = 1 << 20

// spread lays to pixels over from pixels, which have one sample for every cell of them.
// Where two share a sample, each takes a quarter from the next nearest, as libjpeg and browsers do.
func spread(from, to, cell int) []footprint {
	neighbour := func(pixel int) int {
		if cell != 2 {
			return pixel / cell
		}
		return min(max(pixel-1+pixel%2*2, 0), from-1) / cell
	}
	footprints := make([]footprint, to)
	for i := range footprints {
		// In these units an output pixel is from wide, and a source pixel is to wide.
		start := i * from
		low, high := start/to, (start+from-1)/to
		first := min(low/cell, neighbour(low))
		weights, given := make([]uint32, max(high/cell, neighbour(high))-first+1), 0
		for pixel := low; pixel <= high; pixel++ {
			upTo := min((pixel+1)*to-start, from) * (wholeWeight / 4) / from
			weights[pixel/cell-first] += 3 * uint32(upTo-given)
			weights[neighbour(pixel)-first] += uint32(upTo - given)
			given = upTo
		}
		footprints[i] = footprint{first, weights}
	}
	return footprints
}

func averagePlane(out, plane []byte, stride int, columns, rows []footprint) {
	last := columns[len(columns)-1]
	sums := make([]uint32, last.first+len(last.weights))
	for y, down := range rows {
		clear(sums)
		for i, weight := range down.weights {
			for x, value := range plane[(down.first+i)*stride:][:len(sums)] {
				sums[x] += uint32(value) * weight
			}
		}
		for x, across := range columns {
			total := uint64(wholeWeight * wholeWeight / 2)
			for i, weight := range across.weights {
				total += uint64(sums[across.first+i]) * uint64(weight)
			}
			out[y*len(columns)+x] = byte(total / (wholeWeight * wholeWeight))
		}
	}
}
