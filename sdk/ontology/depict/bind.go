package depict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// anyPart is the concept of every part.
const anyPart = "region"

// appearances are the colours, tones and textures that records give. Queries hold them as keywords.
var appearances = strings.Fields(`black blue cyan grey green magenta orange pink red white yellow brown purple bright dark faded vivid
	bumpy cracked disordered interlaced lined marbled netlike smeared spotted uniform whirly`)

// reserved reports whether an id has a meaning here that is not a concept of queries.
func reserved(id string) bool {
	return id == Image || id == anyPart || slices.Contains(appearances, id)
}

var helperID = conceptID(dl.HelperPrefix)

var conceptSynonyms = map[string]string{"photo": Image, "photograph": Image, "picture": Image, "gray": "grey"}

// A binder turns an ontology's names into concept ids.
type binder struct {
	known   *ontology.Ontology
	labels  map[string][]string
	ids     map[string]string
	parents map[string][]string
}

func (b *binder) concept(name string) string {
	if _, bound := b.ids[name]; !bound {
		b.ids[name] = b.bind(name)
	}
	return b.ids[name]
}

// bind prefers a label where the name is a code, such as C0042.
func (b *binder) bind(name string) string {
	ids := []string{conceptID(name)}
	if labels := b.labels[name]; len(labels) > 0 && conceptID(labels[0]) != "" {
		if ids = append(ids, conceptID(labels[0])); strings.ContainsAny(ids[0], "0123456789") {
			ids = ids[1:]
		}
	}
	for _, id := range ids {
		if id = cmp.Or(conceptSynonyms[id], id); reserved(id) {
			return id
		}
		if sense, known := b.known.Lookup(id); known && !sense.Thesaurus {
			return sense.Concept
		}
	}
	return cmp.Or(ids[0], "unnamed")
}

// synonyms returns the words for a name that mean nothing yet, or only by way of the thesaurus.
func (b *binder) synonyms(name, id string) (words []string) {
	for _, word := range append([]string{dl.LocalName(name)}, b.labels[name]...) {
		if sense, known := b.known.Lookup(word); (!known || sense.Thesaurus) && ontology.ID(word) != id && ontology.ID(word) != "" {
			words = append(words, word)
		}
	}
	return words
}

func (b *binder) role(r dl.Role) dl.Role {
	if r.Name != dl.Universal.Name && r.Name != "" {
		r.Name = roleID(r.Name)
	}
	return r
}

func (b *binder) axiom(a dl.Axiom) dl.Axiom {
	a.Concepts, a.Roles = slices.Clone(a.Concepts), slices.Clone(a.Roles)
	for i, r := range a.Roles {
		a.Roles[i] = b.role(r)
	}
	for i, e := range a.Concepts {
		a.Concepts[i] = e.Rewrite(func(e *dl.Expr) *dl.Expr {
			if e.Role = b.role(e.Role); e.Op == dl.OpAtom {
				e.Name = b.concept(e.Name)
			}
			return e
		})
	}
	if c := a.Concepts; a.Kind == dl.Inclusion && c[0].Op == dl.OpAtom && c[1].Op == dl.OpAtom {
		if b.parents == nil {
			b.parents = map[string][]string{}
		}
		b.parents[c[0].Name] = append(b.parents[c[0].Name], c[1].Name)
	}
	return a
}

// nearestKnown returns the nearest concept above id that Descry knows, or "".
func (b *binder) nearestKnown(id string) string {
	queue := slices.Clone(b.parents[id])
	for i := 0; i < len(queue); i++ {
		if _, known := b.known.Concept(queue[i]); known {
			return queue[i]
		}
		for _, parent := range b.parents[queue[i]] {
			if !slices.Contains(queue, parent) {
				queue = append(queue, parent)
			}
		}
	}
	return ""
}
