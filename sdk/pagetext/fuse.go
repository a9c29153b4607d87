package pagetext

import (
	"cmp"
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

// A Lattice is the concepts that text and pixels are compared by.
type Lattice struct {
	Ontology *ontology.Ontology
	// Recognised lists what the recogniser can give. That it did not see anything else says nothing.
	Recognised []string
}

// A claim is a term, weighed against one photo.
type claim struct {
	Term
	// seen is its membership by the pixels, and belief that by the text (equation 1).
	seen, belief float32
}

type fusion struct {
	Lattice
	record   *photo.Record
	claims   []*claim
	mentions []photo.Mention
}

const (
	// From this score on, the pixels count as a source of a label.
	glimpsed = 0.15
	// The pixels must show a weak term this well, or it must pair with a region.
	borneOut = 0.5
)

// Fuse changes a record by what the passages say, and returns the changes. It strengthens
// the labels that they bear out, narrows them, corrects doubtful ones, and adds what only they name.
func Fuse(record *photo.Record, passages []Passage, lattice Lattice) []photo.Mention {
	f := &fusion{Lattice: lattice, record: record}
	f.weigh(Terms(passages, lattice.Ontology))
	// A file's name is so often wrong that it never speaks before the pixels do.
	f.claims = slices.DeleteFunc(f.claims, func(c *claim) bool {
		return c.belief == 0 || c.seen < borneOut && passages[c.Passage].Source == FileName
	})
	placed := map[*claim]bool{}
	for _, p := range f.pairs() {
		if f.fuseRegion(p) {
			placed[p.claim] = true
		}
	}
	for _, c := range f.claims {
		if !c.Weak || placed[c] || c.seen >= borneOut {
			f.fusePhoto(c, placed[c])
		}
	}
	return f.mentions
}

// weigh believes each passage as far as the pixels bear out the rest of it, since
// a caption that names several things and shows none is about another photo.
func (f *fusion) weigh(terms []Term) {
	const prior = 0.8
	agreed, judged := map[int]float32{}, map[int]float32{}
	for _, term := range terms {
		c := &claim{Term: term, seen: f.seen(term.Concept)}
		f.claims = append(f.claims, c)
		if weight := f.testimony(c); weight > 0 {
			agreed[c.Passage] += weight * fuzzy.Ramp(c.seen, 0.02, 0.4)
			judged[c.Passage] += weight
		}
	}
	for _, c := range f.claims {
		credit := fuzzy.Ramp((prior+agreed[c.Passage])/(1+judged[c.Passage]), 0.1, 0.5)
		doubt := min(f.testimony(c), 1) * (1 - fuzzy.Ramp(c.seen, 0.02, 0.3))
		if c.guessed {
			doubt *= 2
		}
		c.belief = c.Impact * credit * (1 - 0.2*doubt)
	}
	// A thing named twice has the greater impact of the two, and all that is said of it.
	slices.SortStableFunc(f.claims, func(a, b *claim) int { return cmp.Compare(b.strength(), a.strength()) })
	var kept []*claim
	for _, c := range f.claims {
		at := slices.IndexFunc(kept, c.repeats)
		if at < 0 {
			kept = append(kept, c)
		} else if len(kept[at].Colours) == 0 && !c.Weak {
			kept[at].Colours = c.Colours
		}
	}
	f.claims = kept
}

func (c *claim) strength() float32 {
	if c.Weak {
		return c.belief
	}
	return 1 + c.belief
}

// repeats tells a second word on one thing from the second thing in "a black cat and a white cat".
func (c *claim) repeats(first *claim) bool {
	same := c.Passage != first.Passage || slices.Equal(c.Colours, first.Colours) && slices.Equal(c.Places, first.Places)
	return same && c.Concept == first.Concept && (c.Word == first.Word || c.Word == "")
}

// testimony is how much the pixels' verdict on a term says of its passage.
func (f *fusion) testimony(c *claim) float32 {
	known := slices.ContainsFunc(f.Ontology.Kinds(c.Concept), func(kind string) bool { return slices.Contains(f.Recognised, kind) })
	switch {
	case !known || c.Weak:
		return 0
	case f.record.Recogniser == photo.Classic:
		return 0.2
	case f.kind(c.Concept) != ontology.Thing || c.Concept == "person":
		// Half of all photos have a person, sky or a wall, and scenes are scored loosely.
		return 0.5
	}
	return 1
}

// fuseRegion keeps the narrower of two concepts that agree, and the likelier of two that do not.
func (f *fusion) fuseRegion(p pair) bool {
	names := slices.Clone(p.region.Names())
	was, concept, gain := names[0], p.Concept, p.belief
	switch p.kinship {
	case standsFor:
		concept = was.Concept
	case narrows:
		names[0].Concept = concept
		if i := slices.IndexFunc(names[1:], func(l photo.Label) bool { return l.Concept == concept }); i >= 0 {
			names[0].Score += names[1+i].Score
			names = slices.Delete(names, 1+i, 2+i)
		}
	case disputes:
		gain *= fuzzy.Ramp(p.semantic/was.Score, 0, 0.35)
	case agrees, unrelated:
	}
	before := f.membership(names, concept)
	after := either(before, gain)
	if p.kinship == disputes && after <= was.Score || p.Weak && p.kinship != disputes && before < borneOut {
		return false
	}
	names = f.rescale(names, concept, before, after)
	if len(p.region.Labels) > 0 || names[0].Score >= borneOut {
		p.region.Labels, p.region.Guesses = names, nil
	} else {
		p.region.Guesses = names
	}
	f.describe(p)
	mention := photo.Mention{Concept: names[0].Concept, Region: p.region.ID, Origin: photo.FromBoth, Pixels: was.Score, Score: names[0].Score, Passage: p.Passage}
	if mention.Concept == concept {
		mention.Word = p.Word
	}
	if mention.Concept != was.Concept {
		mention.Replaces, mention.Pixels = was.Concept, min(before, p.semantic)
		if p.kinship == disputes {
			f.withdraw(was.Concept)
		}
		if before == 0 {
			mention.Origin = photo.FromText
		}
	}
	f.mentions = append(f.mentions, mention)
	return true
}

// rescale takes a concept's kinds from one total to another, and shrinks their rivals to fit.
func (f *fusion) rescale(names []photo.Label, concept string, before, after float32) []photo.Label {
	for i, label := range names {
		if f.Ontology.IsA(label.Concept, concept) {
			names[i].Score = min(label.Score*after/max(before, 1e-6), after)
		} else {
			names[i].Score *= (1 - after) / max(1-before, 1e-6)
		}
	}
	if before == 0 {
		names = append(names, photo.Label{Concept: concept, Score: after})
	}
	photo.SortLabels(names)
	return names
}

// describe strengthens the colours and textures that the text gives a region, in step with what it shows of them.
func (f *fusion) describe(p pair) {
	raise := func(labels []photo.Label, words []string) []photo.Label {
		labels = slices.Clone(labels)
		for i, label := range labels {
			if slices.Contains(words, label.Concept) {
				labels[i].Score = either(label.Score, p.belief*fuzzy.Ramp(label.Score, 0, 0.3))
			}
		}
		photo.SortLabels(labels)
		return labels
	}
	p.region.ColourNames, p.region.Textures = raise(p.region.ColourNames, p.Colours), raise(p.region.Textures, p.Textures)
}

// withdraw leaves the photo no surer of a corrected name than the surest region that keeps it.
func (f *fusion) withdraw(concept string) {
	best := float32(0.001)
	for i := range f.record.Regions {
		best = max(best, photo.ScoreOf(f.record.Regions[i].Names(), concept))
	}
	f.rescore(concept, func(score float32) float32 {
		if score >= sureName {
			return score
		}
		return min(score, best)
	})
}

// rescore adds no concept, since search reads a record's list of them as all that its recogniser looks for.
func (f *fusion) rescore(concept string, change func(float32) float32) {
	f.record.Concepts = slices.Clone(f.record.Concepts)
	for i, label := range f.record.Concepts {
		if label.Concept == concept {
			f.record.Concepts[i].Score = change(label.Score)
		}
	}
	photo.SortLabels(f.record.Concepts)
}

func (f *fusion) fusePhoto(c *claim, placed bool) {
	mention := photo.Mention{Concept: c.Concept, Word: c.Word, Origin: photo.FromText, Pixels: c.seen, Score: either(c.seen, c.belief), Passage: c.Passage}
	if placed {
		// The region that it was paired with is evidence too.
		mention.Score = either(mention.Score, c.belief/2)
	}
	if c.seen >= glimpsed {
		mention.Origin = photo.FromBoth
	}
	if !slices.ContainsFunc(f.mentions, func(m photo.Mention) bool { return m.Region == 0 && m.Concept == c.Concept }) {
		f.rescore(c.Concept, func(score float32) float32 { return either(score, c.belief*fuzzy.Ramp(c.seen, 0, borneOut)) })
	}
	f.mentions = append(f.mentions, mention)
}
