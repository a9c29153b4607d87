// Package face confirms a detector's candidates by the evidence of skin and
// eyes (Town and Sinclair, section 4.1). It identifies nobody.
package face

import (
	"image"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/raster"
)

// leastScore is high because a false face costs more trust than a missed one, and few true ones score lower.
const leastScore = 0.88

// However sure the detector is, a face needs some skin, and must not lie past
// the eye machine's margin. The bars are low, to let in profiles and dark glasses.
const leastSkin, noEyes = 0.1, -1

// A Candidate is a box that may be a face.
type Candidate struct {
	Box photo.Box
	// Detector holds the detector's own measures of it.
	Detector []float32
	// Skin is the share of its middle that is skin.
	Skin float32
}

// A Confirmer tells faces from other candidates.
type Confirmer struct {
	// Eyes is a support vector machine over EyeBand.
	Eyes learn.Linear
	// Judge is a logistic model over the detector's measures.
	Judge learn.Linear
}

// Confirm returns the candidates that are faces.
func (c *Confirmer) Confirm(img *image.RGBA, candidates []Candidate) []photo.Face {
	faces := []photo.Face{}
	for _, candidate := range candidates {
		score := c.Judge.Probability(candidate.Detector...)
		if score >= leastScore && candidate.Skin >= leastSkin && c.Eyes.Score(EyeBand(img, candidate.Box)...) > noEyes {
			faces = append(faces, photo.Face{Box: candidate.Box, Score: score})
		}
	}
	return faces
}

// EyeBand describes the strip of a box where eyes would be, by how much darker
// each spot is than those over and under it, whatever the light and the skin.
func EyeBand(img *image.RGBA, box photo.Box) []float32 {
	const across, down = 12, 8
	width, height := box[2]-box[0], box[3]-box[1]
	band := raster.Resize(raster.Crop(img, photo.Box{box[0] + 0.1*width, box[1] + 0.22*height, box[2] - 0.1*width, box[1] + 0.68*height}), image.Pt(across, down))
	grey := func(x, y int) float32 {
		c := band.RGBAAt(x, y)
		return float32(c.R) + float32(c.G) + float32(c.B)
	}
	spots := make([]float32, 0, across*(down-2))
	for y := 1; y < down-1; y++ {
		for x := range across {
			spots = append(spots, grey(x, y-1)+grey(x, y+1)-2*grey(x, y))
		}
	}
	learn.Normalise(spots)
	return spots
}
