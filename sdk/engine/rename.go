package engine

import (
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
)

// A LabelMerge has a recogniser's label count as another, in every photo now and later.
type LabelMerge struct {
	From string `json:"from"`
	Into string `json:"into"`
}

// A RenameRequest gives a label another name. Where that name is in use, the two labels become one.
type RenameRequest struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Rename changes a person's own label, taught concept or macro wherever it is used.
// A label that a recogniser gives would come back with the next photo, so it is merged by a [LabelMerge].
func (e *Engine) Rename(request RenameRequest) (Change, error) {
	return serve(e, func() (Change, error) {
		from := ontology.ID(request.From)
		if sense, known := e.words.Lookup(request.From); known && !sense.Thesaurus {
			from = sense.Concept
		}
		to, err := e.concept(request.To)
		if err != nil {
			return Change{}, err
		}
		if sense, _ := e.words.Lookup(request.To); to == from && sense.Plural && !e.builtIn(from) {
			to = ontology.ID(request.To)
		}
		switch {
		case from == to:
			return Change{}, fmt.Errorf("%.80q already means %s", request.To, e.words.Name(from))
		case e.vocabulary.macro(to) >= 0:
			return Change{}, fmt.Errorf("%.80q is defined as a query: forget it first", request.To)
		case e.given(from):
			return e.merge(from, to)
		}
		return e.respell(from, to)
	})
}

func (e *Engine) builtIn(concept string) bool {
	_, known := e.plugins.Ontology().Concept(concept)
	return known
}

// given reports whether a recogniser, a network or a plugin labels photos with a concept.
func (e *Engine) given(concept string) bool {
	return slices.Contains(slices.Concat(annotate.Concepts(photo.Classic), annotate.Concepts(photo.Deep), conceptsOf(e.networks()), e.plugins.Detected()), concept)
}

func (e *Engine) merge(from, into string) (Change, error) {
	for _, id := range []string{from, into} {
		if c, _ := e.plugins.Ontology().Concept(id); c.Kind != ontology.Thing && c.Kind != ontology.Stuff {
			return Change{}, fmt.Errorf("%q is a label of Descry's own, and those merge only from one known name of a region into another, which %q is not; to search by another word, define it",
				e.words.Name(from), e.words.Name(id))
		}
	}
	if earlier := e.vocabulary.merged(from); earlier != from {
		return Change{}, fmt.Errorf("%q is already merged into %s: forget that first", e.words.Name(from), e.words.Name(earlier))
	}
	return e.reword(into, func(v *Vocabulary) error {
		v.Version, v.Merges = vocabularyVersion, append(slices.Clip(v.Merges), LabelMerge{from, into})
		return nil
	})
}

func (e *Engine) respell(from, to string) (Change, error) {
	ids, err := e.store.Edited()
	if err != nil {
		return Change{}, err
	}
	all := updates{}
	for _, id := range ids {
		stored, err := e.store.Photo(id)
		if err != nil {
			return Change{}, err
		}
		if slices.ContainsFunc(stored.Edits, func(edit photo.Edit) bool { return edit.Mentions(from) }) {
			all[id] = func(edits []photo.Edit) []photo.Edit { return photo.RenameEdits(edits, from, to) }
		}
	}
	_, taught := e.vocabulary.Lessons[from]
	sense, inUse := e.words.Lookup(to)
	switch defined := e.vocabulary.macro(from) >= 0; {
	case len(all) == 0 && !taught && !defined:
		return Change{}, fmt.Errorf("nothing in the library is labelled %.80q", e.words.Name(from))
	case defined && inUse && sense.Concept == to && !sense.Thesaurus:
		return Change{}, fmt.Errorf("%q is defined as a query, so it cannot be merged into a label", e.words.Name(from))
	}
	if err := e.store.UpdateVocabulary(func(v *Vocabulary) error {
		v.respell(from, to, e.words)
		return nil
	}); err != nil {
		return Change{}, err
	}
	return e.commit(to, all)
}

func (v *Vocabulary) respell(from, to string, words *ontology.Ontology) {
	if lesson, taught := v.Lessons[from]; taught {
		delete(v.Lessons, from)
		v.setLesson(to, lesson)
	}
	if i := v.macro(from); i >= 0 {
		v.Macros[i].Word = words.Name(to)
	}
	for i, macro := range v.Macros {
		query := []rune(macro.Query)
		for _, token := range slices.Backward(oquel.Highlight(macro.Query, words)) {
			start, end := token.Start, token.Start+token.Length
			if sense, _ := words.Lookup(string(query[start:end])); token.Class == oquel.ConceptWord && sense.Concept == from {
				word := map[bool]string{false: words.Name(to), true: words.Plural(to)}[sense.Plural]
				query = slices.Replace(query, start, end, []rune(word)...)
			}
		}
		v.Macros[i].Query = string(query)
	}
}

// merged returns the label that a concept now counts as.
func (v Vocabulary) merged(concept string) string {
	for _, merge := range v.Merges {
		if merge.From == concept {
			concept = merge.Into
		}
	}
	return concept
}

// applyMerges changes a record, and returns its edits in the same words. The stored edits stay as they were said.
func (v Vocabulary) applyMerges(record *photo.Record, edits []photo.Edit) []photo.Edit {
	for _, merge := range v.Merges {
		record.MergeLabel(merge.From, merge.Into)
		edits = photo.RenameEdits(edits, merge.From, merge.Into)
	}
	return edits
}

// unmerge reports whether there was a merge to withdraw.
func (v *Vocabulary) unmerge(concept string) bool {
	before := len(v.Merges)
	v.Merges = slices.DeleteFunc(slices.Clone(v.Merges), func(m LabelMerge) bool { return m.From == concept })
	return len(v.Merges) < before
}
