package photo

import "slices"

// Name returns the region's best label or guess, or "" if it has neither.
func (r *Region) Name() string {
	if names := r.Names(); len(names) > 0 {
		return names[0].Concept
	}
	return ""
}

// outline makes the area one region, and leaves its name to the recogniser and to other edits.
func (e *editor) outline(edit Edit, area []bool) {
	trimmed, reach := make([]bool, len(area)), slices.Clone(area)
	if edit.Trimmed != nil {
		trimmed = edit.Trimmed.resample(e.Mask.Width, e.Mask.Height)
	}
	for p := range reach {
		reach[p] = reach[p] || trimmed[p]
	}
	counts := tally(e.pixels, reach, len(e.Regions))
	source := e.meant(edit.Like, counts)
	if source < 0 {
		return
	}
	id := int32(source + 1)
	if counts[source].outside > 0 {
		// The rest of the region stays where it is.
		e.Regions, id = append(e.Regions, e.Regions[source]), int32(len(e.Regions)+1)
	}
	for p := range area {
		if trimmed[p] = trimmed[p] && !area[p] && e.pixels[p] == int32(source+1); area[p] || trimmed[p] {
			e.pixels[p] = id
		}
	}
	if edit.Verdict == Split {
		e.separate(source, int(id-1))
	}
	e.drawn[int(id-1)] = true
	e.handOver(trimmed, id, int32(source+1))
	e.forgetVanished()
}

// meant returns the index of the region that an outline corrects: of those with the name
// that it had, or else of all, the one that fits best. It is -1 where the area is empty.
func (e *editor) meant(name string, counts []pixelCount) int {
	best, bestFit := -1, 0.0
	for i, count := range counts {
		if count.inside == 0 {
			continue
		}
		fit := float64(count.inside) * float64(count.inside) / float64(count.inside+count.outside)
		if e.Regions[i].Name() == name {
			fit += float64(len(e.pixels))
		}
		if fit > bestFit {
			best, bestFit = i, fit
		}
	}
	return best
}

// separate makes two parts of one region count as two things.
func (e *editor) separate(rest, part int) {
	if e.Regions[rest].Instance == 0 {
		e.Regions[rest].Instance = e.newInstance()
	}
	e.Regions[part].Instance = e.newInstance()
}

func (e *editor) newInstance() int {
	return slices.MaxFunc(e.Regions, func(a, b Region) int { return a.Instance - b.Instance }).Instance + 1
}

// handOver gives each trimmed pixel to the nearest region that it can reach, other than the two
// that it is leaving. Those that reach none, as in a hole, become an unnamed region.
func (e *editor) handOver(trimmed []bool, id, rest int32) {
	if !slices.Contains(trimmed, true) {
		return
	}
	var queue []int
	for p, owner := range e.pixels {
		if owner != id && owner != rest {
			queue = append(queue, p)
		}
	}
	width := e.Mask.Width
	for i := 0; i < len(queue); i++ {
		p := queue[i]
		for _, next := range [...]int{p - width, p + width, p - min(p%width, 1), p + min(width-1-p%width, 1)} {
			if next >= 0 && next < len(trimmed) && trimmed[next] {
				e.pixels[next], trimmed[next], queue = e.pixels[p], false, append(queue, next)
			}
		}
	}
	hole := e.Regions[id-1]
	hole.Labels, hole.Guesses, hole.Materials, hole.Taught, hole.Instance = nil, nil, nil, nil, 0
	e.Regions = append(e.Regions, hole)
	for p, left := range trimmed {
		if left {
			e.pixels[p] = int32(len(e.Regions))
		}
	}
}

// forgetVanished takes from the photo the names of the regions that have no pixels left.
func (e *editor) forgetVanished() {
	kept := make([]bool, len(e.Regions))
	for _, id := range e.pixels {
		kept[id-1] = true
	}
	var lost []string
	for i := range e.Regions {
		if region := &e.Regions[i]; !kept[i] && len(region.Labels) > 0 {
			lost, region.Labels = append(lost, region.Name()), nil
		}
	}
	for _, name := range lost {
		if !slices.ContainsFunc(e.Regions, func(r Region) bool { return len(r.Labels) > 0 && r.Name() == name }) {
			e.lowerPresence(name)
		}
	}
}
