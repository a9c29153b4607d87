package pagetext

import (
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

// Overrule returns the mentions that outlast a person's edits, which took a fused record to an edited one.
func Overrule(mentions []photo.Mention, fused, edited *photo.Record, edits []photo.Edit, o *ontology.Ontology) (kept []photo.Mention) {
	if len(edits) == 0 || len(mentions) == 0 {
		return mentions
	}
	// Edits split and renumber regions. A region is known by its first pixel.
	former, pixels := map[int32]int{}, fused.Mask.Pixels()
	for i, id := range edited.Mask.Pixels() {
		if former[id] == 0 {
			former[id] = int(pixels[i])
		}
	}
	var lost []photo.Mention
	for _, m := range mentions {
		if m.Region == 0 {
			continue
		}
		was, before, confirmed := m.Region, len(kept), false
		for i := range edited.Regions {
			if region := &edited.Regions[i]; former[int32(region.ID)] == was && region.Name() == m.Concept {
				if m.Region = region.ID; region.Names()[0].Score < 1 || m.Word != "" {
					kept = append(kept, m)
				}
				confirmed = true
			}
		}
		if len(kept) == before && !confirmed {
			lost = append(lost, m)
		}
	}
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
