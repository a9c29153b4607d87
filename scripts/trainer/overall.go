package main

import (
	"log"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/learn"
)

// placeTags are the scene tags that a place's photos surely have. The places
// also tell against these tags, where the scenes set has few examples.
var placeTags = map[string]string{
	"bathroom": "bathroom", "shower": "bathroom", "bedroom": "bedroom", "kitchen": "kitchen",
	"living_room": "living_room", "office": "office", "desert_sand": "desert",
}

// targets returns whether each name, then each tag, is in the view.
func (d *deepFit) targets(o *oracle, v *view) []float32 {
	targets := slices.Repeat([]float32{unknown}, len(d.Names)+len(d.Tags))
	names, tags := targets[:len(d.Names)-1], targets[len(d.Names):]
	if v.Set == "places" {
		for _, tag := range placeTags {
			tags[slices.Index(d.Tags, tag)] = learn.Target(placeTags[v.Class] == tag)
		}
		return targets
	}
	if v.Set == "scenes" {
		copy(tags, tagTargets(v, d.Tags))
	}
	copy(names, o.presence(v))
	return targets
}

// presence returns whether each name but the last is in the view.
func (o *oracle) presence(v *view) []float32 {
	names := slices.Repeat([]float32{unknown}, len(o.Names)-1)
	areas := areasOf(v.Example)
	for i := range names {
		// Outside the scenes set only the boxes tell, and only of things.
		if v.Set == "scenes" || o.Countable[i] {
			names[i] = learn.Target(areas[o.Names[i]] > 0)
		}
	}
	for _, box := range v.Boxes {
		if i := o.class(box.Name)[0]; i < len(names) && names[i] == 0 {
			names[i] = unknown
		}
	}
	return names
}

func (d *deepFit) fitOverall(name string, o *oracle, views []*view) {
	d.Tags = tagsOf(views)
	d.Places = nil
	for _, v := range from(views, "places") {
		// Where a place shares its word with a tag or a region name, they answer for it.
		if !slices.Contains(d.Tags, v.Class) && !slices.Contains(d.Names, v.Class) {
			d.Places = append(d.Places, v.Class)
		}
	}
	d.Places = batch.Distinct(d.Places)
	views = from(views, "scenes", "voc", "stanford", "places")
	networks := step(d.trainer, name+"-overall", func(random *rand.Rand) [2]*learn.Network {
		var inputs, targets learn.Matrix
		for i, overview := range batch.Map(views, func(_ int, v *view) []float32 { return v.tokens.overview(d.heads.Embedding) }) {
			inputs.Append(overview)
			targets.Append(d.targets(o, views[i]))
		}
		schedule := learn.Schedule{Steps: 4000, Rate: 0.003, Decay: 0.5, InputDropout: 0.4}
		return [2]*learn.Network{fitTagger(random, inputs, targets, schedule), d.fitPlacer(random, views, inputs)}
	})
	d.Overall, d.Placer = networks[0], networks[1]
	if d.placeSharpness > 0 {
		rescale(d.Placer, learn.Linear{Weights: learn.Floats{d.placeSharpness}})
	}
}

// placeOf returns a view's place. A close-up is in none, and so are the places that other words answer for.
func (d *deepFit) placeOf(v *view) (place int, known bool) {
	return indices(append(slices.Clone(d.Places), ""), v.Class+" -")[0], v.Set == "places" || slices.Contains(v.Tags, "closeup") || slices.Contains(v.Tags, "meal") || v.filledByOneThing()
}

func (v *view) filledByOneThing() bool {
	return slices.ContainsFunc(v.Boxes, func(b dataset.Box) bool {
		return b.Box.Area() > 0.55 && slices.Contains([]string{"person", "cat", "dog", "bird", "bottle"}, b.Name)
	})
}

func (d *deepFit) fitPlacer(random *rand.Rand, views []*view, inputs learn.Matrix) *learn.Network {
	var rows, places []int
	for i, v := range views {
		if place, known := d.placeOf(v); known {
			rows, places = append(rows, i), append(places, place)
		}
	}
	inputs = inputs.Pick(rows)
	placer := learn.NewNetwork(random, inputs.Columns, len(d.Places)+1)
	placer.Scaler = learn.FitScaler(inputs)
	placer.Train(random, learn.Schedule{Steps: 1500, Rate: 0.003, Decay: 1, InputDropout: 0.5}, func() learn.Batch {
		drawn := randomRows(random, len(rows), 128)
		return learn.Batch{Inputs: inputs.Pick(drawn), Gradient: func(row int, outputs, gradient []float32) {
			learn.ShareGradient(outputs, gradient, one([]int{places[drawn[row]]}))
		}}
	})
	return placer
}

func (d *deepFit) calibrateOverall(o *oracle, views, places []*view) {
	scores := step(d.trainer, "deep-presence", func(*rand.Rand) (scores [3]learn.Linear) {
		views = from(views, "scenes", "voc")
		var all [3]lessons
		for _, each := range batch.Map(views, func(_ int, v *view) (each [3]lessons) {
			p := d.patches(v)
			signs, logits := d.PresenceSigns(p), d.Overall.Runner()(d.Overview(p))
			for i, target := range d.targets(o, v) {
				switch {
				case target == unknown:
				case i < len(d.Names):
					each[int(learn.Target(d.Countable[i]))].note(signs.Row(i), target == 1)
				default:
					each[2].note(logits[i:i+1], target == 1)
				}
			}
			return each
		}) {
			for i := range all {
				all[i].add(each[i])
			}
		}
		for i, what := range []string{"stuff", "things", "tags"} {
			scores[i] = all[i].logistic()
			log.Printf("held-out %s: %s", what, all[i].summary(scores[i]))
		}
		return scores
	})
	d.PresenceScores, d.TagScore = [2]learn.Linear(scores[:2]), scores[2]

	var logits learn.Matrix
	var answers []int
	for _, v := range places {
		place, _ := d.placeOf(v)
		logits.Append(d.Placer.Runner()(v.tokens.overview(d.heads.Embedding)))
		answers = append(answers, place)
	}
	d.placeSharpness = fitSharpness("places", logits, answers)
	rescale(d.Placer, learn.Linear{Weights: learn.Floats{d.placeSharpness}})
}

// fitSharpness finds the factor on the logits that makes the answers likeliest (Guo et al., 2017).
func fitSharpness(what string, logits learn.Matrix, answers []int) float32 {
	loss := func(x []float64) (sum float64) {
		for row, answer := range answers {
			scaled := make([]float32, logits.Columns)
			learn.AddScaled(scaled, float32(x[0]), logits.Row(row))
			learn.Softmax(scaled)
			sum -= float64(learn.Log(scaled[answer]))
		}
		return sum
	}
	right := float32(0)
	for row, answer := range answers {
		right += learn.Target(learn.ArgMax(logits.Row(row)) == answer)
	}
	log.Printf("held-out %s: %.3f right", what, right/float32(len(answers)))
	return float32(batch.Must(optimize.Minimize(optimize.Problem{Func: loss}, []float64{1}, &optimize.Settings{FuncEvaluations: 60}, &optimize.NelderMead{SimplexSize: 0.5})).X[0])
}
