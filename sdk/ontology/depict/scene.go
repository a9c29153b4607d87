package depict

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/photo"
)

// Image is the concept of the photo itself.
const Image = "image"

// Depicts leads from the photo to each of its parts.
var Depicts = dl.Role{Name: "depicts"}

// A part is a region, or all the regions of one countable thing.
type part struct {
	regions []int
	area    float32
	centre  [2]float32
	box     photo.Box
	// outline and borders are in sides of the photo.
	outline float32
	borders []float32
}

func partsOf(r *photo.Record) []part {
	var parts []part
	owner, things := make([]int, len(r.Regions)), map[int]int{}
	side := float32(max(r.Mask.Width, r.Mask.Height, 1))
	for i, region := range r.Regions {
		n, met := things[region.Instance]
		if !met || region.Instance == 0 {
			n, parts = len(parts), append(parts, part{box: region.Box, borders: make([]float32, len(r.Regions))})
		}
		owner[i], things[region.Instance] = n, n
		p, b := &parts[n], region.Box
		p.regions, p.area, p.outline = append(p.regions, i), p.area+region.Area, p.outline+float32(region.Perimeter)/side
		p.box = photo.Box{min(p.box[0], b[0]), min(p.box[1], b[1]), max(p.box[2], b[2]), max(p.box[3], b[3])}
		for axis := range p.centre {
			p.centre[axis] += (region.Centre[axis] - p.centre[axis]) * region.Area / max(p.area, 1e-9)
		}
	}
	for _, link := range r.Links {
		a, b, length := owner[link.A-1], owner[link.B-1], float32(link.Length)/side
		if a == b {
			parts[a].outline -= 2 * length
		}
		parts[a].borders[b] += length
		parts[b].borders[a] += length
	}
	return parts
}

// A pair is two different parts, and the length of their common border.
type pair struct {
	p, q   *part
	shared float32
}

func (s pair) gap() float32 {
	if s.shared > 0 {
		return 0
	}
	p, q := s.p.box, s.q.box
	return max(float32(math.Hypot(float64(max(p[0]-q[2], q[0]-p[2], 0)), float64(max(p[1]-q[3], q[1]-p[3], 0)))), 0.02)
}

func (s pair) offset(axis int) float32 { return s.p.centre[axis] - s.q.centre[axis] }

func (s pair) contained() float32 {
	return s.p.box.Intersect(s.q.box).Area() / max(s.p.box.Area(), 1e-6)
}

// relations are the spatial roles. They use the membership functions of queries.
var relations = map[string]func(pair) float32{
	"above":        func(s pair) float32 { return fuzzy.Towards(-s.offset(1), s.offset(0)) },
	"below":        func(s pair) float32 { return fuzzy.Towards(s.offset(1), s.offset(0)) },
	"left_of":      func(s pair) float32 { return fuzzy.Towards(-s.offset(0), s.offset(1)) },
	"right_of":     func(s pair) float32 { return fuzzy.Towards(s.offset(0), s.offset(1)) },
	"aligned_with": func(s pair) float32 { return fuzzy.Aligned(s.offset(0), s.offset(1)) },
	"next_to":      func(s pair) float32 { return fuzzy.Touching(s.shared, s.gap()) },
	"near":         func(s pair) float32 { return fuzzy.Near(s.gap()) },
	"far_from":     func(s pair) float32 { return fuzzy.Far(s.gap()) },
	"larger_than":  func(s pair) float32 { return fuzzy.Larger(s.p.area, s.q.area) },
	"smaller_than": func(s pair) float32 { return fuzzy.Larger(s.q.area, s.p.area) },
	"inside":       func(s pair) float32 { return fuzzy.Ramp(s.contained(), 0.3, 0.9) * fuzzy.Touching(s.shared, s.gap()) },
	"surrounded_by": func(s pair) float32 {
		return fuzzy.Surrounded(s.shared / max(s.p.outline, 1e-3) * (1 + s.contained()) / 2)
	},
	"with": func(pair) float32 { return 1 },
}

// measures are the data roles of a part, as fractions of the photo.
var measures = map[string]func(*part) float32{
	"area":   func(p *part) float32 { return p.area },
	"x":      func(p *part) float32 { return p.centre[0] },
	"y":      func(p *part) float32 { return p.centre[1] },
	"width":  func(p *part) float32 { return p.box[2] - p.box[0] },
	"height": func(p *part) float32 { return p.box[3] - p.box[1] },
}

var roleSynonyms = map[string]string{
	"shows": "depicts", "region": "depicts", "contains": "depicts", "close_to": "near", "touches": "next_to",
	"adjacent_to": "next_to", "beside": "next_to", "under": "below", "beneath": "below", "size": "area",
}

// roleID reads hasAppearedAbove, isAbove and above alike.
func roleID(name string) string {
	id := conceptID(name)
	for _, prefix := range []string{"has_", "is_", "appeared_", "appears_"} {
		id = strings.TrimPrefix(id, prefix)
	}
	return cmp.Or(roleSynonyms[id], id)
}

func builtIn(r dl.Role) bool {
	if r.Data {
		return measures[r.Name] != nil
	}
	return r.Name == Depicts.Name || r.Name == dl.Universal.Name || relations[r.Name] != nil
}

// model makes the photo element 0 and parts[i] element i+1, with only the given roles. Measures follow them.
func model(logic fuzzy.Logic, parts []part, roles []dl.Role) *dl.Model {
	measured := slices.DeleteFunc(slices.Clone(roles), func(r dl.Role) bool { return !r.Data })
	m := dl.NewModel(logic, 1+len(parts)*(1+len(measured)))
	m.Set(Image, 0, 1)
	for i := range parts {
		m.Link(Depicts, 0, i+1, 1)
		for k, r := range measured {
			value := (k+1)*len(parts) + i + 1
			m.Values[value] = dl.Value{Space: dl.Numbers, Number: float64(measures[r.Name](&parts[i]))}
			m.Link(r, i+1, value, 1)
		}
		for _, r := range roles {
			for j := range parts {
				if relation := relations[r.Name]; relation != nil && i != j {
					m.Link(r, i+1, j+1, float64(relation(pair{&parts[i], &parts[j], parts[i].borders[j]})))
				}
			}
		}
	}
	return m
}
