package pagetext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

// either is the t-conorm that joins independent evidence. It stays under 1, which is a person's word.
func either(a, b float32) float32 { return max(a, min(a+b-a*b, 0.9999)) }

// membership is how far labels bear out a concept: a label's score passes to every wider concept (equation 2).
func (f *fusion) membership(labels []photo.Label, concept string) (sum float32) {
	kinds := f.Ontology.Kinds(concept)
	for _, label := range labels {
		if slices.Contains(kinds, label.Concept) {
			sum += label.Score
		}
	}
	return min(sum, 1)
}

// seen is how far the pixels alone show a concept anywhere.
func (f *fusion) seen(concept string) float32 {
	var named, made float32
	for i := range f.record.Regions {
		region := &f.record.Regions[i]
		named = max(named, f.membership(region.Names(), concept)*fuzzy.Noticeable(region.Area))
		made = max(made, f.membership(region.Materials, concept))
	}
	wide := f.membership(f.record.Concepts, concept)
	if f.record.Recogniser == photo.Deep && f.kind(concept) != ontology.Scene {
		return max((named+wide)/2, made)
	}
	return max(named, wide, made)
}

func (f *fusion) kind(concept string) ontology.Kind {
	c, _ := f.Ontology.Concept(concept)
	return c.Kind
}

// A kinship says how a term stands to a region's name.
type kinship int

const (
	unrelated kinship = iota
	// The term names a rival, or a sibling, of a doubtful name.
	disputes
	// The term is a kind of the name.
	narrows
	// The term is a place that the region stands for.
	standsFor
	// The name is the term, or a kind of it.
	agrees
)

const (
	// A name this sure is never corrected.
	sureName = 0.6
	// A sibling of a doubtful name counts as a rival with this share of its score.
	siblingShare = 0.25
)

// relate returns the kinship, and the semantic similarity ε weighted by the region's membership.
func (f *fusion) relate(c *claim, region *photo.Region) (kinship, float32) {
	names := region.Names()
	if len(names) == 0 {
		return unrelated, 0
	}
	o, name, own := f.Ontology, names[0], f.membership(names, c.Concept)
	concept, _ := o.Concept(c.Concept)
	switch path := slices.Index(o.Ancestors(c.Concept), name.Concept); {
	case o.IsA(name.Concept, c.Concept):
		return agrees, own
	case namesItsRegion(concept) && o.IsA(name.Concept, concept.Like[0]):
		return standsFor, name.Score / 2
	case path > 0 && (!c.Weak || own >= 0.1):
		return narrows, own + name.Score/float32(1+path)
	case name.Score >= sureName || f.named(name.Concept) || c.Weak && own < name.Score/2:
		return unrelated, 0
	case f.siblings(concept, name.Concept):
		return disputes, max(own, siblingShare*name.Score)
	case own >= 0.05:
		return disputes, own
	}
	return unrelated, 0
}

// named reports whether the text speaks for a name too.
func (f *fusion) named(name string) bool {
	return slices.ContainsFunc(f.claims, func(c *claim) bool { return c.Concept == name })
}

func (f *fusion) siblings(a ontology.Concept, other string) bool {
	b, _ := f.Ontology.Concept(other)
	if a.Kind != ontology.Thing || len(a.Parents) == 0 || len(b.Parents) == 0 || a.Parents[0] != b.Parents[0] {
		return false
	}
	return f.kind(a.Parents[0]) == ontology.Thing
}

// shared is the part of equation 3 that rewards the colours, textures and places that both have.
func (f *fusion) shared(c *claim, region *photo.Region) (sum float32) {
	for _, colour := range c.Colours {
		sum += photo.ScoreOf(region.ColourNames, colour) / float32(len(c.Colours))
	}
	for _, texture := range c.Textures {
		sum += photo.ScoreOf(region.Textures, texture) / float32(len(c.Textures))
	}
	for _, place := range c.Places {
		sum += placed(place, region.Centre) / float32(len(c.Places))
	}
	var related float32
	for i := range f.record.Regions {
		if other := &f.record.Regions[i]; other != region && c.Other != "" {
			related = max(related, min(f.membership(other.Names(), c.Other), stands(c.Relation, region, other)))
		}
	}
	return sum + related
}

// placed reads a place by its words, so that "top left corner" is both top and left.
func placed(place string, centre [2]float32) float32 {
	x, y := centre[0], centre[1]
	degrees := map[string]float32{
		"left": 1 - x, "right": x, "top": 1 - y, "bottom": y, "foreground": y, "background": 1 - y,
		"centre": 1 - 2*max(x-0.5, 0.5-x, y-0.5, 0.5-y),
	}
	degree := float32(1)
	for word := range strings.FieldsSeq(place) {
		if towards, known := degrees[word]; known {
			degree = min(degree, fuzzy.Ramp(towards, 0.35, 0.65))
		}
	}
	return degree
}

func stands(relation string, a, b *photo.Region) float32 {
	dx, dy := b.Centre[0]-a.Centre[0], b.Centre[1]-a.Centre[1]
	gap := max(a.Box[0]-b.Box[2], b.Box[0]-a.Box[2], a.Box[1]-b.Box[3], b.Box[1]-a.Box[3], 0)
	switch relation {
	case "above", "on top of":
		return fuzzy.Towards(dy, dx)
	case "below":
		return fuzzy.Towards(-dy, dx)
	case "left of":
		return fuzzy.Towards(dx, dy)
	case "right of":
		return fuzzy.Towards(-dx, dy)
	case "far from", "disconnected from", "outside":
		return fuzzy.Far(gap)
	}
	return fuzzy.Near(gap)
}

// A pair is an edge of the graph between terms and regions.
type pair struct {
	*claim
	region *photo.Region
	kinship
	semantic, similarity float32
}

// pairs returns the best pairing. A region takes one term. A term takes its best region, and
// others of that name if it is plural, is an expanse, or they are parts of one thing.
func (f *fusion) pairs() (chosen []pair) {
	var all []pair
	for _, c := range f.claims {
		for i := range f.record.Regions {
			region := &f.record.Regions[i]
			if kin, semantic := f.relate(c, region); kin != unrelated {
				// Of two regions that fit alike, a caption means the larger.
				all = append(all, pair{c, region, kin, semantic, semantic * (1 + c.belief) * (1 + 2*f.shared(c, region)) * (1 + region.Area)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pair) int { return cmp.Compare(b.similarity, a.similarity) })
	taken, best := map[*photo.Region]bool{}, map[*claim]pair{}
	for _, firsts := range []bool{true, false} {
		for _, p := range all {
			first, paired := best[p.claim]
			if taken[p.region] || paired == firsts || paired && !f.extends(first, p) {
				continue
			}
			if taken[p.region], chosen = true, append(chosen, p); !paired {
				best[p.claim] = p
			}
		}
	}
	return chosen
}

func (f *fusion) extends(first, p pair) bool {
	if p.region.Instance != 0 && p.region.Instance == first.region.Instance {
		return p.kinship == first.kinship
	}
	many := p.Plural || f.kind(p.Concept) == ontology.Stuff
	return many && p.kinship == first.kinship && p.region.Name() == first.region.Name() && p.similarity >= 0.7*first.similarity
}
