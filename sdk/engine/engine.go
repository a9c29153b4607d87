// Package engine is the one API under Descry's command line, server and browser app.
//
// Go callers use the typed methods of [Engine]. Others send the same requests as JSON to
// [Engine.Handle]. The engine keeps nothing that it cannot rebuild: photos, edits and
// words live in a [Store], and each request first catches up with what changed there.
package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/pagetext"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/scene"
	"github.com/descry-project/descry/sdk/search"
	"github.com/descry-project/descry/sdk/teach"
)

// An Engine searches and edits the photos in one store. It is safe for concurrent use.
type Engine struct {
	store Store

	mu    sync.Mutex
	index *search.Index
	state indexState
	// unsaved counts the photos indexed since the index was last loaded or saved.
	unsaved    int
	vocabulary Vocabulary
	plugins    installed
	axioms     axioms
	// taught and words are derived when first needed, and nil until then.
	taught       map[string]*teach.Concept
	words        *ontology.Ontology
	wordWarnings []string
	reasoners    map[photo.Recogniser]*scene.Reasoner
	// queryWords adds to words those that only links give a meaning, which stay free to be labels and macros.
	queryWords *ontology.Ontology
	bridges    *oquel.Bridges
}

// New returns an engine over a store.
func New(store Store) *Engine {
	e := &Engine{store: store}
	e.reset()
	return e
}

func (e *Engine) reset() {
	e.index, e.words = search.New(e.plugins.Ontology()), nil
	e.reasoners = map[photo.Recogniser]*scene.Reasoner{}
	e.state = indexState{Version: indexVersion, Plugins: e.plugins.digest, Networks: scene.BuiltinDigest(), Lessons: e.vocabulary.digest(), Recognisers: map[photo.Recogniser]bool{}, Damaged: map[string]string{}}
}

// Sync brings the search index up to date with the store. Every request does so too.
func (e *Engine) Sync() error {
	_, err := serve(e, func() (struct{}, error) { return struct{}{}, nil })
	return err
}

// Damaged returns the ids of the photos that the index has found it cannot read.
func (e *Engine) Damaged() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Sorted(maps.Keys(e.state.Damaged))
}

// serve answers one request, alone and against the store's present state.
func serve[Reply any](e *Engine, answer func() (Reply, error)) (reply Reply, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for range 2 {
		if err = e.catchUp(); err == nil {
			reply, err = answer()
		}
		if !errors.Is(err, search.ErrDamaged) {
			break
		}
		// A saved index shows its damage only when it is used. The records can rebuild it.
		e.reset()
	}
	return reply, err
}

func (e *Engine) catchUp() error {
	e.readPlugins()
	if err := e.readVocabulary(); err != nil {
		return err
	}
	if err := e.bindAxioms(); err != nil {
		return err
	}
	changed, revision, err := e.store.Changes(e.state.Revision)
	if err != nil {
		return err
	}
	if revision < e.state.Revision {
		// The store was put back from a backup.
		e.reset()
		return e.catchUp()
	}
	for _, id := range changed {
		if err := e.reindex(id); err != nil {
			return err
		}
	}
	e.state.Revision = revision
	if e.words == nil {
		e.words, e.wordWarnings = e.vocabulary.extend(e.index.Vocabulary(e.recognised()))
		e.bridges, e.queryWords = oquel.NewBridges(e.words, e.vocabulary.bridges())
	}
	return nil
}

func (e *Engine) readVocabulary() error {
	vocabulary, err := e.store.Vocabulary()
	if err != nil {
		return err
	}
	if !slices.Equal(vocabulary.Macros, e.vocabulary.Macros) || !slices.Equal(vocabulary.Links, e.vocabulary.Links) {
		e.words = nil
	}
	if e.vocabulary = vocabulary; vocabulary.digest() != e.state.Lessons {
		e.taught = nil
		e.reset()
	}
	return nil
}

func (e *Engine) reindex(id string) error {
	e.words = nil
	e.unsaved++
	delete(e.state.Damaged, id)
	stored, record, err := e.load(id)
	switch {
	case unreadable(err):
		e.state.Damaged[id] = err.Error()
	case err != nil && !errors.Is(err, ErrNoPhoto):
		return err
	case err == nil && len(stored.Paths) > 0:
		e.state.Recognisers[record.Recogniser] = true
		return e.put(search.Document{ID: id, Paths: stored.Paths, Facts: stored.Facts, Record: record, Mentions: stored.mentions})
	}
	e.index.Remove(id)
	return nil
}

func unreadable(err error) bool {
	return errors.Is(err, photo.ErrDamaged) || errors.Is(err, photo.ErrNewer)
}

// load returns a photo's record as people see it: with its text and taught concepts, and then their edits.
func (e *Engine) load(id string) (Photo, *photo.Record, error) {
	stored, record, err := e.loadUnedited(id)
	if err != nil {
		return stored, nil, err
	}
	mentions := e.applyText(stored, record)
	e.applyLessons(record)
	edits := e.vocabulary.applyMerges(record, stored.Edits)
	e.vocabulary.mergeMentions(mentions)
	edited := record.Edited(edits, e.plugins.Ontology().IsA)
	stored.mentions = pagetext.Overrule(mentions, record, edited, edits, e.plugins.Ontology())
	return stored, edited, nil
}

func (e *Engine) loadUnedited(id string) (Photo, *photo.Record, error) {
	stored, err := e.store.Photo(id)
	if err != nil {
		return stored, nil, err
	}
	record := new(photo.Record)
	if err := record.UnmarshalBinary(stored.Record); err != nil {
		return stored, nil, fmt.Errorf("%s: %w", stored.name(), err)
	}
	stored.Findings.Apply(e.plugins.Set, record)
	return stored, record, nil
}

// recognised lists the concepts that could be found in this library. An empty one may yet hold any.
func (e *Engine) recognised() []string {
	concepts := append(conceptsOf(e.networks()), e.plugins.Detected()...)
	for _, recogniser := range recognisers {
		if e.state.Recognisers[recogniser] || len(e.state.Recognisers) == 0 {
			concepts = append(concepts, annotate.Concepts(recogniser)...)
		}
	}
	return slices.AppendSeq(append(concepts, e.axioms.found...), maps.Keys(e.vocabulary.Lessons))
}

var recognisers = []photo.Recogniser{photo.Classic, photo.Deep}
