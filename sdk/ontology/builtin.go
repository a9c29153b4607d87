package ontology

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed concepts.txt
var builtinConcepts string

// Builtin returns the concepts that Descry ships with.
func Builtin() *Ontology { return builtin() }

var builtin = sync.OnceValue(func() *Ontology {
	o, err := new(Ontology).With(parseTree(builtinConcepts)...)
	if err != nil {
		panic("ontology: concepts.txt: " + err.Error())
	}
	return o
})

// parseTree reads the format that the head of concepts.txt describes.
func parseTree(text string) []Concept {
	var concepts []Concept
	var path []string
	for line := range strings.Lines(text) {
		entry := strings.TrimSpace(line)
		if entry == "" || entry[0] == '#' {
			continue
		}
		fields := strings.Split(entry, " | ")
		c := Concept{ID: fields[0]}
		depth := strings.Index(line, entry) / 2
		if depth > 0 {
			c.Parents = []string{path[depth-1]}
		}
		path = append(path[:depth], c.ID)
		for _, field := range fields[1:] {
			c.set(field)
		}
		concepts = append(concepts, c)
	}
	return concepts
}

func (c *Concept) set(field string) {
	key, value, _ := strings.Cut(field, ": ")
	list := strings.Split(value, ", ")
	switch key {
	case "kind":
		c.Kind = Kind(value)
	case "also":
		c.Parents = append(c.Parents, list...)
	case "plural":
		c.Plurals = list
	case "adjective":
		c.Adjectives = list
	case "like":
		c.Like = list
	case "means":
		c.Definition = value
	case "GENERAL":
		c.General = true
	default:
		c.Words = strings.Split(field, ", ")
	}
}
