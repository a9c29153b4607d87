// Command scenes fits the networks of sdk/scene to the training splits of the labelled scenes and of VOC.
//
// Structures and tables come from the outlines, boxes and tags, so they suit any recogniser. The trust in
// each recogniser, and the tables of cues that nothing outlines, need records of photos that it has
// not seen: train with --trial, and pass what descry annotate --json makes of the training photos.
// Without such records, those parts stay as they are. Nothing is random.
package main

import (
	"bytes"
	"encoding/json"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/scene"
)

type options struct {
	Records []string `arg:"" optional:"" type:"existingfile" help:"Records of the training photos, of which only the held-out fifth is read."`
	Data    string   `default:"../shared/data" type:"existingdir" help:"The labelled data."`
	Out     string   `default:"sdk/scene/networks.json" help:"Where the networks go."`
}

func main() {
	log.SetFlags(0)
	var o options
	kong.Parse(&o, kong.Name("scenes"))
	// With their own scores hidden, these scenes show how far the cues can be trusted alone. The rest read the two left out.
	hidden := batch.Where(batch.Map(scenes, func(_ int, d design) string { return d.concept }), func(concept string) bool {
		return concept != "indoor" && concept != "outdoor"
	})
	// The scenes leave small people unlabelled, and VOC does not.
	var lines [][]byte
	for _, n := range slices.Concat(o.fit("scenes/train", scenes, hidden), o.fit("voc/train", people, nil)) {
		batch.Check(n.Validate())
		lines = append(lines, batch.Must(json.Marshal(n)))
	}
	batch.Check(os.WriteFile(o.Out, slices.Concat([]byte("[\n"), bytes.Join(lines, []byte(",\n")), []byte("\n]\n")), 0o600))
	log.Println("wrote", len(lines), "networks")
}

func (o options) fit(set string, designs []design, hidden []string) []scene.Network {
	truths := batch.Map(batch.Must(dataset.Load(o.Data, set)), func(_ int, e *dataset.Example) *truth { return newTruth(e) })
	trials := readTrials(o.Records, truths)
	// The trust is fitted with tables that have not seen the held-out photos' outlines.
	networks := fitAll(designs, batch.Where(truths, func(t *truth) bool { return !t.HeldOut() }), truths, trials[photo.Deep], scene.Builtin())
	for _, recogniser := range slices.Sorted(maps.Keys(trials)) {
		trials[recogniser].fitTrust(networks, hidden)
		trials[recogniser].report(networks)
	}
	return fitAll(designs, truths, truths, nil, networks)
}

// fitAll fits each design to some photos, and keeps the earlier trust. A design with cues that nothing
// outlines is fitted to all photos, with the deep recogniser's findings, or else stays as it was.
func fitAll(designs []design, some, all []*truth, deep *trial, earlier []scene.Network) []scene.Network {
	return batch.Map(designs, func(_ int, d design) (n scene.Network) {
		var was scene.Network
		if i := slices.IndexFunc(earlier, func(n scene.Network) bool { return n.Concept == d.concept }); i >= 0 {
			was = earlier[i]
		}
		switch {
		case !slices.ContainsFunc(d.contingent, func(cue scene.Cue) bool { return !outlined(cue) }):
			n = d.fit(some, nil)
		case deep != nil:
			n = d.fit(all, deep.softFindings(d.sketch()))
		case was.Concept == "":
			log.Fatalf("the network for %s needs deep records", d.concept)
		default:
			n = was
		}
		n.Trust = map[photo.Recogniser]scene.Trust{}
		maps.Copy(n.Trust, was.Trust)
		return n
	})
}

func readTrials(paths []string, truths []*truth) map[photo.Recogniser]*trial {
	trials := map[photo.Recogniser]*trial{}
	for _, path := range paths {
		for line := range bytes.Lines(batch.Must(os.ReadFile(path))) {
			var annotated struct {
				Path string `json:"path"`
				photo.Record
			}
			batch.Check(json.Unmarshal(line, &annotated))
			name := strings.TrimSuffix(filepath.Base(annotated.Path), ".jpg")
			i := slices.IndexFunc(truths, func(t *truth) bool { return t.Name == name })
			if i < 0 || !truths[i].HeldOut() {
				continue
			}
			if trials[annotated.Recogniser] == nil {
				trials[annotated.Recogniser] = &trial{recogniser: annotated.Recogniser}
			}
			t := trials[annotated.Recogniser]
			t.truths, t.records = append(t.truths, truths[i]), append(t.records, &annotated.Record)
		}
	}
	return trials
}
