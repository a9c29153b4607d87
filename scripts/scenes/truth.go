package main

import (
	"slices"

	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/scene"
)

// A truth is what the labels say of one photo.
type truth struct {
	*dataset.Example
	// areas holds each region's share of the photo, and colours its mean red, green and blue.
	areas   []float32
	colours [][3]float32
}

func newTruth(e *dataset.Example) *truth {
	t := &truth{e, make([]float32, len(e.Regions)), make([][3]float32, len(e.Regions))}
	if e.Map == nil {
		return t
	}
	size := e.Image.Rect.Size()
	for i := range size.X * size.Y {
		region := e.RegionAt((float32(i%size.X)+0.5)/float32(size.X), (float32(i/size.X)+0.5)/float32(size.Y))
		if region == 0 || region >= len(t.areas) {
			continue
		}
		t.areas[region]++
		for channel := range 3 {
			t.colours[region][channel] += float32(e.Image.Pix[4*i+channel])
		}
	}
	for region, pixels := range t.areas {
		for channel := range 3 {
			t.colours[region][channel] /= max(pixels, 1)
		}
		t.areas[region] /= float32(size.X * size.Y)
	}
	return t
}

// shows says whether a network's concept holds. No tag says summer, so a rule stands in.
func (t *truth) shows(concept string) bool {
	switch concept {
	case "person":
		return slices.ContainsFunc(t.Boxes, func(box dataset.Box) bool { return box.Name == concept })
	case "summer":
		return t.shows("outdoor") && (t.holds(greenery) || t.shows("beach") && t.holds(blueSky)) && !t.shows("winter") && !t.shows("night") && !t.shows("sunset")
	}
	return slices.Contains(t.Tags, concept)
}

// outlined reports whether the labels can say if a cue holds. They mark whole people only.
func outlined(cue scene.Cue) bool {
	return cue.Source != scene.Faces && !slices.Contains([]string{"skin", "hair", "cloth"}, cue.Variable)
}

func (t *truth) holds(cue scene.Cue) bool {
	if cue.Source == scene.Photo {
		return slices.ContainsFunc(cue.Concepts, t.shows)
	}
	var area float32
	for _, box := range t.Boxes {
		if slices.Contains(cue.Concepts, box.Name) {
			// A thing fills about half of its box.
			area += box.Box.Area() / 2
		}
	}
	for i, region := range t.Regions {
		named := slices.ContainsFunc(cue.Concepts, func(concept string) bool {
			return ontology.Builtin().IsA(region.Name, concept) || region.Material == concept
		})
		if named && hasColour(t.colours[i], cue.Colour) {
			area += t.areas[i]
		}
	}
	return area > 0 && area >= cue.Area
}

func hasColour(rgb [3]float32, colour string) bool {
	switch red, green, blue := rgb[0], rgb[1], rgb[2]; colour {
	case "":
		return true
	case "green":
		return green > red+3 && green > blue+10
	case "dark":
		return max(red, green, blue) < 80
	}
	panic("no rule says which outlines are " + colour)
}
