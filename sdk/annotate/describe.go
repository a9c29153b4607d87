package annotate

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// Describe says in one sentence, fit for alt text, what a photo surely shows and how it is arranged: the chief
// things, what they stand on, where the rest lies, and the setting.
func Describe(record *photo.Record) string {
	const mostOthers = 2
	all := subjects(subjectsOf(record))
	aspect := float32(max(record.Width, 1)) / float32(max(record.Height, 1))
	sky := all.take(func(s *subject) bool { return s.is("sky") && len(all) > 1 })
	all = slices.DeleteFunc(all, func(s *subject) bool { return sky != nil && s.is("sky") })
	lead := all.take(func(s *subject) bool { return s.thing && 3*s.salience() >= all[0].salience() })
	if lead == nil {
		lead = all.take(func(*subject) bool { return true })
	}
	if lead == nil {
		if lead, sky = sky, nil; lead == nil {
			return "Nothing recognised with confidence."
		}
	}
	sentence := lead.noun()
	var ground *subject
	if lead.thing {
		ground = all.take(lead.restsOn)
	}
	if second := all.take(func(s *subject) bool { return s.thing == lead.thing }); second != nil {
		sentence += " " + relation(lead, second, aspect) + " " + second.noun()
		if ground != nil {
			sentence += ","
		}
	}
	if ground != nil {
		sentence += " " + ground.preposition(lead) + " " + ground.noun()
	}
	sentence += setting(record)
	var others []string
	for _, s := range all[:min(len(all), mostOthers)] {
		others = append(others, s.noun()+s.place())
	}
	if others != nil {
		sentence += ", with " + strings.Join(others, " and ")
	}
	if sky != nil {
		sentence += map[bool]string{true: ", under ", false: ", against "}[sky.Centre[1] < lead.Box[1]] + sky.noun()
	}
	first, size := utf8.DecodeRuneInString(sentence)
	return string(unicode.ToUpper(first)) + sentence[size:] + "."
}

// subjects are those that a sentence has yet to mention, the most salient first.
type subjects []*subject

func (all *subjects) take(wanted func(*subject) bool) (taken *subject) {
	if at := slices.IndexFunc(*all, wanted); at >= 0 {
		taken = (*all)[at]
		*all = slices.Delete(*all, at, at+1)
	}
	return taken
}

// relation says how one subject lies to another, or "and" where they are too mingled to say.
func relation(a, b *subject, aspect float32) string {
	const apart = 0.12
	holds := mined.Relate(a.Place, b.Place, aspect)
	dx, dy := a.Centre[0]-b.Centre[0], a.Centre[1]-b.Centre[1]
	switch {
	case a.concept == "person" && a.count() == 1 && holds[mined.Above] && a.touches(b) && b.is("horse", "bicycle", "motorcycle", "elephant", "skateboard", "surfboard", "skis", "snowboard"):
		return "on"
	case max(dx, -dx, dy, -dy) < apart || a.thing && max(a.count(), b.count()) > 1 && a.Box.Intersect(b.Box).Area() > 0:
		return "and"
	case holds[mined.Above]:
		return "above"
	case holds[mined.Below]:
		return "below"
	case holds[mined.LeftOf]:
		return "to the left of"
	}
	return "to the right of"
}

// settings are the scenes that a sentence may name.
var settings = map[string]string{
	"kitchen": "in a kitchen", "bathroom": "in a bathroom", "bedroom": "in a bedroom", "living_room": "in a living room",
	"office": "in an office", "restaurant": "in a restaurant", "beach": "at a beach", "forest": "in a forest", "desert": "in a desert",
	"city": "in a town", "night": "at night", "sunset": "at sunset",
}

func setting(record *photo.Record) string {
	best := photo.Label{Score: 0.7}
	for _, label := range record.Concepts {
		if settings[label.Concept] != "" && label.Score > best.Score {
			best = label
		}
	}
	if best.Concept == "" {
		return ""
	}
	return " " + settings[best.Concept]
}

// subjectsOf gathers the surely named regions by name. A doubtful kind of sky or water goes by its family's name.
func subjectsOf(record *photo.Record) (all []*subject) {
	const leastScore, leastSalience = 0.45, 0.04
	words := ontology.Builtin()
	for i := range record.Regions {
		region := &record.Regions[i]
		if len(region.Labels) == 0 || region.Area == 0 {
			continue
		}
		label := region.Labels[0]
		for _, family := range []string{"sky", "water"} {
			if label.Score < leastScore && words.IsA(label.Concept, family) {
				label = photo.Label{Concept: family, Score: scoreOfKinds(region.Labels, family)}
			}
		}
		if label.Score < leastScore {
			continue
		}
		at := slices.IndexFunc(all, func(s *subject) bool { return s.concept == label.Concept })
		if at < 0 {
			at, all = len(all), append(all, newSubject(label.Concept, region.Box))
		}
		all[at].add(region)
	}
	all = slices.DeleteFunc(all, func(s *subject) bool { return s.salience() < leastSalience })
	// Beside the sea, water goes without saying.
	all = slices.DeleteFunc(slices.Clone(all), func(s *subject) bool {
		return slices.ContainsFunc(all, func(kind *subject) bool { return kind != s && kind.is(s.concept) })
	})
	slices.SortStableFunc(all, func(a, b *subject) int { return cmp.Compare(b.salience(), a.salience()) })
	return all
}

func scoreOfKinds(labels []photo.Label, family string) (sum float32) {
	for _, label := range labels {
		if ontology.Builtin().IsA(label.Concept, family) {
			sum += label.Score
		}
	}
	return sum
}
