package ontology_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/ontology"
)

func TestLookup(t *testing.T) {
	for word, want := range map[string]string{
		"Dogs": "dog+", "people": "person+", "buses": "bus+", "knives": "knife+", "skis": "skis", "Hot-Dog": "hot_dog", "aeroplane": "airplane",
		"puppies": "dog+ thesaurus", "geese": "bird+ thesaurus", "women": "person+ thesaurus", "German shepherd": "dog thesaurus",
		// The sense that people photograph, which is not always WordNet's first.
		"oak": "tree thesaurus", "tiger": "animal thesaurus", "chicken": "bird thesaurus", "rose": "flower thesaurus", "van": "truck thesaurus",
		// These have no visible ancestor worth searching, or only a far-fetched sense that does.
		"democracy": "", "piano": "", "love": "", "star": "", "": "", "#": "",
	} {
		got := ""
		if sense, found := ontology.Builtin().Lookup(word); found {
			got = sense.Concept + map[bool]string{true: "+"}[sense.Plural] + map[bool]string{true: " thesaurus"}[sense.Thesaurus]
		}
		if got != want {
			t.Errorf("%q means %q, want %q", word, got, want)
		}
	}
}

func TestEveryLineOfTheThesaurusIsFound(t *testing.T) {
	text, err := os.ReadFile("thesaurus.txt")
	if err != nil || !strings.Contains(string(text), "WordNet 3.0 Copyright 2006 by Princeton University") {
		t.Fatal("the thesaurus lacks WordNet's notice", err)
	}
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); fields[0] != "#" {
			if sense, found := ontology.Builtin().Lookup(fields[0]); !found || sense.Thesaurus && sense.Concept != fields[1] {
				t.Errorf("%v is found as %+v", fields, sense)
			}
		}
	}
}

func TestWithRefusesAndLeavesTheOriginal(t *testing.T) {
	base := ontology.Builtin()
	for want, concept := range map[string]ontology.Concept{
		"is not a concept id":            {ID: "My Dog"},
		`refers to "wolf"`:               {ID: "rex", Parents: []string{"wolf"}},
		"animal cannot be a kind of dog": {ID: "animal", Parents: []string{"dog"}},
		`"couch" already means sofa`:     {ID: "rex", Words: []string{"couch"}},
		`the kind "idea"`:                {ID: "rex", Kind: "idea"},
	} {
		if _, err := base.With(concept); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	if _, known := base.Lookup("rex"); known || base.IsA("animal", "dog") || slices.Contains(base.Kinds("dog"), "animal") {
		t.Error("the original changed")
	}
}

func TestOwnLabelOutranksASynonym(t *testing.T) {
	o, err := ontology.Builtin().With(ontology.Concept{ID: "couch"})
	if sense, _ := o.Lookup("couches"); err != nil || sense.Concept != "couch" {
		t.Errorf("%+v, %v", sense, err)
	}
}

func TestNearestIsNeverTooGeneral(t *testing.T) {
	o := ontology.Builtin().Seeing([]string{"sea", "cat", "wall"})
	for id, want := range map[string]string{"sea": "sea", "water": "water", "pool": "water", "dog": "animal", "toaster": "", "fence": "", "beach": "beach"} {
		if got, _ := o.Nearest(id); got != want {
			t.Errorf("%s falls back on %q, want %q", id, got, want)
		}
	}
}

func ExampleOntology_With() {
	o, err := ontology.Builtin().With(ontology.Concept{ID: "narrowboat", Parents: []string{"boat"}, Words: []string{"canal boat"}})
	if err != nil {
		panic(err)
	}
	sense, _ := o.Lookup("Canal boats")
	fmt.Println(sense.Concept, sense.Plural, o.IsA(sense.Concept, "vehicle"))
	// Output: narrowboat true true
}
