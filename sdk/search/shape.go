package search

import (
	"math"

	"github.com/descry-project/descry/sdk/fuzzy"
)

// shapes holds the shape words of Town and Sinclair, section 4.2, as predicates on a region's moments.
var shapes = map[string]func(*region) float32{
	"straight line": func(r *region) float32 { return min(elongated(r, 0.8, 0.92), solid(r, 0.55, 0.85)) },
	"stripe":        func(r *region) float32 { return min(elongated(r, 0.65, 0.85), solid(r, 0.5, 0.8)) },
	"vertical":      func(r *region) float32 { return min(elongated(r, 0.25, 0.65), pointing(r, math.Pi/2)) },
	"horizontal":    func(r *region) float32 { return min(elongated(r, 0.25, 0.65), pointing(r, 0)) },
	"right angle":   rectangular,
	"polygonal":     func(r *region) float32 { return min(solid(r, 0.8, 0.95), 1-round(r)) },
	"blobs":         func(r *region) float32 { return min(solid(r, 0.95, 0.7), elongated(r, 0.8, 0.6)) },
	"round":         round,
	"left edge":     edge(0),
	"top edge":      edge(1),
	"right edge":    edge(2),
	"bottom edge":   edge(3),
}

func elongated(r *region, from, to float32) float32 {
	return fuzzy.Ramp(r.shape().Elongation, from, to)
}

func solid(r *region, from, to float32) float32 { return fuzzy.Ramp(r.shape().Fill, from, to) }

func pointing(r *region, angle float64) float32 {
	return fuzzy.Ramp(float32(math.Abs(math.Remainder(float64(r.shape().Orientation)-angle, math.Pi))), 0.6, 0.15)
}

// boxFill is 1 for an upright rectangle, and π/4 for a disc.
func boxFill(r *region) float32 { return r.area() / max(r.box().Area(), 1e-6) }

func rectangular(r *region) float32 {
	return min(solid(r, 0.9, 0.98), fuzzy.Ramp(boxFill(r), 0.8, 0.94))
}

// round rests on a disc's outline, which in pixel sides has a compactness of π/4.
func round(r *region) float32 {
	return min(elongated(r, 0.35, 0.1), solid(r, 0.94, 1), fuzzy.Ramp(r.shape().Compactness, 0.5, 0.7),
		fuzzy.Ramp(boxFill(r), 0.92, 0.84), fuzzy.Ramp(boxFill(r), 0.6, 0.72))
}

func edge(side int) func(*region) float32 {
	return func(r *region) float32 {
		held := r.frame()[side]
		return 0.7*fuzzy.Ramp(held, 0, 0.05) + 0.3*held
	}
}
