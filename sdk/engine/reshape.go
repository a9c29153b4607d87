package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
)

// An Action is a way of changing a photo's regions.
type Action string

// The actions.
const (
	Create Action = "create" // What was drawn becomes a region, named Concept.
	Grow   Action = "grow"   // One region takes what was drawn.
	Trim   Action = "trim"   // One region gives what was drawn to its neighbours.
	Split  Action = "split"  // The part of one region that was drawn becomes another thing.
	Merge  Action = "merge"  // Several regions become one, labelled like the largest.
)

// A ReshapeRequest changes the outlines in one photo.
type ReshapeRequest struct {
	Target
	Action   Action          `json:"action"`
	Drawings []photo.Drawing `json:"drawings"`
	Concept  string          `json:"concept"`
	// Snap takes, in place of what was drawn, the regions that lie mostly in it, if any do.
	Snap bool `json:"snap"`
}

// Reshape records a new outline. The region that it makes is the last of the photo's [View.Edits].
func (e *Engine) Reshape(request ReshapeRequest) (Change, error) {
	return serve(e, func() (Change, error) {
		_, record, err := e.load(request.ID)
		if err != nil {
			return Change{}, err
		}
		edit, err := e.draftOutline(record, request)
		if err != nil {
			return Change{}, err
		}
		return e.commit(edit.Concept, appending(map[string][]photo.Edit{request.ID: {edit}}))
	})
}

func (e *Engine) draftOutline(record *photo.Record, request ReshapeRequest) (edit photo.Edit, err error) {
	regions := slices.Compact(slices.Sorted(slices.Values(request.Regions)))
	for _, id := range regions {
		if err := checkRegion(record, id); err != nil {
			return edit, err
		}
	}
	if request.Action == Merge {
		return draftMerge(record, regions)
	}
	drawn, err := drawnArea(record, request)
	switch {
	case err != nil:
		return edit, err
	case request.Action == Create:
		edit = photo.Edit{Verdict: photo.Relabel, Area: drawn}
		edit.Concept, err = e.concept(request.Concept)
		return edit, err
	case len(regions) != 1:
		return edit, errors.New("choose one region to change")
	}
	return draftChange(request.Action, &record.Regions[regions[0]-1], record.Select(regions[0]), drawn)
}

func drawnArea(record *photo.Record, request ReshapeRequest) (*photo.Mask, error) {
	const mostly = 0.7
	drawn, err := record.Draw(request.Drawings...)
	if err != nil {
		return nil, err
	}
	if drawn.Empty() {
		return nil, errors.New("the drawing covers no part of the photo")
	}
	if within := regionsIn(record, drawn, mostly); request.Snap && len(within) > 0 {
		return record.Select(within...), nil
	}
	return drawn, nil
}

// regionsIn returns the ids of the regions that have at least a share of their pixels in an area.
func regionsIn(record *photo.Record, area *photo.Mask, least float32) (ids []int) {
	for i, share := range record.Cover(area) {
		if share >= least {
			ids = append(ids, i+1)
		}
	}
	return ids
}

func draftMerge(record *photo.Record, regions []int) (photo.Edit, error) {
	if len(regions) < 2 {
		return photo.Edit{}, errors.New("choose two or more regions to merge")
	}
	// A confirmed name outweighs any area, and any name outweighs none.
	weight := func(id int) float32 {
		region := &record.Regions[id-1]
		if len(region.Labels) == 0 {
			return region.Area
		}
		return region.Area + float32(1+int(region.Labels[0].Score))
	}
	main := slices.MaxFunc(regions, func(a, b int) int { return cmp.Compare(weight(a), weight(b)) })
	return photo.Edit{Verdict: photo.Outline, Like: record.Regions[main-1].Name(), Area: record.Select(regions...)}, nil
}

func draftChange(action Action, region *photo.Region, own, drawn *photo.Mask) (photo.Edit, error) {
	shared := own.Combine(drawn, func(own, drawn bool) bool { return own && drawn })
	rest := own.Combine(drawn, func(own, drawn bool) bool { return own && !drawn })
	edit := photo.Edit{Verdict: photo.Outline, Like: region.Name()}
	switch action {
	case Grow:
		edit.Area = own.Combine(drawn, func(own, drawn bool) bool { return own || drawn })
	case Trim:
		if edit.Area, edit.Trimmed = rest, shared; shared.Empty() {
			return edit, errors.New("the drawing does not touch the chosen region")
		}
	case Split:
		if edit.Verdict, edit.Area = photo.Split, shared; shared.Empty() || rest.Empty() {
			return edit, errors.New("the drawing does not cross the chosen region")
		}
	default:
		return edit, fmt.Errorf("unknown action %.40q: use create, grow, trim, split or merge", action)
	}
	return edit, nil
}
