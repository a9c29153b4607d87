package main

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

//go:embed anchors.txt
var anchorTable string

type extractor struct {
	*database
	// anchors maps a synset to its concept, and pinned a word to the sense that anchors.txt gives it.
	anchors, pinned map[string]string
	// direct maps a word to the concept that anchors.txt gives it outright.
	direct map[string]string
}

// extract returns the thesaurus's lines, sorted.
func extract(db *database) ([]string, error) {
	x := extractor{db, map[string]string{}, map[string]string{}, map[string]string{}}
	if err := x.readAnchors(); err != nil {
		return nil, err
	}
	entries := map[string]string{}
	for _, word := range slices.Sorted(maps.Keys(db.senses)) {
		if concept := x.conceptOf(word); concept != "" {
			entries[ontology.ID(word)] = concept
		}
	}
	maps.Copy(entries, x.direct)
	var lines []string
	for plural, singular := range db.plurals {
		if concept := entries[ontology.ID(singular)]; concept != "" && db.senses[plural] == nil && plural == ontology.ID(plural) {
			lines = append(lines, plural+" "+concept+" +")
		}
	}
	for word, concept := range entries {
		lines = append(lines, word+" "+concept)
	}
	slices.Sort(lines)
	return lines, nil
}

func (x extractor) readAnchors() error {
	for line := range strings.Lines(anchorTable) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		if _, known := ontology.Builtin().Concept(fields[0]); !known && fields[0] != "-" {
			return fmt.Errorf("anchors.txt: %s is not a concept", fields[0])
		}
		for _, sense := range fields[1:] {
			word, n, numbered := strings.Cut(sense, "#")
			if !numbered {
				x.direct[word] = fields[0]
				continue
			}
			i := number(n, 10) - 1
			if i < 0 || i >= len(x.senses[word]) {
				return fmt.Errorf("anchors.txt: WordNet has no sense %s", sense)
			}
			x.anchors[x.senses[word][i]] = fields[0]
			x.pinned[word] = x.senses[word][i]
		}
	}
	return nil
}

// conceptOf returns "" for a word that is not worth its space, or whose everyday sense we cannot see.
func (x extractor) conceptOf(word string) string {
	id, count := x.everydaySense(word)
	if id == "" || len(word) < 2 || strings.ContainsAny(word, "0123456789./") {
		return ""
	}
	concept, steps := x.climb(id)
	phrase := strings.Count(ontology.ID(word), "_")
	switch {
	case concept == "-", phrase > 2, len(word) == 2 && word != "ox":
		return ""
	case concept == "person" && count == 0 && (len(x.senses[word]) > 1 || phrase > 0 || steps > 3):
		return "" // Rare names for people are most of WordNet's slips and insults.
	case phrase > 0 && count == 0 && slices.Contains([]string{"vegetation", "bush", "grass", "stone"}, concept):
		return ""
	}
	return concept
}

// everydaySense picks, among the common senses of a word, the one likeliest to
// be photographed: a tiger is an animal before a fierce person, and an oak a tree before its wood.
func (x extractor) everydaySense(word string) (best string, count int) {
	if id := x.pinned[word]; id != "" {
		return id, 1
	}
	preference := []int{people, plants, landforms, foods, artefacts, animals}
	commonest, bestRank, considered := x.counts[word+"#1"], -2, 0
	for i, id := range x.senses[word] {
		s, n := x.synsets[id], x.counts[word+"#"+strconv.Itoa(i+1)]
		if s.marked || !slices.Contains(s.words, word) && s.file != animals {
			continue
		}
		if !slices.Contains(s.words, word) && x.nearestAnchor(id) == "animal" {
			continue // Mostly Latin names.
		}
		rank := slices.Index(preference, s.file)
		// A rarer sense only displaces one that is about as rare, or its own wood or meat.
		product := best != "" && (s.file == plants && x.nearestAnchor(best) == "wood" || s.file == animals && x.synsets[best].file == foods)
		if considered++; considered > 3 || !product && commonest > 3*(n+1) {
			continue
		}
		if rank > bestRank || product {
			best, bestRank, count = id, rank, n
		}
	}
	return best, count
}

func (x extractor) nearestAnchor(id string) string {
	concept, _ := x.climb(id)
	return concept
}

func (x extractor) climb(id string) (concept string, steps int) {
	for level := []string{id}; len(level) > 0; steps++ {
		var above []string
		for _, id := range level {
			if concept := x.anchors[id]; concept != "" {
				return concept, steps
			}
			above = append(above, x.synsets[id].hypernyms...)
		}
		level = above
	}
	return "", steps
}
