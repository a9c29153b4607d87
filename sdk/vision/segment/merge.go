package segment

import (
	"container/heap"
	"slices"
)

// An Affinity says how surely the segments on the two sides of a border are one thing.
type Affinity func(*Border) float32

// rescoreGrowth is how much a segment grows before all its borders are scored
// again. In between, a border is scored again only when it comes up for merging.
const rescoreGrowth = 1.6

// Merge joins neighbours, surest first, until no border's affinity reaches least
// or only keep segments are left.
func (g *Graph) Merge(affinity Affinity, least float32, keep int) {
	var queue candidates
	score := func(b *Border) {
		b.stamp++
		b.scoredFor = g.Segments[b.A].Sums.Pixels() + g.Segments[b.B].Sums.Pixels()
		if sure := affinity(b); sure >= least {
			queue = append(queue, candidate{b, b.stamp, sure})
			heap.Fix(&queue, len(queue)-1)
		}
	}
	live := g.Live()
	for _, id := range live {
		g.Segments[id].scoredAt = g.Segments[id].Sums.Pixels()
		for _, b := range g.Segments[id].Borders {
			if b.A == id {
				score(b)
			}
		}
	}
	for left := len(live); left > keep && len(queue) > 0; {
		next := queue.take()
		b := next.border
		if next.stamp != b.stamp {
			continue
		}
		if g.Segments[b.A].Sums.Pixels()+g.Segments[b.B].Sums.Pixels() > 1.1*b.scoredFor {
			score(b)
			continue
		}
		left--
		s := &g.Segments[g.Join(b.A, b.B)]
		grown := s.Sums.Pixels() > rescoreGrowth*s.scoredAt
		if grown {
			s.scoredAt = s.Sums.Pixels()
		}
		for _, border := range s.Borders {
			if grown || border.scoredFor == 0 {
				score(border)
			}
		}
	}
}

// Join merges two live segments, which need not touch, and returns the one that remains.
func (g *Graph) Join(a, b int32) int32 {
	if g.Segments[b].Sums.Pixels() > g.Segments[a].Sums.Pixels() {
		a, b = b, a
	}
	into, from := &g.Segments[a], &g.Segments[b]
	into.Sums.Add(&from.Sums, 1)
	share := from.Sums.Pixels() / into.Sums.Pixels()
	for i, v := range from.Evidence {
		into.Evidence[i] += share * (v - into.Evidence[i])
	}
	into.Outline += from.Outline
	for _, border := range from.Borders {
		other := border.Other(b)
		if other == a {
			into.Outline -= 2 * border.Length()
			g.drop(a, border)
		} else if twin := g.border(other, a); twin != nil {
			for i, v := range border.sums {
				twin.sums[i] += v
			}
			twin.scoredFor = 0
			g.drop(other, border)
		} else {
			border.A, border.B, border.scoredFor = a, other, 0
			into.Borders = append(into.Borders, border)
		}
	}
	into.look.current, from.heir, from.Borders = false, a, nil
	return a
}

func (g *Graph) drop(id int32, border *Border) {
	border.stamp++
	list := g.Segments[id].Borders
	list[slices.Index(list, border)] = list[len(list)-1]
	g.Segments[id].Borders = list[:len(list)-1]
}

type candidate struct {
	border *Border
	stamp  int32
	sure   float32
}

// candidates is a heap, surest first. Merge appends and calls take, as Push and Pop would allocate.
type candidates []candidate

func (c candidates) Len() int           { return len(c) }
func (c candidates) Less(i, j int) bool { return c[i].sure > c[j].sure }
func (c candidates) Swap(i, j int)      { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)        { *c = append(*c, x.(candidate)) } //nolint:forcetypeassert // The heap holds nothing else.
func (c *candidates) Pop() any          { *c = (*c)[:len(*c)-1]; return nil }

func (c *candidates) take() candidate {
	best := (*c)[0]
	heap.Pop(c)
	return best
}
