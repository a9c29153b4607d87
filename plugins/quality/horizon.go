package main

import (
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/plugin"
)

// columns is how many places along the horizon are looked at.
const columns = 48

type point struct{ x, y float64 }

// tilt measures the line where sky meets sea, the one line that is known to be level.
func tilt(photo *plugin.Photo) float32 {
	const tolerance = 1.5 // pixels
	points := horizon(photo)
	if len(points) < columns/2 {
		return 0
	}
	slope, offset := fitLine(points)
	near := slices.DeleteFunc(slices.Clone(points), func(p point) bool { return math.Abs(offset+slope*p.x-p.y) > tolerance })
	straight := ramp(float64(len(near))/float64(len(points)), 0.5, 0.8)
	return min(straight, ramp(math.Atan(math.Abs(slope))*180/math.Pi, 0.8, 2.4))
}

func horizon(photo *plugin.Photo) (points []point) {
	sky, sea := skies(photo), named(photo, "sea", "lake")
	if !slices.Contains(sky, true) || !slices.Contains(sea, true) {
		return nil
	}
	for column := range columns {
		x := (2*column + 1) * photo.Width / (2 * columns)
		for y := 1; y < photo.Height; y++ {
			if sea[photo.RegionAt(x, y)] && sky[photo.RegionAt(x, y-1)] {
				points = append(points, point{float64(x), float64(y)})
				break
			}
		}
	}
	return points
}

// fitLine is the Theil-Sen estimator, over pairs half the line apart. Boats and islands do not sway it.
func fitLine(points []point) (slope, offset float64) {
	var slopes, offsets []float64
	for i, far := range points[len(points)/2:] {
		slopes = append(slopes, (far.y-points[i].y)/max(far.x-points[i].x, 1))
	}
	slope = median(slopes)
	for _, p := range points {
		offsets = append(offsets, p.y-slope*p.x)
	}
	return slope, median(offsets)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
