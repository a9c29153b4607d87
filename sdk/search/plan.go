package search

import (
	"cmp"
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/oquel"
)

// An interval holds a score that is not known yet.
type interval struct{ low, high float32 }

// A ranked photo has its score, or an upper bound on it.
type ranked struct {
	photo uint32
	score float32
}

// ahead breaks ties by the order of indexing, so that every ranking is total.
func (a ranked) ahead(b ranked) bool {
	return a.score > b.score || a.score == b.score && a.photo < b.photo
}

// top returns the best photos at or above floor, best first. A limit of 0 returns them all.
func (ix *Index) top(root *clause, limit int, floor float32) []ranked {
	candidates := ix.candidates(root, floor)
	if ix.fetch != nil {
		slices.SortStableFunc(candidates, func(a, b ranked) int { return cmp.Compare(b.score, a.score) })
		ix.rows.prefetch(candidates[:min(cmp.Or(limit, len(candidates)), len(candidates))])
	}
	waiting := newQueue(candidates, false)
	found := newQueue(nil, true)
	e := evaluator{index: ix}
	for len(waiting.items) > 0 {
		next := waiting.pop()
		if full := limit > 0 && len(found.items) == limit; full && found.items[0].ahead(next) {
			break
		}
		e.load(next.photo)
		if next.score = e.evaluate(root).score; next.score >= floor && next.score > 0 {
			if found.push(next); limit > 0 && len(found.items) > limit {
				found.pop()
			}
		}
	}
	best := make([]ranked, len(found.items))
	for i := range slices.Backward(best) {
		best[i] = found.pop()
	}
	return best
}

// candidates returns the photos that might reach floor, each with an upper bound.
func (ix *Index) candidates(root *clause, floor float32) []ranked {
	const block = 2048 // Small enough for the bounds to stay in the processor's cache.
	conjuncts := conjunctsOf(root)
	slices.SortStableFunc(conjuncts, func(a, b *clause) int { return cmp.Compare(ix.breadth(a), ix.breadth(b)) })
	var photos []uint32
	if first := conjuncts[0]; first.hasColumn() && floor >= fuzzy.Negligible {
		photos = first.column.atLeast(floor, ix.removed)
	} else {
		photos = ix.live()
	}
	candidates := make([]ranked, 0, len(photos)/4)
	b := bounder{index: ix}
	highs := make([]float32, block)
	for left := range slices.Chunk(photos, block) {
		for i := range left {
			highs[i] = 1
		}
		for _, c := range conjuncts {
			bounds, kept := b.bound(c, left, 0), 0
			for i, n := range left {
				left[kept], highs[kept] = n, min(highs[i], bounds[i].high)
				if highs[kept] >= floor && highs[kept] > 0 {
					kept++
				}
			}
			left = left[:kept]
		}
		for i, n := range left {
			candidates = append(candidates, ranked{n, highs[i]})
		}
	}
	return candidates
}

// conjunctsOf returns clauses that each score at least as much as c.
func conjunctsOf(c *clause) []*clause {
	needed := c.needs()
	if len(needed) == 0 {
		return []*clause{c}
	}
	var conjuncts []*clause
	for _, arg := range needed {
		conjuncts = append(conjuncts, conjunctsOf(arg)...)
	}
	if c.Op == oquel.With {
		conjuncts = append(conjuncts, c.args[1].neededLabels()...)
	}
	if c.ceiling != nil {
		conjuncts = append(conjuncts, c)
	}
	return conjuncts
}

func (c *clause) hasColumn() bool {
	return c.Op == oquel.Concept || c.Op == oquel.Colour || c.Op == oquel.Texture
}

// neededLabels returns the colours and textures that a property never outscores.
func (c *clause) neededLabels() (labels []*clause) {
	if c.Op == oquel.Colour || c.Op == oquel.Texture {
		return []*clause{c}
	}
	for _, arg := range c.args {
		if c.Op == oquel.And && (!isHue(arg) || !isMotley(c)) {
			labels = append(labels, arg.neededLabels()...)
		}
	}
	return labels
}

// needs returns the arguments that a clause never outscores.
func (c *clause) needs() []*clause {
	switch c.Op {
	case oquel.And:
		return c.args
	case oquel.With, oquel.At, oquel.Size, oquel.Amount, oquel.Extreme, opSketch:
		return c.args[:1]
	case oquel.Count:
		return c.args[:min(int(c.Min), 1)]
	case oquel.Relation:
		if c.Negated {
			return c.args[:1]
		}
		return c.args
	default:
		return nil
	}
}

// breadth estimates how many photos a clause lets through, and puts costly tests last.
func (ix *Index) breadth(c *clause) int {
	switch {
	case c.hasColumn():
		return c.column.count()
	case c.ceiling != nil:
		return int(ix.rows.count()) + 2
	case c.fact != nil && c.Op != oquel.Taken:
		return int(ix.rows.count()) + 3
	}
	return int(ix.rows.count()) + 1
}

// A bounder works out intervals from columns and facts alone.
type bounder struct {
	index *Index
	// levels holds a buffer for each depth of the tree.
	levels [][]interval
}

func (b *bounder) bound(c *clause, photos []uint32, depth int) []interval {
	if depth == len(b.levels) {
		b.levels = append(b.levels, nil)
	}
	b.levels[depth] = slices.Grow(b.levels[depth][:0], len(photos))[:len(photos)]
	bounds := b.levels[depth]
	switch {
	case c.fact != nil:
		for i, n := range photos {
			holds := truth(c.fact(b.index.files.at(n)))
			bounds[i] = interval{holds, holds}
		}
	case c.ceiling != nil:
		boundBySummaries(c, photos, bounds)
	case c.hasColumn():
		c.column.bound(photos, bounds)
	case c.Op == oquel.Macro:
		c.column.bound(photos, bounds)
		b.fold(oquel.Or, bounds, c.args, photos, depth)
		loosen(bounds)
	case c.Op == oquel.Not:
		for i, inner := range b.bound(c.args[0], photos, depth+1) {
			bounds[i] = inner.not()
		}
	case c.Op == oquel.And || c.Op == oquel.Or || c.Op == oquel.Xor:
		copy(bounds, b.bound(c.args[0], photos, depth+1))
		b.fold(c.Op, bounds, c.args[1:], photos, depth)
	default:
		for i := range bounds {
			bounds[i] = interval{0, 1}
		}
		b.fold(oquel.And, bounds, c.needs(), photos, depth)
	}
	return bounds
}

func (b *bounder) fold(op oquel.Op, bounds []interval, args []*clause, photos []uint32, depth int) {
	for _, arg := range args {
		for i, next := range b.bound(arg, photos, depth+1) {
			switch op {
			case oquel.And:
				bounds[i] = bounds[i].and(next)
			case oquel.Or:
				bounds[i] = bounds[i].or(next)
			default:
				bounds[i] = bounds[i].and(next.not()).or(bounds[i].not().and(next))
			}
		}
	}
}

func boundBySummaries(c *clause, photos []uint32, bounds []interval) {
	first, second := c.column, c.column
	if len(c.args) > 0 {
		first, second = c.args[0].column, c.args[len(c.args)-1].column
	}
	i, j := first.start(photos), second.start(photos)
	for k, n := range photos {
		var inFirst, inSecond bool
		i, inFirst = first.seek(i, n)
		j, inSecond = second.seek(j, n)
		bounds[k] = interval{0, fuzzy.Negligible}
		if inFirst && inSecond {
			bounds[k].high = c.ceiling(first.summary(i), second.summary(j), min(first.degree(i), second.degree(j)))
		}
	}
}

func loosen(bounds []interval) {
	for i := range bounds {
		bounds[i].low = 0
	}
}

func (a interval) and(b interval) interval { return interval{min(a.low, b.low), min(a.high, b.high)} }
func (a interval) or(b interval) interval  { return interval{max(a.low, b.low), max(a.high, b.high)} }
func (a interval) not() interval           { return interval{fuzzy.Not(a.high), fuzzy.Not(a.low)} }
