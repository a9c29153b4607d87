package oquel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

// nearMisses returns up to three words that a key may be a slip for, nearest first.
func nearMisses(key string, vocabulary *ontology.Ontology) []string {
	typed := []rune(key)
	allowed := min(len(typed)/3, 2)
	var found []string
	rank := map[string]int{}
	consider := func(word string, doubt int) {
		runes := []rune(word)
		if _, met := rank[word]; met || max(len(runes)-len(typed), len(typed)-len(runes)) > allowed {
			return
		}
		if distance := editDistance(typed, runes); distance <= allowed && distance > 0 {
			if runes[0] != typed[0] {
				doubt += 2
			}
			found, rank[word] = append(found, word), 4*distance+doubt
		}
	}
	for word, sense := range vocabulary.Words() {
		consider(word, 0)
		if word == sense.Concept && strings.HasSuffix(key, "s") {
			consider(ontology.ID(vocabulary.Plural(word)), 0)
		}
	}
	for word := range keywords() {
		consider(word, 1)
	}
	slices.SortFunc(found, func(a, b string) int { return cmp.Or(rank[a]-rank[b], cmp.Compare(a, b)) })
	var misses []string
	for _, word := range found[:min(len(found), 3)] {
		if rank[word]/4 == rank[found[0]]/4 {
			misses = append(misses, strings.ReplaceAll(word, "_", " "))
		}
	}
	return misses
}

// editDistance counts the insertions, deletions, substitutions and swaps between two words.
func editDistance(a, b []rune) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			if i == 0 || j == 0 {
				rows[i][j] = i + j
				continue
			}
			rows[i][j] = min(rows[i-1][j], rows[i][j-1], rows[i-1][j-1]) + 1
			if a[i-1] == b[j-1] {
				rows[i][j] = min(rows[i][j], rows[i-1][j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[i][j] = min(rows[i][j], rows[i-2][j-2]+1)
			}
		}
	}
	return rows[len(a)][len(b)]
}
