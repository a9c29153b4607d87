// Package recognise holds the two recognisers' models and the stages that run them.
//
// Both give each small segment evidence: a probability for each name and
// material, and for the deep recogniser an embedding. One Core then merges the
// segments by their edges and evidence, and names the regions that result.
// The stages are exported for the trainer; programs call package annotate.
package recognise

import (
	"image"
	"slices"

	"github.com/descry-project/descry/sdk/annotate/stage"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/colour"
	"github.com/descry-project/descry/sdk/vision/raster"
	"github.com/descry-project/descry/sdk/vision/segment"
	"github.com/descry-project/descry/sdk/vision/shading"
)

// A Core is the part of a model that turns evidence into named regions.
type Core struct {
	// ID changes whenever the weights do.
	ID string
	// Names and Materials each end in "", which stands for everything else.
	Names, Materials []string
	// Families gives each name the index of the first name that is easily mistaken for it, as sea is for lake.
	Families []int
	// Countable marks the names of things.
	Countable []bool

	Merger *learn.Network
	// MergeAbove is the merger's logit from which two segments are one region.
	MergeAbove  float32
	Calibration Calibration
	// MaterialScores turn the logit of a material's share of a region into a score.
	MaterialScores []learn.Linear
	Palette        colour.Palette
	// Stages revise the names by the ontology. They are fitted last, and are nil until then.
	Stages *stage.Model `json:",omitempty"`
}

// A Scene is a photo on its way through the stages.
type Scene struct {
	*segment.Graph
	// Presence is the probability that each name is anywhere in the photo, where the recogniser knows it.
	Presence []float32
	// Look and Company describe the whole photo, as in [stage.Photo].
	Look, Company []float32
	// Instances numbers the segments that are one countable thing.
	Instances map[int32]int
}

// NamesOf returns the probability of each name.
func (c *Core) NamesOf(evidence []float32) []float32 { return evidence[:len(c.Names)] }

// MaterialsOf returns the probability of each material.
func (c *Core) MaterialsOf(evidence []float32) []float32 {
	return evidence[len(c.Names):][:len(c.Materials)]
}

func (c *Core) embeddingOf(evidence []float32) []float32 {
	return evidence[len(c.Names)+len(c.Materials):]
}

// softmax turns the logits of names and materials into evidence, in place.
func (c *Core) softmax(logits []float32) {
	learn.Softmax(c.NamesOf(logits))
	learn.Softmax(c.MaterialsOf(logits))
}

func (c *Core) concepts() []string {
	return slices.Concat(c.Names[:len(c.Names)-1], c.Materials[:len(c.Materials)-1], c.Palette.Names())
}

// Record describes and names a merged scene's regions, largest first, and returns their segments too.
// Its concepts are the names' chances of being anywhere in the photo.
func (c *Core) Record(scene *Scene, recogniser photo.Recogniser, img *image.RGBA) (*photo.Record, []int32) {
	order := scene.Live()
	slices.SortStableFunc(order, func(a, b int32) int {
		return int(scene.Segments[b].Sums.Pixels() - scene.Segments[a].Sums.Pixels())
	})
	record := &photo.Record{
		Recogniser: recogniser, Model: c.ID, Width: img.Rect.Dx(), Height: img.Rect.Dy(),
		Mask: scene.Mask(order), Regions: make([]photo.Region, len(order)),
		Faces: []photo.Face{}, Concepts: []photo.Label{},
	}
	thumbnail := raster.Resize(scene.Image, image.Pt(4, 4))
	for i := range record.Colours {
		record.Colours[i] = photo.RGB(thumbnail.Pix[4*i:])
	}
	record.Measure()
	colourNames := c.Palette.Name(scene.Image, record.Mask, len(order))
	for i, id := range order {
		region, s := &record.Regions[i], &scene.Segments[id]
		region.Colour, region.Texture, region.ColourNames = s.Sums.Colour(), s.Sums.Texture(), colourNames[i]
		region.Instance = scene.Instances[id]
		region.Materials = c.materials(s.Evidence)
	}
	c.nameAll(record, c.Sight(scene, order))
	shading.Describe(scene.Image, record)
	return record, order
}

// A Summary is what a search needs of a model, kept apart so that it need not decode the weights.
type Summary struct {
	ID       string
	Concepts []string
}
