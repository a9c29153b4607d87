package main

import (
	"image"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

func boxKind(name string) int {
	switch name {
	case "person":
		return recognise.PersonBox
	case "face":
		return recognise.FaceBox
	}
	return recognise.ThingBox
}

// fitDetector teaches each patch to vote for the box that it lies in, after FCOS (Tian et al., 2019).
func fitDetector(random *rand.Rand, views []*view) *learn.Network {
	views = slices.Concat(from(views, "scenes", "stanford", "voc", "faces"), batch.Where(from(views, "voc"), func(v *view) bool { return v.has("person") }))
	network := &learn.Network{Layers: []learn.Layer{
		learn.NewLayer(random, recognise.TokenSize, 96, 1, true),
		learn.NewLayer(random, 96, 64, 3, true),
		learn.NewLayer(random, 64, 64, 3, true),
		learn.NewLayer(random, 64, recognise.BoxKinds*recognise.BoxSize, 1, false),
	}}
	// Tokens have a spread of about 2.4, and few patches are at a centre.
	learn.AddScaled(network.Layers[0].Weights, -0.6, network.Layers[0].Weights)
	for kind := range recognise.BoxKinds {
		copy(network.Layers[3].Bias[kind*recognise.BoxSize:], []float32{-3, 0, 0, 1.5, 1.5})
	}
	network.Train(random, learn.Schedule{Steps: 22000, Batches: 3, Rate: 0.002, Decay: 0.1, InputDropout: 0.15}, func() learn.Batch {
		v := pick(random, views)
		return learn.Batch{Inputs: v.tokens.patches(), GridWidth: v.tokens.grid.X, Gradient: votesFor(v).gradient}
	})
	return network
}

// A ballot is what one patch should say of one kind of box.
type ballot struct {
	// vote is laid out like the network's outputs, but starts with a probability.
	vote [recognise.BoxSize]float32
	// weight is that of the box's place and size. Each box has about the same in all.
	weight  float32
	excused bool
}

type ballots [][recognise.BoxKinds]ballot

func votesFor(v *view) ballots {
	grid := v.tokens.grid
	all := make(ballots, grid.X*grid.Y)
	for _, box := range v.Boxes {
		all.mark(grid, box.Box, boxKind(box.Name), box.Doubtful)
		if box.Name == "person" && v.Set != "faces" {
			// Only one set has its faces boxed.
			all.mark(grid, box.Box, recognise.FaceBox, true)
		}
	}
	return all
}

func (all ballots) mark(grid image.Point, box photo.Box, kind int, doubtful bool) {
	across, down := float32(grid.X), float32(grid.Y)
	width, height := max((box[2]-box[0])*across, 0.3), max((box[3]-box[1])*down, 0.3)
	centreX, centreY := (box[0]+box[2])/2*across, (box[1]+box[3])/2*down
	spreadX, spreadY := max(width/5, 0.45), max(height/5, 0.45)
	closeness := func(column, row int) float32 {
		dx, dy := (centreX-float32(column)-0.5)/spreadX, (centreY-float32(row)-0.5)/spreadY
		return learn.Exp(-(dx*dx + dy*dy) / 2)
	}
	peak := closeness(int(centreX), int(centreY))
	for row := int(box[1] * down); row < grid.Y && float32(row) < box[3]*down; row++ {
		for column := int(box[0] * across); column < grid.X && float32(column) < box[2]*across; column++ {
			b, heat := &all[row*grid.X+column][kind], closeness(column, row)/peak
			if doubtful {
				b.excused = true
			} else if heat > b.vote[0] {
				b.vote = [...]float32{heat, (centreX - float32(column) - 0.5) / width, (centreY - float32(row) - 0.5) / height, learn.Log(width), learn.Log(height)}
				b.weight = (heat + 0.05) / root(spreadX*spreadY)
			}
		}
	}
}

// gradient is that of a focal loss on the centre, and a smooth absolute loss on the box.
func (all ballots) gradient(patch int, outputs, gradient []float32) {
	importance := [recognise.BoxKinds]float32{recognise.PersonBox: 1, recognise.ThingBox: 0.5, recognise.FaceBox: 1}
	for kind, b := range all[patch] {
		said, slope := outputs[kind*recognise.BoxSize:], gradient[kind*recognise.BoxSize:]
		if b.excused && b.vote[0] < 0.3 {
			continue
		}
		miss := learn.Sigmoid(said[0]) - b.vote[0]
		slope[0] = importance[kind] * miss * (max(miss, -miss) + 0.1) * (1 + b.weight)
		for i, scale := range []float32{2, 2, 1, 1} {
			slope[1+i] = importance[kind] * 0.15 * scale * b.weight * min(max(10*scale*(said[1+i]-b.vote[1+i]), -1), 1)
		}
	}
}

// A matcher pairs candidates, best first, with a view's boxes.
type matcher struct {
	boxes []dataset.Box
	taken map[int]bool
}

func newMatcher(v *view, kind int) *matcher {
	return &matcher{batch.Where(v.Boxes, func(b dataset.Box) bool { return boxKind(b.Name) == kind }), map[int]bool{}}
}

// match says whether a candidate is the first to find a box, and whether the labels can tell.
func (m *matcher) match(candidate photo.Box) (right, known bool) {
	best, most := -1, float32(0.4)
	for i, box := range m.boxes {
		if overlap := box.Box.Overlap(candidate); overlap >= most && !m.taken[i] {
			best, most = i, overlap
		}
	}
	if best < 0 {
		return false, true
	}
	m.taken[best] = true
	return true, !m.boxes[best].Doubtful
}

func (d *deepFit) calibrateThings(views []*view) {
	d.ThingScores = step(d.trainer, "deep-things", func(*rand.Rand) (scores [2]learn.Linear) {
		var all [2]lessons
		for _, each := range batch.Map(from(views, "scenes", "voc"), func(_ int, v *view) (each [2]lessons) {
			p, matchers := d.patches(v), [2]*matcher{newMatcher(v, recognise.PersonBox), newMatcher(v, recognise.ThingBox)}
			for _, thing := range d.Things(p, d.Presence(p)) {
				if right, known := matchers[thing.Kind].match(thing.Box); known {
					each[thing.Kind].note(thing.Signs, right)
				}
			}
			return each
		}) {
			all[0].add(each[0])
			all[1].add(each[1])
		}
		for kind := range all {
			scores[kind] = all[kind].logistic()
			log.Printf("held-out boxes of kind %d: %s", kind, all[kind].summary(scores[kind]))
		}
		return scores
	})
}
