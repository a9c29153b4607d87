package main

import "github.com/descry-project/descry/sdk/plugin"

// blur judges a photo by its sharpest part, so that a soft background is no fault, and
// by its worse direction, so that a shaken camera is one.
func blur(photo *plugin.Photo) float32 {
	across := sharpness(photo.Pixels, photo.Width, photo.Height, 3, 3*photo.Width)
	down := sharpness(photo.Pixels, photo.Height, photo.Width, 3*photo.Width, 3)
	return ramp(min(across, down), 0.16, 0.10)
}

// sharpness compares the energy of steps of one pixel with that of steps of four, along lines of
// pixels. The ratio is 1/4 for a clean edge and 1/16 for a ramp, whatever their contrast.
// The strides are in bytes. With no edges to judge by, a photo passes for sharp.
func sharpness(pixels []byte, length, lines, pixelStride, lineStride int) float64 {
	const (
		tiles, reach, lineStep = 4, 4, 6
		green                  = 1
		// faintest is the mean square step below which a tile holds only noise.
		faintest = 40
	)
	var near, far [tiles * tiles]int
	for line := 0; line < lines; line += lineStep {
		for at := range length - reach {
			i, tile := line*lineStride+at*pixelStride+green, line*tiles/lines*tiles+at*tiles/length
			short, long := int(pixels[i+pixelStride])-int(pixels[i]), int(pixels[i+reach*pixelStride])-int(pixels[i])
			near[tile] += short * short
			far[tile] += long * long
		}
	}
	var best float64
	for tile := range far {
		if far[tile] > faintest*length*lines/lineStep/len(far) {
			best = max(best, float64(near[tile])/float64(far[tile]))
		}
	}
	if best == 0 {
		return 1
	}
	return best
}
