package photo

import "slices"

// A Cutting is a region that a detector found by itself.
type Cutting struct {
	Label
	// Area says which pixels of the record's mask it covers.
	Area []bool
}

// Carve cuts new regions out of the record's own, each over those before it.
// Unlike an edit, a cutting leaves the scores for the whole photo as they are.
func (r *Record) Carve(cuttings []Cutting) {
	if len(cuttings) == 0 {
		return
	}
	e := editor{Record: *r, pixels: r.Mask.Pixels()}
	e.Regions = slices.Clone(r.Regions)
	instance := slices.MaxFunc(e.Regions, func(a, b Region) int { return a.Instance - b.Instance }).Instance
	for _, cutting := range cuttings {
		// It is described like the region that it takes most from.
		counts := tally(e.pixels, cutting.Area, len(e.Regions))
		region := e.Regions[slices.Index(counts, slices.MaxFunc(counts, func(a, b pixelCount) int { return a.inside - b.inside }))]
		instance++
		region.Labels, region.Guesses, region.Materials, region.Taught, region.Instance = []Label{cutting.Label}, nil, nil, nil, instance
		e.Regions = append(e.Regions, region)
		for p, inside := range cutting.Area {
			if inside {
				e.pixels[p] = int32(len(e.Regions))
			}
		}
	}
	e.dropEmptyRegions()
	e.Mask = NewMask(r.Mask.Width, r.Mask.Height, e.pixels)
	e.Measure()
	*r = e.Record
}
