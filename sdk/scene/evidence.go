package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
)

// faint is the score under which recognisers leave a label out, and so what a missing label is taken to score.
const faint = 0.002

// A finding is a score from a record. A person's word is settled, and is taken in full.
type finding struct {
	score   float64
	settled bool
}

// likelihood turns a calibrated score into soft evidence, for absent and present: its odds over
// the prior odds, raised to a power.
func (f finding) likelihood(prior, power float64) [2]float64 {
	if f.settled {
		return [2]float64{1 - f.score, f.score}
	}
	return [2]float64{1, math.Exp(power * math.Log(odds(f.score)/odds(prior)))}
}

func odds(p float64) float64 {
	p = min(max(p, faint/2), 1-faint/20)
	return p / (1 - p)
}

// A reading is the work on one record.
type reading struct {
	*Reasoner
	record *photo.Record
	// degrees has a row for each group, with the degree to which each region shows it.
	degrees []float32
	// answers holds each network's posterior so far, before any mark-down.
	answers []finding
}

func (r *Reasoner) read(record *photo.Record) *reading {
	count := len(record.Regions)
	rd := &reading{r, record, make([]float32, len(r.groups)*count), make([]finding, len(r.networks))}
	for i := range record.Regions {
		region := &record.Regions[i]
		// Names are rivals, and add up. Materials and taught concepts are not.
		for _, label := range region.Names() {
			for _, group := range r.members[label.Concept] {
				rd.degrees[group*count+i] += label.Score
			}
		}
		for _, labels := range [][]photo.Label{region.Materials, region.Taught} {
			for _, label := range labels {
				for _, group := range r.members[label.Concept] {
					rd.degrees[group*count+i] = max(rd.degrees[group*count+i], label.Score)
				}
			}
		}
	}
	return rd
}

// whole returns the record's whole-photo score for a concept, or 0.
func (rd *reading) whole(concept string) finding {
	for _, label := range rd.record.Concepts {
		if label.Concept == concept {
			return finding{float64(label.Score), label.Score == 0 || label.Score == 1}
		}
	}
	return finding{}
}

// find returns a cue's finding, and false where nothing is known of it.
func (rd *reading) find(cue *compiledCue) (found finding, known bool) {
	rejected := 0
	for _, concept := range cue.Concepts {
		f := rd.whole(concept)
		if cue.Source == Photo {
			f = rd.answer(concept)
		}
		switch {
		case f == finding{0, true}:
			rejected++
		case cue.Source == Photo && f.score > found.score, f.settled && cue.Area == 0 && cue.Colour == "":
			found = f
		}
	}
	switch {
	case rejected > 0 && rejected == len(cue.Concepts):
		return finding{0, true}, true
	case cue.Source == Faces:
		for _, face := range rd.record.Faces {
			found.score = max(found.score, float64(face.Score))
		}
	case cue.Source == Regions && !found.settled:
		found.score = float64(rd.covering(cue))
	}
	return found, cue.seen || found.score > 0
}

func (rd *reading) degree(cue *compiledCue, region int) float32 {
	degree := min(rd.degrees[cue.group*len(rd.record.Regions)+region], 1)
	if cue.Colour != "" && degree > 0 {
		degree *= photo.ScoreOf(rd.record.Regions[region].ColourNames, cue.Colour)
	}
	return degree
}

// covering returns the highest degree such that the regions which reach it cover the cue's area.
func (rd *reading) covering(cue *compiledCue) float32 {
	type part struct{ degree, area float32 }
	var room [64]part
	parts := room[:0]
	for i := range rd.record.Regions {
		if degree := rd.degree(cue, i); degree > 0 {
			parts = append(parts, part{degree, rd.record.Regions[i].Area})
		}
	}
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(b.degree, a.degree) })
	var area, best float32
	for _, p := range parts {
		if area += p.area; area >= cue.Area {
			return max(best, p.degree)
		}
		// Regions that fall just short still count for something.
		best = max(best, p.degree*area*area/(cue.Area*cue.Area))
	}
	return best
}
