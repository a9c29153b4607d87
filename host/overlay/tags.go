package overlay

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A tag is a region's caption.
type tag struct {
	// texts are ever shorter wordings, for where there is little room.
	texts  []string
	anchor image.Point
	tint   color.RGBA
	area   float32
}

const (
	textSize = 16
	padding  = 4
	swatch   = 5
)

// drawTags gives the largest regions their room first.
func drawTags(canvas *image.RGBA, tags []tag) {
	// The font is built in, so neither step can fail.
	typeface, _ := opentype.Parse(gomedium.TTF)
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: textSize, DPI: 72, Hinting: font.HintingFull})
	pen := font.Drawer{Dst: canvas, Src: image.White, Face: face}
	slices.SortStableFunc(tags, func(a, b tag) int { return cmp.Compare(b.area, a.area) })
	var taken []image.Rectangle
	for _, t := range tags {
		var (
			box  image.Rectangle
			text string
		)
		for _, text = range t.texts {
			box = centred(t.anchor, image.Pt(pen.MeasureString(text).Ceil()+2*padding+swatch, textSize+2*padding), canvas.Rect)
			if !slices.ContainsFunc(taken, box.Overlaps) {
				break
			}
		}
		taken = append(taken, box)
		draw.Draw(canvas, box, image.NewUniform(color.NRGBA{A: 200}), image.Point{}, draw.Over)
		draw.Draw(canvas, image.Rect(box.Min.X, box.Min.Y, box.Min.X+swatch, box.Max.Y), image.NewUniform(t.tint), image.Point{}, draw.Src)
		pen.Dot = fixed.P(box.Min.X+swatch+padding, box.Max.Y-padding-textSize/6)
		pen.DrawString(text)
	}
}

func centred(centre, size image.Point, within image.Rectangle) image.Rectangle {
	corner := centre.Sub(size.Div(2))
	corner = image.Pt(max(min(corner.X, within.Max.X-size.X), 0), max(min(corner.Y, within.Max.Y-size.Y), 0))
	return image.Rectangle{corner, corner.Add(size)}
}
