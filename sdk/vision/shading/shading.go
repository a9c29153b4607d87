// Package shading describes how brightness varies over smooth regions (Town and
// Sinclair, section 4.1), by the quadratic surface that fits it best.
package shading

import (
	"image"
	"math"

	"github.com/descry-project/descry/sdk/photo"
)

const (
	// smooth is the ridge density under which a region counts as untextured.
	smooth = 0.1
	// noticeable is the change in brightness, over one standard deviation of position, that counts as a shape.
	noticeable = 0.015
	// terms are 1, x, y, x², xy and y².
	terms = 6
)

// A fit holds the normal equations, with the right-hand side as the last column.
type fit [terms][terms + 1]float64

// Describe sets the shading of each region in a measured record. The image has the mask's size.
func Describe(img *image.RGBA, record *photo.Record) {
	const step = 3
	fits := make([]fit, len(record.Regions))
	width, height := float64(record.Mask.Width), float64(record.Mask.Height)
	for span := range record.Mask.Spans() {
		if span.Y%step != 0 {
			continue
		}
		region := &record.Regions[span.Region-1]
		// Over a box, the standard deviation is the side over √12.
		perX, perY := math.Sqrt(12)/float64(region.Box[2]-region.Box[0]), math.Sqrt(12)/float64(region.Box[3]-region.Box[1])
		y := ((float64(span.Y)+0.5)/height - float64(region.Centre[1])) * perY
		for column := (span.Left + step - 1) / step * step; column < span.Right; column += step {
			x := ((float64(column)+0.5)/width - float64(region.Centre[0])) * perX
			p := img.Pix[span.Y*img.Stride+4*column:][:3]
			fits[span.Region-1].add([terms + 1]float64{1, x, y, x * x, x * y, y * y, (float64(p[0]) + float64(p[1]) + float64(p[2])) / 765})
		}
	}
	for i := range fits {
		region := &record.Regions[i]
		c := fits[i].solve()
		mean, spread := c[3]+c[5], math.Hypot(c[3]-c[5], c[4])
		region.Shading = photo.Shading{
			Slope:     [2]float32{float32(c[1]), float32(c[2])},
			Curvature: [2]float32{float32(mean + spread), float32(mean - spread)},
		}
		if region.Texture.Density < smooth {
			region.Shading.Kind = kind(region.Shading)
		}
	}
}

func (f *fit) add(row [terms + 1]float64) {
	for i := range terms {
		for j := i; j <= terms; j++ {
			f[i][j] += row[i] * row[j]
		}
	}
}

// solve eliminates over the upper triangle, which symmetry allows. A ridge on
// every term but the constant leaves a region too thin to fit flat.
func (f *fit) solve() (c [terms]float64) {
	f[0][0] += 1e-9
	for i := 1; i < terms; i++ {
		f[i][i]++
	}
	for i := range terms {
		for k := i + 1; k < terms; k++ {
			for j := k; j <= terms; j++ {
				f[k][j] -= f[i][k] / f[i][i] * f[i][j]
			}
		}
	}
	for i := terms - 1; i >= 0; i-- {
		c[i] = f[i][terms]
		for j := i + 1; j < terms; j++ {
			c[i] -= f[i][j] * c[j]
		}
		c[i] /= f[i][i]
	}
	return c
}

func kind(s photo.Shading) string {
	slope := float32(math.Hypot(float64(s.Slope[0]), float64(s.Slope[1])))
	up, down := s.Curvature[0], -s.Curvature[1]
	// A curvature counts if it stands out from the slope and from the other curvature.
	least := max(2*noticeable, slope, max(up, down)/3)
	switch {
	case up > least && down > least:
		return "saddle"
	case -down > least:
		return "bowl"
	case -up > least:
		return "dome"
	case up > least:
		return "fold"
	case down > least:
		return "ridge"
	case slope > noticeable:
		return "slope"
	}
	return "flat"
}
