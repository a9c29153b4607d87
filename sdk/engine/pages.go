package engine

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/search"
)

// PageSize is the length of each page of a saved index but the last.
const PageSize = 16 << 10

// maxReadAhead is the most pages that are fetched on a guess.
const maxReadAhead = 16

// LoadPagedIndex is like [Engine.LoadIndex] for a store that never changes. It reads
// each page of the saved index when a request first needs it, and several at a time.
func (e *Engine) LoadPagedIndex(size int, read func(page int) ([]byte, error)) error {
	if size < 4 {
		return errors.New("the saved index is cut short")
	}
	p := &pages{data: make([]byte, size), read: read, reads: map[int]func() error{}}
	if err := p.fetch(p.data[:4]); err != nil {
		return err
	}
	if err := p.fetch(p.data[:min(4+int64(binary.LittleEndian.Uint32(p.data)), int64(size))]); err != nil {
		return err
	}
	return e.loadIndex(p.data, func(data []byte, o *ontology.Ontology) (*search.Index, error) {
		return search.OpenLazily(data, p.fetch, o)
	})
}

type pages struct {
	data []byte
	read func(page int) ([]byte, error)

	mu sync.Mutex
	// reads waits for each page that has been asked for.
	reads map[int]func() error
}

func (p *pages) fetch(part []byte) error {
	start := int(reflect.ValueOf(part).Pointer() - reflect.ValueOf(p.data).Pointer())
	for _, wait := range p.ask(start/PageSize, (start+len(part)-1)/PageSize) {
		if err := wait(); err != nil {
			return err
		}
	}
	return nil
}

// ask starts the reads that are missing. A run of pages already read suggests a scan, and is matched by half as many ahead.
func (p *pages) ask(first, last int) (waits []func() error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	run := 0
	for p.reads[last] == nil && run < 2*maxReadAhead && p.reads[first-run-1] != nil {
		run++
	}
	for page := first; page <= last+run/2 && page*PageSize < len(p.data); page++ {
		if p.reads[page] == nil {
			wait := sync.OnceValue(func() error { return p.load(page) })
			p.reads[page] = wait
			go func() { _ = wait() }()
		}
		if page <= last {
			waits = append(waits, p.reads[page])
		}
	}
	return waits
}

func (p *pages) load(page int) error {
	place := p.data[page*PageSize : min((page+1)*PageSize, len(p.data))]
	content, err := p.read(page)
	if err == nil && len(content) != len(place) {
		err = fmt.Errorf("page %d of the search index has the wrong length", page)
	}
	if err != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.reads, page)
		return err
	}
	copy(place, content)
	return nil
}
