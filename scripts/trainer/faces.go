package main

import (
	"image"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/vision/face"
)

// faceMosaics show faces as small as they are in group photos, which the face set lacks.
func (t *trainer) faceMosaics(views []*view) (mosaics []*view) {
	random, faces := t.random("face-mosaics"), from(views, "faces")
	for _, pool := range [][]*view{heldIn(faces), heldOut(faces)} {
		for i := range len(pool) / 3 {
			side := 2 + i%2
			tiles := make([]*dataset.Example, side*side)
			for j := range tiles {
				tiles[j] = pick(random, pool).Example
			}
			mosaics = append(mosaics, &view{Example: dataset.Mosaic(tiles, side, image.Pt(448, 420).Div(side)), number: 1})
		}
	}
	return mosaics
}

// fitFaces learns from the face set, and from photos with nobody in them.
func (d *deepFit) fitFaces(views []*view) {
	views = batch.Where(from(views, "faces", "scenes", "voc"), func(v *view) bool {
		return v.Set == "faces" || !slices.ContainsFunc(v.Boxes, func(b dataset.Box) bool { return b.Name == "person" })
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
				each.note(confirmer.Signs(v.Image, candidate), right)
			}
			return each
		}) {
			signs.add(each)
		}
		confirmer.Judge = signs.logistic()
		log.Println("held-out faces:", signs.summary(confirmer.Judge))
		return confirmer
	})
}
