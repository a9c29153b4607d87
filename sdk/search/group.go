package search

import (
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
)

// A member is a region, or the part of it in some cells, with the degree to which it fits a clause.
type member struct {
	region       int
	degree, area float32
	centre       [2]float32
	cells        uint64
}

// A group is what a clause passes up the tree.
type group struct {
	score float32
	// members are in falling order of degree.
	members []member
	// partners are the regions on the far side of relations. They are shown, but not measured.
	partners  []member
	countable bool
}

// faintMember is the degree under which a region is left out of a group.
const faintMember = 1e-4

// presence is the degree to which the group's regions are there to see: the best
// balance of how sure and how much, in the manner of a Sugeno integral.
func (g *group) presence() float32 {
	enough := fuzzy.Some
	if g.countable {
		enough = fuzzy.Noticeable
	}
	var area, best float32
	for _, m := range g.members {
		area += m.area
		best = max(best, m.degree*enough(area))
	}
	return min(best, 1)
}

// weight is how far a member counts in the group's geometry, supposing that the group is there at all.
func (g *group) weight(m member) float32 { return fuzzy.Ramp(m.degree/g.members[0].degree, 0.2, 0.8) }

func (g *group) area() (area float32) {
	for _, m := range g.members {
		area += g.weight(m) * m.area
	}
	return area
}

// scratch holds one photo's working memory, so that evaluation allocates nothing once it is warm.
type scratch struct {
	members []member
	floats  []float32
	parties []party
	vectors [][]byte
}

func (s *scratch) reset() {
	s.members, s.floats, s.parties = s.members[:0], s.floats[:0], s.parties[:0]
}

func (s *scratch) zeros(n int) []float32 {
	start := len(s.floats)
	s.floats = append(s.floats, make([]float32, n)...)
	return s.floats[start : start+n : start+n]
}

func (s *scratch) admit(m member, degree float32) {
	if m.degree = degree; degree >= faintMember && m.area > 0 {
		s.members = append(s.members, m)
	}
}

// since returns the members admitted from start on, in order.
func (s *scratch) since(start int) []member {
	members := slices.Clip(s.members[start:])
	for i := 1; i < len(members); i++ {
		for j := i; j > 0 && members[j].degree > members[j-1].degree; j-- {
			members[j], members[j-1] = members[j-1], members[j]
		}
	}
	return members
}

// merge keeps the better of two members in the same cells of one region.
func (s *scratch) merge(a, b []member) []member {
	if len(a) == 0 {
		return b
	}
	start := len(s.members)
	s.members = append(s.members, a...)
	for _, m := range b {
		i := slices.IndexFunc(s.members[start:], func(o member) bool { return o.region == m.region && o.cells&m.cells != 0 })
		if i < 0 {
			s.members = append(s.members, m)
		} else if m.degree > s.members[start+i].degree {
			s.members[start+i] = m
		}
	}
	return s.since(start)
}

func (e *evaluator) perRegion() []float32 { return e.zeros(e.count()) }

func (e *evaluator) admitRegion(i int, degree float32) {
	if degree >= faintMember {
		r := e.region(i)
		e.admit(member{region: i, area: r.area(), centre: r.centre(), cells: r.cells()}, degree)
	}
}

// regrade gives each member a new degree. The score never rises, which the planner's bounds rely on.
func (e *evaluator) regrade(g group, degree func(member) float32) group {
	start := len(e.members)
	for _, m := range g.members {
		e.admit(m, degree(m))
	}
	g.members = e.since(start)
	g.score = min(g.score, g.presence())
	return g
}

// unite gathers the regions of two groups, and leaves the score to the caller.
func (e *evaluator) unite(a, b group) group {
	countable := (a.countable || len(a.members) == 0) && (b.countable || len(b.members) == 0)
	return group{members: e.merge(a.members, b.members), partners: e.merge(a.partners, b.partners), countable: countable}
}

// shown returns the ids of the regions that earned a group its score.
func (e *evaluator) shown(g group) []int {
	ids := []int{}
	if g.score < fuzzy.Negligible {
		return ids
	}
	for _, members := range [][]member{g.members, g.partners} {
		for _, m := range members {
			if m.degree >= min(members[0].degree*0.6, DefaultMinScore) && m.degree >= g.score/4 && !e.region(m.region).isFace() {
				ids = append(ids, m.region+1)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
