package search

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

// MaxRegions is the most regions and faces that an indexed photo may have.
const MaxRegions = 4096

// Scores under these are not worth a row's space.
const (
	faintName     = 0.001
	faintProperty = 0.05
)

type rowWriter struct {
	part   [parts][]byte
	number func(label string) (uint16, error)
	err    error
}

func encodeRow(r *photo.Record, inferences []Inference, mentions []photo.Mention, number func(string) (uint16, error)) ([]byte, error) {
	if err := checkRecord(r); err != nil {
		return nil, err
	}
	w := &rowWriter{number: number}
	side := float32(math.Sqrt(float64(max(r.Mask.Width*r.Mask.Height, 1))))
	objects := objectsOf(r)
	for i, grid := range r.Grids() {
		region := &r.Regions[i]
		origin := byte(segmented)
		if region.Instance != 0 {
			origin = foundAsThing
		}
		w.region(region, float32(region.Perimeter)/side, objects[i], &grid, origin)
		w.labels(partNames, i, region.Names(), faintName)
		w.labels(partMaterials, i, region.Materials, faintName)
		w.labels(partTaught, i, region.Taught, faintName)
		w.labels(partColours, i, region.ColourNames, faintProperty)
		w.labels(partTextures, i, texturesOf(region), faintProperty)
	}
	for i, face := range r.Faces {
		w.face(len(r.Regions)+i, face)
	}
	for _, link := range r.Links {
		w.entry(partLinks, link.A-1, link.B-1, float32(link.Length)/side/longestOutline)
	}
	detects := w.concepts(r.Concepts, inferences)
	w.mentions(mentions)
	var data []byte
	for _, part := range w.part {
		data = order.AppendUint32(data, uint32(len(part)))
	}
	return slices.Concat(append([][]byte{data, {detects}}, w.part[:]...)...), w.err
}

// texturesOf turns the chances of eleven rival textures into degrees: a surface may
// have several, so a chance of a quarter is already one half. Where the recogniser
// names none, it falls back on the ridges, which can tell two of them.
func texturesOf(r *photo.Region) []photo.Label {
	if len(r.Textures) > 0 || len(r.Embedding) > 0 {
		degrees := slices.Clone(r.Textures)
		for i, texture := range degrees {
			degrees[i].Score = 3 * texture.Score / (1 + 2*texture.Score)
		}
		return degrees
	}
	return []photo.Label{
		{Concept: "lined", Score: min(fuzzy.Ramp(r.Texture.Coherence, 0.4, 0.9), fuzzy.Ramp(r.Texture.Density, 0.05, 0.2))},
		{Concept: "uniform", Score: fuzzy.Ramp(r.Texture.Density, 0.13, 0.02)},
	}
}

func checkRecord(r *photo.Record) error {
	if count := len(r.Regions) + len(r.Faces); count > MaxRegions {
		return fmt.Errorf("it has %d regions and faces; the limit is %d", count, MaxRegions)
	}
	outside := func(id int) bool { return id < 1 || id > len(r.Regions) }
	pixels := 0
	for i := 0; i+1 < len(r.Mask.Runs); i += 2 {
		if outside(int(r.Mask.Runs[i])) || r.Mask.Runs[i+1] < 0 {
			return errors.New("its mask names a region that it lacks")
		}
		pixels += int(r.Mask.Runs[i+1])
	}
	if r.Mask.Width < 0 || pixels != r.Mask.Width*r.Mask.Height {
		return errors.New("its mask does not fill the photo")
	}
	if slices.ContainsFunc(r.Links, func(l photo.Link) bool { return outside(l.A) || outside(l.B) }) {
		return errors.New("its graph names a region that it lacks")
	}
	return nil
}

// objectsOf numbers the countable thing that each region belongs to. Where the
// recogniser did not tell them apart, regions that touch under one name are one thing.
func objectsOf(r *photo.Record) []int {
	objects, firsts := make([]int, len(r.Regions)), map[int]int{}
	for i := range r.Regions {
		objects[i] = i
		if first, met := firsts[r.Regions[i].Instance]; met {
			objects[i] = first
		} else if r.Regions[i].Instance != 0 {
			firsts[r.Regions[i].Instance] = i
		}
	}
	for _, link := range r.Links {
		a, b := &r.Regions[link.A-1], &r.Regions[link.B-1]
		if a.Instance != 0 || b.Instance != 0 || len(a.Names()) == 0 || len(b.Names()) == 0 || a.Names()[0].Concept != b.Names()[0].Concept {
			continue
		}
		from, to := objects[link.B-1], objects[link.A-1]
		for i := range objects {
			if objects[i] == from {
				objects[i] = to
			}
		}
	}
	return objects
}

func (w *rowWriter) region(r *photo.Region, perimeter float32, object int, grid *photo.Grid, origin byte) {
	data := w.part[partRegions]
	for _, value := range []float32{r.Area, r.Centre[0], r.Centre[1], perimeter / longestOutline} {
		data = appendFraction(data, value)
	}
	data = order.AppendUint32(order.AppendUint16(data, uint16(object)), uint32(len(w.part[partCells])))
	var cells uint64
	for cell, share := range grid {
		if toByte(share) > 0 {
			cells |= 1 << cell
			w.part[partCells] = append(w.part[partCells], toByte(share))
		}
	}
	data = appendShares(order.AppendUint64(data, cells), r.Box[:]...)
	data = appendShares(data, r.Frame[:]...)
	data = appendShares(data, r.Shape.Elongation, r.Shape.Orientation/math.Pi, r.Shape.Compactness, r.Shape.Fill)
	data = appendShares(append(data, r.Colour.Mean[:]...), r.Texture.Density, r.Texture.Orientation/math.Pi, r.Texture.Coherence)
	w.part[partRegions] = append(data, origin)
}

func (w *rowWriter) face(i int, face photo.Face) {
	box, grid := face.Box, face.Box.Grid()
	geometry := photo.Geometry{Area: box.Area(), Centre: [2]float32{(box[0] + box[2]) / 2, (box[1] + box[3]) / 2}, Box: box}
	w.region(&photo.Region{Geometry: geometry}, 2*(box[2]-box[0]+box[3]-box[1]), i, &grid, foundAsFace)
	w.labels(partNames, i, []photo.Label{{Concept: "face", Score: face.Score}}, faintName)
}

// concepts returns 1 if the recogniser scored any thing or stuff photo-wide.
func (w *rowWriter) concepts(concepts []photo.Label, inferences []Inference) (detects byte) {
	settled := map[string]bool{}
	for _, label := range concepts {
		verdict := label.Score == 0 || label.Score == 1
		if c, builtin := ontology.Builtin().Concept(label.Concept); builtin && c.Kind != ontology.Scene && !verdict {
			detects = 1
		}
		if verdict {
			settled[label.Concept] = true
			w.labels(partConcepts, recognised, []photo.Label{label}, 0)
		} else if !slices.ContainsFunc(inferences, func(i Inference) bool { return i.Concept == label.Concept }) {
			w.labels(partConcepts, recognised, []photo.Label{label}, faintName/10)
		}
	}
	for _, inference := range inferences {
		if !settled[inference.Concept] {
			score := min(max(inference.Score, 1e-4), 1-1e-4)
			w.labels(partConcepts, inferred, []photo.Label{{Concept: inference.Concept, Score: score}}, 0)
		}
	}
	return detects
}

func (w *rowWriter) labels(part, second int, labels []photo.Label, floor float32) {
	for _, label := range labels {
		if label.Score >= floor {
			number, err := w.number(label.Concept)
			w.err = cmp.Or(w.err, err)
			if number != noLabel {
				w.entry(part, int(number), second, label.Score)
			}
		}
	}
}

func (w *rowWriter) entry(part, first, second int, score float32) {
	w.part[part] = appendFraction(order.AppendUint16(order.AppendUint16(w.part[part], uint16(first)), uint16(second)), score)
}

// appendFraction rounds down, so that only 1 is stored as 1.
func appendFraction(data []byte, value float32) []byte {
	return order.AppendUint16(data, uint16(float64(clamp(value))*math.MaxUint16))
}

func appendShares(data []byte, values ...float32) []byte {
	for _, value := range values {
		data = append(data, toByte(value))
	}
	return data
}

func toByte(share float32) byte { return byte(clamp(share)*math.MaxUint8 + 0.5) }

// clamp also turns NaN into 0.
func clamp(value float32) float32 {
	if value > 0 {
		return min(value, 1)
	}
	return 0
}
