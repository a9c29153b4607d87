package main

import (
	"log"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/vision/segment"
)

var classicMix = map[string]int{"scenes": 50, "stanford": 34, "voc": 9, "people": 2, "materials": 5}

func (t *trainer) classic() *recognise.Classic {
	examples := t.load("scenes/train", "stanford/train", "voc/train", "people", "materials")
	views := t.frame(examples, map[string]int{"scenes": 4, "stanford": 4})
	outlined := batch.Where(views, func(v *view) bool { return v.Map != nil })
	m := &recognise.Classic{Core: chooseNames(examples, 12, 2.5), RBFShare: 0.15}
	m.Palette = step(t, "palette", t.fitPalette)
	m.PartMerger = step(t, "classic-parts", func(random *rand.Rand) *learn.Network {
		return fitMerger(random, uncropped(heldIn(from(outlined, "scenes"))), 60, func(v *view) (*segment.Graph, recognise.Features) {
			g := segment.New(v.Image)
			return g, recognise.Appearance(g)
		})
	})

	log.Println("describing", len(views), "views")
	overviews := batch.Map(views, func(_ int, v *view) []float32 { return describe(m, v) })
	m.Tags, m.Tagger = t.fitClassicTags(views, overviews)

	o := newOracle(&m.Core)
	s := newSampler(o, heldIn(views), classicMix, 0.05)
	t.fitClassifiers("classic-trial", m, s)
	observe := func(v *view) *recognise.Scene { return m.Observe(v.Image) }
	m.Merger = step(t, "classic-merger", func(random *rand.Rand) *learn.Network {
		return fitMerger(random, heldOut(from(outlined, "scenes", "stanford")), 3, func(v *view) (*segment.Graph, recognise.Features) {
			g := observe(v).Graph
			return g, m.Meaning(g)
		})
	})
	t.fitCore("classic", s, heldOut(outlined), observe)
	write(t.trialFile("classic"), m)
	if !t.Trial {
		t.fitClassifiers("classic", m, newSampler(o, views, classicMix, s.chosen))
	}
	return m
}

// describe gives the view its parts' descriptors, and returns its overview.
func describe(m *recognise.Classic, v *view) []float32 {
	g := m.Parts(v.Image)
	descriptors, parts, size := recognise.Descriptors(g), g.Mask(g.Live()).Pixels(), g.Image.Rect.Size()
	rows := make([]uint8, len(parts))
	for i, part := range parts {
		rows[i] = uint8(part - 1)
	}
	descriptors.Data = slices.Clone(descriptors.Data)
	v.inputsAt = func(dst []float32, x, y float32) []float32 {
		return append(dst, descriptors.Row(int(rows[cellAt(size, x, y)]))...)
	}
	return recognise.Overview(g)
}

func (t *trainer) fitClassifiers(name string, m *recognise.Classic, s *sampler) {
	m.Perceptrons = batch.Map(make([]int, 2), func(i, _ int) *learn.Network {
		return step(t, name+"-perceptron-"+strconv.Itoa(i), func(random *rand.Rand) *learn.Network {
			return s.perceptron(random, learn.Schedule{Steps: 6000, Rate: 0.003, Decay: 0.3, InputDropout: 0.2, Dropout: 0.2}, 128, 96)
		})
	})
	m.RBF = step(t, name+"-rbf", func(random *rand.Rand) *learn.RBF {
		rbf := learn.NewRBF(random, s.batch(random, 30000, recognise.Essentials).Inputs, 192, len(m.Names)+len(m.Materials), 6)
		rbf.Output.Train(random, learn.Schedule{Steps: 2000, Rate: 0.1}, func() learn.Batch {
			return s.batch(random, 512, func(x learn.Matrix) learn.Matrix { return rbf.Activations(recognise.Essentials(x)) })
		})
		return rbf
	})
}

// fitClassicTags keeps the scene tags that colour and texture can tell: those whose held-out average precision is fair.
func (t *trainer) fitClassicTags(views []*view, overviews [][]float32) ([]string, *learn.Network) {
	const fair = 0.4
	random := t.random("classic-tags")
	fit := func(tags []string, keep func(*view) bool) *learn.Network {
		var inputs, targets learn.Matrix
		for i, v := range views {
			if v.Set == "scenes" && keep(v) {
				inputs.Append(overviews[i])
				targets.Append(tagTargets(v, tags))
			}
		}
		return fitTagger(random, inputs, targets, learn.Schedule{Steps: 1500, Rate: 0.005, Decay: 1, InputDropout: 0.2})
	}
	tags := tagsOf(views)
	trial := fit(tags, func(v *view) bool { return !v.HeldOut() }).Runner()
	outcomes := make([][]learn.Outcome, len(tags))
	for i, v := range views {
		if v.Set == "scenes" && v.HeldOut() {
			for tag, logit := range trial(slices.Clone(overviews[i])) {
				outcomes[tag] = append(outcomes[tag], learn.Outcome{Score: logit, Right: slices.Contains(v.Tags, tags[tag])})
			}
		}
	}
	var kept []string
	var l lessons
	for tag, each := range outcomes {
		if learn.AveragePrecision(each) >= fair {
			kept = append(kept, tags[tag])
			for _, outcome := range each {
				l.note([]float32{outcome.Score}, outcome.Right)
			}
		}
	}
	log.Println("classic tags:", kept)
	tagger := fit(kept, func(v *view) bool { return !t.Trial || !v.HeldOut() })
	rescale(tagger, l.logistic())
	return kept, tagger
}

func tagsOf(views []*view) (tags []string) {
	for _, v := range views {
		tags = append(tags, v.Tags...)
	}
	return batch.Distinct(tags)
}

func tagTargets(v *view, tags []string) []float32 {
	targets := make([]float32, len(tags))
	for i, tag := range tags {
		targets[i] = learn.Target(slices.Contains(v.Tags, tag))
	}
	return targets
}
