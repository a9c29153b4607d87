package ontology

import (
	_ "embed"
	"sort"
	"strings"
)

// thesaurus is made by scripts/wordnet. After WordNet's notice, it has a sorted
// line for each word: the word, a space, a concept, and " +" for a plural.
// It is searched where it lies, so it costs nothing at start-up.
//
//go:embed thesaurus.txt
var thesaurus string

func (o *Ontology) fromThesaurus(key string) (Sense, bool) {
	lineAt := func(i int) string { return thesaurus[strings.LastIndexByte(thesaurus[:i], '\n')+1:] }
	at := sort.Search(len(thesaurus), func(i int) bool { return lineAt(i) >= key+" " })
	rest, found := strings.CutPrefix(thesaurus[at:], key+" ")
	if !found {
		return Sense{}, false
	}
	line, _, _ := strings.Cut(rest, "\n")
	concept, plural := strings.CutSuffix(line, " +")
	_, known := o.concepts[concept]
	return Sense{Concept: concept, Plural: plural, Thesaurus: true}, known
}
