package main

import (
	"log"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/optimize"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/presence"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/annotate/stage"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology/mined"
)

// machineSettings shape a recogniser's support vector machines.
type machineSettings struct {
	// A look is cut to so many dimensions: its leading ones, or its principal components.
	dimensions, centres int
	project             bool
	width, cost         float32
}

var (
	classicMachines = machineSettings{dimensions: 40, centres: 96, project: true, width: 1, cost: 1}
	deepMachines    = machineSettings{dimensions: 64, centres: 64, width: 1, cost: 1}
)

// worthwhile is the share of the held-out loss that a stage must save to be on.
const worthwhile = 0.003

func (t *trainer) fitStages(core *recognise.Core, settings machineSettings, trial, final *mined.Roles, sightings []sighting) *stage.Model {
	m := &stage.Model{Roles: trial}
	for name, id := range core.Names {
		leaf, known := trial.Find(id)
		if !known {
			leaf = -1
		}
		m.Leaves, m.Kinds = append(m.Leaves, leaf), append(m.Kinds, int(learn.Target(core.Countable[name])))
	}
	unseen := batch.Where(sightings, func(s sighting) bool { return s.HeldOut })
	sightings = batch.Where(sightings, func(s sighting) bool { return s.Set != "stanford" })
	seen := batch.Where(sightings, func(s sighting) bool { return !s.HeldOut })
	t.fitKernel(m, settings, seen)
	t.fitMachines(m, settings, seen)
	for s := range stage.Count {
		fitJudges(m, s, unseen)
	}
	results := batch.Map(unseen, func(_ int, s sighting) *stage.Result { return m.Run(s.Photo) })
	reportStages(unseen, results)
	m.Namer = fitNamer(core, unseen, results)
	if !t.Trial {
		m.Roles = final
		t.fitMachines(m, settings, sightings)
	}
	return m
}

func (t *trainer) fitKernel(m *stage.Model, settings machineSettings, sightings []sighting) {
	m.Kernel.Centres.Columns = settings.dimensions
	if settings.project {
		var looks learn.Matrix
		for _, s := range sightings {
			looks.Append(s.Photo.Look)
		}
		scaler := learn.FitScaler(looks)
		m.Projection = batch.Must(learn.FitPCA(scaler.Apply(looks), settings.dimensions, 0.5))
		m.Projection.Scaler = scaler
	}
	m.Kernel = learn.NewKernel(t.random("ontology-kernel"), inputsOf(m, sightings), settings.centres, settings.width)
}

func inputsOf(m *stage.Model, sightings []sighting) (inputs learn.Matrix) {
	for _, s := range sightings {
		inputs.Append(m.Input(s.Photo.Look))
	}
	return inputs
}

// fitMachines fits one to each node, from the views that have any name under it and those that surely have none.
func (t *trainer) fitMachines(m *stage.Model, settings machineSettings, sightings []sighting) {
	under := make([][]int, len(m.Roles.Nodes))
	for name, leaf := range m.Leaves {
		if leaf >= 0 {
			for _, node := range append(m.Roles.Ancestors(leaf), leaf) {
				under[node] = append(under[node], name)
			}
		}
	}
	fitter := batch.Must(m.Kernel.Fitter(inputsOf(m, sightings)))
	m.Machines = map[int]learn.Linear{}
	for node, machine := range batch.Map(under, func(node int, names []int) learn.Linear {
		if names == nil {
			return learn.Linear{}
		}
		var rows []int
		var positive []bool
		yes := float32(1)
		for row, s := range sightings {
			has := slices.ContainsFunc(names, func(name int) bool { return s.Targets[name] == 1 })
			if has || !slices.ContainsFunc(names, func(name int) bool { return s.Targets[name] == unknown }) {
				rows, positive, yes = append(rows, row), append(positive, has), yes+learn.Target(has)
			}
		}
		// The rarer side weighs more, though not so much as to even the odds.
		balance := root((float32(len(rows)+2) - yes) / yes)
		return fitter.Fit(t.random("ontology-machine"+strconv.Itoa(node)), rows, positive, settings.cost*balance, settings.cost)
	}) {
		if machine.Weights != nil {
			m.Machines[node] = machine
		}
	}
}

// fitJudges turns a stage on for stuff or for things, where its signs say enough that the score so far does not.
func fitJudges(m *stage.Model, s stage.Stage, sightings []sighting) {
	if s == stage.Recogniser && sightings[0].Photo.Presence != nil {
		return
	}
	var with, without [2]lessons
	for i, signs := range batch.Map(sightings, func(_ int, seen sighting) [][]float32 { return m.Signs(seen.Photo, s) }) {
		for name, target := range sightings[i].Targets {
			if signs[name] != nil && target != unknown {
				with[m.Kinds[name]].note(signs[name], target == 1)
				without[m.Kinds[name]].note(signs[name][:1], target == 1)
			}
		}
	}
	for kind, word := range []string{"stuff", "things"} {
		judge := with[kind].logistic()
		saved := 1 - with[kind].loss(judge)/without[kind].loss(without[kind].logistic())
		if saved >= worthwhile {
			m.Judges[s][kind] = &judge
		}
		log.Printf("%s, for %s: saves %.3f of the loss with weights %.2f; on: %t", s, word, saved, judge.Weights, saved >= worthwhile)
	}
}

func (l *lessons) loss(model learn.Linear) (sum float64) {
	for row, target := range l.targets {
		sum -= float64(learn.Log(learn.Sigmoid((2*target - 1) * model.Score(l.inputs.Row(row)...))))
	}
	return sum
}

func reportStages(sightings []sighting, results []*stage.Result) {
	for _, set := range []string{"voc", "scenes"} {
		log.Printf("held-out %-13s %s", set, presence.Headings)
		for s := range stage.Count {
			sheet := make(presence.Sheet, len(sightings[0].Targets))
			for i, seen := range sightings {
				for name, target := range seen.Targets {
					if seen.Set == set && target != unknown {
						sheet[name] = append(sheet[name], learn.Outcome{Score: results[i].Presence[s][name], Right: target == 1})
					}
				}
			}
			log.Printf("%22s %s", s, sheet.Figures())
		}
	}
}

// A signedRegion is a region's signs, with the truth at a few of its points.
type signedRegion struct {
	set    string
	area   float32
	signs  learn.Matrix
	truths [][]int
}

// fitNamer maximises the likelihood of the true names. It returns nil unless that names more pixels right in every set.
func fitNamer(core *recognise.Core, sightings []sighting, results []*stage.Result) *stage.Namer {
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
			scores := namer.Apply(r.signs, nil)
			for _, names := range r.truths {
				sum -= float64(root(r.area) * learn.Log(learn.Share{Classes: names}.Mass(scores)))
			}
		}
		return sum
	}
	start := append([]float64{1}, make([]float64, stage.NameSignCount-1)...)
	best := batch.Must(optimize.Minimize(optimize.Problem{Func: loss}, start, &optimize.Settings{FuncEvaluations: 250}, &optimize.NelderMead{SimplexSize: 0.3}))
	old, namer, better := build(start), build(best.X), true
	for _, set := range []string{"scenes", "stanford"} {
		before, after := namedRight(core, &old, regions, set), namedRight(core, &namer, regions, set)
		log.Printf("held-out %s: %.3f of pixels named right, and %.3f after the stages", set, before, after)
		better = better && after >= before
	}
	log.Printf("names: saves %.3f of the loss with weights %.2f; on: %t", 1-best.F/loss(start), namer, better)
	if !better {
		return nil
	}
	return &namer
}

func namedRight(core *recognise.Core, namer *stage.Namer, regions []signedRegion, set string) float32 {
	var right, total float32
	for _, r := range batch.Where(regions, func(r signedRegion) bool { return r.set == set }) {
		best, _ := core.Best(namer.Apply(r.signs, nil))
		for _, names := range r.truths {
			total += r.area
			right += r.area * learn.Target(slices.ContainsFunc(names, func(name int) bool { return core.Families[name] == core.Families[best] }))
		}
	}
	return right / total
}
