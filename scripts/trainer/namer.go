package main

import (
	"log"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/annotate/stage"
	"github.com/descry-project/descry/sdk/learn"
)

// A signedRegion is a region's signs, with the truth at a few of its points.
type signedRegion struct {
	set    string
	area   float32
	signs  learn.Matrix
	truths [][]int
}

// fitNamer maximises the likelihood of the true names. It returns nil if that names fewer pixels right in any set.
func (t *trainer) fitNamer(core *recognise.Core, sightings []sighting, results []*stage.Result) *stage.Namer {
	var regions []signedRegion
	for i, s := range sightings {
		for region, truths := range s.Truths {
			if len(truths) > 0 {
				regions = append(regions, signedRegion{s.Set, s.Photo.Regions[region].Area, results[i].NameSigns(region), truths})
			}
		}
	}
	build := func(x []float64) (namer stage.Namer) {
		for i, weight := range x {
			namer[i] = float32(math.Round(weight*1e3) / 1e3)
		}
		return namer
	}
	loss := func(x []float64) (sum float64) {
		namer := build(x)
		for _, r := range regions {
			scores := namer.Apply(r.signs)
			for _, names := range r.truths {
				sum -= float64(root(r.area) * learn.Log(learn.Share{Classes: names}.Mass(scores)))
			}
		}
		return sum
	}
	start := append([]float64{1}, make([]float64, stage.NameSignCount-1)...)
	best := batch.Must(optimize.Minimize(optimize.Problem{Func: loss}, start, &optimize.Settings{FuncEvaluations: 250}, &optimize.NelderMead{SimplexSize: 0.3})).X
	old, namer, saved := build(start), build(best), 1-loss(best)/loss(start)
	on := saved >= worthwhile
	for _, set := range []string{"scenes", "stanford"} {
		before, after := namedRight(core, &old, regions, set), namedRight(core, &namer, regions, set)
		log.Printf("held-out %s: %.3f of pixels named right, and %.3f after the stages", set, before, after)
		on = on && after >= before
	}
	if log.Printf("names: saves %.3f of the loss; on: %t", saved, on); !on && !t.AllStages {
		return nil
	}
	return &namer
}

func namedRight(core *recognise.Core, namer *stage.Namer, regions []signedRegion, set string) float32 {
	var right, total float32
	for _, r := range batch.Where(regions, func(r signedRegion) bool { return r.set == set }) {
		best, _ := core.Best(namer.Apply(r.signs))
		for _, names := range r.truths {
			total += r.area
			right += r.area * learn.Target(slices.ContainsFunc(names, func(name int) bool { return core.Families[name] == core.Families[best] }))
		}
	}
	return right / total
}
