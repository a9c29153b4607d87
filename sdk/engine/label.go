package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
)

// A Target is some regions of a photo, numbered as in its [View]. With none, it is the photo as a whole.
type Target struct {
	ID      string `json:"id"`
	Regions []int  `json:"regions"`
}

// A LabelRequest confirms, rejects or replaces a label.
type LabelRequest struct {
	Target
	Verdict photo.Verdict `json:"verdict"`
	// Concept is any word for it, or a new word. Left out, it is each region's best label.
	Concept string `json:"concept"`
}

// A Change is the reply to a request that altered the library. A caller that does its own saving stores both parts.
type Change struct {
	// Concept is the id of the word that the request was about.
	Concept string `json:"concept,omitempty"`
	// Edits holds all the edits of each photo that changed, by id.
	Edits      map[string][]photo.Edit `json:"edits"`
	Vocabulary Vocabulary              `json:"vocabulary"`
	// Reversal, given to [Engine.Revert], takes the change back.
	Reversal Reversal `json:"reversal"`
}

// Label records what a person says of a photo or its regions.
func (e *Engine) Label(request LabelRequest) (Change, error) {
	return serve(e, func() (Change, error) {
		edits, err := e.draft(request)
		if err != nil {
			return Change{}, err
		}
		return e.commit(edits[len(edits)-1].Concept, appending(map[string][]photo.Edit{request.ID: edits}))
	})
}

// A LabelManyRequest confirms or rejects one label for whole photos.
type LabelManyRequest struct {
	IDs     []string      `json:"ids"`
	Verdict photo.Verdict `json:"verdict"`
	Concept string        `json:"concept"`
}

// LabelMany says the same of several photos. If it cannot be said of one, none changes.
func (e *Engine) LabelMany(request LabelManyRequest) (Change, error) {
	return serve(e, func() (Change, error) {
		resolve := e.concept
		if request.Verdict == photo.Reject {
			resolve = e.knownConcept
		}
		concept, err := resolve(request.Concept)
		edit := photo.Edit{Verdict: request.Verdict, Concept: concept}
		if err := cmp.Or(err, edit.Validate()); err != nil {
			return Change{}, err
		}
		edits := map[string][]photo.Edit{}
		for _, id := range request.IDs {
			if _, err := e.store.Photo(id); err != nil {
				return Change{}, err
			}
			edits[id] = []photo.Edit{edit}
		}
		return e.commit(concept, appending(edits))
	})
}

// Undo withdraws the photo's latest edit, and any made in one step with it.
func (e *Engine) Undo(request PhotoRequest) (Change, error) {
	return serve(e, func() (Change, error) {
		stored, err := e.store.Photo(request.ID)
		if err != nil {
			return Change{}, err
		}
		if len(stored.Edits) == 0 {
			return Change{}, fmt.Errorf("%s has no edit to undo", stored.name())
		}
		dropLast := func(edits []photo.Edit) []photo.Edit {
			last := len(edits) - 1
			for last > 0 && edits[last].Continues {
				last--
			}
			return edits[:max(last, 0)]
		}
		return e.commit(stored.Edits[len(stored.Edits)-1].Concept, updates{request.ID: dropLast})
	})
}

// draft makes one edit for each region, so that separate things stay separate.
func (e *Engine) draft(request LabelRequest) (edits []photo.Edit, err error) {
	stored, record, err := e.load(request.ID)
	if err != nil {
		return nil, err
	}
	var concept string
	switch {
	case request.Concept == "" && (request.Verdict == photo.Relabel || len(request.Regions) == 0):
		return nil, fmt.Errorf("name the label to %s", request.Verdict)
	case request.Concept == "":
	case describes(record, ontology.ID(request.Concept)):
		concept = ontology.ID(request.Concept)
	case request.Verdict == photo.Reject:
		concept, err = e.knownConcept(request.Concept)
	default:
		concept, err = e.concept(request.Concept)
	}
	if err != nil {
		return nil, err
	}
	if len(request.Regions) == 0 {
		edits = append(edits, photo.Edit{Verdict: request.Verdict, Concept: concept})
	}
	var narrowed []photo.Edit
	for _, id := range slices.Compact(slices.Sorted(slices.Values(request.Regions))) {
		edit, err := e.draftForRegion(record, id, request.Verdict, concept)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", stored.name(), err)
		}
		if e.christens(edit, request.Concept, record.Regions[id-1].Name()) {
			edit.Verdict, edit.Aspect, edit.Replaces = photo.Confirm, photo.TaughtAspect, ""
		}
		// A photo whose person becomes a woman must not pass for one with no people.
		if best := record.Regions[id-1].Name(); e.narrows(edit, best) {
			edit.Replaces = ""
			if !slices.ContainsFunc(narrowed, func(kept photo.Edit) bool { return kept.Concept == best }) {
				narrowed = append(narrowed, photo.Edit{Verdict: photo.Confirm, Concept: best})
			}
		}
		edits = append(edits, edit)
	}
	return append(narrowed, edits...), edits[0].Validate()
}

// christens reports whether an edit gives a person or an animal a name of its own: a capitalised word in no dictionary. Rex is still a dog.
func (e *Engine) christens(edit photo.Edit, typed, name string) bool {
	known := e.plugins.Ontology()
	_, common := known.Lookup(edit.Concept)
	first, _ := utf8.DecodeRuneInString(typed)
	named := known.IsA(name, "person") || known.IsA(name, "animal") && !strings.Contains(typed, " ")
	return edit.Verdict != photo.Reject && !common && unicode.IsUpper(first) && named
}

// narrows reports whether an edit names a region by a word that only the thesaurus knows for a kind of its old name.
func (e *Engine) narrows(edit photo.Edit, name string) bool {
	known := e.plugins.Ontology()
	sense, _ := known.Lookup(edit.Concept)
	return edit.Verdict != photo.Reject && edit.Aspect == photo.NameAspect && sense.Thesaurus && known.IsA(sense.Concept, name)
}

func (e *Engine) draftForRegion(record *photo.Record, id int, verdict photo.Verdict, concept string) (photo.Edit, error) {
	if err := checkRegion(record, id); err != nil {
		return photo.Edit{}, err
	}
	region := &record.Regions[id-1]
	best := region.Name()
	edit := photo.Edit{Verdict: verdict, Concept: cmp.Or(concept, best), Area: record.Select(id)}
	_, taught := e.vocabulary.Lessons[edit.Concept]
	switch {
	case edit.Concept == "":
		return edit, fmt.Errorf("region %d has no label to %s", id, verdict)
	case verdict == photo.Confirm && taught && best != edit.Concept:
		edit.Aspect = photo.TaughtAspect
	case verdict == photo.Confirm:
		edit.Aspect = region.AspectOf(edit.Concept)
	case verdict == photo.Relabel && !e.words.IsA(edit.Concept, best) && !e.words.IsA(best, edit.Concept):
		edit.Replaces = best
	}
	return edit, nil
}

func checkRegion(record *photo.Record, id int) error {
	if id < 1 || id > len(record.Regions) {
		return fmt.Errorf("there is no region %d: they run from 1 to %d", id, len(record.Regions))
	}
	return nil
}

// concept returns the id that a word stands for, or makes one of a new word.
// It leaves the thesaurus out: whoever labels a poodle means more than a dog.
func (e *Engine) concept(word string) (string, error) {
	if sense, known := e.words.Lookup(word); known && !sense.Thesaurus {
		return e.vocabulary.merged(sense.Concept), nil
	}
	id := ontology.ID(word)
	if err := photo.CheckConcept(cmp.Or(id, word)); err != nil {
		return "", err
	}
	wider, err := e.words.With(ontology.Concept{ID: id})
	if err != nil {
		return "", err
	}
	if query, err := oquel.Compile(wider.Name(id), wider.Seeing([]string{id})); err != nil || query.Root.Op != oquel.Concept {
		return "", fmt.Errorf("%q is part of the language, so a label of that name could not be searched for", word)
	}
	return id, nil
}

// knownConcept refuses a misspelt word, which would otherwise match nothing in silence.
func (e *Engine) knownConcept(word string) (string, error) {
	if sense, known := e.words.Lookup(word); known && sense.Thesaurus {
		// Saying that there is no woman must not rule out every person.
		return "", fmt.Errorf("%.80q is not a label that Descry gives: the nearest is %q", word, e.words.Name(sense.Concept))
	} else if known {
		return e.vocabulary.merged(sense.Concept), nil
	}
	return "", fmt.Errorf("%.80q is not a label that Descry knows", word)
}

// describes reports whether a concept is a material, colour or texture of some region.
func describes(record *photo.Record, concept string) bool {
	return slices.ContainsFunc(record.Regions, func(r photo.Region) bool { return r.AspectOf(concept) != photo.NameAspect })
}

// updates says how to change the edits of each photo, by id.
type updates map[string]func([]photo.Edit) []photo.Edit

func appending(added map[string][]photo.Edit) updates {
	all := updates{}
	for id, more := range added {
		for i := range more {
			more[i].Continues = i > 0
		}
		all[id] = func(edits []photo.Edit) []photo.Edit { return append(edits, more...) }
	}
	return all
}

// commit stores edits, and lets the taught concepts learn from them.
func (e *Engine) commit(concept string, all updates) (change Change, err error) {
	change = Change{Concept: concept, Edits: map[string][]photo.Edit{}, Reversal: Reversal{Photos: map[string]editsBefore{}}}
	for id, update := range all {
		if err := e.store.UpdateEdits(id, func(edits []photo.Edit) []photo.Edit {
			change.Edits[id] = orEmpty(update(slices.Clone(edits)))
			change.Reversal.Photos[id] = reverseEdits(edits, change.Edits[id])
			return change.Edits[id]
		}); err != nil {
			return change, err
		}
	}
	if err := e.relearn(); err != nil {
		return change, err
	}
	change.Vocabulary, err = e.store.Vocabulary()
	change.Reversal.Words = reverseWords(e.vocabulary, change.Vocabulary)
	return change, err
}
