// Package search finds photos by what is where.
//
// An [Index] keeps a compact row for each photo, and a column for each concept
// with its degree in every photo that shows it. A search bounds each photo's
// score from the columns, most selective clause first. It then evaluates rows
// in order of their bounds, and stops when no other can enter the results.
//
// Evaluation passes groups of regions with their degrees up the query's tree
// (Town and Sinclair, section 5.3).
package search

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

// A Document is a photo to index.
type Document struct {
	ID    string
	Paths []string
	Facts photo.Facts
	// Record has a person's edits applied. A score of exactly 1, or of exactly 0 in
	// Record.Concepts, is their word, and outranks all other evidence.
	Record *photo.Record
	// Inferred takes the place of the same concepts in Record.Concepts.
	Inferred []Inference
	// Mentions are what the photo's text says it shows. They stand beside the other evidence.
	Mentions []photo.Mention
}

// An Inference is a whole-photo score that was reasoned from others, as by a Bayesian network.
type Inference struct {
	Concept string  `json:"concept"`
	Score   float32 `json:"score"`
	// Because is the evidence, weightiest first. It may name other inferences, which makes a chain.
	Because []photo.Label `json:"because,omitempty"`
}

// An Index is a searchable set of photos. It is safe for concurrent use.
//
// Photos are numbered in the order that they were put. A removed photo leaves a
// gap until the index is written out or most of it is gaps.
type Index struct {
	mutex    sync.RWMutex
	ontology *ontology.Ontology
	labels   dictionary
	columns  map[string]column
	// Each holds one entry a photo. They lie apart so that a query reads only what it needs.
	rows, files, embeddings, inferences shelf
	removed                             map[uint32]bool
	// opened is set where the entries came from outside, and so may be damaged.
	opened bool
	fetch  Fetcher
	// numbers and watchers are built on demand, so that opening an index to search it stays cheap.
	numbers  func() map[string]uint32
	watchers [][]*matcher
}

// New returns an empty index.
func New(o *ontology.Ontology) *Index {
	ix := &Index{ontology: o, columns: map[string]column{}, removed: map[uint32]bool{}}
	ix.labels.numbers = map[string]uint16{}
	ix.numbers = sync.OnceValue(ix.numberPhotos)
	return ix
}

func (ix *Index) numberPhotos() map[string]uint32 {
	numbers := make(map[string]uint32, ix.files.count())
	for n := range ix.files.count() {
		numbers[string(fileEntry(ix.files.at(n)).id())] = n
	}
	return numbers
}

// Len returns the number of photos.
func (ix *Index) Len() int {
	ix.mutex.RLock()
	defer ix.mutex.RUnlock()
	return ix.size()
}

func (ix *Index) size() int { return int(ix.rows.count()) - len(ix.removed) }

// Put adds a photo, or replaces the one with the same ID.
func (ix *Index) Put(d Document) (err error) {
	if d.Record == nil {
		return errors.New("a document needs a record")
	}
	ix.mutex.Lock()
	defer ix.mutex.Unlock()
	defer ix.reportDamage(&err)
	data, err := encodeRow(d.Record, d.Inferred, d.Mentions, ix.labels.intern)
	if err != nil {
		return fmt.Errorf("cannot index %q: %w", d.ID, err)
	}
	ix.remove(d.ID)
	n := ix.rows.count()
	ix.numbers()[d.ID] = n
	ix.rows.add(data)
	ix.files.add(encodeFile(d))
	ix.embeddings.add(encodeEmbeddings(d.Record))
	ix.inferences.add(encodeInferences(d.Inferred))
	row := readRow(data)
	ix.labels.tally(&row, 1)
	ix.post(n, &row)
	ix.postProperties(n, &row)
	return nil
}

// Remove takes a photo out, and reports whether it was there.
func (ix *Index) Remove(id string) bool {
	ix.mutex.Lock()
	defer ix.mutex.Unlock()
	defer ix.reportDamage(new(error))
	return ix.remove(id)
}

func (ix *Index) remove(id string) bool {
	n, present := ix.numbers()[id]
	if !present {
		return false
	}
	delete(ix.numbers(), id)
	ix.removed[n] = true
	row := readRow(ix.rows.at(n))
	ix.labels.tally(&row, -1)
	if len(ix.removed) > max(ix.size(), 64) {
		ix.compact()
	}
	return true
}

// compact closes the gaps that removed photos left.
func (ix *Index) compact() {
	if len(ix.removed) == 0 {
		return
	}
	renumbered := make([]uint32, ix.rows.count())
	kept := ix.live()
	for to, from := range kept {
		renumbered[from] = uint32(to)
	}
	for _, s := range ix.shelves() {
		var packed shelf
		for _, n := range kept {
			packed.add(s.at(n))
		}
		*s = packed
	}
	for concept, old := range ix.columns {
		var packed column
		for i := range old.count() {
			if n := old.photo(i); !ix.removed[n] {
				packed = packed.with(renumbered[n], old.degree(i), *old.summary(i))
			}
		}
		ix.columns[concept] = packed
	}
	clear(ix.removed)
	ix.numbers = sync.OnceValue(ix.numberPhotos)
}

func (ix *Index) shelves() []*shelf {
	return []*shelf{&ix.files, &ix.rows, &ix.inferences, &ix.embeddings}
}

func (ix *Index) live() []uint32 {
	photos := make([]uint32, 0, ix.size())
	for n := range ix.rows.count() {
		if !ix.removed[n] {
			photos = append(photos, n)
		}
	}
	return photos
}

// SetOntology changes what is a kind of what. It reads every photo again only
// for the concepts that gain or lose a kind which some photo has.
func (ix *Index) SetOntology(o *ontology.Ontology) (err error) {
	ix.mutex.Lock()
	defer ix.mutex.Unlock()
	defer ix.reportDamage(&err)
	before := ix.signatures()
	ix.ontology, ix.watchers = o, nil
	ix.refresh(before)
	return nil
}

// Vocabulary returns the ontology that queries on this index should be compiled
// with. It has a word for each label in the library, such as a person's own,
// and sees only those and the concepts that the library's recogniser can give.
func (ix *Index) Vocabulary(recognised []string) *ontology.Ontology {
	ix.mutex.RLock()
	defer ix.mutex.RUnlock()
	return ix.vocabulary(recognised)
}

func (ix *Index) vocabulary(recognised []string) *ontology.Ontology {
	seen := slices.Clone(recognised)
	var novel []ontology.Concept
	for i, name := range ix.labels.names {
		c, known := ix.ontology.Concept(name)
		// One photo confirmed as a beach does not teach the recogniser beaches.
		names := ix.labels.uses[i].scored > 0 || ix.labels.uses[i].confirmed > 0 && c.Definition == ""
		if names || !known && len(ix.columns[propertyMark+name]) > 0 {
			seen = append(seen, name)
		}
		if names && !known && name != "" && name == ontology.ID(name) {
			novel = append(novel, ontology.Concept{ID: name})
		}
	}
	if wider, err := ix.ontology.With(novel...); err == nil {
		return wider.Seeing(seen)
	}
	return ix.ontology.Seeing(seen)
}

// Counts returns the number of photos that show each concept at [DefaultMinScore], where there are any.
func (ix *Index) Counts() map[string]int {
	ix.mutex.RLock()
	defer ix.mutex.RUnlock()
	counts := map[string]int{}
	for concept := range ix.columns {
		if count := len(ix.column(concept).atLeast(DefaultMinScore, ix.removed)); count > 0 && !strings.HasPrefix(concept, propertyMark) {
			counts[concept] = count
		}
	}
	return counts
}
