package main

import (
	"log"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/presence"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/annotate/stage"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology/mined"
)

// worthwhile is the share of the held-out loss that a stage must save to be on.
const worthwhile = 0.003

func (t *trainer) fitStages(core *recognise.Core, banks []bankSettings, trial, final *mined.Roles, sightings []sighting) *stage.Model {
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
	for _, settings := range banks {
		*settings.bank(m) = t.newBank(settings, seen)
		t.fitMachines(*settings.bank(m), settings, m, seen)
	}
	for s := range stage.Count {
		t.fitJudges(m, s, unseen)
	}
	results := batch.Map(unseen, func(_ int, s sighting) *stage.Result { return m.Run(s.Photo) })
	reportStages(unseen, results)
	m.Namer = t.fitNamer(core, unseen, results)
	if [3][2]*learn.Linear(m.Judges[stage.Flat:stage.Context]) == [3][2]*learn.Linear{} {
		m.Visual = nil
	}
	m.Roles = final
	for _, settings := range banks {
		if bank := *settings.bank(m); bank != nil && !t.Trial {
			t.fitMachines(bank, settings, m, sightings)
		}
	}
	return m
}

// fitJudges turns a stage on for stuff or for things, where its signs say enough that the score so far does not, and lower neither mean AP nor F1.
func (t *trainer) fitJudges(m *stage.Model, s stage.Stage, sightings []sighting) {
	if s == stage.Recogniser && len(sightings[0].Photo.Presence) > 0 {
		return
	}
	var with, without [2]lessons
	var names [2][]int
	for i, signs := range batch.Map(sightings, func(_ int, seen sighting) [][]float32 { return m.Signs(seen.Photo, s) }) {
		for name, target := range sightings[i].Targets {
			if signs[name] != nil && target != unknown {
				with[m.Kinds[name]].note(signs[name], target == 1)
				without[m.Kinds[name]].note(signs[name][:1], target == 1)
				names[m.Kinds[name]] = append(names[m.Kinds[name]], name)
			}
		}
	}
	for kind, word := range []string{"stuff", "things"} {
		judge, plain := with[kind].logistic(), without[kind].logistic()
		saved := 1 - with[kind].loss(judge)/without[kind].loss(plain)
		after, before := with[kind].figures(judge, names[kind]), without[kind].figures(plain, names[kind])
		on := saved >= worthwhile && after.AP >= before.AP && after.F1 >= before.F1
		if on || t.AllStages {
			m.Judges[s][kind] = &judge
		}
		log.Printf("%s, for %s: saves %.3f of the loss and gains %.1f of AP and %.1f of F1; on: %t", s, word, saved, after.AP-before.AP, after.F1-before.F1, on)
	}
}

// figures takes the name that each lesson is about.
func (l *lessons) figures(model learn.Linear, names []int) presence.Figures {
	sheet := make(presence.Sheet, slices.Max(names)+1)
	for row, name := range names {
		sheet[name] = append(sheet[name], learn.Outcome{Score: model.Probability(l.inputs.Row(row)...), Right: l.targets[row] == 1})
	}
	return sheet.Figures()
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
