// Package annotate turns a photo's pixels into its record.
//
// The classic recogniser needs nothing else. The deep one takes two steps, since
// its backbone runs outside Go: pass BackboneInput to the graph that holds
// GraphHeads, and the graph's outputs to Deep.
//
// Pixels are upright, opaque sRGB, of any size from 1×1. A record's Width and
// Height are those of the pixels given. Every function is safe for concurrent use.
package annotate

import (
	"image"
	"slices"

	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/raster"
)

// WorkingSide is the long side past which more pixels add nothing.
const WorkingSide = 448

// Shrink reduces a photo to the working size. It never enlarges.
func Shrink(img *image.RGBA) *image.RGBA {
	size := img.Rect.Size()
	if max(size.X, size.Y) > WorkingSide {
		size = raster.Fit(size, WorkingSide, 1)
	}
	return raster.Resize(img, size)
}

// Classic labels a photo with the classic recogniser.
func Classic(img *image.RGBA) *photo.Record { return classicModel().Recognise(img) }

// Deep labels a photo with the deep recogniser, given the graph's outputs by name.
func Deep(img *image.RGBA, outputs map[string][]float32) (*photo.Record, error) {
	return deepModel().Recognise(img, outputs)
}

// An Input is the graph's "pixels": Height × Width × 3 bytes of RGB.
type Input struct {
	Width, Height int
	Pixels        []byte
}

// BackboneInput scales a photo to whole patches.
func BackboneInput(img *image.RGBA) Input {
	size := recognise.PatchGrid(img.Rect.Size()).Mul(recognise.PatchSide)
	scaled := raster.Resize(img, size)
	input := Input{size.X, size.Y, make([]byte, 3*size.X*size.Y)}
	for i := range size.X * size.Y {
		*(*[3]byte)(input.Pixels[3*i:]) = [3]byte(scaled.Pix[4*i:])
	}
	return input
}

// Model returns the Model of a record that the recogniser would make now.
func Model(recogniser photo.Recogniser) string { return summaries()[recogniser].ID }

// Concepts lists, in order, every concept that the recogniser can give.
func Concepts(recogniser photo.Recogniser) []string {
	return slices.Clone(summaries()[recogniser].Concepts)
}
