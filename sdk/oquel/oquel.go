// Package oquel turns the text of a query into a checked tree, and back.
//
// The language is OQUEL (Town and Sinclair, 2004). As in the paper, phrases and
// word senses are settled before parsing, which keeps the grammar small:
// text is scanned into words, the words are gathered into tokens, each token's
// role is settled from its neighbours, and the parse is built into a tree.
package oquel

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/descry-project/descry/sdk/ontology"
)

// Limits on a query. Past one, Compile gives a Diagnostic with the code Limit.
const (
	MaxLength = 2000 // Code points of text.
	MaxDepth  = 32   // Levels in the tree.
	MaxNodes  = 500  // Nodes in the tree, with macros expanded.
)

// A Query is text that has been understood.
type Query struct {
	Text string `json:"text"`
	// Canonical is how the text was read. It compiles to the same tree.
	Canonical string `json:"canonical"`
	Root      *Node  `json:"root"`
	// Notes belong beside the results.
	Notes []Note `json:"notes,omitempty"`

	vocabulary *ontology.Ontology
	// printed holds the text of each clause that was asked for.
	printed sync.Map
}

// Print returns the canonical text of one of the query's clauses.
func (q *Query) Print(clause *Node) string {
	kept, _ := q.printed.Load(clause)
	text, printed := kept.(string)
	if !printed {
		text = Print(clause, q.vocabulary)
		q.printed.Store(clause, text)
	}
	return text
}

// Compile reads a query in the words of a vocabulary. Its error is a [*Diagnostic].
func Compile(text string, vocabulary *ontology.Ontology) (*Query, error) {
	b := &builder{vocabulary: vocabulary, expanded: new(int)}
	root, d := b.compile(text)
	if d != nil {
		return nil, d
	}
	return &Query{Text: text, Canonical: Print(root, vocabulary), Root: root, Notes: b.notes, vocabulary: vocabulary}, nil
}

func (b *builder) compile(text string) (*Node, *Diagnostic) {
	length := utf8.RuneCountInString(text)
	if length > MaxLength {
		return nil, fault(Limit, Span{MaxLength, length - MaxLength}, "the query has %d characters; the limit is %d", length, MaxLength)
	}
	tokens, d := tokenise(text, b.vocabulary)
	if d != nil {
		return nil, d
	}
	for _, t := range tokens {
		if t.class == classAction {
			b.note(t.Span, "%s: left out, since Descry does not see actions", strings.ToLower(t.typed))
		}
	}
	b.tokens = settle(tokens, b.vocabulary)
	parsed, d := parse(b.tokens, length)
	if d != nil {
		return nil, d
	}
	root := b.expression(parsed)
	switch {
	case b.fault != nil:
		return nil, b.fault
	case root.size() > MaxNodes:
		return nil, tooLarge(Span{0, length})
	case depth(root) > MaxDepth:
		return nil, tooDeep(Span{0, length})
	}
	return root, nil
}

func tooLarge(span Span) *Diagnostic {
	return fault(Limit, span, "the query has more than %d parts, counting those of its macros", MaxNodes)
}

func tooDeep(span Span) *Diagnostic {
	return fault(Limit, span, "the query is nested more than %d deep", MaxDepth)
}

func depth(n *Node) int {
	deepest := 0
	for _, arg := range n.Args {
		deepest = max(deepest, depth(arg))
	}
	return deepest + 1
}

// Define returns the vocabulary with a macro: a word that stands for a query.
// The word may be a macro already, but not a label or part of the language.
// Its error is a [*Diagnostic], placed in the query.
func Define(vocabulary *ontology.Ontology, word, query string) (*ontology.Ontology, error) {
	id := ontology.ID(word)
	if id == "" {
		return nil, fault(Meaning, Span{}, "a macro needs a name with letters in it")
	}
	if _, reserved := keywords()[id]; reserved {
		return nil, fault(Meaning, Span{}, "%q is part of the language, and cannot be defined", word)
	}
	if sense, known := vocabulary.Lookup(id); known && !sense.Thesaurus {
		if c, _ := vocabulary.Concept(sense.Concept); c.ID != id || c.Definition == "" || vocabulary.Visible(id) {
			return nil, fault(Meaning, Span{}, "%q already means %s", word, vocabulary.Name(sense.Concept))
		}
	}
	if strings.TrimSpace(query) == "" {
		return nil, fault(Syntax, Span{}, "the definition of %q is empty", word)
	}
	wider, err := vocabulary.With(ontology.Concept{ID: id, Definition: query})
	if err != nil {
		return nil, fault(Meaning, Span{}, "%v", err)
	}
	b := &builder{vocabulary: wider, expanding: []string{id}, expanded: new(int)}
	if _, d := b.compile(query); d != nil {
		return nil, d
	}
	return wider, nil
}
