package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

// captioned makes a library of photos that each show a flower, and have one of the captions as their id.
func captioned(t *testing.T, captions ...string) *engine.Engine {
	t.Helper()
	store := new(engine.Memory)
	for _, caption := range captions {
		flower := photo.Region{ID: 1, Labels: []photo.Label{{Concept: "flower", Score: 0.9}}}
		record, err := (&photo.Record{Recogniser: photo.Classic, Width: 1, Height: 1, Mask: photo.NewMask(1, 1, []int32{1}), Regions: []photo.Region{flower}}).MarshalBinary()
		if err == nil {
			err = store.Put(engine.Photo{ID: caption, Paths: []string{caption}, Record: record, Facts: photo.Facts{Caption: caption}})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return engine.New(store)
}

func TestTheTextsNarrowerWordRanksFirst(t *testing.T) {
	library := captioned(t, "A flower", "Our roses", "Some tulips")
	for query, want := range map[string]string{"rose": "Our roses", "tulips": "Some tulips"} {
		reply, err := library.Search(engine.SearchRequest{Query: query, Explain: true})
		if err != nil || len(reply.Hits) != 3 || reply.Hits[0].ID != want || reply.Hits[0].Score <= reply.Hits[1].Score {
			t.Fatalf("%s gave %+v, %v", query, reply.Results, err)
		}
		why, err := library.Explain(engine.ExplainRequest{SearchRequest: engine.SearchRequest{Query: query}, ID: want})
		if err != nil || !strings.Contains(why.String(), "from both text and pixels: flower") || !strings.Contains(why.String(), "its text says "+query[:4]) {
			t.Errorf("%s is explained as %v, %v", query, why, err)
		}
	}
	concepts, err := library.Concepts()
	if err != nil || slices.ContainsFunc(concepts, func(c engine.ConceptCount) bool { return strings.Contains(c.Concept, "rose") }) {
		t.Errorf("the library lists %v, %v", concepts, err)
	}
}

func TestTextLeavesOtherEvidenceAlone(t *testing.T) {
	score := func(caption, query string) float32 {
		why, err := captioned(t, caption).Explain(engine.ExplainRequest{SearchRequest: engine.SearchRequest{Query: query}, ID: caption})
		if err != nil {
			t.Fatal(err)
		}
		return why.Score
	}
	if with, without := score("A kite", "flower"), score("Nothing", "flower"); with != without || with < 0.5 {
		t.Errorf("a kite moved a flower from %g to %g", without, with)
	}
	reply, err := captioned(t, "A crowd").Search(engine.SearchRequest{Query: "crowd"})
	if err != nil || len(reply.Hits) != 1 || len(reply.Reading.Root.Args) == 0 {
		t.Errorf("a crowd must be found, and the word keep its definition: %+v, %v", reply.Reading.Root, err)
	}
}
