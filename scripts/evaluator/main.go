// Command evaluator measures the recognisers on photos that they were not
// trained on, prints each figure beside its target, and exits 1 on a miss.
package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/descry-project/descry/host/backbone"
	"github.com/descry-project/descry/host/model"
	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/photo"
)

type evaluator struct {
	Parts   []string `arg:"" optional:"" enum:"people,textures,calibration,teaching,ontology" help:"What to measure. The default is all of the deep recogniser."`
	Data    string   `default:"../shared/data" type:"existingdir" help:"The labelled data."`
	Weights string   `default:"sdk/annotate/weights" type:"existingdir" help:"The weights whose stages are measured."`
	Verbose bool     `short:"v" help:"Also print a figure for each concept."`

	backbone *backbone.Backbone
	missed   bool
}

// A result is an example with what the recogniser made of it.
type result struct {
	*dataset.Example
	*photo.Record
}

func main() {
	log.SetFlags(0)
	var e evaluator
	kong.Parse(&e, kong.Name("scripts/eval recogniser"))
	e.backbone = batch.Must(backbone.Open(context.Background(), batch.Must(model.Path())))
	parts := map[string]func(){"people": e.people, "textures": e.textures, "calibration": e.calibration, "teaching": e.teaching}
	if len(e.Parts) == 0 {
		e.Parts = slices.Sorted(maps.Keys(parts))
	}
	parts["ontology"] = e.ontology
	for _, part := range e.Parts {
		parts[part]()
	}
	e.backbone.Close()
	if e.missed {
		os.Exit(1)
	}
}

func (e *evaluator) recognise(examples []*dataset.Example) []result {
	return batch.Map(examples, func(_ int, example *dataset.Example) result {
		img := annotate.Shrink(example.Image)
		input := annotate.BackboneInput(img)
		outputs := batch.Must(e.backbone.Run(context.Background(), input.Width, input.Height, input.Pixels))
		return result{example, batch.Must(annotate.Deep(img, outputs))}
	})
}

func (e *evaluator) load(set string) []result {
	return e.recognise(batch.Must(dataset.Load(e.Data, set)))
}

func (e *evaluator) atLeast(what string, figure, target float64) {
	e.report(what, figure, "at least", target, figure >= target)
}

func (e *evaluator) under(what string, figure, target float64) {
	e.report(what, figure, "under", target, figure < target)
}

func (e *evaluator) report(what string, figure float64, relation string, target float64, met bool) {
	verdict := ""
	if !met {
		verdict, e.missed = "  MISSED", true
	}
	fmt.Printf("%.3f  %s (target: %s %g)%s\n", figure, what, relation, target, verdict)
}

func (e *evaluator) detail(figure float64, format string, values ...any) {
	if e.Verbose {
		fmt.Printf("    %.3f  %s\n", figure, fmt.Sprintf(format, values...))
	}
}

// A tally counts how often something held.
type tally struct{ right, total int }

func (t *tally) count(right bool) {
	t.total++
	if right {
		t.right++
	}
}

func (t *tally) share() float64 { return float64(t.right) / float64(t.total) }
