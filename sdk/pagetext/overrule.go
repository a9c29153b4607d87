package pagetext

import (
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

// Overrule returns the mentions that outlast a person's edits, which took a fused record to an edited one.
func Overrule(mentions []photo.Mention, fused, edited *photo.Record, edits []photo.Edit, o *ontology.Ontology) []photo.Mention {
	if len(edits) == 0 || len(mentions) == 0 {
		return mentions
	}
	kept, lost := renumber(mentions, fused, edited)
	for _, m := range mentions {
		covers := func(concept string) bool { return o.IsA(m.Concept, concept) || o.IsA(concept, m.Concept) }
		denied := slices.ContainsFunc(edits, func(e photo.Edit) bool {
			return e.Verdict == photo.Reject && covers(e.Concept) || e.Replaces != "" && covers(e.Replaces)
		})
		orphaned := slices.ContainsFunc(lost, func(l photo.Mention) bool { return covers(l.Concept) || l.Word != "" && l.Word == m.Word })
		if m.Region == 0 && !denied && !orphaned {
			kept = append(kept, m)
		}
	}
	return kept
}

// renumber follows each mention of a region to the parts of it that keep their name. It is lost if none does.
func renumber(mentions []photo.Mention, fused, edited *photo.Record) (kept, lost []photo.Mention) {
	// An edited region is known by its first pixel.
	former, pixels := make([]int, len(edited.Regions)), fused.Mask.Pixels()
	for i, id := range edited.Mask.Pixels() {
		if former[id-1] == 0 {
			former[id-1] = int(pixels[i])
		}
	}
	for _, m := range mentions {
		was, before := m.Region, len(kept)
		for i := range edited.Regions {
			if former[i] == was && edited.Regions[i].Name() == m.Concept {
				m.Region = i + 1
				kept = append(kept, m)
			}
		}
		if was != 0 && len(kept) == before {
			lost = append(lost, m)
		}
	}
	return kept, lost
}
