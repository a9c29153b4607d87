// Package mine builds a fuzzy ontology from annotated photos, after Bannour and Hudelot's sections 5 and 8:
// a hierarchy of their concepts, the roles between them, and proposals for complex concepts.
package mine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology/mined"
)

// MaxConcepts is how many concepts an ontology keeps: the commonest.
const MaxConcepts = 500

// A Photo is all the objects in one photo.
type Photo struct {
	// Aspect is its width over its height.
	Aspect  float32  `json:"aspect"`
	Objects []Object `json:"objects"`
}

// An Object is one instance of a concept.
type Object struct {
	Concept string `json:"concept"`
	mined.Place
	// Look describes its appearance, where that is known. Looks of different lengths are never compared.
	Look learn.Floats `json:"look,omitempty"`
}

// A Miner counts photos as they are added, and keeps none of them. Its zero value is ready.
type Miner struct {
	ids          []string
	numbers      map[string]int
	photos       []int
	looks        []look
	sources      map[string]map[string]*mined.Annotation
	arrangements map[[2]int]*[mined.RelationCount]int
}

// Add counts a photo of a source. A source is taken to have sought every concept that any of its photos has.
func (m *Miner) Add(source string, p Photo) {
	if m.numbers == nil {
		m.numbers, m.sources = map[string]int{}, map[string]map[string]*mined.Annotation{}
		m.arrangements = map[[2]int]*[mined.RelationCount]int{}
	}
	places := map[int][]mined.Place{}
	for _, object := range p.Objects {
		c := m.number(object.Concept)
		places[c] = append(places[c], object.Place)
		m.looks[c].add(object.Look)
	}
	concepts := slices.Sorted(maps.Keys(places))
	for i, a := range concepts {
		m.photos[a]++
		for _, b := range concepts[i+1:] {
			m.arrange([2]int{a, b}, places[a], places[b], p.Aspect)
		}
	}
	if m.sources[source] == nil {
		m.sources[source] = map[string]*mined.Annotation{}
	}
	count(m.sources[source], mined.Annotation{Concepts: concepts, Photos: 1})
}

func (m *Miner) number(concept string) int {
	if _, met := m.numbers[concept]; !met {
		m.numbers[concept] = len(m.ids)
		m.ids, m.photos, m.looks = append(m.ids, concept), append(m.photos, 0), append(m.looks, look{})
	}
	return m.numbers[concept]
}

func (m *Miner) arrange(pair [2]int, these, those []mined.Place, aspect float32) {
	// A crowd's first few stand for it, which bounds the time that one photo takes.
	const most = 40
	var seen [mined.RelationCount]int
	for _, a := range these[:min(len(these), most)] {
		for _, b := range those[:min(len(those), most)] {
			for relation, holds := range mined.Relate(a, b, aspect) {
				if holds {
					seen[relation] = 1
				}
			}
		}
	}
	if m.arrangements[pair] == nil {
		m.arrangements[pair] = new([mined.RelationCount]int)
	}
	for relation, n := range seen {
		m.arrangements[pair][relation] += n
	}
}

func count(annotations map[string]*mined.Annotation, a mined.Annotation) {
	if key := fmt.Sprint(a.Concepts); annotations[key] == nil {
		annotations[key] = &a
	} else {
		annotations[key].Photos += a.Photos
	}
}

// Concepts is how many have been met, which may be more than [MaxConcepts].
func (m *Miner) Concepts() int { return len(m.ids) }

// Ontology returns what the photos so far say.
func (m *Miner) Ontology() (*mined.Ontology, error) {
	if len(m.ids) == 0 {
		return nil, errors.New("no photo has a label, so there is nothing to build an ontology from")
	}
	ids := slices.SortedFunc(slices.Values(m.ids), func(a, b string) int {
		return cmp.Or(m.photos[m.numbers[b]]-m.photos[m.numbers[a]], cmp.Compare(a, b))
	})
	ids = slices.Sorted(slices.Values(ids[:min(len(ids), MaxConcepts)]))
	leaves, renumbered := make([]leaf, len(ids)), map[int]int{}
	for i, id := range ids {
		c := m.numbers[id]
		leaves[i], renumbered[c] = leaf{id, m.photos[c], m.looks[c].mean()}, i
	}
	o := &mined.Ontology{Nodes: hierarchy(leaves), Leaves: len(ids), Arrangements: m.keptArrangements(renumbered)}
	for _, name := range slices.Sorted(maps.Keys(m.sources)) {
		o.Sources = append(o.Sources, keptSource(m.sources[name], renumbered))
	}
	return o, nil
}

func keptSource(annotations map[string]*mined.Annotation, renumbered map[int]int) (source mined.Source) {
	merged, sought := map[string]*mined.Annotation{}, map[int]bool{}
	for _, annotation := range annotations {
		kept := []int{}
		for _, c := range annotation.Concepts {
			if number, isKept := renumbered[c]; isKept {
				kept, sought[number] = append(kept, number), true
			}
		}
		slices.Sort(kept)
		count(merged, mined.Annotation{Concepts: kept, Photos: annotation.Photos})
	}
	for _, annotation := range merged {
		source.Annotations = append(source.Annotations, *annotation)
	}
	slices.SortFunc(source.Annotations, func(a, b mined.Annotation) int {
		return cmp.Or(b.Photos-a.Photos, slices.Compare(a.Concepts, b.Concepts))
	})
	source.Sought = slices.Sorted(maps.Keys(sought))
	return source
}

func (m *Miner) keptArrangements(renumbered map[int]int) (kept []mined.Arrangement) {
	for pair, photos := range m.arrangements {
		a, hasA := renumbered[pair[0]]
		b, hasB := renumbered[pair[1]]
		if !hasA || !hasB {
			continue
		}
		arrangement := mined.Arrangement{Concepts: [2]int{min(a, b), max(a, b)}, Photos: *photos}
		for relation := range mined.RelationCount {
			if a > b {
				arrangement.Photos[relation] = photos[relation.Inverse()]
			}
		}
		kept = append(kept, arrangement)
	}
	slices.SortFunc(kept, func(a, b mined.Arrangement) int { return slices.Compare(a.Concepts[:], b.Concepts[:]) })
	return kept
}
