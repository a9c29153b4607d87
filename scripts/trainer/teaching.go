package main

import (
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/teach"
)

type namedRegion struct {
	view      int
	name      string
	embedding photo.Embedding
}

// calibrateTeaching teaches each name from a few regions, and fits how the other regions should then score.
func (d *deepFit) calibrateTeaching(views []*view) {
	// People teach what they often photograph, so it is commoner in their library than a name is here.
	const commoner = 4
	model := step(d.trainer, "deep-teaching", func(random *rand.Rand) learn.Linear {
		regions := slices.Concat(batch.Map(views, d.namedRegions)...)
		var l lessons
		for _, name := range d.Names {
			own := batch.Where(regions, func(r namedRegion) bool { return r.name == name })
			for _, count := range []int{1, 2, 3, 5, 8} {
				if len(own) < 15 || len(own) > 150 {
					break
				}
				var examples []photo.Embedding
				shown := map[int]bool{}
				for _, i := range random.Perm(len(own))[:count] {
					examples, shown[own[i].view] = append(examples, own[i].embedding), true
				}
				concept := batch.Must(teach.Learn(examples, nil))
				for _, r := range regions {
					// Most regions are so unlike that they say nothing of where the line falls.
					if signs := concept.Signs(r.embedding); !shown[r.view] && signs[0] > 0.2 && (r.name == name || random.IntN(commoner) == 0) {
						l.note(signs[:], r.name == name)
					}
				}
			}
		}
		model := l.logistic()
		log.Println("taught concepts:", l.summary(model))
		return model
	})
	write(filepath.Join(d.Out, "..", "..", "teach", "calibration.json"), model)
}

// namedRegions returns the recogniser's regions that lie mostly in one outline.
func (d *deepFit) namedRegions(index int, v *view) (regions []namedRegion) {
	record := batch.Must(d.Recognise(v.Image, v.tokens.outputs(&d.heads)))
	for i, under := range v.Under(record) {
		if under.Share > 0.6 && under.Name != "" {
			regions = append(regions, namedRegion{index, under.Name, record.Regions[i].Embedding})
		}
	}
	return regions
}
