package engine_test

import (
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/scene"
)

func TestScenesAreInferredExplainedAndOverruled(t *testing.T) {
	doubtful := func(id, below string) engine.Photo {
		p, record := halves(id, below, 1), new(photo.Record)
		must(0, record.UnmarshalBinary(p.Record))
		record.Concepts = []photo.Label{{Concept: "outdoor", Score: 0.9}, {Concept: "winter", Score: 0.1}}
		p.Record = must(record.MarshalBinary())
		return p
	}
	e, _ := stocked(doubtful("slope", "snow"), doubtful("lawn", "grass"))
	expect(t, e, "winter", "slope")
	explanation := must(e.Explain(engine.ExplainRequest{SearchRequest: engine.SearchRequest{Query: "winter"}, ID: "slope"}))
	for _, link := range []string{"winter, inferred from", "0.90  snow", "outdoor, inferred from", "0.90  sky"} {
		if !strings.Contains(explanation.String(), link) {
			t.Errorf("%q is missing from\n%s", link, explanation)
		}
	}
	diagram := call[scene.Diagram](e, "scene", engine.SceneRequest{ID: "slope", Concept: "Wintry"})
	scores := call[[]photo.Label](e, "scenes", engine.PhotoRequest{ID: "slope"})
	if gap := diagram.Score - explanation.Score; max(gap, -gap) > 1e-3 || diagram.Score != photo.ScoreOf(scores, "winter") {
		t.Errorf("the search gave %v, the diagram %v and the list %v", explanation.Score, diagram.Score, scores)
	}

	must(e.Label(engine.LabelRequest{Target: engine.Target{ID: "lawn"}, Verdict: photo.Confirm, Concept: "winter"}))
	expect(t, e, "winter", "lawn slope")
	must(e.Label(engine.LabelRequest{Target: engine.Target{ID: "slope"}, Verdict: photo.Reject, Concept: "winter"}))
	expect(t, e, "winter", "lawn")
	must(e.Undo(engine.PhotoRequest{ID: "slope"}))
	// Winter needs the open air.
	must(e.Label(engine.LabelRequest{Target: engine.Target{ID: "slope"}, Verdict: photo.Reject, Concept: "outdoor"}))
	expect(t, e, "winter", "lawn")
}
