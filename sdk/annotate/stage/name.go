package stage

import (
	"fmt"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

// The signs for one name of one region.
const (
	// ownSign is the logarithm of its score, and restSign is 1 for the name that stands for everything else.
	ownSign = iota
	restSign
	// presenceSign is the logarithm of its chance by the recogniser, and shiftSign what the stages before space added to that.
	presenceSign
	shiftSign
	// AgainstSign is what the region's place says against the name.
	AgainstSign
	NameSignCount
)

// A Namer weighs the signs for a region's names, in logits of one softmax.
type Namer [NameSignCount]float32

// Apply returns a region's new scores.
func (n *Namer) Apply(signs learn.Matrix) []float32 {
	scores := make([]float32, signs.Rows())
	for name := range scores {
		scores[name] = learn.Dot(n[:], signs.Row(name))
	}
	learn.Softmax(scores)
	return scores
}

// NameSigns returns a row for each name of a region.
func (result *Result) NameSigns(region int) learn.Matrix {
	if result.run.likely == nil {
		result.run.weighPlaces()
	}
	scores := result.run.photo.Regions[region].Scores
	signs := learn.NewMatrix(len(scores), NameSignCount)
	for name, score := range scores {
		row := signs.Row(name)
		row[ownSign], row[restSign] = learn.Log(score), learn.Target(name == len(scores)-1)
		row[presenceSign], row[shiftSign] = result.logs[0][name], result.logs[1][name]-result.logs[0][name]
		row[AgainstSign] = result.run.conflicts.Row(region)[name]
	}
	return signs
}

// Renamed says why a region's name went from one to another, by the sign that did most for the change.
// Either may be -1, for no name.
func (result *Result) Renamed(region, from, to int) []photo.Revision {
	r, signs := result.run, result.NameSigns(region)
	var revisions []photo.Revision
	for _, name := range []int{from, to} {
		if name < 0 || r.Leaves[name] < 0 {
			continue
		}
		before, after := r.photo.Regions[region].Scores[name], result.Scores[region][name]
		if raised := name == to; raised == (after > before) {
			stage, because := result.whyNamed(region, name, signs.Row(name), raised)
			revisions = append(revisions, revision(stage, r.concept(name), before, after, because))
		}
	}
	return revisions
}

func (result *Result) whyNamed(region, name int, signs []float32, raised bool) (Stage, string) {
	r, direction := result.run, 2*learn.Target(raised)-1
	stage, strongest := Space, direction*r.Namer[AgainstSign]*signs[AgainstSign]
	for s := Flat; s < Space; s++ {
		shift := learn.Log(result.Presence[s][name]) - learn.Log(result.Presence[s-1][name])
		if pull := direction * r.Namer[shiftSign] * shift; pull > strongest {
			stage, strongest = s, pull
		}
	}
	switch {
	case strongest < 0.05 && raised:
		return Context, "its rivals fit the rest of the photo less well"
	case strongest < 0.05:
		return Context, fmt.Sprintf("little else in the photo bears out %s", r.word(r.Leaves[name]))
	case stage == Space:
		return stage, r.whyMisplaced(region, name)
	}
	return stage, checks[stage].because(r, name, raised)
}
