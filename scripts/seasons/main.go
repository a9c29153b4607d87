// Command seasons fits the networks of plugins/seasons, keeping their cues, to labels.tsv.
//
//	descry annotate --json ../shared/data/scenes/train/images > records.jsonl
//	go run ./scripts/seasons records.jsonl
//
// It reports five-fold cross-validation, and then fits to all the photos.
package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/bayes"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin/manifest"
	"github.com/descry-project/descry/sdk/scene"
)

const (
	manifestPath = "plugins/seasons/" + manifest.FileName
	folds        = 5
	// present is the score at which a cue counts. A colour seldom fills a whole region.
	present = 0.3
)

//go:embed labels.tsv
var labels string

type example struct {
	Path string `json:"path"`
	photo.Record
}

func (e *example) shows(concept string) bool {
	_, rest, _ := strings.Cut(labels, "\n"+strings.TrimSuffix(filepath.Base(e.Path), ".jpg")+"\t")
	tags, _, _ := strings.Cut(rest, "\n")
	return slices.Contains(strings.Fields(tags), concept)
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./scripts/seasons RECORDS")
	}
	var examples []*example
	for line := range bytes.Lines(batch.Must(os.ReadFile(os.Args[1]))) {
		examples = append(examples, new(example))
		batch.Check(json.Unmarshal(line, examples[len(examples)-1]))
	}
	var p manifest.Plugin
	batch.Check(json.Unmarshal(batch.Must(os.ReadFile(manifestPath)), &p.Manifest))
	set, faults := manifest.NewSet([]manifest.Plugin{p})
	if len(faults) > 0 {
		log.Fatal(faults[0])
	}
	f := fitter{set, examples[0].Recogniser}
	for i, n := range p.Networks {
		f.report(n, examples)
		p.Networks[i] = f.fit(n, examples)
	}
	batch.Check(os.WriteFile(manifestPath, format(p.Manifest), 0o600))
}

type fitter struct {
	set        manifest.Set
	recogniser photo.Recogniser
}

func (f fitter) diagrams(n scene.Network, examples []*example) []scene.Diagram {
	reasoner := batch.Must(scene.NewReasoner(slices.Concat(scene.Builtin(), []scene.Network{n}), f.set.Ontology(), f.recogniser, annotate.Concepts(f.recogniser)))
	return batch.Map(examples, func(_ int, e *example) scene.Diagram { return batch.Must(reasoner.Diagram(&e.Record, n.Concept)) })
}

// fit learns the tables of a network in which each cue depends on the concept alone.
func (f fitter) fit(n scene.Network, examples []*example) scene.Network {
	states := []string{"no", "yes"}
	is := func(holds bool) bayes.Finding { return bayes.Is(map[bool]string{false: "no", true: "yes"}[holds]) }
	n.Variables = []bayes.Variable{{Name: n.Concept, States: states}}
	for _, cue := range n.Cues {
		n.Variables = append(n.Variables, bayes.Variable{Name: cue.Variable, States: states, Parents: []string{n.Concept}})
	}
	cases := batch.Map(f.diagrams(n, examples), func(i int, diagram scene.Diagram) bayes.Evidence {
		evidence := bayes.Evidence{n.Concept: is(examples[i].shows(n.Concept))}
		for _, node := range diagram.Nodes {
			if node.Source != "" && node.Evidence != nil {
				evidence[node.Name] = is(*node.Evidence >= present)
			}
		}
		return evidence
	})
	n.Variables = batch.Must(batch.Must(bayes.New(n.Concept, n.Variables...)).Fit(cases, bayes.Learning{Prior: 1})).Variables()
	for _, v := range n.Variables {
		for i := range v.Table {
			v.Table[i] = math.Round(v.Table[i]*1e4) / 1e4
		}
	}
	return n
}

func (f fitter) report(n scene.Network, examples []*example) {
	var outcomes []learn.Outcome
	for fold := range folds {
		var in, out []*example
		for i, e := range examples {
			if i%folds == fold {
				out = append(out, e)
			} else {
				in = append(in, e)
			}
		}
		for i, diagram := range f.diagrams(f.fit(n, in), out) {
			outcomes = append(outcomes, learn.Outcome{Score: diagram.Score, Right: out[i].shows(n.Concept)})
		}
	}
	count := func(keep func(learn.Outcome) bool) int { return len(batch.Where(outcomes, keep)) }
	fmt.Printf("%s: %d of %d photos; average precision %.2f; %d found, %d rightly\n", n.Concept,
		count(func(o learn.Outcome) bool { return o.Right }), len(outcomes), learn.AveragePrecision(outcomes),
		count(func(o learn.Outcome) bool { return o.Score >= 0.5 }), count(func(o learn.Outcome) bool { return o.Score >= 0.5 && o.Right }))
}

// format puts each concept, variable and cue on a line.
func format(m manifest.Manifest) []byte {
	breaks := strings.NewReplacer(`{"id":`, "\n  "+`{"id":`, `{"concept":`, "\n  "+`{"concept":`, `{"name":`, "\n    "+`{"name":`, `{"variable":`, "\n    "+`{"variable":`)
	return []byte(breaks.Replace(string(batch.Must(json.Marshal(m)))) + "\n")
}
