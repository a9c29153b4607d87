package engine

import (
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/depict"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/search"
)

// axioms are the ontologies in use, bound to the concepts of one index.
type axioms struct {
	index     *search.Index
	programs  []*depict.Program
	summaries []OntologySummary
	// known is without their words, and words is with them. found lists those that they find in photos.
	known, words *ontology.Ontology
	found        []string
}

// bindAxioms follows the index, which is replaced whenever an ontology or a plugin changes.
func (e *Engine) bindAxioms() error {
	if e.axioms.index == e.index {
		return nil
	}
	e.axioms = axioms{index: e.index, known: e.plugins.Ontology(), words: e.plugins.Ontology()}
	for _, p := range e.plugins.Plugins() {
		if p.Ontology != nil {
			e.axioms.add(OntologySummary{Name: p.Name, Plugin: true}, p.Ontology)
		}
	}
	for _, stored := range e.vocabulary.Ontologies {
		if o, err := stored.Decode(); err != nil {
			e.axioms.summaries = append(e.axioms.summaries, OntologySummary{Name: stored.Name, Words: []string{}, Warnings: []string{err.Error()}})
		} else {
			e.axioms.add(OntologySummary{Name: stored.Name}, o)
		}
	}
	if len(e.axioms.programs) == 0 {
		return nil
	}
	return e.index.SetOntology(e.axioms.words)
}

func (a *axioms) add(summary OntologySummary, o *dl.Ontology) {
	program := depict.Compile(o, a.words)
	summary.Axioms, summary.Words, summary.Warnings = len(o.Axioms), []string{}, orEmpty(program.Warnings)
	for _, unread := range o.Unread {
		summary.Warnings = append(summary.Warnings, "Descry does not reason with "+unread)
	}
	if wider, err := a.words.With(program.Words...); err != nil {
		summary.Warnings = append(summary.Warnings, fmt.Sprintf("its words are not in use: %v", err))
	} else {
		a.words, a.programs = wider, append(a.programs, program)
		for _, word := range program.Words {
			if program.Evaluates(word.ID) {
				a.found, summary.Words = append(a.found, word.ID), append(summary.Words, wider.Name(word.ID))
			}
		}
	}
	a.summaries = append(a.summaries, summary)
}

// apply adds what the axioms conclude to a photo that is about to be indexed. A person's word stands.
func (a *axioms) apply(d *search.Document) {
	for _, program := range a.programs {
		seen := *d.Record
		seen.Concepts = slices.Clone(seen.Concepts)
		for _, inference := range d.Inferred {
			if !settled(d.Record, inference.Concept) {
				seen.Concepts = append(withoutLabel(seen.Concepts, inference.Concept), photo.Label{Concept: inference.Concept, Score: inference.Score})
			}
		}
		for _, f := range program.Evaluate(&seen) {
			if !settled(d.Record, f.Concept) {
				a.record(d, f)
			}
		}
	}
}

func settled(r *photo.Record, concept string) bool {
	return slices.ContainsFunc(r.Concepts, func(l photo.Label) bool { return l.Concept == concept && (l.Score == 0 || l.Score == 1) })
}

func withoutLabel(labels []photo.Label, concept string) []photo.Label {
	return slices.DeleteFunc(slices.Clone(labels), func(l photo.Label) bool { return l.Concept == concept })
}

func (a *axioms) record(d *search.Document, f depict.Finding) {
	for i, degree := range f.Regions {
		if region := &d.Record.Regions[i]; degree > fuzzy.Negligible {
			// A score of 1 would pass for a person's.
			region.Taught = append(withoutLabel(region.Taught, f.Concept), photo.Label{Concept: f.Concept, Score: min(degree, 0.999)})
		}
	}
	// A recogniser's own score for the photo is kept, unless the concept is of the whole photo.
	if _, known := a.known.Concept(f.Concept); known && f.Regions != nil || !known && f.Degree <= fuzzy.Negligible {
		return
	}
	d.Inferred = slices.DeleteFunc(d.Inferred, func(i search.Inference) bool { return i.Concept == f.Concept && len(f.Because) > 0 })
	if !slices.ContainsFunc(d.Inferred, func(i search.Inference) bool { return i.Concept == f.Concept }) {
		d.Inferred = append(d.Inferred, search.Inference{Concept: f.Concept, Score: f.Degree, Because: f.Because})
	}
}
