package dataset

import (
	"github.com/descry-project/descry/sdk/ontology/mine"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// Annotated returns the example's named regions and sure boxes.
func (e *Example) Annotated() mine.Photo {
	p := mine.Photo{Aspect: float32(e.Image.Rect.Dx()) / float32(e.Image.Rect.Dy())}
	for _, box := range e.Boxes {
		if !box.Doubtful {
			p.Objects = append(p.Objects, mine.Object{Concept: box.Name, Place: mined.PlaceOf(box.Box)})
		}
	}
	if e.Map == nil {
		return p
	}
	ids := make([]int32, len(e.Map.Pix))
	for i, number := range e.Map.Pix {
		if ids[i] = 1; int(number) < len(e.Regions) {
			ids[i] += int32(number)
		}
	}
	outlines := photo.Record{Mask: photo.NewMask(e.Map.Rect.Dx(), e.Map.Rect.Dy(), ids), Regions: make([]photo.Region, len(e.Regions))}
	outlines.Measure()
	for number, region := range outlines.Regions {
		if name := e.Regions[number].Name; name != "" && region.Area > 0 {
			p.Objects = append(p.Objects, mine.Object{Concept: name, Place: mined.Place{Centre: region.Centre, Box: region.Box}})
		}
	}
	return p
}
