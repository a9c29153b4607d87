package annotate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

// Describe says in one sentence what a photo surely shows, largest first, and where.
func Describe(record *photo.Record) string {
	const leastScore, leastArea, mostNamed = 0.35, 0.02, 5
	var subjects []*subject
	for i := range record.Regions {
		region := &record.Regions[i]
		if len(region.Labels) == 0 || region.Labels[0].Score < leastScore {
			continue
		}
		at := slices.IndexFunc(subjects, func(s *subject) bool { return s.concept == region.Labels[0].Concept })
		if at < 0 {
			at, subjects = len(subjects), append(subjects, &subject{concept: region.Labels[0].Concept, instances: map[int]bool{}})
		}
		subjects[at].add(region)
	}
	subjects = slices.DeleteFunc(subjects, func(s *subject) bool { return s.area < leastArea && len(s.instances) == 0 })
	slices.SortStableFunc(subjects, func(a, b *subject) int { return cmp.Compare(b.salience(), a.salience()) })
	var phrases []string
	for _, s := range subjects[:min(len(subjects), mostNamed)] {
		phrases = append(phrases, s.noun()+s.place())
	}
	if len(phrases) == 0 {
		return "Nothing recognised with confidence."
	}
	sentence := phrases[len(phrases)-1]
	if len(phrases) > 1 {
		sentence = strings.Join(phrases[:len(phrases)-1], ", ") + " and " + sentence
	}
	return "A photo of " + sentence + "."
}

// A subject is all the regions of one name.
type subject struct {
	concept    string
	area, x, y float32
	instances  map[int]bool
}

func (s *subject) add(region *photo.Region) {
	s.area += region.Area
	s.x += (region.Centre[0] - s.x) * region.Area / s.area
	s.y += (region.Centre[1] - s.y) * region.Area / s.area
	if region.Instance > 0 {
		s.instances[region.Instance] = true
	}
}

// salience puts a thing before a backdrop several times its size.
func (s *subject) salience() float32 {
	if len(s.instances) > 0 {
		return 8 * s.area
	}
	return s.area
}

func (s *subject) noun() string {
	words := ontology.Builtin()
	name := words.Name(s.concept)
	concept, _ := words.Concept(s.concept)
	switch count := len(s.instances); {
	case count > 1:
		return strconv.Itoa(count) + " " + words.Plural(s.concept)
	case concept.Kind != ontology.Thing || name == words.Plural(s.concept) && strings.HasSuffix(name, "s"):
		return name
	case strings.ContainsAny(name[:1], "aeiou"):
		return "an " + name
	}
	return "a " + name
}

func (s *subject) place() string {
	const aside = 0.22
	dx, dy := s.x-0.5, s.y-0.5
	switch far := max(dx, -dx, dy, -dy); {
	case far < aside:
		return ""
	case far == -dy:
		return " at the top"
	case far == dy:
		return " at the bottom"
	case far == dx:
		return " on the right"
	}
	return " on the left"
}
