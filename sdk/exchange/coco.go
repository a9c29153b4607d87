package exchange

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// A cocoID is a number or a string, as written.
type cocoID string

func (id *cocoID) UnmarshalJSON(text []byte) error {
	*id = cocoID(bytes.Trim(text, `"`))
	return nil
}

type cocoSegment struct {
	Category cocoID    `json:"category_id"`
	Box      []float32 `json:"bbox"`
}

type cocoFile struct {
	Images []struct {
		ID            cocoID
		File          string `json:"file_name"`
		Width, Height float32
	}
	Categories []struct {
		ID                  cocoID
		Name, Supercategory string
	}
	Annotations []struct {
		Image cocoID `json:"image_id"`
		cocoSegment
		Segments []cocoSegment `json:"segments_info"`
	}
}

// ReadCOCO reads the boxes of a COCO file of instances or of panoptic segments.
// An object without a box is taken to fill its photo.
func ReadCOCO(text []byte) ([]Photo, error) {
	var file cocoFile
	text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))
	if bytes.HasPrefix(text, []byte("[")) {
		return nil, errors.New("this is a list of COCO results, which names neither its photos nor its categories")
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, fmt.Errorf("this is not COCO's JSON: %w", err)
	}
	if file.Images == nil || file.Categories == nil {
		return nil, errors.New(`this is not COCO's JSON: it lacks "images" or "categories"`)
	}
	photos, byID, categories := make([]Photo, len(file.Images)), map[cocoID]*Photo{}, map[cocoID]*Object{}
	for i, image := range file.Images {
		photos[i], byID[image.ID] = Photo{File: image.File, Width: int(image.Width), Height: int(image.Height)}, &photos[i]
	}
	for _, category := range file.Categories {
		categories[category.ID] = &Object{Name: category.Name, Group: category.Supercategory}
	}
	for i, annotation := range file.Annotations {
		if annotation.Segments == nil {
			annotation.Segments = []cocoSegment{annotation.cocoSegment}
		}
		for _, segment := range annotation.Segments {
			if err := addSegment(byID[annotation.Image], categories[segment.Category], segment.Box); err != nil {
				return nil, fmt.Errorf("annotation %d: %w", i+1, err)
			}
		}
	}
	return photos, nil
}

func addSegment(p *Photo, category *Object, box []float32) error {
	switch {
	case p == nil:
		return errors.New(`its photo is not among the "images"`)
	case category == nil:
		return errors.New(`its category is not among the "categories"`)
	case len(box) == 0:
		return p.add(*category, 0, 0, float32(p.Width), float32(p.Height))
	case len(box) != 4:
		return errors.New(`its "bbox" is not four numbers`)
	}
	return p.add(*category, box[0], box[1], box[0]+box[2], box[1]+box[3])
}
