package main

import (
	"image"
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/learn"
)

// A labelled region is one that a recogniser made, with the truth at points in it.
type labelledRegion struct {
	set                string
	area               float32
	evidence, presence []float32
	truths             []truth
}

// fitCore fits all that follows the classifiers, to photos that they have not seen.
// observe returns a photo's scene, ready for merging.
func (t *trainer) fitCore(name string, s *sampler, views []*view, observe func(*view) *recognise.Scene) {
	s.MergeAbove = step(t, name+"-threshold", func(*rand.Rand) float32 { return t.mergeThreshold(s.Core, observe) })
	regions := slices.Concat(batch.Map(views, func(_ int, v *view) []*labelledRegion {
		scene := observe(v)
		s.Merge(scene)
		return s.regionsOf(v, scene)
	})...)
	s.Calibration = s.calibrate(regions, s.favour(t.random(name+"-favour")))
	s.MaterialScores = s.calibrateMaterials(regions)
	s.report(regions, len(views))
}

func (o *oracle) regionsOf(v *view, scene *recognise.Scene) (regions []*labelledRegion) {
	byID := map[int32]*labelledRegion{}
	for _, id := range scene.Live() {
		byID[id] = &labelledRegion{set: v.Set, area: scene.Area(id), evidence: scene.Segments[id].Evidence, presence: scene.Presence}
		regions = append(regions, byID[id])
	}
	eachPoint(scene.Graph, 8, func(id int32, x, y float32) {
		if v.RegionAt(x, y) > 0 {
			byID[id].truths = append(byID[id].truths, o.at(v.Example, x, y))
		}
	})
	return batch.Where(regions, func(r *labelledRegion) bool { return len(r.truths) > 0 })
}

// calibrate maximises the likelihood of the true names.
func (o *oracle) calibrate(regions []*labelledRegion, favour []float32) recognise.Calibration {
	build := func(x []float64) recognise.Calibration {
		c := recognise.Calibration{Sharpness: float32(x[0]), BySize: float32(x[1]), ByPresence: float32(x[2]), Bias: make(learn.Floats, len(favour))}
		learn.AddScaled(c.Bias, -float32(x[3]), favour)
		c.Bias[len(favour)-1] += float32(x[4])
		return c
	}
	regions = batch.Where(regions, func(r *labelledRegion) bool { return r.set != "people" })
	loss := func(x []float64) (sum float64) {
		c := build(x)
		for _, r := range regions {
			scores := c.Apply(o.NamesOf(r.evidence), r.presence, r.area)
			// A few points stand for a region, which counts by the root of its size.
			const points = 6
			for i := range points {
				names := r.truths[(2*i+1)*len(r.truths)/(2*points)].names
				sum -= float64(root(float32(len(r.truths))) * learn.Log(names[len(names)-1].Mass(scores)))
			}
		}
		return sum
	}
	best := batch.Must(optimize.Minimize(optimize.Problem{Func: loss}, []float64{1, 0, 0, 0, 0}, &optimize.Settings{FuncEvaluations: 200}, &optimize.NelderMead{SimplexSize: 0.2}))
	log.Printf("calibration %.2f", best.X)
	return build(best.X)
}

// calibrateMaterials asks of each material whether it makes up a fair part of the
// region: half, or less for those that are only ever part of a person.
func (o *oracle) calibrateMaterials(regions []*labelledRegion) (scores []learn.Linear) {
	for material, name := range o.Materials[:len(o.Materials)-1] {
		fairPart := float32(0.5)
		if name == "skin" || name == "hair" {
			fairPart = 0.1
		}
		var l lessons
		for _, r := range regions {
			var surely, possibly float32
			for _, t := range r.truths {
				allowed := t.materials == nil || slices.Contains(t.materials[0].Classes, material)
				possibly += learn.Target(allowed) / float32(len(r.truths))
				surely += learn.Target(allowed && t.materials != nil && len(t.materials[0].Classes) == 1) / float32(len(r.truths))
			}
			if r.area > 0.01 && (surely >= fairPart || possibly < fairPart) {
				l.note([]float32{learn.Logit(o.MaterialsOf(r.evidence)[material])}, surely >= fairPart)
			}
		}
		scores = append(scores, l.logistic())
	}
	return scores
}

func (o *oracle) report(regions []*labelledRegion, photos int) {
	for _, set := range []string{"scenes", "stanford"} {
		var right, total float32
		for _, r := range batch.Where(regions, func(r *labelledRegion) bool { return r.set == set }) {
			best, _ := o.Best(o.Calibration.Apply(o.NamesOf(r.evidence), r.presence, r.area))
			for _, t := range r.truths {
				total++
				right += learn.Target(slices.ContainsFunc(t.names[len(t.names)-1].Classes, func(c int) bool { return o.Families[c] == o.Families[best] }))
			}
		}
		log.Printf("held-out %s: %.3f of pixels named right", set, right/total)
	}
	log.Printf("%.1f labelled regions a photo", float32(len(regions))/float32(photos))
}

// mergeThreshold tunes how far merging goes against people's segmentations. Of the
// thresholds that come near the best, it takes the one that keeps the most regions.
func (t *trainer) mergeThreshold(core *recognise.Core, observe func(*view) *recognise.Scene) (chosen float32) {
	const near = 0.008
	thresholds := []float32{2.5, 2, 1.6, 1.2, 0.8, 0.4, 0, -0.5}
	coverings := make([]float32, len(thresholds))
	examples := batch.Must(dataset.Load(t.Data, "bsds"))
	for _, each := range batch.Map(examples, func(_ int, e *dataset.Example) (each []float32) {
		var drawn []*image.Gray
		for _, path := range batch.Must(filepath.Glob(filepath.Join(t.Data, "bsds", "segmentations", e.Name+"-*.png"))) {
			drawn = append(drawn, batch.Must(dataset.ReadMap(path)))
		}
		scene, trial := observe(&view{Example: e}), *core
		for _, trial.MergeAbove = range thresholds {
			trial.Merge(scene)
			each = append(each, covering(scene, drawn))
		}
		return each
	}) {
		learn.AddScaled(coverings, 1/float32(len(examples)), each)
	}
	log.Printf("covering %.3f at thresholds %v", coverings, thresholds)
	return thresholds[slices.IndexFunc(coverings, func(c float32) bool { return c >= slices.Max(coverings)-near })]
}

// covering is the mean overlap of each drawn region with its best match, weighted by area (Arbeláez et al., 2011).
func covering(scene *recognise.Scene, drawn []*image.Gray) (mean float32) {
	for _, regions := range drawn {
		e, shared := dataset.Example{Map: regions}, map[int32]*[256]float32{}
		var sizes, best [256]float32
		var total float32
		eachPoint(scene.Graph, 2, func(id int32, x, y float32) {
			if shared[id] == nil {
				shared[id] = new([256]float32)
			}
			shared[id][e.RegionAt(x, y)]++
			sizes[e.RegionAt(x, y)]++
			total++
		})
		for id, row := range shared {
			for number, count := range row {
				best[number] = max(best[number], count/(sizes[number]+scene.Area(id)*total-count))
			}
		}
		mean += learn.Dot(sizes[:], best[:]) / total / float32(len(drawn))
	}
	return mean
}
