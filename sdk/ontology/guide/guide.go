// Package guide lets the ontology choose which detectors run on a photo, and where (Bannour and Hudelot's Example 9).
package guide

import (
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// worthwhile is the chance of a find under which a detector is not run.
const worthwhile = 0.006

// A Search is one photo's round of detectors, one for each concept of an ontology.
type Search struct {
	roles  *mined.Roles
	ratios []float64
	ran    []bool
	// found holds the box round all that was found of a concept.
	found map[int]photo.Box
}

// A Step is a detector to run.
type Step struct {
	Concept string
	// Chance is that of a find, and Zone is where its centre should lie.
	Chance float64
	Zone   photo.Box
}

// Start begins a search. A recogniser's record, if there is one, tells it what to expect.
func Start(roles *mined.Roles, record *photo.Record) *Search {
	s := &Search{roles, slices.Repeat([]float64{1}, roles.Leaves), make([]bool, roles.Leaves), map[int]photo.Box{}}
	if record == nil {
		return s
	}
	for leaf, node := range roles.Nodes[:roles.Leaves] {
		// The classic recogniser lacks many names, so its silence says nothing.
		if score := photo.ScoreOf(record.Concepts, node.ID); score > 0 || record.Recogniser == photo.Deep {
			s.ratios[leaf] = roles.Ratio(leaf, float64(score))
		}
	}
	return s
}

// chances weighs each concept's own evidence against what the rest of the photo leads one to expect.
func (s *Search) chances() []float64 {
	chances := s.roles.Expect(s.ratios).Chances
	for c, p := range chances {
		chances[c] = p * s.ratios[c] / (p*s.ratios[c] + 1 - p)
	}
	return chances
}

// Next returns the detector likeliest to find something, and false once none is worth running.
// With nothing yet known, that is the one for the commonest concept.
func (s *Search) Next() (Step, bool) {
	best, chances := -1, s.chances()
	for c, chance := range chances {
		if !s.ran[c] && chance >= worthwhile && (best < 0 || chance > chances[best]) {
			best = c
		}
	}
	if best < 0 {
		return Step{}, false
	}
	s.ran[best] = true
	return Step{s.roles.Nodes[best].ID, chances[best], s.zone(best)}, true
}

// Report says what a concept's detector found, if anything.
func (s *Search) Report(concept string, boxes []photo.Box) {
	// A detector is wrong now and then, which these allow for.
	const ifFound, ifNot = 0.98, 0.1
	c, known := s.roles.Find(concept)
	if !known {
		return
	}
	if s.ran[c], s.ratios[c] = true, ifNot; len(boxes) == 0 {
		return
	}
	all := boxes[0]
	for _, box := range boxes {
		all = photo.Box{min(all[0], box[0]), min(all[1], box[1]), max(all[2], box[2]), max(all[3], box[3])}
	}
	s.ratios[c], s.found[c] = s.roles.Ratio(c, ifFound), all
}

// zone leaves out what lies past a find, on a side where the concept is hardly ever seen.
func (s *Search) zone(c int) photo.Box {
	const hardlyEver = 0.03
	zone := photo.Box{0, 0, 1, 1}
	for other, box := range s.found {
		if upper := s.roles.Upper(c, other); upper < hardlyEver {
			zone[1] = max(zone[1], box[1])
		} else if upper > 1-hardlyEver {
			zone[3] = min(zone[3], box[3])
		}
	}
	if zone.Area() == 0 {
		return photo.Box{0, 0, 1, 1}
	}
	return zone
}

// Advise says whether a detector of some concepts is worth running on a recognised photo, and where. A concept is judged by the nearest
// one above it that has mined kinds: beagle by dog. A concept with none is always worth seeking, and everywhere.
func Advise(roles *mined.Roles, words *ontology.Ontology, record *photo.Record, concepts []string) (zone photo.Box, worth bool) {
	const sure = 0.8
	s := Start(roles, record)
	chances := s.chances()
	for leaf, node := range roles.Nodes[:roles.Leaves] {
		var boxes []photo.Box
		for i := range record.Regions {
			if photo.ScoreOf(record.Regions[i].Labels, node.ID) >= sure {
				boxes = append(boxes, record.Regions[i].Box)
			}
		}
		if boxes != nil {
			s.Report(node.ID, boxes)
			chances[leaf] = 1
		}
	}
	zone = photo.Box{0, 1, 1, 0}
	for _, concept := range concepts {
		leaves := standIns(roles, words, concept)
		if leaves == nil {
			return photo.Box{0, 0, 1, 1}, true
		}
		for _, leaf := range leaves {
			if chances[leaf] >= worthwhile {
				own := s.zone(leaf)
				zone[1], zone[3], worth = min(zone[1], own[1]), max(zone[3], own[3]), true
			}
		}
	}
	return zone, worth
}

func standIns(roles *mined.Roles, words *ontology.Ontology, concept string) (leaves []int) {
	for _, ancestor := range words.Ancestors(concept) {
		for _, kind := range words.Kinds(ancestor) {
			if leaf, known := roles.Find(kind); known {
				leaves = append(leaves, leaf)
			}
		}
		if leaves != nil {
			break
		}
	}
	return leaves
}
