package engine

import (
	"cmp"
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
)

// A Taxon is a concept in its place in the ontology. Its count takes in its kinds.
type Taxon struct {
	ConceptCount
	Kind    ontology.Kind `json:"kind"`
	Parents []string      `json:"parents"`
	Words   []string      `json:"words,omitempty"`
	// Definition is the query that is searched for in its place.
	Definition string `json:"definition,omitempty"`
	// General marks a concept as wide as "natural".
	General bool `json:"general,omitempty"`
	// Own marks a word that a person brought, and Taught one that is found by examples.
	Own        bool   `json:"own,omitempty"`
	Taught     bool   `json:"taught,omitempty"`
	MergedInto string `json:"mergedInto,omitempty"`
}

// Taxonomy lists every concept that the library knows, commonest first.
func (e *Engine) Taxonomy() ([]Taxon, error) {
	return serve(e, func() (taxa []Taxon, _ error) {
		counts := e.index.Counts()
		for _, c := range e.words.Concepts() {
			taxon := Taxon{ConceptCount: ConceptCount{c.ID, e.words.Name(c.ID), counts[c.ID]}, Kind: c.Kind, Parents: orEmpty(c.Parents), Words: c.Words, General: c.General, Own: !e.builtIn(c.ID)}
			_, taxon.Taught = e.vocabulary.Lessons[c.ID]
			if !e.words.Visible(c.ID) {
				taxon.Definition = c.Definition
			}
			if into := e.vocabulary.merged(c.ID); into != c.ID {
				taxon.MergedInto = into
			}
			taxa = append(taxa, taxon)
		}
		slices.SortStableFunc(taxa, func(a, b Taxon) int { return cmp.Compare(b.Photos, a.Photos) })
		return taxa, nil
	})
}
