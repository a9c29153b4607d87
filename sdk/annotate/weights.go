package annotate

import (
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

// scripts/train writes these. Each is decoded on first use, and left out of a program that never uses it.
var (
	//go:embed weights/summaries.json
	summariesFile []byte
	//go:embed weights/heads.json
	headsFile []byte
)

var (
	summaries = sync.OnceValue(func() map[photo.Recogniser]recognise.Summary {
		return decode[map[photo.Recogniser]recognise.Summary](summariesFile)
	})
	classicModel = sync.OnceValue(func() *recognise.Classic { return decode[*recognise.Classic](classicFile) })
	deepModel    = sync.OnceValue(func() *recognise.Deep { return decode[*recognise.Deep](deepFile) })
)

// UseWeights supplies the file weights/classic.json or weights/deep.json, before that recogniser's first use.
// Only a program built with the tag looseweights lacks them: the browser fetches them when it first labels a photo.
func UseWeights(recogniser photo.Recogniser, file []byte) {
	if recogniser == photo.Deep {
		deepFile = file
	} else {
		classicFile = file
	}
}

func decode[T any](file []byte) (model T) {
	if err := json.Unmarshal(file, &model); err != nil {
		panic("annotate: damaged embedded weights: " + err.Error())
	}
	return model
}

// A GraphHead is a network that the backbone's graph runs over its patch tokens.
type GraphHead struct {
	// Output names the result, which has a row for each patch.
	Output string
	Layers []GraphLayer
}

// A GraphLayer is one layer of a head.
type GraphLayer = learn.Layer

// GraphHeads returns the heads that Deep needs in the graph.
func GraphHeads() []GraphHead {
	heads := decode[recognise.Heads](headsFile)
	return []GraphHead{
		{recognise.LabelsOutput, heads.Labels.Layers},
		{recognise.EmbeddingOutput, heads.Embedding.Layers},
		{recognise.BoxesOutput, heads.Boxes.Layers},
	}
}
