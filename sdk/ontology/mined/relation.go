package mined

import (
	"math"

	"github.com/descry-project/descry/sdk/photo"
)

// A Relation is one of the seven spatial roles.
type Relation int

// The relations. The first four are directions, and any two objects stand in just one.
const (
	Above Relation = iota
	Below
	LeftOf
	RightOf
	AlignedWith
	CloseTo
	FarFrom
	RelationCount
)

// String returns the role's name in the paper.
func (r Relation) String() string {
	return "hasAppeared" + [...]string{"Above", "Below", "LeftOf", "RightOf", "AlignedWith", "CloseTo", "FarFrom"}[r]
}

// Inverse returns the relation that leads the other way.
func (r Relation) Inverse() Relation {
	if r <= RightOf {
		return r ^ 1
	}
	return r
}

// A Place is where an object lies, in fractions of the photo.
type Place struct {
	Centre [2]float32
	Box    photo.Box
}

// PlaceOf returns the place of an object that is known only by its box.
func PlaceOf(box photo.Box) Place {
	return Place{[2]float32{(box[0] + box[2]) / 2, (box[1] + box[3]) / 2}, box}
}

// Relate says in which relations a stands to b, in a photo whose width is aspect times its height (equations 10 to 13).
func Relate(a, b Place, aspect float32) (holds [RelationCount]bool) {
	length := func(across, down float32) float64 { return math.Hypot(float64(across*aspect), float64(down)) }
	size := func(box photo.Box) float64 { return length(box[2]-box[0], box[3]-box[1]) }
	dx, dy := a.Centre[0]-b.Centre[0], a.Centre[1]-b.Centre[1]
	distance := length(dx, dy)
	sine := float64(dy) / distance
	steep := sine*sine > 0.5
	holds[Above], holds[Below] = steep && dy < 0, steep && dy > 0
	holds[LeftOf], holds[RightOf] = !steep && dx < 0, !steep && dx > 0
	holds[AlignedWith] = distance == 0 || math.Abs(sine) <= math.Sin(math.Pi/6)
	holds[CloseTo] = distance < 2*(size(a.Box)+size(b.Box))
	holds[FarFrom] = !holds[CloseTo]
	return holds
}
