package match

import (
	"errors"
	"slices"
	"strconv"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

// A codebook holds the typical looks of regions, among the principal components of their descriptors.
type codebook struct {
	scaler  learn.Scaler
	reduce  func([]float32) []float32
	centres learn.Matrix
}

// descriptor is a region's embedding or, in a classic record, its colour, texture and height.
func descriptor(r *photo.Region, recogniser photo.Recogniser) []float32 {
	if recogniser == photo.Deep {
		v := make([]float32, len(r.Embedding))
		for i, x := range r.Embedding {
			v[i] = float32(x)
		}
		learn.Normalise(v)
		return v
	}
	mean, spread := r.Colour.Mean, r.Colour.Covariance
	red, green, blue := float32(mean[0]), float32(mean[1]), float32(mean[2])
	return []float32{red + green + blue, red - green, red + green - 2*blue, root(max(spread[0]+spread[1]+spread[2], 0)), r.Texture.Density, r.Texture.Coherence, r.Centre[1]}
}

func fitCodebook(sources []Source) (*codebook, error) {
	const mostSamples, mostWords, samplesPerWord, mostComponents = 6000, 200, 10, 48
	var samples learn.Matrix
	for _, source := range sources {
		var all [][]float32
		for _, instance := range Sample(source.Instances, mostSamples/10) {
			for i := range instance.Record.Regions {
				all = append(all, descriptor(&instance.Record.Regions[i], instance.Record.Recogniser))
			}
		}
		for _, d := range Sample(all, mostSamples/len(sources)) {
			if len(d) > 0 && (samples.Columns == 0 || len(d) == samples.Columns) {
				samples.Append(d)
			}
		}
	}
	if samples.Rows() < 2*samplesPerWord {
		return nil, errors.New("the photos have too few regions to make a codebook of")
	}
	book := &codebook{scaler: learn.FitScaler(samples)}
	samples = book.scaler.Apply(samples)
	pca, err := learn.FitPCA(samples, min(mostComponents, samples.Columns), 0)
	if err != nil {
		return nil, err
	}
	book.reduce = pca.Runner()
	book.centres, _ = learn.KMeans(seeded(), pca.Forward(samples, 0), min(mostWords, samples.Rows()/samplesPerWord))
	return book, nil
}

func (c *codebook) histogram(instance Instance) bag {
	counts, nearness := bag{}, make([]float32, c.centres.Rows())
	for i := range instance.Record.Regions {
		region := &instance.Record.Regions[i]
		d := descriptor(region, instance.Record.Recogniser)
		if len(d) != len(c.scaler.Mean) {
			continue // A region that a person drew has no embedding.
		}
		point := slices.Clone(c.reduce(c.scaler.Apply(learn.Matrix{Columns: len(d), Data: d}).Data))
		for word := range nearness {
			centre := c.centres.Row(word)
			nearness[word] = 2*learn.Dot(point, centre) - learn.Dot(centre, centre)
		}
		counts["codeword "+strconv.Itoa(learn.ArgMax(nearness))] += root(region.Area)
	}
	for word, count := range counts {
		counts[word] = root(count)
	}
	return counts
}
