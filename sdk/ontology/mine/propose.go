package mine

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology/mined"
)

// A Proposal is a complex concept: some concepts that go together, and how they usually lie (Example 8).
type Proposal struct {
	ID      string   `json:"id"`
	Members []string `json:"members"`
	// Hypernym is the nearest concept of WordNet that connects the members.
	Hypernym string `json:"hypernym"`
	// Above holds pairs of members, the upper one first.
	Above [][2]string `json:"above"`
	// Degree is the least co-occurrence of any two members, and Photos is how many have them all.
	Degree float64 `json:"degree"`
	Photos int     `json:"photos"`
}

// What a proposal needs.
const (
	leastWith    = 0.4
	leastPhotos  = 5
	usuallyAbove = 0.7
	mostMembers  = 4
	mostProposed = 24
)

// Propose grows each pair that goes well together by the concepts that go with all its members. The best come first,
// and one that shares two members with a better one is left out.
func Propose(r *mined.Roles) []Proposal {
	var grown []Proposal
	for _, pair := range r.Arrangements {
		members := slices.Clone(pair.Concepts[:])
		if r.Together(members[0], members[1]) < leastPhotos || cohesion(r, members) < leastWith {
			continue
		}
		grown = append(grown, proposal(r, grow(r, members)))
	}
	merit := func(p Proposal) float64 { return p.Degree * float64(len(p.Members)) * math.Log(float64(p.Photos)) }
	slices.SortStableFunc(grown, func(a, b Proposal) int { return cmp.Compare(merit(b), merit(a)) })
	proposals := []Proposal{}
	for _, p := range grown {
		if len(proposals) < mostProposed && !slices.ContainsFunc(proposals, p.overlaps) {
			proposals = append(proposals, p)
		}
	}
	return proposals
}

func (p Proposal) overlaps(other Proposal) bool {
	return len(slices.DeleteFunc(slices.Clone(p.Members), func(id string) bool { return !slices.Contains(other.Members, id) })) >= 2
}

func cohesion(r *mined.Roles, members []int) float64 {
	least := 1.0
	for i, a := range members {
		for _, b := range members[:i] {
			least = min(least, r.With(a, b))
		}
	}
	return least
}

func support(r *mined.Roles, members []int) (photos int) {
	for _, source := range r.Sources {
		for _, annotation := range source.Annotations {
			if !slices.ContainsFunc(members, func(c int) bool { return !annotation.Has(c) }) {
				photos += annotation.Photos
			}
		}
	}
	return photos
}

func grow(r *mined.Roles, members []int) []int {
	for len(members) < mostMembers {
		best, bestDegree := members, leastWith
		for c := range r.Leaves {
			wider := append(slices.Clone(members), c)
			if degree := cohesion(r, wider); !slices.Contains(members, c) && degree >= bestDegree && support(r, wider) >= leastPhotos {
				best, bestDegree = wider, degree
			}
		}
		if len(best) == len(members) {
			break
		}
		members = best
	}
	return members
}

// proposal names the rarest member first, as that says most.
func proposal(r *mined.Roles, members []int) Proposal {
	slices.SortFunc(members, func(a, b int) int { return cmp.Or(r.Together(a, a)-r.Together(b, b), a-b) })
	p := Proposal{Above: [][2]string{}, Degree: rounded(cohesion(r, members)), Photos: support(r, members)}
	path := pathOf(r.Nodes[members[0]].ID)
	for _, a := range members {
		p.Members, path = append(p.Members, r.Nodes[a].ID), common(path, pathOf(r.Nodes[a].ID))
		for _, b := range members {
			if r.Spatial(mined.Above, a, b) >= usuallyAbove && r.Spatial(mined.Below, a, b) <= 1-usuallyAbove {
				p.Above = append(p.Above, [2]string{r.Nodes[a].ID, r.Nodes[b].ID})
			}
		}
	}
	p.ID, p.Hypernym = strings.Join(p.Members, "_")+"_scene", path[len(path)-1]
	return p
}

func rounded(degree float64) float64 { return math.Round(degree*1e4) / 1e4 }
