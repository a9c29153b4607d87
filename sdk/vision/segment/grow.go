package segment

// The gates, as sums of absolute channel differences: against the pixel that
// a candidate is reached from, and against the mean of the cell.
const localGate, meanGate = 30, 54

// A patch that no seed reached becomes a cell if it has leastPocket pixels. It stops at mostPocket.
const leastPocket, mostPocket = 14, 200

// What a pixel holds in place of a cell.
const (
	free    = -1
	outside = -2
)

type colourSum struct{ r, g, b, count int32 }

func (c *colourSum) add(p pixel) {
	r, g, b := p.rgb()
	c.r, c.g, c.b, c.count = c.r+r, c.g+g, c.b+b, c.count+1
}

// gap is the distance from p to the mean, times the count.
func (c *colourSum) gap(p pixel) int32 {
	r, g, b := p.rgb()
	r, g, b = r*c.count-c.r, g*c.count-c.g, b*c.count-c.b
	return max(r, -r) + max(g, -g) + max(b, -b)
}

func gap(p, q pixel) int32 {
	r, g, b := difference(p, q)
	return max(r, -r) + max(g, -g) + max(b, -b)
}

type grower struct {
	*scale
	barred []bool
	cells  []int32
	sums   []colourSum
}

// grow gives every pixel a cell, and returns the number of cells.
func grow(s *scale, edges []bool, seeds []int32) ([]int32, int) {
	g := grower{scale: s, barred: append([]bool(nil), edges...), cells: make([]int32, s.size())}
	for i := range g.cells {
		g.cells[i] = free
	}
	fence(s.grid, g.cells, outside)
	fence(s.grid, g.barred, true)
	if len(seeds) == 0 {
		seeds = []int32{int32(s.at(0, 0))}
	}
	queue := make([]int32, 0, s.size())
	for _, seed := range seeds {
		queue = g.plant(queue, seed)
	}
	g.spread(queue, s.size())
	g.fillPockets(queue)
	g.flood()
	return g.cells, len(g.sums)
}

func (g *grower) plant(queue []int32, i int32) []int32 {
	g.cells[i], g.barred[i] = int32(len(g.sums)), true
	g.sums = append(g.sums, colourSum{})
	g.sums[g.cells[i]].add(g.smooth[i])
	return append(queue, i)
}

// spread advances all fronts a step at a time through the gates, and returns the pixels taken.
func (g *grower) spread(queue []int32, limit int) []int32 {
	sides := g.sides()
	for next := 0; next < len(queue) && len(queue) < limit; next++ {
		i := int(queue[next])
		cell, from := g.cells[i], g.smooth[i]
		sum := &g.sums[cell]
		for _, step := range sides {
			j := i + step
			if g.barred[j] {
				continue
			}
			if p := g.smooth[j]; gap(p, from) < localGate && sum.gap(p) < meanGate*sum.count {
				g.cells[j], g.barred[j] = cell, true
				sum.add(p)
				queue = append(queue, int32(j))
			}
		}
	}
	return queue
}

func (g *grower) fillPockets(queue []int32) {
	for i := range g.barred {
		if g.barred[i] {
			continue
		}
		if taken := g.spread(g.plant(queue[:0], int32(i)), mostPocket); len(taken) < leastPocket {
			g.sums = g.sums[:len(g.sums)-1]
			for _, j := range taken {
				g.cells[j] = free
			}
		}
	}
}

// flood hands the edges, and what the gates refused, to neighbouring cells, nearest colour first.
func (g *grower) flood() {
	const levels, levelWidth = 48, 8
	type claim struct{ pixel, cell, next int32 }
	means := make([]pixel, len(g.sums))
	for cell, sum := range g.sums {
		means[cell] = pixel(sum.r/sum.count) | pixel(sum.g/sum.count)<<16 | pixel(sum.b/sum.count)<<32
	}
	// Each level is a linked queue in claims, headed by a dummy of the same index.
	claims := make([]claim, levels, g.size())
	var tails [levels]int32
	for level := range tails {
		tails[level] = int32(level)
	}
	stake := func(i int, cell, floor int32) {
		level := min(max(gap(g.sharp[i], means[cell])/levelWidth, floor), levels-1)
		claims[tails[level]].next, tails[level] = int32(len(claims)), int32(len(claims))
		claims = append(claims, claim{pixel: int32(i), cell: cell})
	}
	sides := g.sides()
	for i, cell := range g.cells {
		if cell != free {
			continue
		}
		last := int32(free)
		for _, step := range sides {
			if neighbour := g.cells[i+step]; neighbour >= 0 && neighbour != last {
				stake(i, neighbour, 0)
				last = neighbour
			}
		}
	}
	for level := range int32(levels) {
		for at := claims[level].next; at != 0; at = claims[at].next {
			c := claims[at]
			if g.cells[c.pixel] != free {
				continue
			}
			g.cells[c.pixel] = c.cell
			for _, step := range sides {
				if j := int(c.pixel) + step; g.cells[j] == free {
					stake(j, c.cell, level)
				}
			}
		}
	}
}
