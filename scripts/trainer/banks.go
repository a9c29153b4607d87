package main

import (
	"slices"
	"strconv"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate/stage"
	"github.com/descry-project/descry/sdk/learn"
)

// bankSettings shape a bank of support vector machines.
type bankSettings struct {
	// An input is cut to so many dimensions: its leading ones, or its principal components.
	dimensions, centres int
	project, contextual bool
	cost                float32
}

var (
	classicBanks = []bankSettings{
		{dimensions: 32, centres: 72, project: true, cost: 0.5},
		{dimensions: 40, centres: 128, project: true, contextual: true, cost: 0.5},
	}
	deepBanks = []bankSettings{{dimensions: 64, centres: 64, cost: 1}}
)

// bank returns the model's place for a bank with these settings.
func (b bankSettings) bank(m *stage.Model) **stage.Bank {
	if b.contextual {
		return &m.Contextual
	}
	return &m.Visual
}

func (b bankSettings) inputs(sightings []sighting, prepare func([]float32) []float32) (inputs learn.Matrix) {
	for _, s := range sightings {
		input := s.Photo.Look
		if b.contextual {
			input = s.Photo.Company
		}
		inputs.Append(prepare(input))
	}
	return inputs
}

// newBank fits a kernel, and no machines yet.
func (t *trainer) newBank(settings bankSettings, sightings []sighting) *stage.Bank {
	bank := new(stage.Bank)
	bank.Kernel.Centres.Columns = settings.dimensions
	if settings.project {
		inputs := settings.inputs(sightings, slices.Clip)
		scaler := learn.FitScaler(inputs)
		bank.Projection = batch.Must(learn.FitPCA(scaler.Apply(inputs), settings.dimensions, 0.5))
		bank.Projection.Scaler = scaler
	}
	bank.Kernel = learn.NewKernel(t.random("ontology-kernel"), settings.inputs(sightings, bank.Shorten), settings.centres, 1)
	return bank
}

// fitMachines fits one to each node, from the views that have any name under it and those that surely have none.
func (t *trainer) fitMachines(bank *stage.Bank, settings bankSettings, m *stage.Model, sightings []sighting) {
	under := make([][]int, len(m.Roles.Nodes))
	for name, leaf := range m.Leaves {
		if leaf >= 0 {
			for _, node := range append(m.Roles.Ancestors(leaf), leaf) {
				if node == leaf || !settings.contextual {
					under[node] = append(under[node], name)
				}
			}
		}
	}
	fitter := batch.Must(bank.Kernel.Fitter(settings.inputs(sightings, bank.Shorten)))
	bank.Machines = map[int]learn.Linear{}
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
			bank.Machines[node] = machine
		}
	}
}
