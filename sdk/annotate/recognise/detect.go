package recognise

import (
	"cmp"
	"slices"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

// The kinds of box that each patch votes for.
const (
	PersonBox = iota
	ThingBox
	FaceBox
	BoxKinds
)

// BoxSize is the length of one vote: the logit that the patch is at the box's centre, the offset
// to that centre in box widths and heights, and the logarithms of the width and height in patches.
const BoxSize = 5

// A Candidate is a box that some patches voted for.
type Candidate struct {
	Box photo.Box
	// Signs are what a calibration judges it by: its best vote, its share of the
	// votes that its size allows, its size, and its overlap with a better candidate.
	Signs []float32
}

// Vote returns the box that a patch votes for, and the weight of its vote.
func (p *Patches) Vote(patch, kind int) (photo.Box, float32) {
	vote := p.Boxes.Row(patch)[kind*BoxSize:][:BoxSize]
	width, height := learn.Exp(vote[3])/float32(p.Grid.X), learn.Exp(vote[4])/float32(p.Grid.Y)
	x, y := p.Centre(patch)
	x, y = x+vote[1]*width, y+vote[2]*height
	return photo.Box{x - width/2, y - height/2, x + width/2, y + height/2}.Intersect(photo.Box{0, 0, 1, 1}), learn.Sigmoid(vote[0])
}

// Candidates groups the votes for one kind of box, best first.
func (p *Patches) Candidates(kind int) []Candidate {
	const leastVote, leastLead, sameBox, most = 0.08, 0.15, 0.42, 40
	type vote struct {
		box    photo.Box
		weight float32
	}
	var votes []vote
	for patch := range p.Boxes.Rows() {
		if box, weight := p.Vote(patch, kind); weight >= leastVote && box.Area() > 0 {
			votes = append(votes, vote{box, weight})
		}
	}
	slices.SortStableFunc(votes, func(a, b vote) int { return cmp.Compare(b.weight, a.weight) })
	var candidates []Candidate
	for len(votes) > 0 && votes[0].weight >= leastLead && len(candidates) < most {
		lead := votes[0]
		var box photo.Box
		var support, squares, overlap, inside float32
		votes = slices.DeleteFunc(votes, func(v vote) bool {
			if v.box.Overlap(lead.box) < sameBox {
				return false
			}
			support, squares = support+v.weight, squares+v.weight*v.weight
			for i := range box {
				box[i] += v.weight * v.weight / squares * (v.box[i] - box[i])
			}
			return true
		})
		for _, better := range candidates {
			overlap, inside = max(overlap, box.Overlap(better.Box)), max(inside, box.Intersect(better.Box).Area()/box.Area())
		}
		patches := box.Area() * float32(p.Boxes.Rows())
		candidates = append(candidates, Candidate{box, []float32{
			learn.Logit(lead.weight), learn.Log(support / (1 + patches/4)), learn.Log(patches), overlap, inside,
		}})
	}
	return candidates
}

// Within returns the mean evidence round the middle of a box.
func (p *Patches) Within(box photo.Box) []float32 {
	points := [][2]float32{{0.5, 0.5}, {0.35, 0.5}, {0.65, 0.5}, {0.5, 0.3}, {0.5, 0.7}}
	mean := make([]float32, p.Evidence.Columns)
	for _, point := range points {
		p.interpolate(mean, box[0]+point[0]*(box[2]-box[0]), box[1]+point[1]*(box[3]-box[1]))
	}
	for i := range mean {
		mean[i] /= float32(len(points))
	}
	return mean
}
