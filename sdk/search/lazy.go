package search

import (
	"sync"

	"github.com/descry-project/descry/sdk/ontology"
)

// A Fetcher fills in part of an index's binary form, given as a slice of it. It may be called concurrently.
type Fetcher func(part []byte) error

// OpenLazily is like [Open], over data that is blank until fetched. A search fetches only the
// columns of its words and the entries of its likeliest photos. The index is for reading only.
func OpenLazily(data []byte, fetch Fetcher, o *ontology.Ontology) (*Index, error) {
	ix, err := open(data, fetch, o)
	if err != nil {
		return nil, err
	}
	// sync.OnceValue would repeat a failed fetch's panic for ever.
	var (
		mutex   sync.Mutex
		numbers map[string]uint32
	)
	ix.numbers = func() map[string]uint32 {
		mutex.Lock()
		defer mutex.Unlock()
		if numbers == nil {
			numbers = ix.numberPhotos()
		}
		return numbers
	}
	return ix, nil
}

// unfetched carries a fetcher's error out of a search, which reports it.
type unfetched struct{ error }

// need returns part once it can be read. A nil fetcher stands for data that is all there.
func (fetch Fetcher) need(part []byte) []byte {
	if fetch != nil && len(part) > 0 {
		if err := fetch(part); err != nil {
			panic(unfetched{err})
		}
	}
	return part
}

func (ix *Index) column(name string) column { return ix.fetch.need(ix.columns[name]) }

// prefetch asks for some photos' entries all at once, to spare a round trip for each.
func (s *shelf) prefetch(photos []ranked) {
	if s.fetch == nil {
		return
	}
	var fetching sync.WaitGroup
	for _, p := range photos {
		fetching.Go(func() {
			// The search meets the same fault when it reads the entry.
			defer damaged(new(error))
			s.at(p.photo)
		})
	}
	fetching.Wait()
}
