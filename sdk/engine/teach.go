package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/teach"
)

// A Lesson holds the embeddings of a taught concept's examples. They are derived from
// the edits that confirm or reject the concept, so they follow corrections and new models.
type Lesson struct {
	Model           string            `json:"model,omitempty"`
	Examples        []photo.Embedding `json:"examples,omitempty"`
	CounterExamples []photo.Embedding `json:"counterExamples,omitempty"`
}

// A TeachRequest gives regions that show a concept, and regions that do not. They add to those given before.
type TeachRequest struct {
	Concept         string   `json:"concept"`
	Examples        []Target `json:"examples"`
	CounterExamples []Target `json:"counterExamples"`
}

// Teach makes a concept searchable across the library, from stored records alone.
func (e *Engine) Teach(request TeachRequest) (Change, error) {
	return serve(e, func() (Change, error) {
		concept, err := e.concept(request.Concept)
		if err != nil {
			return Change{}, err
		}
		if e.vocabulary.macro(concept) >= 0 {
			return Change{}, fmt.Errorf("%q is defined as a query: forget it first", request.Concept)
		}
		if _, known := e.vocabulary.Lessons[concept]; !known && len(request.Examples) == 0 {
			return Change{}, errors.New("give at least one example")
		}
		edits := map[string][]photo.Edit{}
		if err := errors.Join(
			e.draftExamples(edits, request.Examples, photo.Edit{Verdict: photo.Confirm, Concept: concept, Aspect: photo.TaughtAspect}),
			e.draftExamples(edits, request.CounterExamples, photo.Edit{Verdict: photo.Reject, Concept: concept}),
		); err != nil {
			return Change{}, err
		}
		if err := e.store.UpdateVocabulary(func(v *Vocabulary) error {
			v.setLesson(concept, v.Lessons[concept])
			return nil
		}); err != nil {
			return Change{}, err
		}
		return e.commit(concept, appending(edits))
	})
}

func (e *Engine) draftExamples(edits map[string][]photo.Edit, targets []Target, edit photo.Edit) error {
	for _, target := range targets {
		stored, record, err := e.load(target.ID)
		if err != nil {
			return err
		}
		if len(target.Regions) == 0 {
			return fmt.Errorf("%s: an example must name a region", stored.name())
		}
		for _, id := range target.Regions {
			if err := checkRegion(record, id); err != nil {
				return fmt.Errorf("%s: %w", stored.name(), err)
			}
			if len(record.Regions[id-1].Embedding) == 0 {
				return fmt.Errorf("%s: teaching needs the deep recogniser, and the %s one labelled this photo", stored.name(), record.Recogniser)
			}
			edit.Area = record.Select(id)
			edits[target.ID] = append(edits[target.ID], edit)
		}
	}
	return nil
}

// Relearn takes the taught concepts' examples afresh from the records. Call it after photos were analysed again.
func (e *Engine) Relearn() (Change, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.commit("", nil)
}

func (e *Engine) relearn() error {
	vocabulary, err := e.store.Vocabulary()
	if err != nil || len(vocabulary.Lessons) == 0 {
		return err
	}
	ids, err := e.store.Edited()
	if err != nil {
		return err
	}
	lessons := map[string]Lesson{}
	for _, id := range ids {
		stored, record, err := e.loadUnedited(id)
		if unreadable(err) {
			continue
		} else if err != nil {
			return err
		}
		for concept := range vocabulary.Lessons {
			lessons[concept] = lessons[concept].with(concept, record, stored.Edits)
		}
	}
	return e.store.UpdateVocabulary(func(v *Vocabulary) error {
		for concept := range v.Lessons {
			v.setLesson(concept, lessons[concept])
		}
		return nil
	})
}

// with adds one photo's examples. Of two verdicts on a region, the later counts.
func (l Lesson) with(concept string, record *photo.Record, edits []photo.Edit) Lesson {
	shows := map[int]bool{}
	for _, edit := range edits {
		switch {
		case edit.Concept != concept && edit.Replaces != concept:
		case edit.Area != nil:
			shows[mainRegion(record, edit.Area)] = edit.Concept == concept && edit.Verdict != photo.Reject
		case edit.Verdict == photo.Reject:
			for i := range record.Regions {
				shows[i] = false
			}
		}
	}
	// The embeddings of two models do not mix, and the current model's take over.
	if len(shows) == 0 || len(record.Embedding) == 0 || record.Model != l.Model && l.Model == annotate.Model(photo.Deep) {
		return l
	}
	if record.Model != l.Model {
		l = Lesson{Model: record.Model}
	}
	for _, i := range slices.Sorted(maps.Keys(shows)) {
		if shows[i] {
			l.Examples = append(l.Examples, record.Regions[i].Embedding)
		} else {
			l.CounterExamples = append(l.CounterExamples, record.Regions[i].Embedding)
		}
	}
	return l
}

// mainRegion returns the index of the region that holds most of an area.
func mainRegion(record *photo.Record, area *photo.Mask) int {
	held := record.Cover(area)
	for i := range held {
		held[i] *= record.Regions[i].Area
	}
	return slices.Index(held, slices.Max(held))
}

// taughtFloor keeps enough of the doubtful regions for search to rank by.
const taughtFloor = 0.01

func (e *Engine) applyLessons(record *photo.Record) {
	if e.taught == nil {
		e.taught = map[string]*teach.Concept{}
		for id, lesson := range e.vocabulary.Lessons {
			// A lesson left without examples still finds the regions that people labelled.
			if concept, err := teach.Learn(lesson.Examples, lesson.CounterExamples); err == nil {
				e.taught[id] = concept
			}
		}
	}
	for id, concept := range e.taught {
		if e.vocabulary.Lessons[id].Model != record.Model {
			continue
		}
		for i := range record.Regions {
			region := &record.Regions[i]
			// A score of 1 is kept for a person's word.
			if score := min(concept.Score(region.Embedding), 0.999); score >= taughtFloor {
				region.Set(photo.TaughtAspect, id, score)
			}
		}
	}
}
