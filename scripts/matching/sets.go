package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/ontology/match"
	"github.com/descry-project/descry/sdk/photo"
)

// A part is every step-th photo of a folder, from the first-th.
type part struct {
	folder      string
	first, step int
}

// Corel has no split, so its photos are taken turn about.
var (
	testParts   = []part{{"voc/test", 0, 1}, {"scenes/test", 0, 1}, {"stanford/test", 0, 1}, {"corel", 0, 2}}
	tuningParts = []part{{"voc/train", 0, 4}, {"scenes/train", 0, 3}, {"stanford/train", 0, 4}, {"corel", 1, 2}}
)

// sceneParents gives the two wider concepts that the scenes' names divide.
var sceneParents = map[string][]string{
	"blue_sky": {"sky"}, "cloudy_sky": {"sky"}, "sunset_sky": {"sky"}, "night_sky": {"sky"},
	"sea": {"water"}, "river": {"water"}, "lake": {"water"}, "waterfall": {"water"}, "pool": {"water"},
}

func (e *evaluation) load(a *analyser.Analyser, p part) match.Source {
	folder, keywords := filepath.Join(e.Data, p.folder), map[string][]string{}
	batch.Check(dataset.Rows(filepath.Join(folder, "keywords.tsv"), func(row []string) error {
		keywords[row[0]] = strings.Fields(row[1])
		return nil
	}))
	var examples []*dataset.Example
	for i, example := range batch.Must(dataset.Load(e.Data, p.folder)) {
		if i%p.step == p.first {
			examples = append(examples, example)
		}
	}
	source := match.Source{Name: examples[0].Set}
	if source.Name == "scenes" {
		source.Parents = sceneParents
	}
	source.Instances = batch.Map(examples, func(_ int, example *dataset.Example) match.Instance {
		concepts := shares(example)
		for _, word := range keywords[example.Name] {
			concepts[word] = 1
		}
		return match.Instance{ID: example.Name, Concepts: concepts, Record: e.record(a, filepath.Join(folder, "images", example.Name+".jpg"))}
	})
	return source
}

// shares gives the part of the photo that each name's outlines or boxes fill.
func shares(example *dataset.Example) map[string]float32 {
	found := map[string]float32{}
	for _, box := range example.Boxes {
		if !box.Doubtful {
			found[box.Name] += box.Box.Area()
		}
	}
	if example.Map != nil {
		var pixels [256]int
		for _, region := range example.Map.Pix {
			pixels[region]++
		}
		for i, region := range example.Regions {
			if region.Name != "" {
				found[region.Name] += float32(pixels[i]) / float32(len(example.Map.Pix))
			}
		}
	}
	return found
}

func (e *evaluation) record(a *analyser.Analyser, path string) *photo.Record {
	content, record := batch.Must(os.ReadFile(path)), new(photo.Record)
	kept := filepath.Join(e.Records, fmt.Sprintf("%x.record", sha256.Sum256(content)))
	if encoded, err := os.ReadFile(kept); e.Records != "" && err == nil && record.UnmarshalBinary(encoded) == nil && !a.Outdates(record.Recogniser, record.Model) {
		return record
	}
	made, _, err := a.File(context.Background(), content)
	if err != nil {
		log.Fatalf("%s: %v", path, err)
	}
	// A record is rounded when it is stored, and the figures should not depend on whether it was.
	encoded := batch.Must(made.MarshalBinary())
	if e.Records != "" {
		batch.Check(os.WriteFile(kept, encoded, 0o644))
	}
	batch.Check(record.UnmarshalBinary(encoded))
	return record
}
