package annotate

import (
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// A subject is all the regions of one name.
type subject struct {
	concept string
	// thing is also set for a person's own label, which is a name and takes no article.
	thing, builtin bool
	area           float32
	mined.Place
	instances []int
}

func newSubject(id string, box photo.Box) *subject {
	concept, builtin := ontology.Builtin().Concept(id)
	return &subject{concept: id, thing: !builtin || concept.Kind == ontology.Thing, builtin: builtin, Place: mined.Place{Box: box}}
}

func (s *subject) add(region *photo.Region) {
	s.area += region.Area
	for axis := range s.Centre {
		s.Centre[axis] += (region.Centre[axis] - s.Centre[axis]) * region.Area / s.area
		s.Box[axis], s.Box[axis+2] = min(s.Box[axis], region.Box[axis]), max(s.Box[axis+2], region.Box[axis+2])
	}
	if region.Instance > 0 && !slices.Contains(s.instances, region.Instance) {
		s.instances = append(s.instances, region.Instance)
	}
}

func (s *subject) count() int { return max(len(s.instances), 1) }

func (s *subject) is(kinds ...string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return ontology.Builtin().IsA(s.concept, kind) })
}

// salience puts the living before other things, and things before a backdrop several times their size.
func (s *subject) salience() float32 {
	switch {
	case s.is("person", "animal") || !s.builtin:
		return 24 * s.area
	case s.is("furniture", "window", "door"):
		return 1.5 * s.area
	case s.thing:
		return 8 * s.area
	case s.is("wall", "floor", "ceiling"):
		return s.area / 4
	}
	return s.area
}

func (s *subject) touches(other *subject) bool { return s.Box.Intersect(other.Box).Area() > 0 }

// restsOn reports whether another subject is a surface that reaches under this one's foot.
func (s *subject) restsOn(other *subject) bool {
	const margin = 0.03
	foot, b := s.Box[3], other.Box
	surface := other.is("ground", "water", "snow", "bed", "sofa") || other.is("table", "counter") && !s.is("person", "furniture")
	return surface && foot < 1-margin && b[1] < foot && b[3] > foot-margin && b[0] <= s.Centre[0] && s.Centre[0] <= b[2]
}

// preposition says how a thing rests on the surface.
func (s *subject) preposition(thing *subject) string {
	if s.is("field") || s.is("water") && !thing.is("boat", "bird", "surfboard") {
		return "in"
	}
	return "on"
}

// Stuff that English counts, or puts in the plural.
var (
	singleStuff = strings.Fields(`blue_sky cloudy_sky sunset_sky night_sky river lake waterfall pool field building wall outdoor_wall ceiling
		fence bridge road pavement railway court floor carpet curtain`)
	pluralStuff = strings.Fields("tree bush flower mountain rock")
)

func (s *subject) noun() string {
	words := ontology.Builtin()
	name, counts := words.Name(s.concept), []string{"two", "three", "four", "five", "several"}
	switch {
	case !s.builtin:
		return name
	case s.count() > 1:
		return counts[min(s.count()-2, len(counts)-1)] + " " + words.Plural(s.concept)
	case slices.Contains(pluralStuff, s.concept):
		return words.Plural(s.concept)
	case s.concept == "sea" || s.concept == "sky":
		return "the " + name
	case !s.thing && !slices.Contains(singleStuff, s.concept) || name == words.Plural(s.concept) && strings.HasSuffix(name, "s"):
		return name
	case strings.ContainsAny(name[:1], "aeiou"):
		return "an " + name
	}
	return "a " + name
}

func (s *subject) place() string {
	const aside = 0.2
	dx, dy := s.Centre[0]-0.5, s.Centre[1]-0.5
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
