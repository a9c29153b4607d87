// Package detect is Descry's side of a detector plugin, the same in the browser and
// on the host: it makes the request, checks the reply, and applies it to a record.
package detect

import (
	"cmp"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

// A Finding is a checked reply. It is stored apart from the record that it was made
// from, and goes when that record does.
type Finding struct {
	// Stamp is from [manifest.Set.Stamp]. A finding with an older one is ignored.
	Stamp string `json:"stamp"`
	plugin.Detection
}

// Findings holds what the detectors said of one photo, by their names.
type Findings map[string]Finding

// Lacking lists the detectors that have yet to see the photo, in the order to run them.
func (f Findings) Lacking(set manifest.Set) []manifest.Plugin {
	return slices.DeleteFunc(set.Detectors(), func(p manifest.Plugin) bool { return f[p.Name].Stamp == set.Stamp(p) })
}

const (
	// carved is the least score at which a new region takes pixels from others.
	carved = 0.5
	// surest keeps a plugin under 1, which is a person's word.
	surest = 0.999
)

// Apply adds the labels and regions of the set's detectors to the record that they saw.
func (f Findings) Apply(set manifest.Set, record *photo.Record) {
	if len(f) == 0 || len(record.Regions) == 0 {
		return
	}
	var found []plugin.NewRegion
	for _, p := range set.Detectors() {
		finding := f[p.Name]
		// What was stored is checked again, as storage can be damaged.
		if finding.Stamp != set.Stamp(p) || checkGeometry(finding.Detection, len(record.Regions)) != nil {
			continue
		}
		for concept, score := range finding.Scenes {
			raise(&record.Concepts, concept, score)
		}
		for _, label := range finding.Labels {
			raise(&record.Regions[label.Region-1].Taught, label.Concept, label.Score)
		}
		found = append(found, finding.Regions...)
	}
	// Small things usually lie in front of large ones.
	slices.SortStableFunc(found, func(a, b plugin.NewRegion) int { return cmp.Compare(photo.Box(b.Box).Area(), photo.Box(a.Box).Area()) })
	var cuttings []photo.Cutting
	for _, region := range found {
		if region.Score < carved {
			raise(&record.Concepts, region.Concept, region.Score)
			continue
		}
		label := photo.Label{Concept: region.Concept, Score: min(region.Score, surest)}
		cuttings = append(cuttings, photo.Cutting{Label: label, Area: areaOf(region, record.Mask.Width, record.Mask.Height)})
	}
	record.Carve(cuttings)
}

func raise(labels *[]photo.Label, concept string, score float32) {
	if score = min(score, surest); score > photo.ScoreOf(*labels, concept) {
		*labels = slices.DeleteFunc(slices.Clone(*labels), func(l photo.Label) bool { return l.Concept == concept })
		*labels = append(*labels, photo.Label{Concept: concept, Score: score})
		photo.SortLabels(*labels)
	}
}

// areaOf draws a region on a mask. Its box covers at least one pixel.
func areaOf(region plugin.NewRegion, width, height int) []bool {
	span := func(from, to float32, size int) (start, length int) {
		start = min(int(from*float32(size)+0.5), size-1)
		return start, max(int(to*float32(size)+0.5)-start, 1)
	}
	left, across := span(region.Box[0], region.Box[2], width)
	top, down := span(region.Box[1], region.Box[3], height)
	shape := cmp.Or(region.Shape, &plugin.Shape{Width: 1, Height: 1, Runs: []int{0, 1}})
	var cells []bool
	for i, run := range shape.Runs {
		cells = append(cells, slices.Repeat([]bool{i%2 == 1}, run)...)
	}
	area := make([]bool, width*height)
	for y := range down {
		row := cells[(2*y+1)*shape.Height/(2*down)*shape.Width:]
		for x := range across {
			area[(top+y)*width+left+x] = row[(2*x+1)*shape.Width/(2*across)]
		}
	}
	return area
}
