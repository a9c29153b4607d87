package engine_test

import (
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/ontology/alignment"
)

func TestAcceptedLinksWidenQueries(t *testing.T) {
	tagged, filed := halves("tagged", "grass", 2), halves("filed", "grass", 2)
	tagged.Facts.Keywords, filed.Paths = []string{"Animaux|Chien"}, []string{"photos/Hunde/1.jpg"}
	e, _ := stocked(halves("dog", "dog", 1), halves("cat", "cat", 3), tagged, filed)
	decide := func(from string, relation alignment.Relation, to string, verdict alignment.Verdict) {
		must(e.Decide(engine.DecideRequest{Links: []alignment.Link{{
			From: alignment.Term{Source: "theirs", Name: from}, To: alignment.Term{Source: "ours", Name: to}, Relation: relation, Verdict: verdict,
		}}}))
	}
	unknown := func(query string) {
		t.Helper()
		if _, err := e.Search(engine.SearchRequest{Query: query}); err == nil {
			t.Errorf("%s is a word", query)
		}
	}

	decide("chien", alignment.Same, "dog", alignment.Rejected)
	unknown("chien")
	expect(t, e, "dog", "dog")

	decide("chien", alignment.Same, "dog", alignment.Accepted)
	decide("Hunde", alignment.Same, "dog", alignment.Accepted)
	expect(t, e, "dog", "dog filed tagged")
	expect(t, e, "chien", "dog tagged")
	expect(t, e, "no chien", "cat filed")
	// A keyword has no place in the photo.
	expect(t, e, "chien below sky", "dog")
	expect(t, e, "dog at the bottom", "dog")

	reply := must(e.Search(engine.SearchRequest{Query: "chien", Explain: true}))
	if notes := reply.Reading.Notes; reply.Reading.Canonical != "chien" || len(notes) != 1 || notes[0].Message != "chien: also searched as dog (ours), by an accepted link" {
		t.Errorf("read as %q, with %v", reply.Reading.Canonical, notes)
	}
	if why := reply.Hits[1].Explanation.String(); !strings.Contains(why, "dog, by the accepted link from chien to dog (ours)") {
		t.Errorf("explained as\n%s", why)
	}

	decide("cat", alignment.Narrower, "bestiole", alignment.Accepted)
	decide("grass", alignment.Related, "cat", alignment.Accepted)
	decide("red", alignment.Same, `"odd" (name`, alignment.Accepted)
	expect(t, e, "bestiole", "cat")
	expect(t, e, "cat", "cat")

	decide("chien", alignment.Same, "dog", "")
	unknown("chien")
	if links := must(e.Links()); len(links) != 4 {
		t.Errorf("kept %v", links)
	}
	if _, err := e.Decide(engine.DecideRequest{Links: []alignment.Link{{Relation: alignment.Same}}}); err == nil {
		t.Error("kept a link with no names")
	}
}
