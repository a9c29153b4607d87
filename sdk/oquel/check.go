package oquel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

func (b *builder) note(span Span, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if !slices.ContainsFunc(b.notes, func(n Note) bool { return n.Message == message }) {
		b.notes = append(b.notes, Note{span, message})
	}
}

func (b *builder) refuse(d *Diagnostic) {
	if b.fault == nil {
		b.fault = d
	}
}

// word returns the node for a noun or a fact, with a macro expanded.
func (b *builder) word(l *leaf) *Node {
	n := b.property(l)
	if c, _ := b.vocabulary.Concept(n.Word); n.Op == Concept && c.Definition != "" && !b.vocabulary.Visible(c.ID) {
		return b.expand(n, c)
	}
	return n
}

// property returns a token's node. A concept that cannot be seen gives way to the nearest that can.
func (b *builder) property(l *leaf) *Node {
	t := b.tokens[l.index]
	n := t.Node
	typed := strings.Join(strings.Fields(strings.ToLower(t.typed)), " ")
	const unseen = "%s: this library's recogniser cannot see it, so no photo counts as showing it"
	if n.Op == Texture && !b.vocabulary.Visible(n.Word) {
		b.note(n.Span, unseen, typed)
	}
	if n.Op != Concept {
		return &n
	}
	nearest, found := b.vocabulary.Nearest(n.Word)
	switch {
	case !found:
		b.note(n.Span, unseen, typed)
	case nearest != n.Word:
		b.note(n.Span, "%s: searched as %s, the nearest that this library's recogniser can see", typed, b.vocabulary.Name(nearest))
		n.Word = nearest
	case t.sense.Thesaurus:
		b.note(n.Span, "%s: searched as %s", typed, b.vocabulary.Name(nearest))
	}
	plural, _ := b.vocabulary.Lookup(b.vocabulary.Plural(n.Word))
	n.Plural = n.Plural && t.class == classNoun && plural == ontology.Sense{Concept: n.Word, Plural: true}
	return &n
}

func (b *builder) expand(n *Node, c ontology.Concept) *Node {
	path := append(slices.Clip(b.expanding), c.ID)
	switch {
	case slices.Contains(b.expanding, c.ID):
		b.refuse(fault(Cycle, n.Span, "a word is defined through itself: %s", strings.ReplaceAll(strings.Join(path, " → "), "_", " ")))
	case len(path) > MaxDepth:
		b.refuse(tooDeep(n.Span))
	case *b.expanded > MaxNodes:
		b.refuse(tooLarge(n.Span))
	}
	if b.fault != nil {
		return n
	}
	inner := &builder{vocabulary: b.vocabulary, expanding: path, expanded: b.expanded}
	definition, d := inner.compile(c.Definition)
	*b.expanded += len(inner.tokens)
	if d != nil {
		if d.Code != Cycle && d.Code != Limit {
			d.Message = fmt.Sprintf("in the definition of %q: %s", b.vocabulary.Name(c.ID), d.Message)
		}
		d.Span, d.Suggestions = n.Span, nil
		b.refuse(d)
		return n
	}
	if c.Kind != ontology.Scene {
		for _, note := range inner.notes {
			b.note(n.Span, "%s", note.Message)
		}
	} else if len(b.expanding) == 0 {
		b.note(n.Span, "%s: searched as %s", b.vocabulary.Name(c.ID), b.show(definition))
	}
	place(definition, n.Span)
	return &Node{Op: Macro, Word: c.ID, Args: []*Node{definition}, Span: n.Span}
}

func place(n *Node, span Span) {
	n.Span = span
	for _, arg := range n.Args {
		place(arg, span)
	}
}

// hasRegions reports whether a clause picks out part of the photo.
func (b *builder) hasRegions(n *Node) bool {
	switch n.Op {
	case Concept:
		c, _ := b.vocabulary.Concept(n.Word)
		return c.Kind != ontology.Scene || len(c.Like) > 0
	case And, Or, Xor, Macro:
		return slices.ContainsFunc(n.Args, b.hasRegions)
	case Not, Taken, Month, Folder, Named, Tagged, Geotagged, Within:
		return false
	default:
		return true
	}
}

func (b *builder) show(n *Node) string { return printer{b.vocabulary, plain}.clause(n) }

// narrow applies a place, size, count or the like to a subject.
func (b *builder) narrow(by Node, subject *Node, more ...*Node) *Node {
	if by.Op == Amount && by.Word == "some" {
		return subject
	}
	if !b.hasRegions(subject) {
		what := map[Op]string{At: "a place", Count: "a count"}[by.Op]
		if what == "" {
			what = "a size"
		}
		b.refuse(fault(Meaning, by.Span, "%q is true of a whole photo, so it cannot have %s", b.show(subject), what))
	}
	return by.over(append([]*Node{subject}, more...)...)
}

func (b *builder) describe(subject, property *Node) *Node {
	concept, _ := b.vocabulary.Concept(property.Word)
	switch {
	case property.Op == Concept && subject.Op == Anything:
		return property
	case property.Op == Concept && concept.Kind != ontology.Material && !b.vocabulary.IsA(concept.ID, subject.Word):
		// A region has one name, so a rocky beach is rock and a beach.
		return join(And, property, subject)
	case !b.hasRegions(subject):
		return b.both(b.describe(&Node{Op: Anything}, property), subject, subject)
	case subject.Op == With:
		return Node{Op: With}.over(subject.Args[0], join(And, subject.Args[1], property))
	}
	return Node{Op: With}.over(subject, property)
}

func (b *builder) relate(relation Node, subject, object *Node) *Node {
	for _, side := range []*Node{subject, object} {
		if b.hasRegions(side) {
			continue
		}
		if side.Op != Concept && side.Op != Macro {
			b.refuse(fault(Meaning, side.Span, "%q picks out no regions, so it cannot be one side of %q", b.show(side), relation.Word))
		}
		if relation.Negated {
			return b.both(subject, Node{Op: Not}.over(object), side)
		}
		return b.both(subject, object, side)
	}
	return relation.over(subject, object)
}

// both stands in for what cannot be asked of a scene.
func (b *builder) both(first, second, scene *Node) *Node {
	n := join(And, first, second)
	b.note(n.Span, "%s is true of a whole photo: searched as %s", b.show(scene), b.show(n))
	return n
}
