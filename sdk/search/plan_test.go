package search_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/search"
)

var drawnNames = strings.Fields("blue_sky cloudy_sky sea lake grass tree bush sand wall dog cat person rex")

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// randomDocument has scores on both sides of every threshold, and ties.
func randomDocument(r *rand.Rand, id string) search.Document {
	score := func() float32 { return pick(r, r.Float32(), r.Float32(), 0.9, 0.5, 0.004, 0.002, 1) }
	some := func(names ...string) (labels []photo.Label) {
		for _, name := range names {
			if r.IntN(3) == 0 {
				labels = append(labels, photo.Label{Concept: name, Score: score()})
			}
		}
		return labels
	}
	const side = 12
	record := &photo.Record{Regions: make([]photo.Region, 1+r.IntN(6))}
	ids := slices.Repeat([]int32{1}, side*side)
	for i := range record.Regions {
		left, top, width, height := r.IntN(side), r.IntN(side), 1+r.IntN(side), 1+r.IntN(side)
		for y := top; y < min(top+height, side); y++ {
			for x := left; x < min(left+width, side); x++ {
				ids[y*side+x] = int32(i + 1)
			}
		}
		first := score()
		record.Regions[i] = photo.Region{
			Labels:    []photo.Label{{Concept: pick(r, drawnNames...), Score: first}, {Concept: pick(r, drawnNames...), Score: (1 - first) * score()}},
			Materials: some("brick"), Taught: some("rex"), ColourNames: some("red", "green", "dark"), Textures: some("lined"), Instance: r.IntN(3),
		}
	}
	record.Mask = photo.NewMask(side, side, ids)
	record.Measure()
	record.Concepts = append(some("beach", "dog", "sea", "aquarium"), pick(r, nil, nil, nil, []photo.Label{{Concept: pick(r, "cat", "winter")}})...)
	d := search.Document{ID: id, Record: record, Paths: []string{pick(r, "a/", "b/") + id}, Facts: photo.Facts{Taken: pick(r, "", "2019-07-01", "2021-01-01")}}
	if r.IntN(4) == 0 {
		d.Inferred = []search.Inference{{Concept: pick(r, "person", "beach"), Score: score()}}
	}
	return d
}

func randomQuery(t *rapid.T, depth int) string {
	one := func(options string) string { return rapid.SampledFrom(strings.Split(options, "|")).Draw(t, "word") }
	phrase := func() string {
		return one("||||a lot of |two |at most 1 |largest |smallest ") + one("||||red |red and green |dark or lined |(not red) |large |round ") +
			one("sky|water|trees|vegetation|dog|dogs|people|animals|brick|rex|beach|winter|areas|(dog or sea)|(grass and no cat)") +
			one("||||| on the left| not in the centre| at the top or at the bottom| in the background| at the top xor on the left")
	}
	const concepts = "sky|water|trees|vegetation|dog|animals|people|brick|rex|beach"
	switch form := rapid.IntRange(-2, 4+4*min(depth, 1)).Draw(t, "form"); form {
	case -2:
		return one(concepts) + " " + one("above|below|left of|right of|larger than|smaller than") + " " + one(concepts)
	case -1:
		return one("two|at least 2|three|a little|mostly|20%|at least 5%") + " " + one(concepts)
	case 0:
		return one("taken in 2019|in folder a|aquarium|sky|dog|no people|no water")
	case 1, 2:
		return phrase() + one("|||, size at least 20%|, size at most 30%")
	case 3, 4:
		return phrase() + one(" | | not ") + one("above|left of|next to|near|far from|surrounded by|inside|outside|behind|on|larger than|similar to|part of|aligned with") + " " + phrase()
	case 5:
		return "no (" + randomQuery(t, depth-1) + ")"
	default:
		return "(" + randomQuery(t, depth-1) + ")" + one(" and | and | or | xor ") + "(" + randomQuery(t, depth-1) + ")"
	}
}

// A library is an index beside the documents that it should hold, oldest first.
type library struct {
	index     *search.Index
	ontology  *ontology.Ontology
	documents []search.Document
}

// randomLibrary has been through replacements, removals, saves and a change of ontology.
func randomLibrary(r *rand.Rand) *library {
	l := &library{index: search.New(ontology.Builtin()), ontology: ontology.Builtin()}
	for step := range 200 {
		id := fmt.Sprint(r.IntN(50))
		l.documents = slices.DeleteFunc(l.documents, func(d search.Document) bool { return d.ID == id })
		if r.IntN(5) == 0 {
			l.index.Remove(id)
		} else {
			l.documents = append(l.documents, randomDocument(r, id))
			must(0, l.index.Put(l.documents[len(l.documents)-1]))
		}
		if step == 170 {
			l.ontology = must(l.ontology.With(ontology.Concept{ID: "rex", Parents: []string{"dog"}}))
			if r.IntN(2) == 0 {
				must(0, l.index.SetOntology(l.ontology))
				continue
			}
			var saved bytes.Buffer
			must(l.index.WriteTo(&saved))
			l.index = must(search.Open(saved.Bytes(), l.ontology))
		}
	}
	return l
}

func TestPlannedSearchEqualsEvaluatingEachPhoto(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 4 {
		l := randomLibrary(r)
		if l.index.Len() != len(l.documents) {
			t.Fatalf("the index holds %d photos of %d", l.index.Len(), len(l.documents))
		}
		// The reference index is fresh, and is only ever asked about one photo.
		plain := search.New(l.ontology)
		for _, d := range l.documents {
			must(0, plain.Put(d))
		}
		vocabulary := l.index.Vocabulary(drawnNames)
		rapid.Check(t, func(t *rapid.T) {
			request := search.Request{
				Query:    must(oquel.Compile(randomQuery(t, 2), vocabulary)),
				Limit:    rapid.SampledFrom([]int{0, 1, 3, 10, 100}).Draw(t, "limit"),
				MinScore: rapid.SampledFrom([]float32{0, 0.001, 0.1, 0.5, 0.9, 1}).Draw(t, "cut-off"),
			}
			if rapid.IntRange(0, 9).Draw(t, "sketched") == 0 {
				request.Sketch = []search.Area{{Concept: "water", Box: photo.Box{0, 0.5, 1, 1}}}
				request.Examples = []search.Example{{ID: l.documents[0].ID}, {ID: l.documents[1].ID, Weight: -0.5}}
			}
			want, more := evaluateEach(t, plain, l.documents, request)
			results := must(l.index.Search(request))
			if !reflect.DeepEqual(results.Hits, want) || results.More != more || (results.Failure != nil) != (len(want) == 0) {
				t.Fatalf("%s\nplanned %v %v\n   want %v %v", request.Query.Text, results.Hits, results.More, want, more)
			}
		})
	}
}

func evaluateEach(t *rapid.T, index *search.Index, documents []search.Document, request search.Request) (hits []search.Hit, more bool) {
	hits = []search.Hit{}
	for _, d := range documents {
		clause := must(index.Explain(request, d.ID))
		if !(clause.Score >= 0 && clause.Score <= 1) {
			t.Fatalf("%s scores %v", request.Query.Text, clause.Score)
		}
		if clause.Score >= request.MinScore && clause.Score > 0 {
			aspect := float32(max(d.Record.Width, 1)) / float32(max(d.Record.Height, 1))
			hits = append(hits, search.Hit{ID: d.ID, Paths: d.Paths, Score: clause.Score, Aspect: aspect, Regions: append([]int{}, clause.Regions...)})
		}
	}
	slices.SortStableFunc(hits, func(a, b search.Hit) int { return cmp.Compare(b.Score, a.Score) })
	if request.Limit > 0 && len(hits) > request.Limit {
		return hits[:request.Limit], true
	}
	return hits, false
}

func TestClausesCountInAnyOrder(t *testing.T) {
	l := randomLibrary(rand.New(rand.NewPCG(3, 4)))
	vocabulary := l.index.Vocabulary(drawnNames)
	found := func(text string) string {
		return ranking(must(l.index.Search(search.Request{Query: must(oquel.Compile(text, vocabulary))})))
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := randomQuery(t, 0), randomQuery(t, 0)
		if forth, back := found(a+", "+b), found(b+", "+a); forth != back {
			t.Fatalf("%q and %q\nfound %s\n but %s the other way round", a, b, forth, back)
		}
	})
}
