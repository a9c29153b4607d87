package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/photo"
)

// people measures, on VOC, the finding of small people and the counting of people. A person is
// found if regions named person bound much the same box, which no other person has claimed.
func (e *evaluator) people() {
	const sameBox, mostCounted = 0.4, 3
	var small, counted, withNone tally
	for _, r := range e.load("voc/test") {
		found, drawn := peopleIn(r.Record), batch.Where(r.Boxes, func(b dataset.Box) bool { return b.Name == "person" })
		plain := batch.Where(drawn, func(b dataset.Box) bool { return !b.Doubtful })
		// VOC marks some people difficult, and counts them neither way.
		if right := len(found) >= len(plain) && len(found) <= len(drawn); len(drawn) == 0 {
			withNone.count(right)
		} else if len(plain) >= 1 && len(plain) <= mostCounted {
			counted.count(right)
		}
		for _, person := range plain {
			best, most := -1, float32(sameBox)
			for i, box := range found {
				if overlap := box.Overlap(person.Box); overlap >= most {
					best, most = i, overlap
				}
			}
			if best >= 0 {
				found = slices.Delete(found, best, best+1)
			}
			if area := person.Box.Area(); area >= 0.01 && area <= 0.05 {
				small.count(best >= 0)
			}
		}
	}
	e.atLeast(fmt.Sprintf("of %d people whose box is 1 to 5%% of the photo are found", small.total), small.share(), 0.7)
	e.atLeast(fmt.Sprintf("of %d photos with one to three people have the right count", counted.total), counted.share(), 0.7)
	e.detail(withNone.share(), "of %d photos with nobody have a count of 0", withNone.total)
}

// peopleIn returns a box for each numbered person. A region named person counts as one where none is numbered.
func peopleIn(record *photo.Record) (boxes []photo.Box) {
	byInstance := map[int]photo.Box{}
	for _, region := range record.Regions {
		if len(region.Labels) == 0 || region.Labels[0].Concept != "person" {
			continue
		}
		box, b := region.Box, byInstance[region.Instance]
		if b.Area() > 0 {
			box = photo.Box{min(b[0], box[0]), min(b[1], box[1]), max(b[2], box[2]), max(b[3], box[3])}
		}
		byInstance[region.Instance] = box
	}
	if len(byInstance) > 1 {
		delete(byInstance, 0)
	}
	for _, instance := range slices.Sorted(maps.Keys(byInstance)) {
		boxes = append(boxes, byInstance[instance])
	}
	return boxes
}
