package main

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
)

const (
	depth = 10
	// A phrase is a query if it is in the captions of this many photos.
	fewestPhotos = 3
)

// A query is a noun, with or without a colour before it.
type query struct {
	colour, noun string
	sense        ontology.Sense
}

func (q query) text() string { return strings.TrimSpace(q.colour + " " + q.noun) }

func wordsOf(caption string) []string {
	words := strings.Split(ontology.ID(caption), "_")
	for i, word := range words {
		words[i] = ontology.Builtin().Singular(word)
	}
	return words
}

// choose takes the queries from the captions' own words, wherever the query language reads them as one thing.
func choose(examples []*example) (queries []query) {
	photos := map[query]int{}
	for _, e := range examples {
		found := map[query]bool{}
		for _, caption := range e.captions {
			words := append([]string{""}, wordsOf(caption)...)
			for i := 1; i < len(words); i++ {
				found[query{noun: words[i]}], found[query{noun: words[i-1] + " " + words[i]}] = true, true
				if op, _, _ := oquel.Qualifier(words[i-1]); op == oquel.Colour {
					found[query{colour: words[i-1], noun: words[i]}] = true
				}
			}
		}
		for q := range found {
			photos[q]++
		}
	}
	for _, q := range slices.SortedFunc(maps.Keys(photos), func(a, b query) int { return cmp.Or(cmp.Compare(a.noun, b.noun), cmp.Compare(a.colour, b.colour)) }) {
		if photos[q] < fewestPhotos || q.noun[0] == ' ' {
			continue
		}
		compiled, err := oquel.Compile(q.noun, ontology.Builtin())
		sense, known := ontology.Builtin().Lookup(q.noun)
		if err == nil && known && !sense.Adjective && compiled.Root.Word == sense.Concept {
			q.sense = sense
			queries = append(queries, q)
		}
	}
	return queries
}

// grade is 0 to 3: a point for each of up to two other captions with the query's words, and one for a region of that name.
func (q query) grade(e *example, given int) (points int) {
	for i, words := range e.words {
		if i != given && strings.Contains(words, " "+q.text()+" ") {
			points = min(points+1, 2)
		}
	}
	// A region's name says nothing of its colour, nor whether a person is a woman.
	outlined := slices.ContainsFunc(e.regions, func(name string) bool { return ontology.Builtin().IsA(name, q.sense.Concept) })
	if outlined && (points > 0 || q.colour == "" && !q.sense.Thesaurus) {
		points++
	}
	return points
}

// ndcg is Belkhatir's equation 4. A photo that scores 0 is not returned.
func ndcg(scores []float64, grades []int) float64 {
	gain := func(key func(int) float64) (sum float64) {
		var order []int
		for i := range grades {
			if key(i) > 0 {
				order = append(order, i)
			}
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(key(b), key(a)) })
		for rank, i := range order[:min(depth, len(order))] {
			sum += (math.Exp2(float64(grades[i])) - 1) / math.Log2(float64(rank+2))
		}
		return sum
	}
	return gain(func(i int) float64 { return scores[i] }) / max(gain(func(i int) float64 { return float64(grades[i]) }), 1)
}
