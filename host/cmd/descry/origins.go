package main

import (
	"fmt"
	"path"
	"slices"

	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

// regionName gives a region's best label. Where the photo has text, it says what the label rests on.
func regionName(view engine.View, region photo.Region) string {
	if len(region.Labels) == 0 {
		return "(unnamed)"
	}
	if at := slices.IndexFunc(view.Mentions, func(m photo.Mention) bool { return m.Region == region.ID }); at >= 0 && region.Labels[0].Score < 1 {
		return describeMention(view.Mentions[at])
	}
	name := fmt.Sprintf("%s %.2f", region.Labels[0].Concept, region.Labels[0].Score)
	if len(view.Passages) > 0 && region.Labels[0].Score < 1 {
		name += " [pixels]"
	}
	return name
}

func describeMention(m photo.Mention) string {
	name, origin := m.Concept, string(m.Origin)
	if m.Word != "" && m.Word != m.Concept {
		name = fmt.Sprintf("%s (%s)", m.Word, m.Concept)
	}
	if m.Replaces != "" {
		origin += ", was " + m.Replaces
	}
	return fmt.Sprintf("%s %.2f [%s]", name, m.Score, origin)
}

// printText lists each passage, with the labels that it gave the photo.
func (t *terminal) printText(view engine.View) {
	for i, passage := range view.Passages {
		place := string(passage.Source)
		if passage.From != "" {
			place += " in " + path.Base(passage.From)
		}
		t.print("  %s: %s", place, passage.Text)
		for _, m := range view.Mentions {
			if m.Passage == i && m.Region == 0 {
				t.print("    %s", describeMention(m))
			}
		}
	}
}
