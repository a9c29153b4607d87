package mine

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/descry-project/descry/sdk/ontology"
)

// hypernymFile is made by scripts/wordnet. After WordNet's notice, each line is a built-in concept and its hypernyms, widest first.
//
//go:embed hypernyms.txt
var hypernymFile string

var hypernyms = sync.OnceValue(func() map[string][]string {
	paths := map[string][]string{}
	for line := range strings.Lines(hypernymFile) {
		if fields := strings.Fields(line); fields[0] != "#" {
			paths[fields[0]] = fields[1:]
		}
	}
	return paths
})

const widest = "entity"

// pathOf returns a concept's hypernyms, widest first, and then itself. A word that is not built in goes under
// the concept that the thesaurus gives for it or for its last word. Any other goes under the widest.
func pathOf(id string) []string {
	if path := hypernyms()[id]; path != nil {
		return path
	}
	for _, word := range []string{id, id[strings.LastIndexByte(id, '_')+1:]} {
		if sense, known := ontology.Builtin().Lookup(word); known && hypernyms()[sense.Concept] != nil {
			return append(slices.Clone(hypernyms()[sense.Concept]), id)
		}
	}
	return []string{widest, id}
}

// common returns the hypernyms that two paths share.
func common(a, b []string) []string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

// relatedness is Wu and Palmer's similarity.
func relatedness(a, b []string) float32 {
	return 2 * float32(len(common(a, b))) / float32(len(a)+len(b))
}
