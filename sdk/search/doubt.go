package search

import (
	"cmp"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
)

// A Doubt is a region's label that nobody has confirmed or rejected.
type Doubt struct {
	ID     string `json:"id"`
	Region int    `json:"region"`
	photo.Label
}

// Regions smaller than this share of the photo, and labels under this score, are not worth a person's time.
const (
	smallestDoubt = 0.01
	faintestDoubt = 0.1
)

// Doubts returns up to limit of the regions' names and taught concepts, the least certain first: those whose
// scores are nearest to even odds. It also counts them all. A concept narrows them to its kinds.
func (ix *Index) Doubts(concept string, limit int) (doubts []Doubt, total int, err error) {
	ix.mutex.RLock()
	defer ix.mutex.RUnlock()
	defer ix.reportDamage(&err)
	wanted := make([]bool, len(ix.labels.names))
	for label, name := range ix.labels.names {
		wanted[label] = concept == "" || ix.ontology.IsA(name, concept)
	}
	certainty := func(d Doubt) float32 { return max(d.Score, 1-d.Score) }
	trim := func() {
		slices.SortStableFunc(doubts, func(a, b Doubt) int { return cmp.Compare(certainty(a), certainty(b)) })
		doubts = doubts[:min(len(doubts), limit)]
	}
	for n := range ix.files.count() {
		if ix.removed[n] {
			continue
		}
		r, id := readRow(ix.rows.at(n)), string(fileEntry(ix.files.at(n)).id())
		r.eachOpenLabel(func(label, region int, score float32) {
			if wanted[label] {
				total++
				doubts = append(doubts, Doubt{id, region + 1, photo.Label{Concept: ix.labels.names[label], Score: score}})
			}
		})
		if len(doubts) > 2*limit {
			trim()
		}
	}
	trim()
	return doubts, total, nil
}

func (r *row) eachOpenLabel(visit func(label, region int, score float32)) {
	offer := func(label, region int, score float32) {
		if at := r.region(region); score >= faintestDoubt && score < 1 && at.area() >= smallestDoubt && !at.isFace() {
			visit(label, region, score)
		}
	}
	// A region's name comes before its rivals.
	names := map[int]int{}
	for i := range r.names.count() {
		label, region, score := r.names.at(i)
		if _, named := names[region]; !named {
			names[region] = label
			offer(label, region, score)
		}
	}
	for i := range r.taught.count() {
		// Confirming a name settles the name alone, so the same word is not asked about twice.
		label, region, score := r.taught.at(i)
		if name, named := names[region]; !named || name != label {
			offer(label, region, score)
		}
	}
}
