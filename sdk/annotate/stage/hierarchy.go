package stage

import (
	"fmt"

	"github.com/descry-project/descry/sdk/ontology/mined"
)

func (r *run) classify() {
	if r.margins == nil {
		r.margins = r.Visual.margins(r.photo.Look)
	}
}

func (r *run) ownMargin(name int) []float32 { return []float32{r.margins[r.Leaves[name]]} }

// above returns the node just above a name and the widest one. A name right under the root stands for both.
func (r *run) above(name int) (parent, widest int) {
	path := append([]int{r.Leaves[name]}, r.roles.Ancestors(r.Leaves[name])...)
	return path[min(1, len(path)-1)], path[len(path)-1]
}

func (r *run) widerMargins(name int) []float32 {
	parent, widest := r.above(name)
	return []float32{r.margins[r.Leaves[name]], r.margins[parent], r.margins[widest]}
}

// Weakest returns the node above a concept whose machine gives the lowest margin, or the concept if there is none.
// The concept is consistent with the hierarchy where that margin is positive (equation 17).
func Weakest(o *mined.Ontology, margins map[int]float32, concept int) int {
	weakest := concept
	for i, node := range o.Ancestors(concept) {
		if i == 0 || margins[node] < margins[weakest] {
			weakest = node
		}
	}
	return weakest
}

// Subsume is the check by subsumption as the paper has it (section 6.2). It returns the score of each leaf that
// its own machine and all those above it accept: its margin, over the largest where that exceeds 1.
func Subsume(o *mined.Ontology, margins map[int]float32) map[int]float32 {
	largest, valid := float32(1), map[int]float32{}
	for _, margin := range margins {
		largest = max(largest, margin)
	}
	for leaf := range o.Leaves {
		if margins[leaf] > 0 && margins[Weakest(o, margins, leaf)] > 0 {
			valid[leaf] = margins[leaf] / largest
		}
	}
	return valid
}

// weakestMargin gives how far the weakest node above a name falls short, and the name's score by the paper's rule.
func (r *run) weakestMargin(name int) []float32 {
	return []float32{min(r.margins[Weakest(r.roles.Ontology, r.margins, r.Leaves[name])], 0), r.valid[r.Leaves[name]]}
}

func (r *run) subsume() {
	r.classify()
	r.valid = Subsume(r.roles.Ontology, r.margins)
}

func (r *run) whyFlat(name int, raised bool) string {
	return fmt.Sprintf("the photo as a whole %s like others with %s", looks(raised), r.word(r.Leaves[name]))
}

func (r *run) whyHierarchical(name int, raised bool) string {
	parent, _ := r.above(name)
	return fmt.Sprintf("the photo as a whole %s like others with %s", looks(raised), r.members(parent))
}

func (r *run) whySubsumption(name int, raised bool) string {
	if raised {
		return fmt.Sprintf("the groups that %s belongs to bear it out", r.word(r.Leaves[name]))
	}
	weakest := Weakest(r.roles.Ontology, r.margins, r.Leaves[name])
	return fmt.Sprintf("there is little sign of its group: %s", r.members(weakest))
}

func looks(like bool) string {
	if like {
		return "looks"
	}
	return "does not look"
}
