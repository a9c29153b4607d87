// Package exchange reads the annotation formats of other tools.
package exchange

import (
	"fmt"

	"github.com/descry-project/descry/sdk/photo"
)

// A Photo is what a file says of one photo.
type Photo struct {
	// File is the photo's name, as the annotations give it.
	File          string
	Width, Height int
	Objects       []Object
}

// An Object is a labelled box.
type Object struct {
	// Name is the label as written, and Group the wider class that the file puts it in, if any.
	Name, Group string
	Box         photo.Box
	// Difficult marks one that is hard to recognise.
	Difficult bool
}

// add takes a box in pixels, and cuts it to the photo.
func (p *Photo) add(object Object, left, top, right, bottom float32) error {
	if p.Width <= 0 || p.Height <= 0 {
		return fmt.Errorf("the photo %.100q has objects but no size", p.File)
	}
	if object.Name == "" {
		return fmt.Errorf("in the photo %.100q, an object has no name", p.File)
	}
	// This also refuses what is not a number.
	if sound := left <= right && top <= bottom; !sound {
		return fmt.Errorf("in the photo %.100q, a box of %.100q has a negative size", p.File, object.Name)
	}
	width, height := float32(p.Width), float32(p.Height)
	for side, fraction := range [4]float32{left / width, top / height, right / width, bottom / height} {
		object.Box[side] = min(max(fraction, 0), 1)
	}
	p.Objects = append(p.Objects, object)
	return nil
}
