package main

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/pagetext"
	"github.com/descry-project/descry/sdk/photo"
)

// A ranker scores every photo for a query.
type ranker func(query) []float64

type method struct {
	name  string
	index func(examples []*example, captions []string) ranker
}

// The last must beat the others.
var methods = []method{{"pixels", byPixels}, {"tf-idf", byWords}, {"text", byTerms}, {"fused", byBoth}}

func byPixels(examples []*example, captions []string) ranker {
	return byBoth(examples, make([]string, len(captions)))
}

// byBoth searches as the product does.
func byBoth(examples []*example, captions []string) ranker {
	store := new(engine.Memory)
	for i, e := range examples {
		batch.Check(store.Put(engine.Photo{ID: strconv.Itoa(i), Paths: []string{e.name}, Record: e.record, Facts: photo.Facts{Caption: captions[i]}}))
	}
	library := engine.New(store)
	return func(q query) []float64 {
		scores := make([]float64, len(examples))
		for _, hit := range batch.Must(library.Search(engine.SearchRequest{Query: q.text(), Limit: depth, MinScore: new(float32)})).Hits {
			scores[batch.Must(strconv.Atoi(hit.ID))] = float64(hit.Score)
		}
		return scores
	}
}

// byWords is the cosine of tf-idf vectors.
func byWords(_ []*example, captions []string) ranker {
	counts, holders := make([]map[string]float64, len(captions)), map[string]float64{}
	for i, caption := range captions {
		counts[i] = map[string]float64{}
		for _, word := range wordsOf(caption) {
			if counts[i][word]++; counts[i][word] == 1 {
				holders[word]++
			}
		}
	}
	idf := func(word string) float64 { return math.Log(float64(len(captions)+1) / (holders[word] + 1)) }
	return func(q query) []float64 {
		scores := make([]float64, len(captions))
		for i, caption := range counts {
			var norm float64
			for word, count := range caption {
				norm += math.Pow(count*idf(word), 2)
			}
			for word := range strings.FieldsSeq(q.text()) {
				scores[i] += caption[word] * idf(word) * idf(word) / math.Sqrt(norm)
			}
		}
		return scores
	}
}

// byTerms uses the captions' syntactic terms alone. A term counts half for each of the query's colour and word that it lacks.
func byTerms(_ []*example, captions []string) ranker {
	o := ontology.Builtin()
	terms := batch.Map(captions, func(_ int, caption string) []pagetext.Term {
		return pagetext.Terms([]pagetext.Passage{{Source: pagetext.Caption, Text: caption}}, o)
	})
	return func(q query) []float64 {
		scores := make([]float64, len(captions))
		_, colour, coloured := oquel.Qualifier(q.colour)
		for i := range terms {
			for _, term := range batch.Where(terms[i], func(t pagetext.Term) bool { return o.IsA(t.Concept, q.sense.Concept) }) {
				score := float64(term.Impact)
				if coloured && !slices.Contains(term.Colours, colour) {
					score /= 2
				}
				if q.sense.Thesaurus && term.Word != ontology.ID(q.noun) {
					score /= 2
				}
				scores[i] = max(scores[i], score)
			}
		}
		return scores
	}
}
