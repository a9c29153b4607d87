package engine

import (
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
)

const (
	suggestedPhrases = 3
	suggestedWords   = 6
)

// Suggest returns queries that find something in this library: a few that show what the language can do, and then its commonest words.
func (e *Engine) Suggest() ([]string, error) {
	counts, err := e.Concepts()
	if err != nil {
		return nil, err
	}
	words, _ := serve(e, func() (map[ontology.Kind][]string, error) { return e.commonWords(counts), nil })
	things, stuff := words[ontology.Thing], words[ontology.Stuff]
	var phrases [suggestedPhrases][]string
	phrases[0] = []string{"sky above water", "sky above trees"}
	for _, thing := range things {
		phrases[1] = append(phrases[1], thing+" in the centre")
	}
	for _, s := range stuff {
		phrases[2] = append(phrases[2], s+" in the bottom half, no people")
	}
	suggestions := []string{}
	for _, candidates := range phrases {
		if i := slices.IndexFunc(candidates, e.finds); i >= 0 {
			suggestions = append(suggestions, candidates[i])
		}
	}
	for i := range suggestedWords {
		for _, kind := range []ontology.Kind{ontology.Scene, ontology.Thing, ontology.Stuff} {
			if i < len(words[kind]) && len(suggestions) < suggestedPhrases+suggestedWords && e.finds(words[kind][i]) {
				suggestions = append(suggestions, words[kind][i])
			}
		}
	}
	return suggestions, nil
}

// commonWords leaves out the concepts that only gather others, such as "structure".
func (e *Engine) commonWords(counts []ConceptCount) map[ontology.Kind][]string {
	recognised, words := e.recognised(), map[ontology.Kind][]string{}
	for _, count := range counts {
		c, known := e.words.Concept(count.Concept)
		if known && len(words[c.Kind]) < suggestedWords && slices.Contains(recognised, c.ID) {
			words[c.Kind] = append(words[c.Kind], count.Name)
		}
	}
	return words
}

func (e *Engine) finds(query string) bool {
	reply, err := e.Search(SearchRequest{Query: query, Limit: 1})
	return err == nil && len(reply.Hits) > 0
}
