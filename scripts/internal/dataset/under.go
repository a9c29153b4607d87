package dataset

import (
	"github.com/descry-project/descry/sdk/photo"
)

// A Truth is the outlined name that covers most of a region, and how much. The name is empty for unlabelled pixels.
type Truth struct {
	Name  string
	Share float32
}

// Under returns the truth under each region of a record of the example.
func (e *Example) Under(record *photo.Record) []Truth {
	counts, mask := make([][256]float32, len(record.Regions)), record.Mask
	for span := range mask.Spans() {
		for x := span.Left; x < span.Right; x++ {
			counts[span.Region-1][e.RegionAt((float32(x)+0.5)/float32(mask.Width), (float32(span.Y)+0.5)/float32(mask.Height))]++
		}
	}
	truths := make([]Truth, len(counts))
	for i := range counts {
		shares := map[string]float32{}
		for number, region := range e.Regions {
			shares[region.Name] += counts[i][number] / (record.Regions[i].Area * float32(mask.Width*mask.Height))
			if shares[region.Name] > truths[i].Share {
				truths[i] = Truth{region.Name, shares[region.Name]}
			}
		}
	}
	return truths
}
