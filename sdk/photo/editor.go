package photo

import "slices"

// An editor applies edits to a shallow copy of a record. It replaces label lists and never writes into them.
type editor struct {
	Record
	isA    func(label, concept string) bool
	pixels []int32
	// drawn marks the regions that an edit has named, by index. No later edit reaches past its own pixels into them.
	drawn map[int]bool
}

func (e *editor) apply(edit Edit) {
	if edit.Area == nil {
		e.judgePhoto(edit)
		return
	}
	area := edit.Area.resample(e.Mask.Width, e.Mask.Height)
	switch {
	case edit.Verdict == Outline || edit.Verdict == Split:
		e.outline(edit, area)
	case edit.Verdict == Reject:
		e.reject(edit.Concept, area)
	case edit.Aspect != NameAspect:
		for _, i := range e.split(area) {
			e.Regions[i].Set(edit.Aspect, edit.Concept, 1)
		}
	default:
		if edit.Replaces != "" {
			e.reject(edit.Replaces, area)
		}
		e.name(edit.Concept, area)
	}
}

func (e *editor) judgePhoto(edit Edit) {
	if edit.Verdict == Confirm {
		e.confirmPresence(edit.Concept)
		return
	}
	for i := range e.Regions {
		e.strip(&e.Regions[i], edit.Concept)
	}
	e.Concepts = withScore(e.without(e.Concepts, edit.Concept), edit.Concept, 0)
	if edit.Concept == "face" || edit.Concept == "person" {
		e.Faces = nil
	}
}

// confirmPresence also lifts an earlier rejection of any wider concept.
func (e *editor) confirmPresence(concept string) {
	e.Concepts = slices.DeleteFunc(withScore(e.Concepts, concept, 1), func(l Label) bool {
		return l.Score == 0 && e.isA(concept, l.Concept)
	})
}

func (e *editor) reject(concept string, area []bool) {
	// A region that lies mostly in the area is the rejected thing with a new outline.
	// Its rim would otherwise bring the wrong label back.
	for i, count := range tally(e.pixels, area, len(e.Regions)) {
		if count.inside >= count.outside && !e.drawn[i] {
			e.strip(&e.Regions[i], concept)
		}
	}
	holders := make([]bool, len(e.Regions))
	for i, region := range e.Regions {
		holders[i] = e.strip(&region, concept)
	}
	held := make([]bool, len(area))
	for p, inside := range area {
		held[p] = inside && holders[e.pixels[p]-1]
	}
	for _, i := range e.split(held) {
		e.strip(&e.Regions[i], concept)
	}
	e.lowerPresence(concept)
	if concept == "face" || concept == "person" {
		e.Faces = slices.DeleteFunc(slices.Clone(e.Faces), func(f Face) bool {
			x, y := int((f.Box[0]+f.Box[2])/2*float32(e.Mask.Width)), int((f.Box[1]+f.Box[3])/2*float32(e.Mask.Height))
			return area[min(max(y, 0), e.Mask.Height-1)*e.Mask.Width+min(max(x, 0), e.Mask.Width-1)]
		})
	}
}

// lowerPresence leaves the photo no surer of a concept than the surest region still named for it.
func (e *editor) lowerPresence(concept string) {
	var kept []Label
	for _, label := range e.Concepts {
		if label.Score > 0 && e.covers(concept, label.Concept) {
			var best float32
			for _, region := range e.Regions {
				if len(region.Labels) > 0 && region.Labels[0].Concept == label.Concept {
					best = max(best, region.Labels[0].Score)
				}
			}
			if label.Score = min(label.Score, best); best == 0 {
				continue
			}
		}
		kept = append(kept, label)
	}
	SortLabels(kept)
	e.Concepts = kept
}

// name makes the area one region, described like its largest part.
func (e *editor) name(concept string, area []bool) {
	parts := e.split(area)
	if len(parts) == 0 {
		return
	}
	counts := tally(e.pixels, area, len(e.Regions))
	largest := slices.MaxFunc(parts, func(a, b int) int { return counts[a].inside - counts[b].inside })
	for p, inside := range area {
		if inside {
			e.pixels[p] = int32(largest + 1)
		}
	}
	region := &e.Regions[largest]
	if region.Instance != 0 && region.Name() != concept {
		region.Instance = e.newInstance()
	}
	for _, i := range parts {
		e.Regions[i].Labels, e.Regions[i].Guesses = nil, nil
	}
	region.Labels, e.drawn[largest] = []Label{{concept, 1}}, true
	e.confirmPresence(concept)
}

// split cuts the regions that cross the area's outline, and returns the indexes of those now inside it.
func (e *editor) split(area []bool) (inside []int) {
	counts := tally(e.pixels, area, len(e.Regions))
	moved := make([]int32, len(counts))
	for i, count := range counts {
		if count.inside == 0 {
			continue
		}
		part := i
		if count.outside > 0 {
			part = len(e.Regions)
			e.Regions, e.drawn[part] = append(e.Regions, e.Regions[i]), e.drawn[i]
		}
		moved[i], inside = int32(part+1), append(inside, part)
	}
	for p, id := range e.pixels {
		if area[p] {
			e.pixels[p] = moved[id-1]
		}
	}
	return inside
}

// strip takes a concept from a region, and reports whether it was there.
func (e *editor) strip(region *Region, concept string) (found bool) {
	lostName := len(region.Labels) > 0 && e.covers(concept, region.Labels[0].Concept)
	for _, list := range []*[]Label{&region.Labels, &region.Guesses, &region.Materials, &region.ColourNames, &region.Textures, &region.Taught} {
		kept := e.without(*list, concept)
		found, *list = found || len(kept) < len(*list), kept
	}
	if lostName {
		// A runner-up was never sure enough to be the name.
		region.Labels, region.Guesses = []Label{}, region.Labels
	}
	return found
}

func (e *editor) covers(concept, label string) bool { return label == concept || e.isA(label, concept) }

func (e *editor) without(labels []Label, concept string) []Label {
	return slices.DeleteFunc(slices.Clone(labels), func(l Label) bool { return l.Score > 0 && e.covers(concept, l.Concept) })
}

func (e *editor) dropEmptyRegions() {
	ids := make([]int32, len(e.Regions))
	for _, id := range e.pixels {
		ids[id-1] = 1
	}
	kept := e.Regions[:0]
	for i, region := range e.Regions {
		if ids[i] != 0 {
			kept = append(kept, region)
			ids[i] = int32(len(kept))
		}
	}
	for p, id := range e.pixels {
		e.pixels[p] = ids[id-1]
	}
	e.Regions = kept
}

func withScore(labels []Label, concept string, score float32) []Label {
	labels = slices.DeleteFunc(slices.Clone(labels), func(l Label) bool { return l.Concept == concept })
	labels = append(labels, Label{concept, score})
	SortLabels(labels)
	return labels
}

type pixelCount struct{ inside, outside int }

func tally(pixels []int32, area []bool, regions int) []pixelCount {
	counts := make([]pixelCount, regions)
	for p, id := range pixels {
		if area[p] {
			counts[id-1].inside++
		} else {
			counts[id-1].outside++
		}
	}
	return counts
}

// resample says which pixels of a frame of another size have their centres in the area.
func (m Mask) resample(width, height int) []bool {
	source, area := m.Pixels(), make([]bool, 0, width*height)
	for y := range height {
		row := source[(2*y+1)*m.Height/(2*height)*m.Width:]
		for x := range width {
			area = append(area, row[(2*x+1)*m.Width/(2*width)] != 0)
		}
	}
	return area
}
