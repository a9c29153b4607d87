package bayes

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
)

const (
	// patience is how many changes in a row may fail to better the best graph.
	patience = 50
	// leastGain is above rounding, which is all that tells many reversals apart.
	leastGain = 1e-6
)

// An arcSearch is a search over graphs, on complete cases.
type arcSearch struct {
	start    *Network
	settings Learning
	cases    [][]int
	parents  [][]int
	// scores remembers each variable's score, by its parents.
	scores []map[string]float64
	seed   maphash.Seed
}

func newArcSearch(start, current *Network, cases [][]int, settings Learning) *arcSearch {
	s := &arcSearch{start: start, settings: settings, cases: cases, seed: maphash.MakeSeed()}
	for v := range current.variables {
		s.parents, s.scores = append(s.parents, current.parents(v)), append(s.scores, map[string]float64{})
	}
	return s
}

// A change gives new parents to one variable or two.
type change map[int][]int

// climb moves to the best graph that it has not yet met, even downhill, until that
// stops paying (tabu search; Glover 1989). It ends on the best graph of all, and
// reports whether that is a new one.
func (s *arcSearch) climb() (improved bool) {
	best, belowBest := slices.Clone(s.parents), 0.0
	visited := map[uint64]bool{s.fingerprint(nil): true}
	for idle := 0; idle < patience; idle++ {
		next, gain := s.bestChange(visited)
		if next == nil {
			break
		}
		visited[s.fingerprint(next)] = true
		for v, parents := range next {
			s.parents[v] = parents
		}
		if belowBest -= gain; belowBest < -leastGain {
			best, belowBest, idle, improved = slices.Clone(s.parents), 0, -1, true
		}
	}
	s.parents = best
	return improved
}

func (s *arcSearch) bestChange(visited map[uint64]bool) (best change, bestGain float64) {
	bestGain = math.Inf(-1)
	for child := range s.parents {
		for parent := range s.parents {
			for _, c := range s.changes(parent, child) {
				if gain := s.gain(c); gain > bestGain+leastGain && !visited[s.fingerprint(c)] {
					best, bestGain = c, gain
				}
			}
		}
	}
	return best, bestGain
}

// fingerprint hashes the set of arcs that a change would leave.
func (s *arcSearch) fingerprint(c change) (hash uint64) {
	for child, parents := range s.parents {
		if changed, found := c[child]; found {
			parents = changed
		}
		for _, parent := range parents {
			hash ^= maphash.Comparable(s.seed, [2]int{parent, child})
		}
	}
	return hash
}

// changes lists what may be done with the arc from parent to child.
func (s *arcSearch) changes(parent, child int) []change {
	at := slices.Index(s.parents[child], parent)
	switch {
	case slices.Contains(s.start.parents(child), parent):
		return nil
	case at < 0 && s.mayAdd(parent, child):
		return []change{{child: s.with(parent, child)}}
	case at < 0:
		return nil
	}
	before := s.parents[child]
	defer func() { s.parents[child] = before }()
	s.parents[child] = slices.Concat(before[:at], before[at+1:])
	changes := []change{{child: s.parents[child]}}
	if s.mayAdd(child, parent) {
		changes = append(changes, change{child: s.parents[child], parent: s.with(child, parent)})
	}
	return changes
}

func (s *arcSearch) with(parent, child int) []int {
	return append(slices.Clone(s.parents[child]), parent)
}

func (s *arcSearch) mayAdd(parent, child int) bool {
	variables := s.start.variables
	return len(s.parents[child]) < cmp.Or(s.settings.Parents, 3) &&
		(s.settings.Allow == nil || s.settings.Allow(variables[parent].Name, variables[child].Name)) &&
		!s.descends(parent, child, make([]bool, len(variables)))
}

func (s *arcSearch) descends(v, ancestor int, seen []bool) bool {
	if seen[v] {
		return false
	}
	seen[v] = true
	return v == ancestor || slices.ContainsFunc(s.parents[v], func(parent int) bool { return s.descends(parent, ancestor, seen) })
}

func (s *arcSearch) gain(c change) float64 {
	gain := 0.0
	for v, parents := range c {
		gain += s.score(v, parents) - s.score(v, s.parents[v])
	}
	return gain
}

// score is a family's share of the Bayesian information criterion (Schwarz 1978).
func (s *arcSearch) score(v int, parents []int) float64 {
	key := fmt.Sprint(parents)
	if score, found := s.scores[v][key]; found {
		return score
	}
	family, sizes := append(slices.Clone(parents), v), s.start.sizes
	cells := s.start.combinations(family)
	if cells > MaxProbabilities {
		return math.Inf(-1)
	}
	counts := make([]float64, int(cells))
	for _, states := range s.cases {
		cell := 0
		for _, member := range family {
			cell = cell*sizes[member] + states[member]
		}
		counts[cell] += 1.0 / completions
	}
	parameters := cells / float64(sizes[v]) * float64(sizes[v]-1)
	score := -parameters / 2 * math.Log(float64(len(s.cases)/completions))
	for row := range slices.Chunk(counts, sizes[v]) {
		total := sum(row)
		for _, count := range row {
			if count > 0 {
				score += count * math.Log(count/total)
			}
		}
	}
	s.scores[v][key] = score
	return score
}

func (s *arcSearch) network() (*Network, error) {
	variables := s.start.Variables()
	for v, parents := range s.parents {
		if slices.Equal(parents, s.start.parents(v)) {
			continue
		}
		variables[v].Parents, variables[v].Table = nil, nil
		for _, parent := range parents {
			variables[v].Parents = append(variables[v].Parents, variables[parent].Name)
		}
	}
	return New(s.start.name, variables...)
}
