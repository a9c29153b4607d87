package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

// senses gives the concepts whose first anchor, or else their word's first sense, is not what a photo shows.
var senses = map[string]string{
	"keyboard": "keyboard#1", "mouse": "mouse#4", "remote": "remote_control#1", "kite": "kite#3", "microwave": "microwave#2",
	"toaster": "toaster#2", "hair_drier": "hair_dryer#1", "broccoli": "broccoli#2", "carrot": "carrot#3", "snow": "snow#2",
	"cloudy_sky": "sky#1", "teddy_bear": "teddy#1", "traffic_light": "traffic_light#1", "stop_sign": "sign#4", "sign": "sign#4",
	"fire_hydrant": "fire_hydrant#1", "tennis_racket": "tennis_racket#1", "baseball_glove": "baseball_glove#1",
	"potted_plant": "houseplant#1", "hot_dog": "hot_dog#3", "pavement": "sidewalk#1", "field": "grassland#1",
}

// hypernyms returns a line for each built-in concept that a region can be: its id, and its path down from WordNet's root.
func hypernyms(db *database) (lines []string, err error) {
	anchored := map[string]string{}
	for line := range strings.Lines(anchorTable) {
		fields := strings.Fields(line)
		if at := slices.IndexFunc(fields, func(f string) bool { return strings.Contains(f, "#") }); at > 0 {
			anchored[fields[0]] = fields[at]
		}
	}
	for _, concept := range ontology.Builtin().Concepts() {
		if concept.Kind == ontology.Scene || concept.General {
			continue
		}
		for _, id := range ontology.Builtin().Ancestors(concept.ID) {
			word, n, _ := strings.Cut(cmp.Or(senses[id], anchored[id], id+"#1"), "#")
			if db.senses[word] == nil {
				continue
			}
			if number(n, 10) > len(db.senses[word]) {
				return nil, fmt.Errorf("WordNet has no sense %s#%s", word, n)
			}
			lines = append(lines, concept.ID+" "+strings.Join(db.path(db.senses[word][number(n, 10)-1]), " "))
			break
		}
	}
	return lines, nil
}

// path follows each synset's first hypernym.
func (db *database) path(offset string) []string {
	s := db.synsets[offset]
	if len(s.hypernyms) == 0 {
		return []string{ontology.ID(s.words[0])}
	}
	return append(db.path(s.hypernyms[0]), ontology.ID(s.words[0]))
}
