package main

import (
	"math/rand/v2"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/vision/segment"
)

// fitMerger learns whether two segments lie in one outlined region. Each round
// merges with the network so far and adds the borders that it meets, so that it
// learns from the segments that it will itself make (Nunez-Iglesias et al., 2013).
func fitMerger(random *rand.Rand, views []*view, keep int, start func(*view) (*segment.Graph, recognise.Features)) *learn.Network {
	const rounds = 2
	var all lessons
	var merger *learn.Network
	for range rounds {
		seed := random.Uint64()
		for _, met := range batch.Map(views, func(i int, v *view) lessons {
			g, features := start(v)
			return meet(rand.New(rand.NewPCG(seed, uint64(i))), v, g, features, merger, keep)
		}) {
			all.add(met)
		}
		merger = learn.NewNetwork(random, all.inputs.Columns, 24, 1)
		merger.Scaler = learn.FitScaler(all.inputs)
		merger.Train(random, learn.Schedule{Steps: 6000, Rate: 0.01, Decay: 0.02}, func() learn.Batch {
			rows := randomRows(random, len(all.targets), 256)
			return learn.Batch{Inputs: all.inputs.Pick(rows), Gradient: func(row int, outputs, gradient []float32) {
				gradient[0] = learn.Sigmoid(outputs[0]) - all.targets[rows[row]]
			}}
		})
	}
	return merger
}

// meet merges one photo, and returns a sample of the borders scored on the way, the large ones more often.
func meet(random *rand.Rand, v *view, g *segment.Graph, features recognise.Features, merger *learn.Network, keep int) (met lessons) {
	const alwaysKept = 1500
	first := g.Live()
	counts := learn.NewMatrix(len(g.Segments), len(v.Regions))
	eachPoint(g, 2, func(id int32, x, y float32) {
		if number := v.RegionAt(x, y); number < counts.Columns {
			counts.Row(int(id))[number]++
		}
	})
	regionOf := func(id int32) int {
		sum := make([]float32, counts.Columns)
		for _, part := range first {
			if g.Root(part) == id {
				learn.AddScaled(sum, 1, counts.Row(int(part)))
			}
		}
		return learn.ArgMax(sum)
	}
	recorded := recognise.Features(func(border *segment.Border) []float32 {
		inputs := features(border)
		if smaller := min(g.Segments[border.A].Sums.Pixels(), g.Segments[border.B].Sums.Pixels()); random.Float32()*alwaysKept < smaller {
			if a, b := regionOf(border.A), regionOf(border.B); a > 0 && b > 0 {
				met.note(inputs, a == b)
			}
		}
		return inputs
	})
	// Before there is a network, the segments nearest in their colour histograms go first.
	affinity := func(border *segment.Border) float32 {
		inputs := recorded(border)
		return -inputs[0] - inputs[1] - inputs[2]
	}
	if merger != nil {
		affinity = recorded.Affinity(merger)
	}
	g.Merge(affinity, -1000, keep)
	return met
}

// eachPoint visits a lattice of pixels, with the live segment of each.
func eachPoint(g *segment.Graph, spacing int, visit func(id int32, x, y float32)) {
	pixels, size := g.Pixels(), g.Image.Rect.Size()
	for y := spacing / 2; y < size.Y; y += spacing {
		for x := spacing / 2; x < size.X; x += spacing {
			visit(pixels[y*size.X+x], (float32(x)+0.5)/float32(size.X), (float32(y)+0.5)/float32(size.Y))
		}
	}
}
