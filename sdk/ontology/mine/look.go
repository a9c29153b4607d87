package mine

import (
	"slices"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// A look sums a concept's looks of the greatest length met, so the deep recogniser's outrank the classic one's.
type look struct {
	sum   []float32
	count float32
}

func (l *look) add(more []float32) {
	if len(more) > len(l.sum) {
		*l = look{sum: make([]float32, len(more))}
	}
	if len(more) == len(l.sum) && len(more) > 0 {
		learn.AddScaled(l.sum, 1, more)
		l.count++
	}
}

func (l *look) mean() []float32 {
	mean := slices.Clone(l.sum)
	for i := range mean {
		mean[i] /= l.count
	}
	return mean
}

// lookOf is a region's embedding or, in a classic record, its colour and texture.
func lookOf(r *photo.Region) []float32 {
	if len(r.Embedding) > 0 {
		embedding := make([]float32, len(r.Embedding))
		for i, v := range r.Embedding {
			embedding[i] = float32(v)
		}
		learn.Normalise(embedding)
		return embedding
	}
	red, green, blue := float32(r.Colour.Mean[0])/255, float32(r.Colour.Mean[1])/255, float32(r.Colour.Mean[2])/255
	spread := r.Colour.Covariance[0] + r.Colour.Covariance[1] + r.Colour.Covariance[2]
	return []float32{(red + green + blue) / 3, 3 * (red - green), 3 * (green - blue), 5 * spread, 2 * r.Texture.Density, r.Texture.Coherence, r.Shape.Compactness}
}

// lookIn describes what a record shows in a box, by the regions that fit the box best.
func lookIn(record *photo.Record, box photo.Box) (mean []float32) {
	var total float32
	for i := range record.Regions {
		region := &record.Regions[i]
		overlap := region.Box.Overlap(box)
		if each := lookOf(region); overlap > 0 && (mean == nil || len(each) == len(mean)) {
			if mean == nil {
				mean = make([]float32, len(each))
			}
			learn.AddScaled(mean, overlap*overlap, each)
			total += overlap * overlap
		}
	}
	for i := range mean {
		mean[i] /= total
	}
	return mean
}

// FromRecord returns the regions that are surely named, or that a person named or taught.
func FromRecord(record *photo.Record) Photo {
	const sure = 0.5
	p := Photo{Aspect: float32(record.Width) / float32(max(record.Height, 1)), Objects: []Object{}}
	for i := range record.Regions {
		region := &record.Regions[i]
		for _, label := range slices.Concat(region.Labels[:min(len(region.Labels), 1)], region.Taught) {
			if label.Score >= sure {
				p.Objects = append(p.Objects, Object{label.Concept, mined.Place{Centre: region.Centre, Box: region.Box}, lookOf(region)})
			}
		}
	}
	return p
}
