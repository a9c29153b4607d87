package photo

import "slices"

// Mentions reports whether the edit names a concept.
func (e Edit) Mentions(concept string) bool {
	return e.Concept == concept || e.Replaces == concept || e.Like == concept
}

// RenameEdits returns the edits with one concept in the place of another.
func RenameEdits(edits []Edit, from, to string) []Edit {
	edits = slices.Clone(edits)
	for i := range edits {
		edit := &edits[i]
		for _, concept := range []*string{&edit.Concept, &edit.Replaces, &edit.Like} {
			if *concept == from {
				*concept = to
			}
		}
		if edit.Replaces == edit.Concept {
			edit.Replaces = ""
		}
	}
	return edits
}

// MergeLabel counts all that a recogniser said of one concept towards another.
// A region's names are rivals, so their scores add; elsewhere the higher stands.
func (r *Record) MergeLabel(from, into string) {
	higher := func(a, b float32) float32 { return max(a, b) }
	// A score of 1 is kept for a person's word.
	sum := func(a, b float32) float32 { return min(a+b, 0.9999) }
	r.Concepts = merged(r.Concepts, from, into, higher)
	for i := range r.Regions {
		region := &r.Regions[i]
		region.Labels, region.Guesses = merged(region.Labels, from, into, sum), merged(region.Guesses, from, into, sum)
		region.Taught = merged(region.Taught, from, into, higher)
	}
}

func merged(labels []Label, from, into string, join func(a, b float32) float32) []Label {
	if ScoreOf(labels, from) == 0 {
		return labels
	}
	rest := slices.DeleteFunc(slices.Clone(labels), func(l Label) bool { return l.Concept == from })
	return withScore(rest, into, join(ScoreOf(labels, from), ScoreOf(labels, into)))
}
