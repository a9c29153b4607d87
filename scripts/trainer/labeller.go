package main

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/learn"
)

// A sampler draws labelled points. Most fall anywhere, so that names come as often as in
// photos. The rest fall on a chosen name, or a fork would never be seen beside all the sky.
type sampler struct {
	*oracle
	// sets and names list each entry as often as it should be drawn.
	sets   [][]*view
	names  [][]spot
	chosen float32
}

// A spot is one region or box.
type spot struct {
	*view
	region int
	box    *dataset.Box
}

func newSampler(o *oracle, views []*view, percentages map[string]int, chosen float32) *sampler {
	s := &sampler{oracle: o, chosen: chosen}
	for _, set := range slices.Sorted(maps.Keys(percentages)) {
		s.sets = append(s.sets, slices.Repeat([][]*view{from(views, set)}, percentages[set])...)
	}
	spots := map[string][]spot{}
	for _, v := range views {
		for number, region := range v.Regions {
			if v.Set == "scenes" && region.Name != "" {
				spots[region.Name] = append(spots[region.Name], spot{view: v, region: number})
			}
		}
		for i, box := range v.Boxes {
			if !box.Doubtful && box.Box.Area() > 0.002 {
				spots[box.Name] = append(spots[box.Name], spot{view: v, box: &v.Boxes[i]})
			}
		}
	}
	for _, name := range o.Names {
		s.names = append(s.names, slices.Repeat([][]spot{spots[name]}, int(root(float32(len(spots[name])))))...)
	}
	return s
}

func (s *sampler) draw(random *rand.Rand) (v *view, x, y float32) {
	x, y = random.Float32(), random.Float32()
	if random.Float32() >= s.chosen {
		return pick(random, pick(random, s.sets)), x, y
	}
	at := pick(random, pick(random, s.names))
	if at.box != nil {
		b := at.box.Box
		return at.view, b[0] + (b[2]-b[0])*(0.15+0.7*x), b[1] + (b[3]-b[1])*(0.15+0.7*y)
	}
	for tries := 200; tries > 0 && at.RegionAt(x, y) != at.region; tries-- {
		x, y = random.Float32(), random.Float32()
	}
	return at.view, x, y
}

// batch draws points that have a label. See may turn their inputs into a network's own.
func (s *sampler) batch(random *rand.Rand, size int, see func(learn.Matrix) learn.Matrix) learn.Batch {
	var inputs []float32
	truths := make([]truth, 0, size)
	for len(truths) < size {
		v, x, y := s.draw(random)
		if t := s.at(v.Example, x, y); t.names != nil || t.materials != nil {
			inputs, truths = v.inputsAt(inputs, x, y), append(truths, t)
			if len(truths) == 1 {
				inputs = slices.Grow(inputs, (size-1)*len(inputs))
			}
		}
	}
	drawn := learn.Batch{Inputs: learn.Matrix{Columns: len(inputs) / size, Data: inputs}, Gradient: func(row int, outputs, gradient []float32) {
		learn.ShareGradient(s.NamesOf(outputs), s.NamesOf(gradient), truths[row].names)
		learn.ShareGradient(s.MaterialsOf(outputs), s.MaterialsOf(gradient), truths[row].materials)
	}}
	if see != nil {
		drawn.Inputs = see(drawn.Inputs)
	}
	return drawn
}

// perceptron fits a network from a point's inputs to its names and materials.
func (s *sampler) perceptron(random *rand.Rand, schedule learn.Schedule, hidden ...int) *learn.Network {
	sample := s.batch(random, 20000, nil).Inputs
	network := learn.NewNetwork(random, slices.Concat([]int{sample.Columns}, hidden, []int{len(s.Names) + len(s.Materials)})...)
	network.Scaler = learn.FitScaler(sample)
	network.Train(random, schedule, func() learn.Batch { return s.batch(random, 512, nil) })
	return network
}

// favour returns, for each name, the logarithm of how much more it is drawn than it occurs.
func (s *sampler) favour(random *rand.Rand) []float32 {
	natural := *s
	natural.chosen = 0
	drawn, occurs := s.tally(random), natural.tally(random)
	for i := range drawn {
		drawn[i] = learn.Log((drawn[i] + 20) / (occurs[i] + 20))
	}
	return drawn
}

func (s *sampler) tally(random *rand.Rand) []float32 {
	counts := make([]float32, len(s.Names))
	for range 400000 {
		v, x, y := s.draw(random)
		for _, share := range s.at(v.Example, x, y).names {
			if len(share.Classes) == 1 {
				counts[share.Classes[0]] += share.Weight
			}
		}
	}
	return counts
}

func root(v float32) float32 { return float32(math.Sqrt(float64(v))) }
