package ontology

import (
	"fmt"
	"iter"
	"maps"
	"strings"
	"unicode"
)

// A Sense is what a word means.
type Sense struct {
	Concept   string `json:"concept"`
	Plural    bool   `json:"plural,omitempty"`
	Adjective bool   `json:"adjective,omitempty"`
	// Thesaurus marks a word that WordNet leads to the concept: puppy to dog.
	Thesaurus bool `json:"thesaurus,omitempty"`
}

// InWord reports whether a character can be part of a word.
func InWord(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }

var apostrophes = strings.NewReplacer("'", "", "’", "")

// ID turns a name into a concept id: "St Mary's" becomes st_marys.
func ID(name string) string {
	words := strings.FieldsFunc(apostrophes.Replace(name), func(r rune) bool { return !InWord(r) })
	return strings.ToLower(strings.Join(words, "_"))
}

// Name returns the usual word for a concept.
func (o *Ontology) Name(id string) string {
	if c := o.concepts[id]; o.words[id].Concept != id && len(c.Words) > 0 {
		return c.Words[0]
	}
	return strings.ReplaceAll(id, "_", " ")
}

// Plural returns the usual word for several of a concept.
func (o *Ontology) Plural(id string) string {
	if plurals := o.concepts[id].Plurals; len(plurals) > 0 {
		return plurals[0]
	}
	name := o.Name(id)
	for _, ending := range []string{"ss", "us", "x", "z", "ch", "sh"} {
		if strings.HasSuffix(name, ending) {
			return name + "es"
		}
	}
	if stem, found := strings.CutSuffix(name, "y"); found && stem == strings.TrimRight(stem, "aeiou") {
		return stem + "ies"
	}
	return strings.TrimSuffix(name, "s") + "s"
}

func (o *Ontology) addWords(c Concept) error {
	// A concept's id outranks another's synonym, so that a person's own label can always be found.
	if held := o.words[c.ID]; held.Concept == "" || len(o.concepts[c.ID].Words) == 0 {
		o.words[c.ID] = Sense{Concept: c.ID}
	}
	for _, class := range []struct {
		words []string
		sense Sense
	}{
		{c.Words, Sense{Concept: c.ID}},
		{c.Plurals, Sense{Concept: c.ID, Plural: true}},
		{c.Adjectives, Sense{Concept: c.ID, Adjective: true}},
	} {
		for _, word := range class.words {
			key := ID(word)
			held, taken := o.words[key]
			switch {
			case key == "":
				return fmt.Errorf("%s: the word %q has no letters or digits", c.ID, word)
			case taken && held.Concept != c.ID:
				return fmt.Errorf("%s: %q already means %s", c.ID, word, held.Concept)
			case !taken:
				o.words[key] = class.sense
			}
		}
	}
	return nil
}

// Words yields the ontology's own words, in the form of ids and in no order.
func (o *Ontology) Words() iter.Seq2[string, Sense] { return maps.All(o.words) }

// Lookup finds what a word or phrase means, in any letter case, singular or
// plural. The ontology's own words come before the thesaurus.
func (o *Ontology) Lookup(word string) (Sense, bool) {
	key := ID(word)
	for _, find := range []func(string) (Sense, bool){o.own, o.fromThesaurus} {
		if sense, found := find(key); found {
			return sense, true
		}
		for _, rule := range singulars {
			if stem, plural := strings.CutSuffix(key, rule[0]); plural {
				if sense, found := find(stem + rule[1]); found && !sense.Adjective {
					sense.Plural = true
					return sense, true
				}
			}
		}
	}
	return Sense{}, false
}

var singulars = [][2]string{
	{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"oes", "o"}, {"ies", "y"}, {"men", "man"},
}

func (o *Ontology) own(key string) (Sense, bool) {
	sense, found := o.words[key]
	return sense, found
}
