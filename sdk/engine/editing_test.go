package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

// bands makes a photo ten pixels square, of upright bands of equal width.
func bands(id string, labels ...photo.Label) engine.Photo {
	pixels := make([]int32, 100)
	for p := range pixels {
		pixels[p] = int32(p%10*len(labels)/10 + 1)
	}
	record := photo.Record{Recogniser: photo.Deep, Model: annotate.Model(photo.Deep), Width: 10, Height: 10, Mask: photo.NewMask(10, 10, pixels)}
	for _, label := range labels {
		record.Regions = append(record.Regions, photo.Region{Labels: []photo.Label{label}})
	}
	return engine.Photo{ID: id, Paths: []string{id + ".jpg"}, Record: must(record.MarshalBinary())}
}

func likely(concept string) photo.Label { return photo.Label{Concept: concept, Score: 0.9} }

// shares lists each region's name and per cent of the photo.
func shares(e *engine.Engine, id string) string {
	var parts []string
	for _, region := range must(e.View(engine.PhotoRequest{ID: id})).Regions {
		parts = append(parts, fmt.Sprintf("%s %.0f", region.Name(), 100*region.Area))
	}
	slices.Sort(parts)
	return strings.Join(parts, ", ")
}

func box(left, top, right, bottom float64) []photo.Drawing {
	return []photo.Drawing{{Tool: photo.Rectangle, Points: [][2]float64{{left, top}, {right, bottom}}}}
}

func refuses(t *testing.T, cause string, err error) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

func TestReshapeUndoAndRedo(t *testing.T) {
	on := func(regions ...int) engine.Target { return engine.Target{ID: "a", Regions: regions} }
	for want, request := range map[string]engine.ReshapeRequest{
		"dog 40, grass 40, kite 20": {Target: on(), Action: engine.Create, Drawings: box(0, 0, 1, 0.2), Concept: "Kites"},
		"fox 50, grass 50":          {Target: on(), Action: engine.Create, Drawings: box(0, 0.1, 0.6, 1), Concept: "fox", Snap: true},
		"dog 60, grass 40":          {Target: on(1), Action: engine.Grow, Drawings: box(0, 0, 1, 0.2)},
		"dog 30, grass 70":          {Target: on(1), Action: engine.Trim, Drawings: box(0.3, 0, 1, 1)},
		"grass 100":                 {Target: on(1), Action: engine.Trim, Drawings: box(0, 0, 1, 1)},
		"dog 20, dog 30, grass 50":  {Target: on(1), Action: engine.Split, Drawings: box(0, 0, 1, 0.4)},
		"dog 100":                   {Target: on(2, 1), Action: engine.Merge},
	} {
		e, _ := stocked(bands("a", likely("dog"), likely("grass")))
		check := func(step, want string) {
			if got := shares(e, "a"); got != want {
				t.Errorf("%s, %s: got %s, want %s", request.Action, step, got, want)
			}
		}
		call[engine.Change](e, "reshape", request)
		check("made", want)
		if request.Action == engine.Split {
			expect(t, e, "two dogs", "a")
		}
		undone := call[engine.Change](e, "undo", engine.PhotoRequest{ID: "a"})
		check("undone", "dog 50, grass 50")
		call[engine.Change](e, "revert", undone.Reversal)
		check("redone", want)
		_, err := e.Revert(undone.Reversal)
		refuses(t, "edited since", err)
	}

	e, store := stocked(bands("a", likely("dog"), likely("grass")))
	for cause, request := range map[string]engine.ReshapeRequest{
		"two or more":       {Target: on(1, 1), Action: engine.Merge},
		"no region 3":       {Target: on(1, 3), Action: engine.Merge},
		"covers no part":    {Target: on(1), Action: engine.Grow},
		"does not cross":    {Target: on(1), Action: engine.Split, Drawings: box(0, 0, 1, 1)},
		"does not touch":    {Target: on(1), Action: engine.Trim, Drawings: box(0.6, 0, 1, 1)},
		"cannot be a label": {Target: on(), Action: engine.Create, Drawings: box(0, 0, 1, 1)},
		"unknown action":    {Target: on(1), Action: "melt", Drawings: box(0, 0, 1, 1)},
	} {
		_, err := e.Reshape(request)
		refuses(t, cause, err)
	}
	if edits := must(store.Photo("a")).Edits; len(edits) > 0 {
		t.Errorf("refused requests left %v", edits)
	}
}

func TestOneStepIsUndoneWhole(t *testing.T) {
	e, _ := stocked(bands("a", likely("dog"), likely("grass")), bands("b", likely("sea")))
	many := must(e.LabelMany(engine.LabelManyRequest{IDs: []string{"a", "b"}, Verdict: photo.Confirm, Concept: "Our holiday"}))
	must(e.Label(engine.LabelRequest{Target: engine.Target{ID: "a", Regions: []int{1, 2}}, Verdict: photo.Relabel, Concept: "sand"}))
	must(e.Undo(engine.PhotoRequest{ID: "a"}))
	expect(t, e, "our holiday and no sand", "a b")
	must(e.Revert(many.Reversal))
	_, err := e.LabelMany(engine.LabelManyRequest{IDs: []string{"a", "gone"}, Verdict: photo.Confirm, Concept: "sand"})
	refuses(t, "no such photo", err)
	for _, id := range []string{"a", "b"} {
		if edits := must(e.View(engine.PhotoRequest{ID: id})).Edits; len(edits) > 0 {
			t.Errorf("%s still has %v", id, edits)
		}
	}
}

func TestReviewPutsTheLeastCertainFirst(t *testing.T) {
	e, _ := stocked(
		bands("a", likely("dog"), photo.Label{Concept: "sea", Score: 0.52}),
		bands("b", photo.Label{Concept: "lake", Score: 0.3}, photo.Label{Concept: "cat", Score: 0.6}),
	)
	queue := func(concept string, limit int, want string) {
		t.Helper()
		reply := must(e.Review(engine.ReviewRequest{Concept: concept, Limit: limit}))
		got := fmt.Sprint(reply.Total, ":")
		for _, doubt := range reply.Doubts {
			got += fmt.Sprintf(" %s#%d %s", doubt.ID, doubt.Region, doubt.Concept)
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	queue("", 9, "4: a#2 sea b#2 cat b#1 lake a#1 dog")
	queue("animals", 1, "2: b#2 cat")
	must(e.Label(engine.LabelRequest{Target: lower("a"), Verdict: photo.Confirm}))
	must(e.Label(engine.LabelRequest{Target: lower("b"), Verdict: photo.Reject}))
	queue("", 9, "2: b#1 lake a#1 dog")
}

func TestCorrectingASpellingLeavesOneLabel(t *testing.T) {
	e, _ := stocked(halves("a", "dog", 1), halves("b", "dog", 1), halves("c", "dog", 2), halves("d", "dog", 3))
	must(e.Teach(engine.TeachRequest{Concept: "zepelin", Examples: []engine.Target{lower("a")}}))
	must(e.Label(engine.LabelRequest{Target: lower("c"), Verdict: photo.Relabel, Concept: "zeppelin"}))
	must(e.Define(engine.Macro{Word: "flight", Query: "sky above zepelins"}))
	own := func() (words []string) {
		for _, taxon := range must(e.Taxonomy()) {
			if taxon.Own {
				words = append(words, taxon.Concept)
			}
		}
		return slices.Sorted(slices.Values(words))
	}

	must(e.Label(engine.LabelRequest{Target: lower("b"), Verdict: photo.Relabel, Concept: "zepelin"}))
	if queue := must(e.Review(engine.ReviewRequest{Concept: "zepelin", Limit: 9})); queue.Total > 0 {
		t.Errorf("a word that was given as the name is still in doubt: %v", queue.Doubts)
	}
	must(e.Undo(engine.PhotoRequest{ID: "b"}))

	change := must(e.Rename(engine.RenameRequest{From: "zepelin", To: "Zeppelin"}))
	expect(t, e, "zeppelin", "a b c")
	expect(t, e, "flight", "a b c")
	if words := own(); !slices.Equal(words, []string{"flight", "zeppelin"}) {
		t.Errorf("the library's own words are %v", words)
	}
	call[engine.Change](e, "revert", change.Reversal)
	expect(t, e, "zepelin", "a b")
	expect(t, e, "zeppelin", "c")
	must(e.Rename(engine.RenameRequest{From: "flight", To: "air show"}))
	expect(t, e, "air show", "a b")

	for cause, request := range map[string]engine.RenameRequest{
		"nothing in the library": {From: "wombat", To: "dog"},
		"already means":          {From: "sea", To: "ocean"},
		"part of the language":   {From: "zeppelin", To: "above"},
		"forget it first":        {From: "zeppelin", To: "air show"},
		"cannot be merged":       {From: "air show", To: "dog"},
		"Descry's own":           {From: "dog", To: "zeppelin"},
	} {
		_, err := e.Rename(request)
		refuses(t, cause, err)
	}
}

func TestAMergeHoldsForLaterPhotosUntilForgotten(t *testing.T) {
	e, store := stocked(bands("a", likely("cat")), bands("b", likely("sea")))
	must(e.Label(engine.LabelRequest{Target: engine.Target{ID: "b", Regions: []int{1}}, Verdict: photo.Relabel, Concept: "cat"}))
	must(e.Rename(engine.RenameRequest{From: "cats", To: "dog"}))
	must(0, store.Put(bands("c", likely("cat"))))
	expect(t, e, "dog", "a b c")
	expect(t, e, "cat", "")
	must(e.Forget(engine.ForgetRequest{Word: "cat"}))
	expect(t, e, "cat", "a b c")
}

func TestANarrowerWordKeepsThePhotoUnderTheWiderOne(t *testing.T) {
	e, _ := stocked(halves("a", "person", 1), halves("b", "person", 1), halves("c", "dog", 2))
	if change := must(e.Label(engine.LabelRequest{Target: lower("a"), Verdict: photo.Relabel, Concept: "woman"})); change.Concept != "woman" {
		t.Errorf("the change is about %q", change.Concept)
	}
	must(e.Label(engine.LabelRequest{Target: lower("b"), Verdict: photo.Confirm, Concept: "woman"}))
	must(e.Label(engine.LabelRequest{Target: lower("c"), Verdict: photo.Relabel, Concept: "fox"}))
	expect(t, e, "woman", "a b")
	expect(t, e, "no people", "c")
	expect(t, e, "dog", "")
	if left := must(e.Undo(engine.PhotoRequest{ID: "a"})).Edits["a"]; len(left) > 0 {
		t.Errorf("undoing left %v", left)
	}
}

func TestAProperNameStandsBesideTheLabel(t *testing.T) {
	e, _ := stocked(halves("a", "person", 1), halves("b", "dog", 2))
	must(e.Label(engine.LabelRequest{Target: lower("a"), Verdict: photo.Relabel, Concept: "Mary Anning"}))
	must(e.Label(engine.LabelRequest{Target: lower("b"), Verdict: photo.Relabel, Concept: "Médor"}))
	expect(t, e, "Mary Anning and person in the bottom half", "a")
	expect(t, e, "Médor and dog", "b")
	expect(t, e, "no people and no animals", "")
}

func TestRejectingANarrowerWordDoesNotRejectTheWiderOne(t *testing.T) {
	e, _ := stocked(halves("a", "person", 1))
	if _, err := e.Label(engine.LabelRequest{Target: engine.Target{ID: "a"}, Verdict: photo.Reject, Concept: "woman"}); err == nil {
		t.Error("the rejection was accepted")
	}
	expect(t, e, "person", "a")
}
