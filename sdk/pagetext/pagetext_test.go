package pagetext_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/pagetext"
	"github.com/descry-project/descry/sdk/photo"
)

var lattice = pagetext.Lattice{
	Ontology:   ontology.Builtin(),
	Recognised: strings.Fields("cat dog horse building flower blue_sky sea grass pizza bus giraffe church_outdoor person"),
}

// stripes makes a record of upright regions, from left to right, each written as "cat 0.5 dog 0.2".
func stripes(regions ...string) *photo.Record {
	r, ids := &photo.Record{Recogniser: photo.Deep}, []int32{}
	for i, text := range regions {
		width := 1 / float32(len(regions))
		left := float32(i) * width
		region := photo.Region{ID: i + 1, Geometry: photo.Geometry{Area: width, Centre: [2]float32{left + width/2, 0.5}, Box: photo.Box{left, 0, left + width, 1}}}
		for pair := range slices.Chunk(strings.Fields(text), 2) {
			label := photo.Label{Concept: pair[0]}
			_, _ = fmt.Sscan(pair[1], &label.Score)
			if label.Concept == "black" || label.Concept == "white" {
				region.ColourNames = append(region.ColourNames, label)
				continue
			}
			if region.Labels = append(region.Labels, label); photo.ScoreOf(r.Concepts, label.Concept) == 0 {
				r.Concepts = append(r.Concepts, label)
			}
		}
		r.Regions, ids = append(r.Regions, region), append(ids, int32(i+1))
	}
	r.Mask = photo.NewMask(len(ids), 1, ids)
	return r
}

func Example() {
	record := stripes("building 0.7", "cat 0.45 dog 0.3")
	passages := []pagetext.Passage{{Source: pagetext.Alt, Text: "A dog near the cathedral. No horses allowed."}}
	for _, m := range pagetext.Fuse(record, passages, lattice) {
		if m.Region != 0 {
			fmt.Printf("region %d: %s %q, from %s\n", m.Region, m.Concept, m.Word, m.Origin)
		}
	}
	// Unordered output:
	// region 1: building "cathedral", from both
	// region 2: dog "", from both
}

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"Vegetation scene with red flowers":              "vegetation; flower red",
		"A black and white cat to the left of a dog":     "cat black white left of dog; dog",
		"Striped tents in the background":                "tent lined background",
		"The door is red and the wall is gray":           "door red; wall grey",
		"Two puppies, an orange cat":                     "dog puppy; cat orange",
		"No dogs allowed":                                "",
		"Dogs are not allowed. A horse":                  "horse",
		"A beach without cars, boats or people, but sky": "beach; sky",
		"A beach with nobody on it":                      "beach",
		"There isn’t a cloud":                            "",
		"A cake shaped like a train":                     "cake weak",
		"A red pizza box at the bus stop":                "pizza weak; box red; bus weak",
		"Kate Bush learns to train":                      "bush weak",
		"In the western States":                          "sandwich western weak",
		"A Dog On The Beach":                             "dog; beach",
		"My dog's bowl":                                  "dog weak; bowl weak",
	} {
		var got []string
		for _, term := range pagetext.Terms([]pagetext.Passage{{Source: pagetext.Alt, Text: text}}, lattice.Ontology) {
			words := slices.Concat([]string{term.Concept, term.Word}, term.Colours, term.Textures, term.Places, []string{term.Relation, term.Other})
			if term.Weak {
				words = append(words, "weak")
			}
			got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestFuse(t *testing.T) {
	for _, c := range []struct {
		name    string
		regions []string
		source  pagetext.Source
		text    string
		// want lists the mentions that a search would find, by region.
		want string
	}{
		{"a page narrows a name", []string{"building 0.8"}, pagetext.Block, "We saw Salisbury Cathedral", "1 building cathedral both; 0 church_outdoor cathedral text"},
		{"a flower is no rose unaided", []string{"flower 0.8"}, pagetext.Alt, "Flowers", "1 flower both; 0 flower both"},
		{"a wider word keeps the name", []string{"dog 0.8"}, pagetext.Alt, "An animal", "1 dog both; 0 animal both"},
		{"a narrower concept replaces it", []string{"food 0.8"}, pagetext.Alt, "Pizza", "1 pizza both; 0 pizza text"},
		{"a weak name is corrected", []string{"cat 0.45 dog 0.3"}, pagetext.Alt, "A dog", "1 dog both; 0 dog both"},
		{"a sure name is not", []string{"cat 0.9 dog 0.05"}, pagetext.Alt, "A dog", "0 dog text"},
		{"nor one that the text has too", []string{"cat 0.45 dog 0.3"}, pagetext.Alt, "A cat and a dog", "1 cat both; 0 cat both; 0 dog both"},
		{"colour picks the region", []string{"dog 0.8 black 0.9", "dog 0.7 white 0.6"}, pagetext.Alt, "A white poodle", "2 dog poodle both; 0 dog poodle both"},
		{"place picks the region", []string{"dog 0.8", "dog 0.7"}, pagetext.Alt, "A poodle on the right", "2 dog poodle both; 0 dog poodle both"},
		{"a relation picks the region", []string{"dog 0.8", "sea 0.9", "dog 0.7"}, pagetext.Alt, "A poodle right of the sea", "3 dog poodle both; 2 sea both; 0 sea both; 0 dog poodle both"},
		{"another photo's caption", []string{"sea 0.9"}, pagetext.Alt, "A giraffe, a bus and a horse", ""},
		{"a misleading name", []string{"dog 0.5 cat 0.4", "building 0.9"}, pagetext.FileName, "cat church", ""},
		{"nearby text adds nothing alone", []string{"sea 0.9"}, pagetext.Block, "We had pizza", ""},
	} {
		var got []string
		for _, m := range pagetext.Fuse(stripes(c.regions...), []pagetext.Passage{{Source: c.source, Text: c.text}}, lattice) {
			if m.Score >= 0.5 {
				got = append(got, strings.Join(strings.Fields(fmt.Sprint(m.Region, " ", m.Concept, " ", m.Word, " ", m.Origin)), " "))
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestDeniedAndForeignTextChangeNothing(t *testing.T) {
	for _, passage := range []pagetext.Passage{{Source: pagetext.Alt, Text: "No dogs allowed"}, {Source: pagetext.Alt, Text: "Un car de police", Foreign: true}} {
		record := stripes("cat 0.45 dog 0.3")
		if mentions := pagetext.Fuse(record, []pagetext.Passage{passage}, lattice); mentions != nil || !reflect.DeepEqual(record, stripes("cat 0.45 dog 0.3")) {
			t.Errorf("%q gave %+v", passage.Text, mentions)
		}
	}
}

func TestEditsOverruleText(t *testing.T) {
	first := photo.NewMask(2, 1, []int32{1, 0})
	for _, edit := range []photo.Edit{
		{Verdict: photo.Reject, Concept: "animal"},
		{Verdict: photo.Reject, Concept: "dog", Area: &first},
		{Verdict: photo.Relabel, Concept: "cat", Area: &first},
	} {
		record, edits := stripes("dog 0.6", "sea 0.9"), []photo.Edit{edit}
		mentions := pagetext.Fuse(record, []pagetext.Passage{{Source: pagetext.Alt, Text: "A puppy by the sea"}}, lattice)
		kept := pagetext.Overrule(mentions, record, record.Edited(edits, lattice.Ontology.IsA), edits, lattice.Ontology)
		if len(kept) != 2 || kept[0].Concept != "sea" || kept[1].Concept != "sea" {
			t.Errorf("%+v left %+v", edit, kept)
		}
	}
}

func TestFusedScoresStayScores(t *testing.T) {
	regions := rapid.SampledFrom([]string{"cat 0.45 dog 0.3", "dog 0.9999", "food 0.5 pizza 0.4", "building 0.3", "horse 0.2", "grass 0.7 white 0.2", ""})
	words := rapid.SampledFrom(strings.Fields("a dog puppies cat animal zebra pizza cathedral white grass is no , . left of the É"))
	rapid.Check(t, func(t *rapid.T) {
		record := stripes(rapid.SliceOfN(regions, 1, 5).Draw(t, "regions")...)
		text := strings.Join(rapid.SliceOf(words).Draw(t, "words"), " ")
		for _, m := range pagetext.Fuse(record, []pagetext.Passage{{Source: pagetext.Caption, Text: text}}, lattice) {
			if !(m.Score > 0 && m.Score < 1) || m.Region > 0 && record.Regions[m.Region-1].Name() != m.Concept {
				t.Fatalf("%+v", m)
			}
		}
		for _, region := range record.Regions {
			var sum float32
			for _, label := range region.Names() {
				sum += label.Score
			}
			if !(sum >= 0 && sum < 1.0001) {
				t.Fatalf("the names %v sum to %g", region.Names(), sum)
			}
		}
	})
}
