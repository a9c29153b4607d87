package formats

import (
	"slices"
	"strconv"
)

// A triple's object is a literal, or else a leaf with an IRI or a blank node.
type triple struct {
	subject, predicate string
	object             *term
}

// A graph is RDF triples, in the order of the file.
type graph struct {
	triples []triple
	blanks  int
}

func (g *graph) add(subject, predicate string, object *term) {
	if len(g.triples) == MaxParts {
		check(errTooLarge)
	}
	g.triples = append(g.triples, triple{subject, predicate, object})
}

func resource(name string) *term { return leaf("IRI", name) }

// blank returns a new blank node. Those that a file labels are kept apart by [labelled].
func (g *graph) blank() string {
	g.blanks++
	return "_:b" + strconv.Itoa(g.blanks)
}

func labelled(label string) string { return "_:n" + label }

func (g *graph) list(items []*term) *term {
	first := resource("rdf:nil")
	for _, item := range slices.Backward(items) {
		cell := g.blank()
		g.add(cell, "rdf:first", item)
		g.add(cell, "rdf:rest", first)
		first = resource(cell)
	}
	return first
}

// subjects groups the triples, in order of first appearance.
func (g *graph) subjects() (order []string, about map[string][]triple) {
	about = map[string][]triple{}
	for _, t := range g.triples {
		if about[t.subject] == nil {
			order = append(order, t.subject)
		}
		about[t.subject] = append(about[t.subject], t)
	}
	return order, about
}
