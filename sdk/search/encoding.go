package search

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"runtime"
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
)

// The binary form is the magic line, a head of labels and sizes with its
// length and checksum before it, the columns, and the shelves. Columns hold
// scores, so the number in the magic line rises whenever rows or the scoring of
// a concept change.
const (
	magicName = "descry index "
	magic     = magicName + "7\n"
)

// Errors from an index's binary form. Records hold all that an index does, so the cure for both is to build it again.
var (
	ErrStale   = errors.New("the search index was written by another version of Descry")
	ErrDamaged = errors.New("the search index is damaged")
)

// WriteTo writes the binary form that [Open] reads.
func (ix *Index) WriteTo(w io.Writer) (written int64, err error) {
	ix.mutex.Lock()
	defer ix.mutex.Unlock()
	defer ix.reportDamage(&err)
	ix.compact()
	buffered := bufio.NewWriterSize(w, 1<<16)
	write := func(data []byte) {
		n, _ := buffered.Write(data) // The writer keeps its first error for Flush.
		written += int64(n)
	}
	signatures := ix.signatures()
	concepts := slices.Sorted(maps.Keys(signatures))
	head := ix.head(concepts, signatures)
	write(order.AppendUint32(order.AppendUint32([]byte(magic), uint32(len(head))), crc32.ChecksumIEEE(head)))
	write(head)
	for _, concept := range concepts {
		write(ix.column(concept))
	}
	for _, s := range ix.shelves() {
		ends, end := make([]byte, 0, 8*int(s.count())), 0
		for n := range s.count() {
			end += len(s.at(n))
			ends = order.AppendUint64(ends, uint64(end))
		}
		write(ends)
		for n := range s.count() {
			write(s.at(n))
		}
	}
	return written, buffered.Flush()
}

func (ix *Index) head(concepts []string, signatures map[string]uint32) []byte {
	head := appendNumbers(nil, uint64(ix.rows.count()), uint64(len(ix.labels.names)), uint64(len(concepts)))
	for i, name := range ix.labels.names {
		head = appendNumbers(appendText(head, name), uint64(ix.labels.uses[i].scored), uint64(ix.labels.uses[i].confirmed))
	}
	for _, concept := range concepts {
		head = appendNumbers(appendText(head, concept), uint64(signatures[concept]), uint64(len(ix.columns[concept])))
	}
	return head
}

// Open returns the index that [Index.WriteTo] wrote. It reads only the head
// and copies nothing, so data may be a mapped file; it is never written to, and
// must stay as it is while the index is in use. Damage past the head is reported
// when it is met. The ontology need not be the one that the index was built with.
func Open(data []byte, o *ontology.Ontology) (*Index, error) { return open(data, nil, o) }

func open(data []byte, fetch Fetcher, o *ontology.Ontology) (opened *Index, err error) {
	defer damaged(&err)
	fetch.need(data[:min(len(magic)+8, len(data))])
	rest, current := bytes.CutPrefix(data, []byte(magic))
	if !current && bytes.HasPrefix(data, []byte(magicName)) {
		return nil, ErrStale
	}
	if !current || len(rest) < 8 {
		return nil, ErrDamaged
	}
	ix := New(o)
	ix.fetch = fetch
	body := cursor(slices.Clip(rest[8:]))
	head := cursor(fetch.need(body.take(uint64(order.Uint32(rest)))))
	if crc32.ChecksumIEEE(head) != order.Uint32(rest[4:]) {
		return nil, ErrDamaged
	}
	photos, labels, concepts := head.number(), head.number(), head.number()
	for range labels {
		label, err := ix.labels.intern(string(head.text()))
		if err != nil {
			return nil, ErrDamaged
		}
		ix.labels.uses[label] = use{int32(head.number()), int32(head.number())}
	}
	signatures := map[string]uint32{}
	for range concepts {
		concept := string(head.text())
		signatures[concept], ix.columns[concept] = uint32(head.number()), body.take(head.number())
	}
	for _, s := range ix.shelves() {
		if s.fetch, s.ends = fetch, body.take(8*photos); photos > 0 {
			s.data = body.take(order.Uint64(fetch.need(s.ends[len(s.ends)-8:])))
		}
	}
	if len(body) > 0 {
		return nil, ErrDamaged
	}
	ix.refresh(signatures)
	ix.opened = true
	return ix, nil
}

// Checking every offset on opening would read the whole file. Go's bounds
// checks find a bad one when it is used, and these two report it.

func damaged(err *error) { asDamage(recover(), err) }

func (ix *Index) reportDamage(err *error) {
	if ix.opened {
		asDamage(recover(), err)
	}
}

func asDamage(recovered any, err *error) {
	if cause, bounds := recovered.(runtime.Error); bounds {
		*err = fmt.Errorf("%w: %w", ErrDamaged, cause)
	} else if cause, missing := recovered.(unfetched); missing {
		*err = cause.error
	} else if recovered != nil {
		panic(recovered)
	}
}

func appendNumbers(data []byte, numbers ...uint64) []byte {
	for _, number := range numbers {
		data = binary.AppendUvarint(data, number)
	}
	return data
}

func appendText(data []byte, text string) []byte {
	return append(appendNumbers(data, uint64(len(text))), text...)
}

// A cursor is the bytes yet to be read.
type cursor []byte

// take leaves no spare capacity, so that appending to the result copies it.
func (c *cursor) take(n uint64) []byte {
	taken := (*c)[:n:n]
	*c = (*c)[n:]
	return taken
}

func (c *cursor) number() uint64 {
	number, size := binary.Uvarint(*c)
	c.take(uint64(max(size, 1)))
	return number
}

func (c *cursor) text() []byte { return c.take(c.number()) }
