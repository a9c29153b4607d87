package search_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/search"
)

func savedLibrary() []byte {
	var saved bytes.Buffer
	must(randomLibrary(rand.New(rand.NewPCG(5, 6))).index.WriteTo(&saved))
	return saved.Bytes()
}

func ask(text string) search.Request {
	return search.Request{Query: must(oquel.Compile(text, ontology.Builtin())), Explain: true}
}

func TestOpenRefusesWhatIsNotAWholeIndex(t *testing.T) {
	saved := savedLibrary()
	for length := 0; length < len(saved); length += 1 + length/20 {
		if _, err := search.Open(saved[:length], ontology.Builtin()); !errors.Is(err, search.ErrDamaged) && !errors.Is(err, search.ErrStale) {
			t.Fatalf("cut to %d bytes: %v", length, err)
		}
	}
	if _, err := search.Open([]byte("descry index 0\n"), ontology.Builtin()); !errors.Is(err, search.ErrStale) {
		t.Errorf("another version: %v", err)
	}
}

func TestDamageIsAnErrorAndNeverAPanic(t *testing.T) {
	saved, r, reported := savedLibrary(), rand.New(rand.NewPCG(7, 8)), 0
	request := ask(`red sky above water or two dogs in the centre or in folder "a"`)
	for range 200 {
		data := slices.Clone(saved)
		for range 5 {
			data[20+r.IntN(len(data)-20)] = byte(r.Uint32())
		}
		index, err := search.Open(data, ontology.Builtin())
		if err == nil {
			_, err = index.Search(request)
		}
		if errors.Is(err, search.ErrDamaged) {
			reported++
		} else if err != nil {
			t.Fatal(err)
		}
	}
	if reported == 0 {
		t.Error("no damage was reported")
	}
}

func TestOpenedDataIsNeverWritten(t *testing.T) {
	saved, r := savedLibrary(), rand.New(rand.NewPCG(9, 10))
	before := slices.Clone(saved)
	index := must(search.Open(saved, ontology.Builtin()))
	for i := range 150 {
		must(0, index.Put(randomDocument(r, fmt.Sprint(i%60))))
	}
	if !bytes.Equal(saved, before) {
		t.Error("the data changed")
	}
}

func TestSearchWorksWhilePhotosArePut(t *testing.T) {
	index, request := search.New(ontology.Builtin()), ask("sky or no sky")
	var workers sync.WaitGroup
	for worker := range 3 {
		workers.Go(func() {
			r := rand.New(rand.NewPCG(uint64(worker), 0))
			for i := range 30 {
				must(0, index.Put(randomDocument(r, fmt.Sprint(worker, "-", i))))
				if hits := must(index.Search(request)).Hits; len(hits) <= i {
					t.Errorf("%d hits after %d photos", len(hits), i+1)
				}
			}
		})
	}
	workers.Wait()
}

func TestBadInputIsRefusedByName(t *testing.T) {
	index := search.New(ontology.Builtin())
	good, _ := drawPhoto("a", []string{"s sky"})
	must(0, index.Put(good))
	broken := *good.Record
	broken.Regions = nil
	if err := index.Put(search.Document{ID: "a", Record: &broken}); err == nil || !strings.Contains(err.Error(), "mask names a region") {
		t.Errorf("a broken record: %v", err)
	}
	if counts := index.Counts(); counts["sky"] != 1 {
		t.Errorf("the photo was lost: %v", counts)
	}
	for want, request := range map[string]search.Request{
		"needs a query":        {},
		"from 0 to 1":          {MinScore: float32(math.NaN())},
		`no photo "b"`:         {Examples: []search.Example{{ID: "b"}}},
		"no region 2":          {Examples: []search.Example{{ID: "a", Regions: []int{2}}}},
		"weight":               {Examples: []search.Example{{ID: "a", Weight: float32(math.Inf(1))}}},
		"the limit is 32":      {Examples: make([]search.Example, search.MaxExamples+1)},
		"is empty":             {Sketch: []search.Area{{Concept: "sky", Box: photo.Box{1, 1, 0, 0}}}},
		`"skye" is not a word`: {Sketch: []search.Area{{Concept: "skye", Box: photo.Box{0, 0, 1, 1}}}},
	} {
		if _, err := index.Search(request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestExampleFromOutsideTheLibrary(t *testing.T) {
	index := search.New(ontology.Builtin())
	for _, name := range []string{"sea", "grass"} {
		d, _ := drawPhoto(name, []string{"a " + name})
		must(0, index.Put(d))
	}
	outside, _ := drawPhoto("", []string{"aaab", "a sea", "b unheard_of"})
	results := must(index.Search(search.Request{Examples: []search.Example{{Record: outside.Record}}, MinScore: search.DefaultMinScore}))
	if len(results.Hits) != 1 || results.Hits[0].ID != "sea" {
		t.Errorf("found %s", ranking(results))
	}
}
