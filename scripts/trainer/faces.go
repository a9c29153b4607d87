package main

import (
	"log"
	"math/rand/v2"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/vision/face"
)

// fitFaces learns from the face set, and from photos with nobody in them.
func (d *deepFit) fitFaces(views []*view) {
	views = batch.Where(from(views, "faces", "scenes", "voc"), func(v *view) bool {
		return v.Set == "faces" || !v.has("person")
	})
	d.Faces = step(d.trainer, "deep-faces", func(random *rand.Rand) (confirmer face.Confirmer) {
		var eyes, signs lessons
		for _, v := range from(heldIn(views), "faces") {
			for _, box := range newMatcher(v, recognise.FaceBox).boxes {
				eyes.note(face.EyeBand(v.Image, box.Box), true)
				eyes.note(face.EyeBand(pick(random, views).Image, box.Box), false)
			}
		}
		confirmer.Eyes = eyes.machine(random, 0.3)
		for _, each := range batch.Map(heldOut(views), func(_ int, v *view) (each lessons) {
			m := newMatcher(v, recognise.FaceBox)
			for _, candidate := range d.FaceCandidates(d.patches(v)) {
				right, _ := m.match(candidate.Box)
				each.note(candidate.Detector, right)
			}
			return each
		}) {
			signs.add(each)
		}
		confirmer.Judge = signs.logistic()
		d.reportFaces(&confirmer, from(heldOut(views), "faces"))
		return confirmer
	})
}

func (d *deepFit) reportFaces(confirmer *face.Confirmer, views []*view) {
	var drawn, found, invented int
	for _, v := range views {
		m := newMatcher(v, recognise.FaceBox)
		drawn += len(m.boxes)
		for _, confirmed := range confirmer.Confirm(v.Image, d.FaceCandidates(d.patches(v))) {
			if right, _ := m.match(confirmed.Box); right {
				found++
			} else {
				invented++
			}
		}
	}
	log.Printf("held-out faces: %d of %d found, and %d false", found, drawn, invented)
}
