// Package match relates the concepts of different vocabularies by what their photos look like
// (James, Todorov and Hudelot, "Ontology matching for the semantic annotation of images").
//
// Every photo becomes a vector. For each concept, a support vector machine parts its photos from the
// rest of its own source, and scores each variable. Concepts whose scores agree are alike. No photo
// needs to be in two sources, and no name needs to be read. Results depend on the input alone.
package match

import (
	"fmt"
	"maps"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
)

// A Source is a populated ontology: concepts, and photos that show them. The From functions list
// its photos, and [Source.Populate] gives them their records.
type Source struct {
	Name string `json:"name"`
	// Parents holds the is-a links. A concept inherits the instances of all below it.
	Parents   map[string][]string `json:"parents,omitempty"`
	Instances []Instance          `json:"instances"`
	// OwnLabels marks a source whose concepts are those in the records.
	OwnLabels bool `json:"ownLabels,omitempty"`
}

// An Instance is a photo with what its source says of it.
type Instance struct {
	ID     string        `json:"id"`
	Record *photo.Record `json:"-"`
	// Concepts gives the share of the photo that each fills, or 1 where that is not known.
	Concepts map[string]float32 `json:"concepts,omitempty"`
	// Words are the file's own, such as its keywords.
	Words []string `json:"words,omitempty"`
}

// The limits on a comparison.
const (
	MaxSources = 16
	// MaxInstances is the most photos of a source that are used. See [Sample].
	MaxInstances = 2000
	// MaxConcepts is the most concepts of a source that are used: those with most photos.
	MaxConcepts = 500
)

// Sample keeps at most limit items, evenly spread.
func Sample[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	kept := make([]T, limit)
	for i := range kept {
		kept[i] = items[i*len(items)/limit]
	}
	return kept
}

// lineage returns a concept and all above it.
func (s *Source) lineage(concept string) []string {
	return closure(concept, func(name string) []string { return s.Parents[name] })
}

// closure meets each item once, even in a cycle.
func closure[T comparable](start T, next func(T) []T) []T {
	found := []T{start}
	for i := 0; i < len(found); i++ {
		for _, item := range next(found[i]) {
			if !slices.Contains(found, item) {
				found = append(found, item)
			}
		}
	}
	return found
}

// An extension gives, for each instance that shows a concept, the share that it fills.
type extension map[int]float32

func (s *Source) extensions() map[string]extension {
	all := map[string]extension{}
	for i, instance := range s.Instances {
		for _, own := range slices.Sorted(maps.Keys(instance.Concepts)) {
			for _, concept := range s.lineage(own) {
				if all[concept] == nil {
					all[concept] = extension{}
				}
				all[concept][i] = min(all[concept][i]+instance.Concepts[own], 1)
			}
		}
	}
	return all
}

func checkSources(sources []Source) error {
	for i, s := range sources {
		if len(s.Instances) == 0 {
			return fmt.Errorf("%s has no labelled photos", s.Name)
		}
		if slices.ContainsFunc(sources[:i], func(other Source) bool { return other.Name == s.Name }) {
			return fmt.Errorf("two sources are named %.80q", s.Name)
		}
		for _, instance := range s.Instances {
			if instance.Record == nil {
				return fmt.Errorf("%s has not been populated", s.Name)
			}
			if first := sources[0].Instances[0].Record.Recogniser; instance.Record.Recogniser != first {
				return fmt.Errorf("%s has photos labelled by the %s recogniser and %s by the %s one: index them all with one",
					s.Name, instance.Record.Recogniser, sources[0].Name, first)
			}
		}
	}
	return nil
}
