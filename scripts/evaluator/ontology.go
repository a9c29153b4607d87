package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/scripts/internal/presence"
	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/annotate/stage"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

// A staged photo is what one recogniser and its stages made of an example.
type staged struct {
	*dataset.Example
	*stage.Result
	record *photo.Record
}

// ontology measures each stage on whether it says which concepts are in a photo, and then guided detection.
func (e *evaluator) ontology() {
	classic := batch.ReadJSON[*recognise.Classic](filepath.Join(e.Weights, "classic.json"))
	deep := batch.ReadJSON[*recognise.Deep](filepath.Join(e.Weights, "deep.json"))
	for _, set := range []string{"voc/test", "scenes/test"} {
		examples := batch.Must(dataset.Load(e.Data, set))
		byClassic := batch.Map(examples, func(_ int, example *dataset.Example) staged {
			return stagesOf(&classic.Core, classic.Observe(example.Image), example, photo.Classic)
		})
		e.compareStages(set+", classic", classic.Names, byClassic, 3)
		byDeep := batch.Map(examples, func(_ int, example *dataset.Example) staged {
			img := annotate.Shrink(example.Image)
			input := annotate.BackboneInput(img)
			outputs := batch.Must(e.backbone.Run(context.Background(), input.Width, input.Height, input.Pixels))
			patches := batch.Must(deep.Patches(recognise.PatchGrid(img.Rect.Size()), outputs))
			scene := deep.Observe(img, patches)
			deep.Separate(scene, patches)
			return stagesOf(&deep.Core, scene, example, photo.Deep)
		})
		e.compareStages(set+", deep", deep.Names, byDeep, 0)
		e.guided(set, byDeep, byClassic)
	}
}

func stagesOf(core *recognise.Core, scene *recognise.Scene, example *dataset.Example, recogniser photo.Recogniser) staged {
	core.Merge(scene)
	record, order := core.Record(scene, recogniser, example.Image)
	return staged{example, core.Stages.Run(core.Sight(scene, order)), record}
}

// compareStages counts the names that the set labels. A photo with only a doubtful box of one counts neither way.
func (e *evaluator) compareStages(what string, names []string, photos []staged, leastGain float64) {
	var figures [stage.Count]presence.Figures
	fmt.Printf("\n%-22s %s\n", what, presence.Headings)
	for s := range stage.Count {
		sheet := make(presence.Sheet, len(names)-1)
		for name := range sheet {
			for _, p := range photos {
				if right, known := p.has(names[name]); known {
					sheet[name] = append(sheet[name], learn.Outcome{Score: p.Presence[s][name], Right: right})
				}
			}
			if !slices.ContainsFunc(sheet[name], func(o learn.Outcome) bool { return o.Right }) {
				sheet[name] = nil
			}
		}
		figures[s] = sheet.Figures()
		fmt.Printf("%22s %s\n", s, figures[s])
	}
	gain := figures[stage.Space].F1 - figures[stage.Flat].F1
	e.atLeast(fmt.Sprintf("points of mean F1 over %d concepts are gained by reasoning", figures[stage.Flat].Concepts), gain, leastGain)
}

func (p staged) has(name string) (right, known bool) {
	right = slices.ContainsFunc(p.Regions, func(r dataset.Region) bool { return r.Name == name }) ||
		slices.ContainsFunc(p.Boxes, func(b dataset.Box) bool { return b.Name == name && !b.Doubtful })
	return right, right || !slices.ContainsFunc(p.Boxes, func(b dataset.Box) bool { return b.Name == name })
}
