package main

import (
	"math/rand/v2"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/learn"
)

// fitEmbeddings finds the directions in which regions differ most. It uses no
// labels, so that a taught concept starts level with the trained ones.
func (d *deepFit) fitEmbeddings(views []*view) {
	const whiten = 0.7
	views = uncropped(views)
	d.heads.Embedding = step(d.trainer, "deep-embedding", func(random *rand.Rand) *learn.Network {
		seed := random.Uint64()
		groups := batch.Map(views, func(i int, v *view) []float32 {
			return likePatches(rand.New(rand.NewPCG(seed, uint64(i))), v.tokens.patches())
		})
		return batch.Must(learn.FitPCA(learn.Matrix{Columns: recognise.TokenSize, Data: slices.Concat(groups...)}, recognise.EmbeddingSize, whiten))
	})
	// Whole photos go in the same space, about their own mean.
	summaries, projection := learn.Matrix{Columns: recognise.TokenSize}, d.heads.Embedding.Layers[0]
	for _, v := range views {
		summaries.Data = v.tokens.append(summaries.Data, 0, 1)
	}
	projection.Bias = make(learn.Floats, projection.Out)
	centring := learn.Scaler{Mean: learn.FitScaler(summaries).Mean, Gain: slices.Repeat(learn.Floats{1}, recognise.TokenSize)}
	d.Summariser = &learn.Network{Scaler: centring, Layers: []learn.Layer{projection}}
}

// likePatches returns the means of a photo's clusters of patches, which stand for its regions.
func likePatches(random *rand.Rand, patches learn.Matrix) (means []float32) {
	const clusters = 6
	centres, nearest := learn.KMeans(random, patches.Pick(randomRows(random, patches.Rows(), 120)), clusters)
	for c := range clusters {
		if slices.Contains(nearest, c) {
			means = append(means, centres.Row(c)...)
		}
	}
	return means
}
