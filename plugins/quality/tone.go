package main

import "github.com/descry-project/descry/sdk/plugin"

// sampleStep is the gap between the pixels that tones are judged by.
const sampleStep = 5

// overexposure goes by the share of pixels that are clipped to white. A white sky is common in a sound photo, and counts less.
func overexposure(photo *plugin.Photo) float32 {
	const nearWhite, skyWeight = 245, 0.4
	sky := skies(photo)
	var clipped, samples float64
	for y := 0; y < photo.Height; y += sampleStep {
		for x := 0; x < photo.Width; x += sampleStep {
			samples++
			if red, green, blue := photo.RGB(x, y); min(red, green, blue) < nearWhite {
				continue
			}
			if sky[photo.RegionAt(x, y)] {
				clipped += skyWeight
			} else {
				clipped++
			}
		}
	}
	return ramp(clipped/samples, 0.08, 0.28)
}

// greyness wants next to no pixel with a colour, beyond what compression leaves.
func greyness(photo *plugin.Photo) float32 {
	const tint = 10
	var coloured, samples float64
	for y := 0; y < photo.Height; y += sampleStep {
		for x := 0; x < photo.Width; x += sampleStep {
			samples++
			if red, green, blue := photo.RGB(x, y); max(red, green, blue)-min(red, green, blue) > tint {
				coloured++
			}
		}
	}
	return ramp(coloured/samples, 0.01, 0)
}
