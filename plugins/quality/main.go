// Command quality is a WebAssembly plugin that finds technical faults in photos.
package main

import "github.com/descry-project/descry/sdk/plugin"

var detector = plugin.Detector(func(photo *plugin.Photo) (plugin.Detection, error) {
	return plugin.Detection{Scenes: map[string]float32{
		"blurry":          blur(photo),
		"overexposed":     overexposure(photo),
		"black_and_white": greyness(photo),
		"tilted_horizon":  tilt(photo),
	}}, nil
})

// A WebAssembly plugin is called through what it exports, so this never runs.
func main() {}

// ramp is 0 at from and 1 at to, and level beyond them.
func ramp(value, from, to float64) float32 { return float32(min(max((value-from)/(to-from), 0), 1)) }

// named says of each region, by id, whether its labels make it more likely than not one of the concepts.
func named(photo *plugin.Photo, concepts ...string) []bool {
	is := make([]bool, len(photo.Regions)+1)
	for _, region := range photo.Regions {
		var score float32
		for _, concept := range concepts {
			score += region.Labels[concept]
		}
		is[region.ID] = score > 0.5
	}
	return is
}

func skies(photo *plugin.Photo) []bool {
	return named(photo, "blue_sky", "cloudy_sky", "sunset_sky", "night_sky")
}
