// Command trainer fits the recognisers' weights to the training splits of the labelled data.
//
// Each recogniser's classifiers are first fitted to four photos in five. What
// reads their answers (the merger, the calibrations) is fitted to the fifth,
// where they err as they will on users' photos. Then they are fitted again to all.
package main

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash/fnv"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/photo"
)

type trainer struct {
	Parts     []string `arg:"" optional:"" enum:"classic,deep,ontology" help:"What to train, if not all. The ontology is mined and fitted after either recogniser."`
	Data      string   `default:"../shared/data" type:"existingdir" help:"The labelled data."`
	Out       string   `default:"sdk/annotate/weights" type:"existingdir" help:"Where the weights go."`
	Ontology  string   `default:"sdk/ontology/mined/shipped.json" help:"Where the mined ontology goes."`
	Cache     string   `default:".cache/train" type:"existingdir" help:"Holds the teacher's boxes, the backbone's tokens and finished steps."`
	Seed      uint64   `default:"1"`
	Resume    bool     `help:"Keep the steps that an earlier run finished."`
	AllStages bool     `help:"Turn on even the stages of annotation that do not help."`
	Trial     bool     `help:"Skip the last fit to all photos, so that the held-out fifth stays unseen."`
}

func main() {
	log.SetFlags(log.Ltime)
	var t trainer
	kong.Parse(&t, kong.Name("scripts/train"))
	if len(t.Parts) == 0 || slices.Contains(t.Parts, "classic") {
		model := t.classic()
		t.publish(photo.Classic, &model.Core, model.Concepts(), model, nil)
	}
	if len(t.Parts) == 0 || slices.Contains(t.Parts, "deep") {
		model, heads := t.deep()
		t.publish(photo.Deep, &model.Core, model.Concepts(), model, heads)
	}
	t.ontology()
}

// random gives each step a source of its own, so that resuming changes nothing.
func (t *trainer) random(step string) *rand.Rand {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(step))
	return rand.New(rand.NewPCG(t.Seed, hash.Sum64()))
}

// step runs fit, unless it is done already. The result is read back from its
// file, so later steps see the weights at the precision that is shipped.
func step[T any](t *trainer, name string, fit func(*rand.Rand) T) T {
	path := filepath.Join(t.Cache, name+".json")
	if _, err := os.Stat(path); err != nil || !t.Resume {
		log.Println("fitting", name)
		write(path, fit(t.random(name)))
	}
	return batch.ReadJSON[T](path)
}

func (t *trainer) publish(recogniser photo.Recogniser, core *recognise.Core, concepts []string, model any, heads *recognise.Heads) {
	core.ID = ""
	sum := sha256.Sum256(batch.Must(json.Marshal([]any{model, heads})))
	core.ID = string(recogniser) + "-" + hex.EncodeToString(sum[:6])
	write(filepath.Join(t.Out, string(recogniser)+".json"), model)
	if heads != nil {
		write(filepath.Join(t.Out, "heads.json"), heads)
	}
	path, summaries := filepath.Join(t.Out, "summaries.json"), map[photo.Recogniser]recognise.Summary{}
	batch.Check(json.Unmarshal(batch.Must(os.ReadFile(path)), &summaries))
	summaries[recogniser] = recognise.Summary{ID: core.ID, Concepts: batch.Distinct(concepts)}
	write(path, summaries)
	log.Println("wrote", core.ID)
}

func write(path string, value any) {
	batch.Check(os.WriteFile(path, append(batch.Must(json.Marshal(value)), '\n'), 0o600))
}
