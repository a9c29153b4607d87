package decode

import (
	"image"
	"image/draw"
)

// shrink averages part of an image down to a long side of at most side pixels. It keeps
// the colour model where it can, which spares converting every pixel of a camera's JPEG.
func shrink(img image.Image, part image.Rectangle, side int) image.Image {
	from, to := part.Size(), part.Size()
	if long := max(from.X, from.Y); long > side {
		to = image.Pt(max((from.X*side+long/2)/long, 1), max((from.Y*side+long/2)/long, 1))
	}
	bounds := image.Rectangle{Max: to}
	average := func(out []byte, channels int, cell image.Point, row func(y int) []byte) {
		averagePlane(out, channels, spread(from.X, to.X, cell.X), spread(from.Y, to.Y, cell.Y), row)
	}
	left, top, pixel := part.Min.X, part.Min.Y, image.Pt(1, 1)
	switch source := img.(type) {
	case *image.YCbCr:
		cell, known := chromaCells[source.SubsampleRatio]
		if !known {
			break
		}
		out := image.NewYCbCr(bounds, image.YCbCrSubsampleRatio444)
		average(out.Y, 1, pixel, func(y int) []byte { return source.Y[source.YOffset(left, top+y):] })
		average(out.Cb, 1, cell, func(y int) []byte { return source.Cb[source.COffset(left, top+y*cell.Y):] })
		average(out.Cr, 1, cell, func(y int) []byte { return source.Cr[source.COffset(left, top+y*cell.Y):] })
		return flatten(out)
	case *image.Gray:
		out := image.NewGray(bounds)
		average(out.Pix, 1, pixel, func(y int) []byte { return source.Pix[source.PixOffset(left, top+y):] })
		return out
	case *image.CMYK:
		out := image.NewCMYK(bounds)
		average(out.Pix, 4, pixel, func(y int) []byte { return source.Pix[source.PixOffset(left, top+y):] })
		return out
	}
	out, line := image.NewRGBA(bounds), image.NewRGBA(image.Rect(0, 0, from.X, 1))
	average(out.Pix, 4, pixel, func(y int) []byte {
		draw.Draw(line, line.Rect, img, image.Pt(left, top+y), draw.Src)
		return line.Pix
	})
	return flatten(out)
}

// chromaCells gives the pixels that share one chroma sample.
var chromaCells = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio444: {1, 1}, image.YCbCrSubsampleRatio422: {2, 1}, image.YCbCrSubsampleRatio420: {2, 2},
	image.YCbCrSubsampleRatio440: {1, 2}, image.YCbCrSubsampleRatio411: {4, 1}, image.YCbCrSubsampleRatio410: {4, 2},
}

// A footprint is the run of source samples under one output pixel, with weights that sum to wholeWeight.
type footprint struct {
	first   int
	weights []uint32
}

const wholeWeight = 1 << 20

// spread lays to pixels over from pixels whose samples are cell pixels wide.
func spread(from, to, cell int) []footprint {
	footprints := make([]footprint, to)
	for i := range footprints {
		// In these units an output pixel is from wide, and a sample is cell×to wide.
		start, sample := i*from, cell*to
		f, given := footprint{first: start / sample}, 0
		for s := f.first; s*sample < start+from; s++ {
			upTo := min((s+1)*sample-start, from) * wholeWeight / from
			f.weights, given = append(f.weights, uint32(upTo-given)), upTo
		}
		footprints[i] = f
	}
	return footprints
}

func averagePlane(out []byte, channels int, columns, rows []footprint, row func(y int) []byte) {
	last := columns[len(columns)-1]
	sums := make([]uint32, (last.first+len(last.weights))*channels)
	for _, down := range rows {
		clear(sums)
		for i, weight := range down.weights {
			for x, value := range row(down.first + i)[:len(sums)] {
				sums[x] += uint32(value) * weight
			}
		}
		for _, across := range columns {
			for channel := range channels {
				total := uint64(wholeWeight * wholeWeight / 2)
				for i, weight := range across.weights {
					total += uint64(sums[(across.first+i)*channels+channel]) * uint64(weight)
				}
				out[channel] = byte(total / (wholeWeight * wholeWeight))
			}
			out = out[channels:]
		}
	}
}
