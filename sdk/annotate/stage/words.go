package stage

import (
	"math"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/photo"
)

// worthTelling reports whether a chance moved far, or across a half, where searches cut off.
func worthTelling(before, after float32) bool {
	const far = 0.1
	return max(before-after, after-before) >= far || before < 0.5 != (after < 0.5)
}

func revision(stage Stage, concept string, before, after float32, because string) photo.Revision {
	round := func(score float32) float32 { return float32(math.Round(float64(score)*100) / 100) }
	return photo.Revision{Stage: stage.String(), Concept: concept, Before: round(before), After: round(after), Because: because}
}

func (r *run) word(node int) string { return strings.ReplaceAll(r.roles.Nodes[node].ID, "_", " ") }

// members names a node by its leaves, which say more to a reader than WordNet's word for them.
func (r *run) members(node int) string {
	var leaves []int
	for leaf := range r.roles.Leaves {
		if leaf == node || slices.Contains(r.roles.Ancestors(leaf), node) {
			leaves = append(leaves, leaf)
		}
	}
	return r.list(leaves, "or")
}

// list names the commonest few of some leaves.
func (r *run) list(leaves []int, conjunction string) string {
	const most = 3
	slices.SortStableFunc(leaves, func(a, b int) int { return r.roles.Together(b, b) - r.roles.Together(a, a) })
	var words []string
	for _, leaf := range leaves[:min(len(leaves), most)] {
		words = append(words, r.word(leaf))
	}
	if len(leaves) > most {
		words = append(words, "the like")
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return words[0]
}
