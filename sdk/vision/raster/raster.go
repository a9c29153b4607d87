// Package raster resamples opaque photos. It uses integers alone, so that
// every platform gets the same pixels.
package raster

import (
	"image"
	"math"
)

const weightBits = 12

// Fit returns the size with the photo's proportions whose long side is long. No side is under least.
func Fit(size image.Point, long, least int) image.Point {
	scale := float64(long) / float64(max(size.X, size.Y))
	return image.Pt(max(int(math.Round(float64(size.X)*scale)), least), max(int(math.Round(float64(size.Y)*scale)), least))
}

// Resize averages areas to shrink, and interpolates linearly to enlarge.
// The result starts at the origin, has no row padding, and may be src itself.
func Resize(src *image.RGBA, size image.Point) *image.RGBA {
	from := src.Rect.Size()
	if from == size && src.Rect.Min == (image.Point{}) && src.Stride == 4*size.X {
		return src
	}
	dst := image.NewRGBA(image.Rectangle{Max: size})
	columns := kernels(from.X, size.X)
	line := make([]uint32, 4*from.X)
	for y, rows := range kernels(from.Y, size.Y) {
		clear(line)
		for i, weight := range rows.weights {
			for x, v := range src.Pix[(rows.first+i)*src.Stride:][:len(line)] {
				line[x] += weight * uint32(v)
			}
		}
		for x, k := range columns {
			const half = 1 << (2*weightBits - 1)
			r, g, b := uint32(half), uint32(half), uint32(half)
			for i, weight := range k.weights {
				p := line[4*(k.first+i):][:3]
				r, g, b = r+weight*p[0], g+weight*p[1], b+weight*p[2]
			}
			*(*[4]uint8)(dst.Pix[y*dst.Stride+4*x:]) = [4]uint8{uint8(r >> (2 * weightBits)), uint8(g >> (2 * weightBits)), uint8(b >> (2 * weightBits)), 255}
		}
	}
	return dst
}

// A kernel weighs consecutive source pixels. Its weights sum to 1 << weightBits.
type kernel struct {
	first   int
	weights []uint32
}

func kernels(from, to int) []kernel {
	// Positions are in units of 1 / (2 to) source pixels, where every edge is whole.
	pixel, reach := int64(2*to), int64(max(from, to))
	all := make([]kernel, to)
	weights := make([]uint32, 0, from+2*to)
	for i := range all {
		centre := int64(2*i+1) * int64(from)
		low, high := max(centre-reach, 0), min(centre+reach, pixel*int64(from))
		start, given := len(weights), uint32(0)
		for p := low / pixel; p*pixel < high; p++ {
			upTo := uint32((min((p+1)*pixel, high) - low) << weightBits / (high - low))
			weights, given = append(weights, upTo-given), upTo
		}
		all[i] = kernel{int(low / pixel), weights[start:]}
	}
	return all
}

// Crop returns the part of src inside a box given in fractions, at least one pixel each way.
func Crop(src *image.RGBA, box [4]float32) *image.RGBA {
	size := src.Rect.Size()
	left := min(max(int(box[0]*float32(size.X)+0.5), 0), size.X-1)
	top := min(max(int(box[1]*float32(size.Y)+0.5), 0), size.Y-1)
	right := min(max(int(box[2]*float32(size.X)+0.5), left+1), size.X)
	bottom := min(max(int(box[3]*float32(size.Y)+0.5), top+1), size.Y)
	return &image.RGBA{Pix: src.Pix[top*src.Stride+4*left:], Stride: src.Stride, Rect: image.Rect(0, 0, right-left, bottom-top)}
}
