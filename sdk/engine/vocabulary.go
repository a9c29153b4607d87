package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/alignment"
	"github.com/descry-project/descry/sdk/oquel"
)

// vocabularyVersion changes only where an older reader would lose or misread something.
const vocabularyVersion = 1

// A Vocabulary holds the words that people have added to a library. The zero value is empty.
type Vocabulary struct {
	Version int     `json:"version"`
	Macros  []Macro `json:"macros,omitempty"`
	// Lessons holds the taught concepts, by id.
	Lessons  map[string]Lesson `json:"lessons,omitempty"`
	Merges   []LabelMerge      `json:"merges,omitempty"`
	Searches []SavedSearch     `json:"searches,omitempty"`
	// Ontologies holds the imported ones, in the order that they are applied.
	Ontologies []StoredOntology `json:"ontologies,omitempty"`
	// Links holds those between vocabularies that people have accepted or rejected.
	Links []alignment.Link `json:"links,omitempty"`
}

// A Macro is a word that stands for a query.
type Macro struct {
	Word  string `json:"word"`
	Query string `json:"query"`
}

// Validate checks a vocabulary read from storage.
func (v Vocabulary) Validate() error {
	if v.Version > vocabularyVersion {
		return errors.New("the library's words were saved by a newer Descry")
	}
	return nil
}

// digest changes when the lessons, merges or ontologies do.
func (v Vocabulary) digest() uint32 {
	if len(v.Lessons)+len(v.Merges)+len(v.Ontologies) == 0 {
		return 0
	}
	return checksum([]any{v.Lessons, v.Merges, v.ontologyDigest()})
}

func (v *Vocabulary) setLesson(concept string, lesson Lesson) {
	if v.Lessons == nil {
		v.Lessons = map[string]Lesson{}
	}
	v.Version, v.Lessons[concept] = vocabularyVersion, lesson
}

// macro returns the index of the macro with a concept id, or -1.
func (v Vocabulary) macro(concept string) int {
	return slices.IndexFunc(v.Macros, func(m Macro) bool { return ontology.ID(m.Word) == concept })
}

// extend adds the macros unchecked: one that no longer compiles fails only the queries that use it.
// One whose word has since been given another meaning is left out, with a warning.
func (v Vocabulary) extend(words *ontology.Ontology) (_ *ontology.Ontology, warnings []string) {
	for _, macro := range v.Macros {
		wider, err := words.With(ontology.Concept{ID: ontology.ID(macro.Word), Definition: macro.Query})
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("your definition of %q is not in use: %v", macro.Word, err))
			continue
		}
		words = wider
	}
	return words, warnings
}

// Vocabulary returns the library's own words.
func (e *Engine) Vocabulary() (Vocabulary, error) { return e.store.Vocabulary() }

// Define makes a word stand for a query, in place of any earlier definition. A cycle is an error.
func (e *Engine) Define(macro Macro) (Change, error) {
	return serve(e, func() (Change, error) {
		concept := ontology.ID(macro.Word)
		if _, taught := e.vocabulary.Lessons[concept]; taught {
			return Change{}, fmt.Errorf("%q is a taught concept: forget it first", macro.Word)
		}
		if _, err := oquel.Define(e.words, macro.Word, macro.Query); err != nil {
			return Change{}, err
		}
		return e.reword(concept, func(v *Vocabulary) error {
			v.Version = vocabularyVersion
			if i := v.macro(concept); i >= 0 {
				v.Macros[i] = macro
			} else {
				v.Macros = append(v.Macros, macro)
			}
			return nil
		})
	})
}

// A ForgetRequest names a macro or a taught concept.
type ForgetRequest struct {
	Word string `json:"word"`
}

// Forget removes a macro or a merge, or stops looking for a taught concept. The regions that people marked keep their edits.
func (e *Engine) Forget(request ForgetRequest) (Change, error) {
	return serve(e, func() (Change, error) {
		concept := ontology.ID(request.Word)
		return e.reword(concept, func(v *Vocabulary) error {
			if i := v.macro(concept); i >= 0 {
				v.Macros = slices.Delete(v.Macros, i, i+1)
			} else if _, taught := v.Lessons[concept]; !v.unmerge(concept) && !taught {
				return fmt.Errorf("%.80q was neither defined nor taught, nor merged into another label", request.Word)
			}
			delete(v.Lessons, concept)
			return nil
		})
	})
}

func (e *Engine) reword(concept string, update func(*Vocabulary) error) (Change, error) {
	if err := e.store.UpdateVocabulary(update); err != nil {
		return Change{}, err
	}
	return e.commit(concept, nil)
}
