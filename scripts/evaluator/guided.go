package main

import (
	"fmt"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/ontology/guide"
	"github.com/descry-project/descry/sdk/ontology/mine"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// guided stands a detector in for each concept of the ontology: it finds the regions that the deep recogniser surely
// gives that name, if their centres lie in the zone. The guide sees only the detectors' answers, and the classic record.
func (e *evaluator) guided(set string, deep, classic []staged) {
	roles := mined.Shipped()
	for _, hinted := range []bool{false, true} {
		var ran, kept tally
		for _, each := range batch.Map(deep, func(i int, p staged) [2]tally {
			var hints *photo.Record
			if hinted {
				hints = classic[i].record
			}
			return guideOne(roles, guide.Start(roles, hints), mine.FromRecord(p.record).Objects)
		}) {
			ran, kept = tally{ran.right + each[0].right, ran.total + each[0].total}, tally{kept.right + each[1].right, kept.total + each[1].total}
		}
		how := set + map[bool]string{false: ", guided from nothing", true: ", guided from the classic record"}[hinted]
		e.report(fmt.Sprintf("of %d detectors run on %s", roles.Leaves, how), ran.share(), "at most", 0.5, ran.share() <= 0.5)
		e.atLeast(fmt.Sprintf("of %d finds are kept", kept.total), kept.share(), 0.95)
	}
}

// guideOne counts the detectors that ran, and the finds that they made.
func guideOne(roles *mined.Roles, search *guide.Search, objects []mine.Object) [2]tally {
	ran, kept := tally{total: roles.Leaves}, tally{}
	for _, object := range objects {
		if _, known := roles.Find(object.Concept); known {
			kept.total++
		}
	}
	for step, more := search.Next(); more; step, more = search.Next() {
		var boxes []photo.Box
		for _, object := range objects {
			if object.Concept == step.Concept && step.Zone.Contains(object.Centre[0], object.Centre[1]) {
				boxes = append(boxes, object.Box)
			}
		}
		search.Report(step.Concept, boxes)
		ran.right, kept.right = ran.right+1, kept.right+len(boxes)
	}
	return [2]tally{ran, kept}
}
