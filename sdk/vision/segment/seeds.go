package segment

// Chamfer distances are in thirds of a pixel.
const (
	straightStep, diagonalStep = 3, 4
	// farthest caps the distance, so that an open area gets a lattice of seeds
	// and a boundary with no colour edge can still fall between cells.
	farthest    = 8 * straightStep
	nearestSeed = 2 * straightStep
	leastReach  = 4
)

// distances is the chamfer distance transform of the edge image.
func distances(g grid, edges []bool) []uint8 {
	d := make([]uint8, g.size())
	fence(g, d, farthest)
	for y := range g.height {
		over, level, _ := rows(g, d, y)
		edge := edges[g.at(-1, y):][:g.stride]
		for x := 1; x <= g.width; x++ {
			near := min(farthest, min(level[x-1], over[x])+straightStep, min(over[x-1], over[x+1])+diagonalStep)
			level[x] = near * uint8(1-bit(edge[x]))
		}
	}
	for y := g.height - 1; y >= 0; y-- {
		_, level, under := rows(g, d, y)
		for x := g.width; x >= 1; x-- {
			level[x] = min(level[x], min(level[x+1], under[x])+straightStep, min(under[x-1], under[x+1])+diagonalStep)
		}
	}
	return d
}

// seeds returns the Voronoi seeds: peaks of the distance transform, highest
// first, each of which silences the lower points within its reach.
func seeds(g grid, edges []bool) []int32 {
	d := distances(g, edges)
	var levels [farthest + 1][]int32
	for y := range g.height {
		over, level, under := rows(g, d, y)
		for x := 1; x <= g.width; x++ {
			// A crest between two edges counts, so that a long thin shape is seeded all along.
			here := level[x]
			if here >= nearestSeed && (here >= max(level[x-1], level[x+1]) || here >= max(over[x], under[x])) {
				levels[here] = append(levels[here], int32(g.at(x-1, y)))
			}
		}
	}
	var found []int32
	for level := farthest; level >= nearestSeed; level-- {
		reach := max(level/2, leastReach)
		for _, i := range levels[level] {
			if d[i] == 0 {
				continue
			}
			found = append(found, i)
			x, y := int(i)%g.stride-1, int(i)/g.stride-1
			for row := max(y-reach, 0); row <= min(y+reach, g.height-1); row++ {
				clear(d[g.at(max(x-reach, 0), row):g.at(min(x+reach+1, g.width), row)])
			}
		}
	}
	return found
}
