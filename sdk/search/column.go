package search

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
)

var order = binary.LittleEndian

// A column lists the photos where a concept is more than negligible, in order, each with its degree.
type column []byte

const postingSize = 8

func (c column) count() int           { return len(c) / postingSize }
func (c column) photo(i int) uint32   { return order.Uint32(c[i*postingSize:]) }
func (c column) degree(i int) float32 { return math.Float32frombits(order.Uint32(c[i*postingSize+4:])) }

func (c column) with(photo uint32, degree float32) column {
	return order.AppendUint32(order.AppendUint32(c, photo), math.Float32bits(degree))
}

func (c column) atLeast(floor float32, removed map[uint32]bool) []uint32 {
	photos, kept := make([]uint32, c.count()), 0
	for i := range photos {
		photos[kept] = c.photo(i)
		if c.degree(i) >= floor {
			kept++
		}
	}
	if len(removed) == 0 {
		return photos[:kept]
	}
	return slices.DeleteFunc(photos[:kept], func(n uint32) bool { return removed[n] })
}

// bound gives the concept's degree in each of some photos, which are in order.
func (c column) bound(photos []uint32, bounds []interval) {
	i, count := 0, c.count()
	for k, n := range photos {
		for i+16 < count && c.photo(i+16) < n {
			i += 16
		}
		for i < count && c.photo(i) < n {
			i++
		}
		if i < count && c.photo(i) == n {
			bounds[k] = interval{c.degree(i), c.degree(i)}
		} else {
			bounds[k] = interval{0, fuzzy.Negligible}
		}
	}
}

// conceptIDs lists all that can have a column.
func (ix *Index) conceptIDs() []string {
	ids := slices.AppendSeq(slices.Clone(ix.labels.names), maps.Keys(ix.columns))
	for _, c := range ix.ontology.Concepts() {
		ids = append(ids, c.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// post enters a new row in the column of each concept that its labels bear on.
func (ix *Index) post(n uint32, r *row) {
	if len(ix.watchers) != len(ix.labels.names) {
		ix.watchers = make([][]*matcher, len(ix.labels.names))
		for _, id := range ix.conceptIDs() {
			m := ix.matcher(id)
			for label, role := range m.roles {
				if role != 0 {
					ix.watchers[label] = append(ix.watchers[label], m)
				}
			}
		}
	}
	e, posted := evaluator{row: *r}, map[*matcher]bool{}
	for _, list := range r.naming() {
		for i := range list.count() {
			label, _, _ := list.at(i)
			for _, m := range ix.watchers[label] {
				if !posted[m] {
					posted[m] = true
					ix.postOne(n, &e, m)
				}
			}
		}
	}
}

func (ix *Index) postOne(n uint32, e *evaluator, m *matcher) {
	e.reset()
	if degree := e.match(m).score; degree >= fuzzy.Negligible {
		ix.columns[m.concept] = ix.columns[m.concept].with(n, degree)
	}
}

// signatures identifies what each column was worked out from.
func (ix *Index) signatures() map[string]uint32 {
	signatures := map[string]uint32{}
	for _, id := range ix.conceptIDs() {
		signatures[id] = ix.matcher(id).signature()
	}
	return signatures
}

// refresh works out again each column whose signature has changed.
func (ix *Index) refresh(before map[string]uint32) {
	var stale []*matcher
	for _, id := range ix.conceptIDs() {
		if m := ix.matcher(id); m.signature() != before[id] {
			stale = append(stale, m)
			delete(ix.columns, id)
		}
	}
	if len(stale) == 0 {
		return
	}
	var e evaluator
	for _, n := range ix.live() {
		e.row = readRow(ix.rows.at(n))
		for _, m := range stale {
			ix.postOne(n, &e, m)
		}
	}
}
