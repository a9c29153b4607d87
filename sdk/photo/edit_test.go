package photo_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/photo"
)

func isA(label, concept string) bool { return label == "sea" && concept == "water" }

// strip makes a record one pixel high: each digit is a region, named in turn.
func strip(digits string, names ...string) *photo.Record {
	ids := make([]int32, len(digits))
	for i, digit := range digits {
		ids[i] = digit - '0'
	}
	return named(photo.NewMask(len(ids), 1, ids), names)
}

func named(mask photo.Mask, names []string) *photo.Record {
	record := &photo.Record{Mask: mask}
	for _, name := range names {
		record.Regions = append(record.Regions, photo.Region{Labels: []photo.Label{{Concept: name, Score: 0.8}, {Concept: "rock", Score: 0.1}}})
		record.Concepts = append(record.Concepts, photo.Label{Concept: name, Score: 0.9})
	}
	record.Measure()
	return record
}

// namesOfPixels gives each pixel's best label, or "-".
func namesOfPixels(record *photo.Record) (names []string) {
	for _, id := range record.Mask.Pixels() {
		if labels := record.Regions[id-1].Labels; len(labels) > 0 {
			names = append(names, labels[0].Concept)
		} else {
			names = append(names, "-")
		}
	}
	return names
}

var anyConcept = rapid.SampledFrom([]string{"sky", "dog", "cat"})

func anyMask(t *rapid.T, width, height int, lowest, highest int32) photo.Mask {
	return photo.NewMask(width, height, rapid.SliceOfN(rapid.Int32Range(lowest, highest), width*height, width*height).Draw(t, "pixels"))
}

func anyRecord(t *rapid.T) *photo.Record {
	names := rapid.SliceOfN(anyConcept, 1, 5).Draw(t, "names")
	return named(anyMask(t, rapid.IntRange(1, 8).Draw(t, "width"), rapid.IntRange(1, 8).Draw(t, "height"), 1, int32(len(names))), names)
}

func ExampleRecord_Edited() {
	before := strip("1122", "sky", "dog")
	edits := []photo.Edit{{Verdict: photo.Relabel, Concept: "fox", Replaces: "dog", Area: before.Select(2)}}

	// A later model cuts the photo differently, at another size, and is wrong again.
	after := strip("11112233", "sky", "dog", "cat")
	fmt.Println(namesOfPixels(after.Edited(edits, isA)))
	// Output: [sky sky sky sky fox fox fox fox]
}

func TestEdits(t *testing.T) {
	area := strip("112221", "sky", "dog").Select(2)
	reject := photo.Edit{Verdict: photo.Reject, Concept: "dog", Area: area}
	for name, c := range map[string]struct {
		record   *photo.Record
		edits    []photo.Edit
		want     string
		presence float32
	}{
		"a rejected region's new rim goes with it": {strip("122221", "sky", "dog"), []photo.Edit{reject}, "sky - - - - sky", 0},
		"another dog stays":                        {strip("312221", "sky", "dog", "dog"), []photo.Edit{reject}, "dog sky - - - sky", 0.8},
		"a far larger region is cut":               {strip("111121", "dog", "sky"), []photo.Edit{reject}, "dog dog - - sky dog", 0.8},
		"the later edit wins": {
			strip("112221", "sky", "dog"), []photo.Edit{reject, {Verdict: photo.Confirm, Concept: "dog", Area: area}}, "sky sky dog dog dog sky", 1,
		},
		"a concept is rejected with its kinds": {
			strip("12", "sea", "dog"), []photo.Edit{{Verdict: photo.Reject, Concept: "water"}}, "- dog", 0.9,
		},
		"a material leaves the name alone": {
			strip("112221", "sky", "dog"), []photo.Edit{{Verdict: photo.Confirm, Concept: "wood", Aspect: photo.MaterialAspect, Area: area}}, "sky sky dog dog dog sky", 0.9,
		},
	} {
		edited := c.record.Edited(c.edits, isA)
		if got := strings.Join(namesOfPixels(edited), " "); got != c.want || photo.ScoreOf(edited.Concepts, "dog") != c.presence {
			t.Errorf("%s: got %s with %v", name, got, edited.Concepts)
		}
	}
}

func TestARunnerUpElsewhereDoesNotKeepARejectedThingPresent(t *testing.T) {
	record := strip("12", "sky", "rock")
	edited := record.Edited([]photo.Edit{{Verdict: photo.Reject, Concept: "rock", Area: record.Select(2)}}, isA)
	if photo.ScoreOf(edited.Concepts, "rock") != 0 {
		t.Errorf("got %v", edited.Concepts)
	}
}

func TestEditingWholeRegionsKeepsTheirNumbers(t *testing.T) {
	record := strip("1233", "sky", "dog", "cat")
	edited := record.Edited([]photo.Edit{{Verdict: photo.Relabel, Concept: "fox", Replaces: "sky", Area: record.Select(1)}}, isA)
	if !reflect.DeepEqual(edited.Mask, record.Mask) {
		t.Errorf("got %v", edited.Mask)
	}
}

func TestTheLastWordOnEachPixelWins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record := anyRecord(t)
		before := mustEncode(t, record)
		var edits []photo.Edit
		size := record.Mask.Width * record.Mask.Height
		is, isNot := make([]string, size), make([]string, size)
		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			area := anyMask(t, record.Mask.Width, record.Mask.Height, 0, 1)
			edit := photo.Edit{Verdict: rapid.SampledFrom([]photo.Verdict{photo.Relabel, photo.Reject}).Draw(t, "verdict"), Concept: anyConcept.Draw(t, "concept"), Area: &area}
			edits = append(edits, edit)
			for p, inside := range area.Pixels() {
				if inside == 1 && edit.Verdict == photo.Relabel {
					is[p], isNot[p] = edit.Concept, ""
				} else if inside == 1 {
					is[p], isNot[p] = strings.TrimPrefix(is[p], edit.Concept), edit.Concept
				}
			}
		}
		for p, name := range namesOfPixels(mustDecode(t, mustEncode(t, record.Edited(edits, isA)))) {
			if name == isNot[p] || is[p] != "" && name != is[p] {
				t.Fatalf("pixel %d is %s; people said %q and not %q", p, name, is[p], isNot[p])
			}
		}
		if !reflect.DeepEqual(mustEncode(t, record), before) {
			t.Error("editing changed the model's record")
		}
	})
}

func TestMalformedEditsAreRefused(t *testing.T) {
	for want, edit := range map[string]photo.Edit{
		"unknown verdict":   {Verdict: "maybe", Concept: "dog"},
		"needs a region":    {Verdict: photo.Relabel, Concept: "dog"},
		"cannot be a label": {Verdict: photo.Confirm, Concept: "<b>"},
		"do not fill":       {Verdict: photo.Confirm, Concept: "dog", Area: &photo.Mask{Width: 2, Height: 2, Runs: []int32{1, 3}}},
	} {
		if err := edit.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
