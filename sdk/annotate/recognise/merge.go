package recognise

import (
	"math"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/vision/segment"
)

const (
	// leastArea is the share of the photo under which a region is a speck, unless it is a countable thing.
	leastArea   = 0.003
	mostRegions = 40
	never       = -math.MaxFloat32
)

// Features gives a merger's inputs for a border. Each call overwrites the last result.
type Features func(*segment.Border) []float32

// Appearance gives the inputs of a merger that goes by edges, colour and texture alone.
func Appearance(g *segment.Graph) Features {
	buffer := make([]float32, 0, segment.CompareCount)
	return func(border *segment.Border) []float32 { return g.Compare(buffer, border) }
}

// Meaning adds how far the two sides' evidence agrees.
func (c *Core) Meaning(g *segment.Graph) Features {
	var buffer []float32
	return func(border *segment.Border) []float32 {
		small, large := &g.Segments[border.A], &g.Segments[border.B]
		if small.Sums.Pixels() > large.Sums.Pixels() {
			small, large = large, small
		}
		buffer = g.Compare(buffer[:0], border)
		both, first, second := products(c.NamesOf(small.Evidence), c.NamesOf(large.Evidence))
		buffer = append(buffer, both, root(both), first, second, root(1-both/root(first*second)))
		both, first, second = products(c.MaterialsOf(small.Evidence), c.MaterialsOf(large.Evidence))
		buffer = append(buffer, root(1-both/root(first*second)))
		if a, b := c.embeddingOf(small.Evidence), c.embeddingOf(large.Evidence); len(a) > 0 {
			both, first, second = products(a[:LeadingSize], b)
			buffer = append(buffer, root(1-both/root(first*second+1e-12)), root(first), root(second))
		}
		return buffer
	}
}

// Affinity scores borders with a merger.
func (f Features) Affinity(merger *learn.Network) segment.Affinity {
	run := merger.Runner()
	return func(border *segment.Border) float32 { return run(f(border))[0] }
}

// Merge joins a scene's segments into its regions.
func (c *Core) Merge(scene *Scene) {
	learnt := c.Meaning(scene.Graph).Affinity(c.Merger)
	affinity := func(border *segment.Border) float32 {
		small, large := border.A, border.B
		if scene.Area(small) > scene.Area(large) {
			small, large = large, small
		}
		// A thing may take in a smaller neighbour, but is never taken in.
		if scene.Instances[small] > 0 || scene.Instances[large] > 0 && 2*scene.Area(small) > scene.Area(large) {
			return never
		}
		sure := learnt(border)
		if sure < c.MergeAbove && scene.Area(small) < leastArea {
			return c.MergeAbove + learn.Sigmoid(sure)/100
		}
		return sure
	}
	scene.Merge(affinity, c.MergeAbove, 1)
	scene.Merge(affinity, never/2, mostRegions)
}

// products returns a·b, a·a and b·b.
func products(a, b []float32) (both, first, second float32) {
	b = b[:len(a)]
	for i, v := range a {
		both, first, second = both+v*b[i], first+v*v, second+b[i]*b[i]
	}
	return both, first, second
}

func root(v float32) float32 { return float32(math.Sqrt(float64(max(v, 0)))) }
