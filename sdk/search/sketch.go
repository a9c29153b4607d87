package search

import (
	"fmt"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
)

// An Area is part of a sketch: a box that should show something. Several boxes with one concept make one shape.
type Area struct {
	// Concept is a concept id, or any query that picks out regions: "red car".
	Concept string    `json:"concept"`
	Box     photo.Box `json:"box"`
}

// MaxAreas is the most that a sketch may have.
const MaxAreas = 256

// A stroke is the share of each cell that was drawn for one concept.
type stroke = photo.Grid

// bindSketch returns a clause for each concept drawn.
func (ix *Index) bindSketch(areas []Area) ([]*clause, error) {
	if len(areas) > MaxAreas {
		return nil, fmt.Errorf("the sketch has %d areas; the limit is %d", len(areas), MaxAreas)
	}
	var clauses []*clause
	drawn := map[string]*stroke{}
	for _, area := range areas {
		box := area.Box.Intersect(photo.Box{0, 0, 1, 1})
		if !(box.Area() > 0) {
			return nil, fmt.Errorf("the sketch's box for %q is empty: give its left, top, right and bottom as fractions of the photo", area.Concept)
		}
		if drawn[area.Concept] == nil {
			query, err := oquel.Compile(area.Concept, ix.vocabulary(nil))
			if err != nil {
				return nil, fmt.Errorf("in the sketch: %s", err.Error()) // Its place is not in the request's query.
			}
			drawn[area.Concept] = new(stroke)
			clauses = append(clauses, &clause{
				Node: &oquel.Node{Op: opSketch}, args: []*clause{binder{ix, query}.bind(query.Root, false)},
				sketch: drawn[area.Concept], text: func() string { return query.Canonical + " as sketched" },
			})
		}
		for cell, share := range box.Grid() {
			drawn[area.Concept][cell] = min(drawn[area.Concept][cell]+share, 1)
		}
	}
	return clauses, nil
}

// trace scores how well a group fills what was drawn, and less strictly, how well it keeps within it.
func (e *evaluator) trace(g group, drawn *stroke) group {
	var shown photo.Grid
	for _, m := range g.members {
		weight := g.weight(m)
		e.eachCell(m.region, func(cell int, share float32) { shown[cell] += weight * share * float32(m.cells>>cell&1) })
	}
	var shared, wanted, found float32
	for cell, share := range drawn {
		shared += min(share, shown[cell])
		wanted += share
		found += shown[cell]
	}
	// Tversky's index: a sketch leaves most of the photo unsaid.
	fit := shared / (shared + 0.7*(wanted-shared) + 0.3*(found-shared))
	// Sketches are rough, so a fit of a quarter already reaches the default cut-off.
	const fair = 0.25
	g.score *= min(fuzzy.Ramp(fit, 0, fair)/2+fuzzy.Ramp(fit, fair, 1)/2, 1)
	return g
}
