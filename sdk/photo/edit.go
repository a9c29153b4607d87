package photo

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Verdict is what a person says of a label.
type Verdict string

// The verdicts.
const (
	Confirm Verdict = "confirm"
	Reject  Verdict = "reject"
	Relabel Verdict = "relabel"
	// Outline makes an area one region, and says nothing of its name.
	Outline Verdict = "outline"
	// Split does so too, and makes it another thing than the rest of the region that it came from.
	Split Verdict = "split"
)

// An Aspect is one of a region's lists of labels.
type Aspect string

// The aspects.
const (
	NameAspect     Aspect = ""
	MaterialAspect Aspect = "material"
	ColourAspect   Aspect = "colour"
	TextureAspect  Aspect = "texture"
	// TaughtAspect holds beside the region's name, as a material does: Rex is still a dog.
	TaughtAspect Aspect = "taught"
)

// An Edit is one thing that a person said about a photo. It refers to pixels and
// never to region ids, so it fits any record of that photo.
type Edit struct {
	Verdict Verdict `json:"verdict"`
	Concept string  `json:"concept,omitempty"`
	// Aspect says which list a confirmed concept belongs to.
	Aspect Aspect `json:"aspect,omitempty"`
	// Replaces is the wrong name that a relabelling corrects.
	Replaces string `json:"replaces,omitempty"`
	// Area holds 1 for the pixels meant and 0 for the rest, at any size. Nil means the photo as a whole.
	Area *Mask `json:"area,omitempty"`
	// Like is the name that an outlined region had. It tells which of the regions in the area was meant.
	Like string `json:"like,omitempty"`
	// Trimmed holds the pixels that an outlined region gives up.
	Trimmed *Mask `json:"trimmed,omitempty"`
	// Continues marks an edit made in one step with the edit before it. They are undone together.
	Continues bool `json:"continues,omitempty"`
}

const maxConceptLength = 64

// CheckConcept reports whether id can name a concept.
func CheckConcept(id string) error {
	foreign := func(r rune) bool { return r != '_' && !unicode.In(r, unicode.L, unicode.M, unicode.N) }
	if id == "" || utf8.RuneCountInString(id) > maxConceptLength || strings.ContainsFunc(id, foreign) {
		return fmt.Errorf("%.80q cannot be a label: use up to %d letters, digits and spaces", id, maxConceptLength)
	}
	return nil
}

// Validate reports what is wrong with an edit that came from outside the program.
func (e Edit) Validate() error {
	outlines := e.Verdict == Outline || e.Verdict == Split
	switch {
	case !outlines && !slices.Contains([]Verdict{Confirm, Reject, Relabel}, e.Verdict):
		return fmt.Errorf("unknown verdict %q: use confirm, reject or relabel", e.Verdict)
	case outlines && (e.Area == nil || e.Concept != ""):
		return fmt.Errorf("an edit of the kind %q has an area, and no label", e.Verdict)
	case new(Region).list(e.Aspect) == nil:
		return fmt.Errorf("unknown aspect %q", e.Aspect)
	case e.Area == nil && e.Verdict == Relabel:
		return errors.New("relabelling needs a region")
	}
	for _, area := range []*Mask{e.Area, e.Trimmed} {
		if area == nil {
			continue
		}
		if err := area.validate(0, 1); err != nil {
			return err
		}
	}
	if outlines {
		return nil
	}
	return CheckConcept(e.Concept)
}

// Select returns the pixels of some regions, as the area of an edit.
func (r *Record) Select(regions ...int) *Mask {
	pixels := r.Mask.Pixels()
	for i, id := range pixels {
		pixels[i] = 0
		if slices.Contains(regions, int(id)) {
			pixels[i] = 1
		}
	}
	area := NewMask(r.Mask.Width, r.Mask.Height, pixels)
	return &area
}

// Cover returns the share of each region that lies in an area, indexed like Regions.
func (r *Record) Cover(area *Mask) []float32 {
	shares := make([]float32, len(r.Regions))
	for i, count := range tally(r.Mask.Pixels(), area.resample(r.Mask.Width, r.Mask.Height), len(shares)) {
		shares[i] = float32(count.inside) / float32(max(count.inside+count.outside, 1))
	}
	return shares
}

// Edited returns a copy of the record with valid edits applied in order, so the later of two wins.
// Regions are split and merged until they follow the edited pixels. Rejecting a concept
// also rejects each label for which isA(label, concept) holds.
//
// In the copy's Concepts, a score of 1 is a confirmation and a score of 0 a rejection.
func (r *Record) Edited(edits []Edit, isA func(label, concept string) bool) *Record {
	e := editor{Record: *r, isA: isA}
	if len(edits) == 0 {
		return &e.Record
	}
	e.Regions, e.pixels, e.drawn = slices.Clone(r.Regions), r.Mask.Pixels(), map[int]bool{}
	for _, edit := range edits {
		e.apply(edit)
	}
	e.dropEmptyRegions()
	e.Mask = NewMask(r.Mask.Width, r.Mask.Height, e.pixels)
	e.Measure()
	return &e.Record
}

// AspectOf returns the list in which the region holds a concept. Any other concept is a name.
func (r *Region) AspectOf(concept string) Aspect {
	if ScoreOf(r.Names(), concept) == 0 {
		for _, aspect := range []Aspect{MaterialAspect, ColourAspect, TextureAspect, TaughtAspect} {
			if ScoreOf(*r.list(aspect), concept) > 0 {
				return aspect
			}
		}
	}
	return NameAspect
}

// Set gives a concept a score in one of the region's lists.
func (r *Region) Set(aspect Aspect, concept string, score float32) {
	*r.list(aspect) = withScore(*r.list(aspect), concept, score)
}

func (r *Region) list(aspect Aspect) *[]Label {
	switch aspect {
	case NameAspect:
		return &r.Labels
	case TaughtAspect:
		return &r.Taught
	case MaterialAspect:
		return &r.Materials
	case ColourAspect:
		return &r.ColourNames
	case TextureAspect:
		return &r.Textures
	}
	return nil
}
