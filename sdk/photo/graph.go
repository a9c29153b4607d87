package photo

import (
	"cmp"
	"math"
	"slices"
)

// A Link joins two regions that touch. A is the lower id.
type Link struct {
	A int `json:"a"`
	B int `json:"b"`
	// Length counts the pixel sides that they share.
	Length int `json:"length"`
}

func compareLinks(p, q Link) int { return cmp.Or(p.A-q.A, p.B-q.B) }

func links(mask Mask) []Link {
	ids := mask.Pixels()
	lengths := map[[2]int32]int{}
	for y := range mask.Height {
		for x := range mask.Width {
			i := y*mask.Width + x
			if x > 0 && ids[i-1] != ids[i] {
				lengths[[2]int32{min(ids[i-1], ids[i]), max(ids[i-1], ids[i])}]++
			}
			if up := i - mask.Width; y > 0 && ids[up] != ids[i] {
				lengths[[2]int32{min(ids[up], ids[i]), max(ids[up], ids[i])}]++
			}
		}
	}
	found := make([]Link, 0, len(lengths))
	for pair, length := range lengths {
		found = append(found, Link{int(pair[0]), int(pair[1]), length})
	}
	slices.SortFunc(found, compareLinks)
	return found
}

// Distance is the distance between the centres of regions a and b, in photo diagonals.
func (r *Record) Distance(a, b int) float32 {
	p, q := r.Regions[a-1].Centre, r.Regions[b-1].Centre
	width, height := float64(r.Mask.Width), float64(r.Mask.Height)
	return float32(math.Hypot(float64(p[0]-q[0])*width, float64(p[1]-q[1])*height) / math.Hypot(width, height))
}

// JointBoundary is the share of region a's outline that it has in common with b.
func (r *Record) JointBoundary(a, b int) float32 {
	i, touch := slices.BinarySearchFunc(r.Links, Link{A: min(a, b), B: max(a, b)}, compareLinks)
	if !touch {
		return 0
	}
	return float32(r.Links[i].Length) / float32(r.Regions[a-1].Perimeter)
}

// Adjacent reports whether regions a and b touch.
func (r *Record) Adjacent(a, b int) bool { return r.JointBoundary(a, b) > 0 }

// Within reports whether region a shares its whole outline with b.
func (r *Record) Within(a, b int) bool { return r.JointBoundary(a, b) == 1 }
