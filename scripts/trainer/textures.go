package main

import (
	"math/rand/v2"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/learn"
)

// fitTextures fits one support vector machine for each texture word, against the rest (Belkhatir, section II).
func (d *deepFit) fitTextures() {
	views := d.frame(batch.Must(dataset.Textures(d.Data, "train")), nil)
	for _, v := range views {
		d.Textures = append(d.Textures, v.Class)
	}
	d.Textures = batch.Distinct(d.Textures)
	d.TextureMachines = step(d.trainer, "deep-textures", func(random *rand.Rand) []learn.Linear {
		embeddings := map[*view][]float32{}
		for i, embedding := range batch.Map(views, func(_ int, v *view) []float32 { return d.store.of(v.Image).meanEmbedding(d.heads.Embedding) }) {
			learn.Normalise(embedding)
			embeddings[views[i]] = embedding
		}
		fit := func(views []*view) (machines []learn.Linear) {
			for _, word := range d.Textures {
				var l lessons
				for _, v := range views {
					l.note(embeddings[v], v.Class == word)
				}
				machines = append(machines, l.machine(random, 1))
			}
			return machines
		}
		trial, margins := fit(heldIn(views)), learn.Matrix{Columns: len(d.Textures)}
		var answers []int
		for _, v := range heldOut(views) {
			for _, machine := range trial {
				margins.Data = append(margins.Data, machine.Score(embeddings[v]...))
			}
			answers = append(answers, slices.Index(d.Textures, v.Class))
		}
		sharpness, machines := fitSharpness("textures", margins, answers), fit(views)
		for i := range machines {
			learn.AddScaled(machines[i].Weights, sharpness-1, machines[i].Weights)
			machines[i].Bias *= sharpness
		}
		return machines
	})
}
