package main

import (
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/annotate/stage"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology/mine"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// trialFile holds a model as it was before its last fit to all photos.
func (t *trainer) trialFile(name string) string {
	return filepath.Join(t.Cache, "unseen-"+name+".json")
}

// ontology mines the ontology, and adds stages to both recognisers' weights. The judges of the stages are fitted to the
// held-out fifth, which the recogniser, the machines and the ontology have then not seen. The last two are then fitted to all.
func (t *trainer) ontology() {
	views := sync.OnceValue(func() []*view {
		return t.frame(t.load("scenes/train", "voc/train", "stanford/train"), map[string]int{"scenes": 2, "voc": 2})
	})
	store := sync.OnceValue(t.openTokens)
	both := step(t, "ontology-mined", func(*rand.Rand) [2]*mined.Ontology { return t.mine(store()) })
	trial, final := both[0].Roles(), both[1].Roles()
	if t.Trial {
		final = trial
	}
	write(t.Ontology, final.Ontology)

	classic := batch.ReadJSON[*recognise.Classic](filepath.Join(t.Out, "classic.json"))
	classic.Stages = t.fitStages(&classic.Core, classicBanks, trial, final, step(t, "ontology-classic-sightings", func(*rand.Rand) []sighting {
		m := batch.ReadJSON[*recognise.Classic](t.trialFile("classic"))
		observe := func(v *view) *recognise.Scene { return m.Observe(v.Image) }
		return sight(&m.Core, views(), observe, func(v *view) *stage.Photo { return m.Sight(observe(v), nil) })
	}))
	t.publish(photo.Classic, &classic.Core, classic.Concepts(), classic, nil)

	deep := batch.ReadJSON[*recognise.Deep](filepath.Join(t.Out, "deep.json"))
	deep.Stages = t.fitStages(&deep.Core, deepBanks, trial, final, step(t, "ontology-deep-sightings", func(*rand.Rand) []sighting {
		d := &deepFit{
			trainer: t, store: store(),
			Deep: batch.ReadJSON[*recognise.Deep](t.trialFile("deep")), heads: batch.ReadJSON[recognise.Heads](t.trialFile("heads")),
		}
		return sight(&d.Core, views(), d.separated, func(v *view) *stage.Photo {
			return &stage.Photo{Look: d.Look(d.store.of(v.Image).append(nil, 0, 1))}
		})
	}))
	t.publish(photo.Deep, &deep.Core, deep.Concepts(), deep, batch.ReadJSON[*recognise.Heads](filepath.Join(t.Out, "heads.json")))
}

// mine returns the ontology of the held-in photos, and that of all. They have one hierarchy. The teacher's boxes are left out.
func (t *trainer) mine(store *tokenStore) (both [2]*mined.Ontology) {
	examples := slices.Concat(batch.Must(dataset.Load(t.Data, "scenes/train")), batch.Must(dataset.Load(t.Data, "voc/train")))
	photos := batch.Map(examples, func(_ int, e *dataset.Example) mine.Photo {
		p, tokens := e.Annotated(), store.of(e.Image)
		for i, object := range p.Objects {
			p.Objects[i].Look = tokens.append(nil, 1+cellAt(tokens.grid, object.Centre[0], object.Centre[1]), 1)
			learn.Normalise(p.Objects[i].Look)
		}
		return p
	})
	var all, heldIn mine.Miner
	for i, e := range examples {
		all.Add(e.Set, photos[i])
		if !e.HeldOut() {
			heldIn.Add(e.Set, photos[i])
		}
	}
	both = [2]*mined.Ontology{batch.Must(heldIn.Ontology()), batch.Must(all.Ontology())}
	both[0] = within(both[0], both[1])
	log.Println("mined", both[1].Leaves, "concepts under", len(both[1].Nodes)-both[1].Leaves, "wider ones")
	return both
}

// within numbers an ontology's concepts as a wider one does, and gives it that one's hierarchy.
func within(o, wider *mined.Ontology) *mined.Ontology {
	renumber := func(concepts []int) {
		for i, c := range concepts {
			concepts[i], _ = wider.Find(o.Nodes[c].ID)
		}
	}
	for _, source := range o.Sources {
		renumber(source.Sought)
		for _, annotation := range source.Annotations {
			renumber(annotation.Concepts)
		}
	}
	for i := range o.Arrangements {
		renumber(o.Arrangements[i].Concepts[:])
	}
	o.Nodes, o.Leaves = wider.Nodes, wider.Leaves
	return o
}

// A sighting is what a recogniser made of a view, with the truth. Only a held-out one has regions.
type sighting struct {
	Set     string
	HeldOut bool
	Photo   *stage.Photo
	// Targets says whether each name is in the view.
	Targets learn.Floats
	// Truths holds, for each region, the names that are right at a few of its labelled points.
	Truths [][][]int
}

func sight(core *recognise.Core, views []*view, observe func(*view) *recognise.Scene, glance func(*view) *stage.Photo) []sighting {
	const points = 6
	o := newOracle(core)
	views = batch.Where(views, func(v *view) bool { return v.Set != "stanford" || v.HeldOut() })
	return batch.Map(views, func(_ int, v *view) sighting {
		s := sighting{Set: v.Set, HeldOut: v.HeldOut(), Targets: o.presence(v)}
		if !s.HeldOut {
			s.Photo = glance(v)
			return s
		}
		scene := observe(v)
		core.Merge(scene)
		live, truths := scene.Live(), map[int32][][]int{}
		eachPoint(scene.Graph, 8, func(id int32, x, y float32) {
			if v.RegionAt(x, y) > 0 {
				names := o.at(v.Example, x, y).names
				truths[id] = append(truths[id], names[len(names)-1].Classes)
			}
		})
		s.Photo, s.Truths = core.Sight(scene, live), make([][][]int, len(live))
		for region, id := range live {
			for i := range points * min(len(truths[id]), 1) {
				s.Truths[region] = append(s.Truths[region], truths[id][(2*i+1)*len(truths[id])/(2*points)])
			}
		}
		return s
	})
}
