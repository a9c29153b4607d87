// Package ontology holds the concepts that photos are labelled with, the words
// for them, and which is a kind of which.
//
// An Ontology never changes. [Ontology.With] makes a wider one, for a person's
// own labels, taught concepts, macros and vocabularies.
package ontology

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Kind says how a concept shows in a photo.
type Kind string

// The kinds of concept.
const (
	Thing    Kind = "thing"    // Countable: dog.
	Stuff    Kind = "stuff"    // An expanse: grass.
	Material Kind = "material" // What a region is made of, whatever its name: brick.
	Scene    Kind = "scene"    // True of the photo as a whole: winter.
)

// A Concept is something that a photo can show.
type Concept struct {
	// ID is in lower snake case. With spaces for underscores, it is also a word for the concept.
	ID string `json:"id"`
	// Kind defaults to that of the first parent, and then to Thing.
	Kind Kind `json:"kind,omitempty"`
	// Parents are the concepts that this is a kind of, and never ones that it merely appears with.
	Parents []string `json:"parents,omitempty"`
	// Words are synonyms. Regular plurals need no entry.
	Words      []string `json:"words,omitempty"`
	Plurals    []string `json:"plurals,omitempty"`
	Adjectives []string `json:"adjectives,omitempty"`
	// Like lists concepts that are easily taken for this one, and count as weak evidence of it.
	// For a scene, it lists the regions that stand for it in places and relations.
	Like []string `json:"like,omitempty"`
	// Definition is a query that the word stands for, where no recogniser gives the concept itself.
	Definition string `json:"definition,omitempty"`
	// General marks a concept too wide to be searched in place of one of its kinds.
	General bool `json:"general,omitempty"`
}

// An Ontology is a set of concepts under is-a links. It is safe for concurrent use.
type Ontology struct {
	concepts map[string]Concept
	children map[string][]string
	words    map[string]Sense
	// seen is nil where nothing is known of the recogniser.
	seen map[string]bool
}

// With returns the ontology with more concepts. A concept that exists already
// keeps its kind, gains the words and links, and takes the new definition if
// there is one. Unknown parents, is-a cycles and words that already mean
// something else are errors.
func (o *Ontology) With(concepts ...Concept) (*Ontology, error) {
	wider := &Ontology{concepts: map[string]Concept{}, children: map[string][]string{}, words: map[string]Sense{}, seen: o.seen}
	maps.Copy(wider.concepts, o.concepts)
	maps.Copy(wider.children, o.children)
	maps.Copy(wider.words, o.words)
	for _, concept := range concepts {
		if err := wider.add(concept); err != nil {
			return nil, err
		}
	}
	for _, concept := range concepts {
		if err := wider.checkLinks(concept); err != nil {
			return nil, err
		}
	}
	for _, concept := range concepts {
		wider.inheritKind(concept.ID)
	}
	return wider, nil
}

func (o *Ontology) add(c Concept) error {
	if c.ID == "" || c.ID != ID(c.ID) {
		return fmt.Errorf("%q is not a concept id: use lower-case letters, digits and underscores", c.ID)
	}
	if !slices.Contains([]Kind{"", Thing, Stuff, Material, Scene}, c.Kind) {
		return fmt.Errorf("%s: the kind %q is not thing, stuff, material or scene", c.ID, c.Kind)
	}
	merged, exists := o.concepts[c.ID]
	if !exists {
		merged = Concept{ID: c.ID, Kind: c.Kind, General: c.General}
	}
	for _, parent := range c.Parents {
		o.children[parent] = union(o.children[parent], []string{c.ID})
	}
	merged.Parents, merged.Like = union(merged.Parents, c.Parents), union(merged.Like, c.Like)
	merged.Words, merged.Plurals = union(merged.Words, c.Words), union(merged.Plurals, c.Plurals)
	merged.Adjectives = union(merged.Adjectives, c.Adjectives)
	if c.Definition != "" {
		merged.Definition = c.Definition
	}
	o.concepts[c.ID] = merged
	return o.addWords(c)
}

// union never writes to a, which an earlier ontology may share.
func union(a, b []string) []string {
	a = slices.Clip(a)
	for _, s := range b {
		if !slices.Contains(a, s) {
			a = append(a, s)
		}
	}
	return a
}

func (o *Ontology) checkLinks(c Concept) error {
	for _, id := range slices.Concat(c.Parents, c.Like) {
		if _, known := o.concepts[id]; !known {
			return fmt.Errorf("%s refers to %q, which is not a concept", c.ID, id)
		}
	}
	for _, parent := range c.Parents {
		if o.IsA(parent, c.ID) {
			return fmt.Errorf("%s cannot be a kind of %s, which is a kind of %[1]s", c.ID, parent)
		}
	}
	return nil
}

func (o *Ontology) inheritKind(id string) Kind {
	c := o.concepts[id]
	if c.Kind == "" {
		c.Kind = Thing
		if len(c.Parents) > 0 {
			c.Kind = o.inheritKind(c.Parents[0])
		}
		o.concepts[id] = c
	}
	return c.Kind
}

// Concept returns the concept with this id. Its slices must not be changed.
func (o *Ontology) Concept(id string) (Concept, bool) {
	c, known := o.concepts[id]
	return c, known
}

// Concepts returns every concept, in order of id.
func (o *Ontology) Concepts() []Concept {
	return slices.SortedFunc(maps.Values(o.concepts), func(a, b Concept) int { return strings.Compare(a.ID, b.ID) })
}

// IsA reports whether id is ancestor or a kind of it.
func (o *Ontology) IsA(id, ancestor string) bool { return slices.Contains(o.Ancestors(id), ancestor) }

// Ancestors returns id and all that it is a kind of, nearest first.
func (o *Ontology) Ancestors(id string) []string {
	return closure(id, func(id string) []string { return o.concepts[id].Parents })
}

// Kinds returns id and all kinds of it, nearest first.
func (o *Ontology) Kinds(id string) []string {
	return closure(id, func(id string) []string { return o.children[id] })
}

func closure(start string, next func(string) []string) []string {
	found, met := []string{start}, map[string]bool{start: true}
	for i := 0; i < len(found); i++ {
		for _, id := range next(found[i]) {
			if !met[id] {
				met[id] = true
				found = append(found, id)
			}
		}
	}
	return found
}
