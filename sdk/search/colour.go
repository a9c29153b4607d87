package search

import (
	"math"

	"github.com/descry-project/descry/sdk/photo"
)

// alikeInColour falls through one half where two colours differ by about 40 in each
// channel. It uses the "redmean" weighting of sRGB, which follows perception closely enough.
func alikeInColour(a, b photo.RGB) float32 {
	red := (float32(a[0]) + float32(b[0])) / 512
	r, g, bl := float32(a[0])-float32(b[0]), float32(a[1])-float32(b[1]), float32(a[2])-float32(b[2])
	squared := ((2+red)*r*r + 4*g*g + (3-red)*bl*bl) / (9 * 40 * 40)
	return 1 / (1 + squared*(0.5+0.5*squared))
}

// toHSV gives the hue in degrees, and the rest from 0 to 1.
func toHSV(c photo.RGB) (hue, saturation, value float32) {
	r, g, b := float32(c[0]), float32(c[1]), float32(c[2])
	high := max(r, g, b)
	chroma := high - min(r, g, b)
	switch {
	case chroma == 0:
		return 0, 0, high / 255
	case high == r:
		hue = (g-b)/chroma + 6
	case high == g:
		hue = (b-r)/chroma + 2
	default:
		hue = (r-g)/chroma + 4
	}
	return float32(math.Mod(float64(hue)*60, 360)), chroma / high, high / 255
}

func fromHSV(hue, saturation, value float64) (c photo.RGB) {
	for i, offset := range []float64{5, 3, 1} {
		k := math.Mod(offset+hue/60, 6)
		c[i] = uint8(math.Round(255 * value * (1 - saturation*max(0, min(k, 4-k, 1)))))
	}
	return c
}
