package main

import (
	"image"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/vision/segment"
)

var deepMix = map[string]int{"scenes": 52, "stanford": 18, "voc": 22, "faces": 1, "people": 3, "materials": 4}

// A deepFit is the deep recogniser as far as it has been fitted.
type deepFit struct {
	*trainer
	*recognise.Deep
	heads recognise.Heads
	store *tokenStore
	// placeSharpness calibrates the placer, and is 0 until it has been measured.
	placeSharpness float32
}

func (t *trainer) deep() (*recognise.Deep, *recognise.Heads) {
	examples := t.load("scenes/train", "stanford/train", "voc/train", "faces/train", "people", "materials")
	views := t.frame(examples, map[string]int{"scenes": 2, "stanford": 2, "voc": 2, "faces": 2})
	views = append(views, t.mosaics(from(views, "faces"), "face", 2, 3)...)
	crowds := t.mosaics(from(views, "voc"), "person", 2)
	places := t.frame(t.load("places"), nil)
	d := &deepFit{trainer: t, Deep: &recognise.Deep{Core: chooseNames(examples, 4, 0.03)}, store: t.openTokens()}
	defer d.store.backbone.Close()
	log.Println("running the backbone on", len(views)+len(places)+len(crowds), "views")
	d.store.attach(slices.Concat(views, places, crowds))

	d.Palette = step(t, "palette", t.fitPalette)
	d.fitEmbeddings(slices.Concat(from(views, "scenes", "voc"), places))
	d.fitTextures()
	o := newOracle(&d.Core)
	s := newSampler(o, heldIn(views), deepMix, 0.3)
	d.fitLabels("deep-trial", s)
	// The detector is not fitted again to all photos: counting depends on its exact calibration.
	d.heads.Boxes = step(t, "deep-detector", func(random *rand.Rand) *learn.Network {
		return fitDetector(random, heldIn(slices.Concat(views, crowds)))
	})
	d.fitOverall("deep-trial", o, heldIn(slices.Concat(views, places)))

	unseen := heldOut(views)
	d.calibrateOverall(o, unseen, heldOut(places))
	d.calibrateThings(unseen)
	d.fitFaces(views)
	outlined := batch.Where(unseen, func(v *view) bool { return v.Map != nil })
	d.Merger = step(t, "deep-merger", func(random *rand.Rand) *learn.Network {
		return fitMerger(random, from(outlined, "scenes", "stanford"), 3, func(v *view) (*segment.Graph, recognise.Features) {
			g := d.Observe(v.Image, d.patches(v)).Graph
			return g, d.Meaning(g)
		})
	})
	t.fitCore("deep", s, outlined, d.separated)
	d.calibrateTeaching(uncropped(from(views, "scenes")))
	write(t.trialFile("deep"), d.Deep)
	write(t.trialFile("heads"), d.heads)
	if !t.Trial {
		d.fitLabels("deep", newSampler(o, views, deepMix, s.chosen))
		d.fitOverall("deep", o, slices.Concat(views, places))
	}
	return d.Deep, &d.heads
}

// separated returns a view's scene, ready for merging.
func (d *deepFit) separated(v *view) *recognise.Scene {
	p := d.patches(v)
	scene := d.Observe(v.Image, p)
	d.Separate(scene, p)
	return scene
}

func (d *deepFit) patches(v *view) *recognise.Patches {
	t := v.tokens
	if t.grid == (image.Point{}) {
		t = d.store.of(v.Image)
	}
	return batch.Must(d.Patches(t.grid, t.outputs(&d.heads)))
}

func (d *deepFit) fitLabels(name string, s *sampler) {
	d.heads.Labels = step(d.trainer, name+"-labels", func(random *rand.Rand) *learn.Network {
		return s.perceptron(random, learn.Schedule{Steps: 9000, Rate: 0.002, Decay: 0.5, InputDropout: 0.25, Dropout: 0.25}, 384).Unscaled()
	})
}
