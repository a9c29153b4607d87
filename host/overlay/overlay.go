// Package overlay draws a photo's labelled regions over it.
package overlay

import (
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"github.com/descry-project/descry/sdk/photo"
)

// Side is the long side of an overlay, in pixels.
const Side = 1200

var (
	palette = []color.RGBA{
		{230, 25, 75, 255}, {60, 180, 75, 255}, {255, 225, 25, 255}, {0, 130, 200, 255}, {245, 130, 48, 255}, {145, 30, 180, 255},
		{70, 240, 240, 255}, {240, 50, 230, 255}, {210, 245, 60, 255}, {250, 190, 212, 255}, {0, 128, 128, 255}, {170, 110, 40, 255},
	}
	unnamed = color.RGBA{128, 128, 128, 255}
)

// Draw tints and outlines each region, tags it with its number and best label, and boxes the faces.
func Draw(picture image.Image, record *photo.Record) *image.RGBA {
	size := picture.Bounds().Size()
	long := max(size.X, size.Y)
	canvas := image.NewRGBA(image.Rect(0, 0, max(size.X*Side/long, 1), max(size.Y*Side/long, 1)))
	draw.CatmullRom.Scale(canvas, canvas.Rect, picture, picture.Bounds(), draw.Src, nil)
	ids, tints := record.Mask.Pixels(), tints(record)
	paint(canvas, record.Mask, ids, tints)
	scale := func(x, y float32) image.Point {
		return image.Pt(int(x*float32(canvas.Rect.Dx())), int(y*float32(canvas.Rect.Dy())))
	}
	for _, face := range record.Faces {
		frame(canvas, image.Rectangle{scale(face.Box[0], face.Box[1]), scale(face.Box[2], face.Box[3])})
	}
	var tags []tag
	for i, anchor := range innermost(record, ids) {
		region := record.Regions[i]
		number := fmt.Sprint(region.ID)
		texts := []string{number}
		if len(region.Labels) > 0 {
			named := number + " " + region.Labels[0].Concept
			texts = []string{fmt.Sprintf("%s %.0f%%", named, 100*region.Labels[0].Score), named, number}
		}
		tags = append(tags, tag{texts, scale(anchor[0], anchor[1]), tints[i], region.Area})
	}
	drawTags(canvas, tags)
	return canvas
}

// tints gives a concept the same colour in every photo, unless another here has taken it.
func tints(record *photo.Record) []color.RGBA {
	tints, chosen, taken := make([]color.RGBA, len(record.Regions)), map[string]int{}, map[int]bool{}
	for i, region := range record.Regions {
		if tints[i] = unnamed; len(region.Labels) == 0 {
			continue
		}
		concept := region.Labels[0].Concept
		choice, known := chosen[concept]
		if !known {
			choice = int(crc32.ChecksumIEEE([]byte(concept)) % uint32(len(palette)))
			for len(taken) < len(palette) && taken[choice] {
				choice = (choice + 1) % len(palette)
			}
			chosen[concept], taken[choice] = choice, true
		}
		tints[i] = palette[choice]
	}
	return tints
}

func paint(canvas *image.RGBA, mask photo.Mask, ids []int32, tints []color.RGBA) {
	width, height := canvas.Rect.Dx(), canvas.Rect.Dy()
	at := func(x, y int) int32 {
		return ids[min(max(y, 0), height-1)*mask.Height/height*mask.Width+min(max(x, 0), width-1)*mask.Width/width]
	}
	for y := range height {
		for x := range width {
			id, pixel := at(x, y), canvas.RGBAAt(x, y)
			tint, strength := tints[id-1], 0.28
			if at(x-1, y) != id || at(x+1, y) != id || at(x, y-1) != id || at(x, y+1) != id {
				tint, strength = color.RGBA{255, 255, 255, 255}, 0.9
			}
			mix := func(under, over uint8) uint8 { return uint8(float64(under)*(1-strength) + float64(over)*strength) }
			canvas.SetRGBA(x, y, color.RGBA{mix(pixel.R, tint.R), mix(pixel.G, tint.G), mix(pixel.B, tint.B), 255})
		}
	}
}

func frame(canvas *image.RGBA, box image.Rectangle) {
	const thickness = 3
	inside := box.Inset(thickness)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if !image.Pt(x, y).In(inside) {
				canvas.SetRGBA(x, y, palette[2])
			}
		}
	}
}

// innermost returns each region's point farthest from its outline, since its centre may lie outside it.
func innermost(record *photo.Record, ids []int32) [][2]float32 {
	width, height := record.Mask.Width, record.Mask.Height
	depths := make([]int, len(ids))
	// A city-block distance transform: one pass forwards, and one back.
	relax := func(p, dx, dy int) int {
		x, y := p%width+dx, p/width+dy
		if x < 0 || y < 0 || x >= width || y >= height || ids[y*width+x] != ids[p] {
			return 1
		}
		return depths[y*width+x] + 1
	}
	for p := range ids {
		depths[p] = min(relax(p, -1, 0), relax(p, 0, -1))
	}
	points, best := make([][2]float32, len(record.Regions)), make([]float64, len(record.Regions))
	for p := len(ids) - 1; p >= 0; p-- {
		depths[p] = min(depths[p], relax(p, 1, 0), relax(p, 0, 1))
		i, x, y := ids[p]-1, (float32(p%width)+0.5)/float32(width), (float32(p/width)+0.5)/float32(height)
		// Of points equally deep, the one nearest the centre wins.
		centre := record.Regions[i].Centre
		if merit := float64(depths[p]) + 2 - math.Hypot(float64(x-centre[0]), float64(y-centre[1])); merit > best[i] {
			best[i], points[i] = merit, [2]float32{x, y}
		}
	}
	return points
}
