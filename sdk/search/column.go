package search

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/descry-project/descry/sdk/fuzzy"
)

var order = binary.LittleEndian

// A column lists the photos where a concept is more than negligible, in order, each with its degree and summary.
type column []byte

const postingSize = 16

func (c column) count() int           { return len(c) / postingSize }
func (c column) photo(i int) uint32   { return order.Uint32(c[i*postingSize:]) }
func (c column) degree(i int) float32 { return math.Float32frombits(order.Uint32(c[i*postingSize+4:])) }

func (c column) summary(i int) *summary { return (*summary)(c[i*postingSize+8:]) }

func (c column) with(photo uint32, degree float32, s summary) column {
	return append(order.AppendUint32(order.AppendUint32(c, photo), math.Float32bits(degree)), s[:]...)
}

// seek returns the first place from i on whose photo is not before n, and whether it is n.
func (c column) seek(i int, n uint32) (int, bool) {
	count := c.count()
	for i+8 < count && c.photo(i+8) < n {
		i += 8
	}
	for i < count && c.photo(i) < n {
		i++
	}
	return i, i < count && c.photo(i) == n
}

// start returns a place that is not past the first of some photos.
func (c column) start(photos []uint32) int {
	return sort.Search(c.count(), func(i int) bool { return len(photos) == 0 || c.photo(i) >= photos[0] })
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
	i := c.start(photos)
	for k, n := range photos {
		var found bool
		if i, found = c.seek(i, n); found {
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
	if g := e.match(m); g.score >= fuzzy.Negligible {
		ix.columns[m.concept] = ix.columns[m.concept].with(n, g.score, e.summarise(g))
	}
}

// propertyMark starts the name of a colour's or texture's column, which holds its highest degree in each photo.
const propertyMark = "~"

func (ix *Index) postProperties(n uint32, r *row) {
	highest := map[int]float32{}
	for _, list := range []entries{r.colours, r.textures} {
		for i := range list.count() {
			label, _, score := list.at(i)
			highest[label] = max(highest[label], score)
		}
	}
	for label, degree := range highest {
		name := propertyMark + ix.labels.names[label]
		ix.columns[name] = ix.columns[name].with(n, degree, summary{})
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
