package oquel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

// A Bridge says that photos labelled Other, in another vocabulary, also answer to Word.
type Bridge struct {
	Word, Other string
	// Source names Other's vocabulary.
	Source string
}

// Bridges widen queries. They are safe for concurrent use.
type Bridges struct {
	// byConcept holds them under the concept that their word is searched as.
	byConcept map[string][]Bridge
	// added holds the words that mean nothing but through their bridges.
	added map[string]bool
}

// mostBridges keeps a widened query near the size of a typed one.
const mostBridges = 12

// NewBridges also returns the vocabulary with those of the bridges' words that it lacked.
func NewBridges(vocabulary *ontology.Ontology, bridges []Bridge) (*Bridges, *ontology.Ontology) {
	b := &Bridges{byConcept: map[string][]Bridge{}, added: map[string]bool{}}
	var added []ontology.Concept
	for _, bridge := range bridges {
		id := ontology.ID(bridge.Word)
		if _, reserved := keywords()[id]; reserved {
			continue
		}
		if sense, known := vocabulary.Lookup(id); known {
			nearest, _ := vocabulary.Nearest(sense.Concept)
			id = cmp.Or(nearest, sense.Concept)
		} else if !b.added[id] {
			b.added[id], added = true, append(added, ontology.Concept{ID: id, Definition: "tagged " + quote(bridge.Word)})
		}
		if len(b.byConcept[id]) < mostBridges && !slices.Contains(b.byConcept[id], bridge) {
			b.byConcept[id] = append(b.byConcept[id], bridge)
		}
	}
	for i, c := range added {
		// A word may have a place or a size if it leads to one that has.
		for _, bridge := range b.byConcept[c.ID] {
			if n := noun(bridge.Other, vocabulary); n != nil {
				added[i].Definition = vocabulary.Name(n.Word)
				break
			}
		}
	}
	if len(added) == 0 {
		return b, vocabulary
	}
	wider, err := vocabulary.With(added...)
	if err != nil {
		return new(Bridges), vocabulary
	}
	return b, wider
}

// noun returns the clause for a name that is one word of the vocabulary, or nil.
func noun(name string, vocabulary *ontology.Ontology) *Node {
	sense, known := vocabulary.Lookup(name)
	if !known {
		return nil
	}
	b := &builder{vocabulary: vocabulary, expanded: new(int)}
	if n, d := b.compile(vocabulary.Name(sense.Concept)); d == nil && (n.Op == Concept || n.Op == Macro) {
		return n
	}
	return nil
}

// Widen makes each word of a query find what its bridges lead to as well, and notes that it does.
// It crosses one bridge, never two. The canonical text stays as it was typed.
func (b *Bridges) Widen(q *Query) {
	if len(b.byConcept) > 0 {
		q.Root = b.widen(q, q.Root, true)
	}
}

// widen is told whether the clause speaks of the whole photo. Only there can a keyword or a folder stand for it.
func (b *Bridges) widen(q *Query, n *Node, whole bool) *Node {
	if !b.added[n.Word] || n.Op != Macro {
		connects := n.Op == And || n.Op == Or || n.Op == Xor || n.Op == Not || n.Op == Macro
		for i, arg := range n.Args {
			if i == 0 || n.Op != With && n.Op != At {
				n.Args[i] = b.widen(q, arg, whole && connects)
			}
		}
	}
	if n.Op != Concept && n.Op != Macro || len(b.byConcept[n.Word]) == 0 {
		return n
	}
	others, names := b.alternatives(q, n, whole)
	if len(others) == 0 {
		return n
	}
	note := Note{n.Span, fmt.Sprintf("%s: also searched as %s, by an accepted link", q.vocabulary.Name(n.Word), strings.Join(names, ", "))}
	if !slices.ContainsFunc(q.Notes, func(held Note) bool { return held.Message == note.Message }) {
		q.Notes = append(q.Notes, note)
	}
	if n.Op == Macro && b.added[n.Word] {
		n.Args[0] = join(Or, others...)
		return n
	}
	return join(Or, append([]*Node{n}, others...)...)
}

func (b *Bridges) alternatives(q *Query, n *Node, whole bool) (others []*Node, names []string) {
	offer := func(other *Node, via string) {
		if !slices.ContainsFunc(others, other.Equal) {
			place(other, n.Span)
			other.Via, others = via, append(others, other)
		}
	}
	filed := func(name, via string) {
		offer(&Node{Op: Tagged, Word: name}, via)
		offer(&Node{Op: Folder, Word: name}, via)
	}
	for _, bridge := range b.byConcept[n.Word] {
		before, via := len(others), fmt.Sprintf("by the accepted link from %s to %s (%s)", bridge.Word, bridge.Other, bridge.Source)
		if other := noun(bridge.Other, q.vocabulary); other != nil && other.Word != n.Word && !b.added[other.Word] {
			other.Plural = n.Plural
			offer(other, via)
		}
		if whole {
			filed(bridge.Other, via)
		}
		if len(others) > before {
			names = append(names, fmt.Sprintf("%s (%s)", bridge.Other, bridge.Source))
		}
		if whole && b.added[n.Word] {
			filed(bridge.Word, "")
		}
	}
	return others, names
}
