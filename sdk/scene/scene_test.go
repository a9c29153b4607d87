package scene_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/bayes"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/scene"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var states = []string{"no", "yes"}

func label(concept string, score float32) photo.Label {
	return photo.Label{Concept: concept, Score: score}
}

// record gives each label a region, and each region an equal share of the photo.
func record(names ...photo.Label) *photo.Record {
	r := new(photo.Record)
	for _, name := range names {
		r.Regions = append(r.Regions, photo.Region{Labels: []photo.Label{name}, Geometry: photo.Geometry{Area: 1 / float32(len(names))}})
	}
	return r
}

// simple has even odds on the concept and on its one cue, which is right nine times in ten.
func simple(concept string, source scene.Source, cue string, opposites ...string) scene.Network {
	return scene.Network{
		Concept: concept, Opposites: opposites,
		Variables: []bayes.Variable{
			{Name: concept, States: states, Table: []float64{0.5, 0.5}},
			{Name: cue, States: states, Parents: []string{concept}, Table: []float64{0.9, 0.1, 0.1, 0.9}},
		},
		Cues: []scene.Cue{{Variable: cue, Source: source, Concepts: []string{cue}}},
	}
}

var seen = []string{"snow", "grass", "sea", "lake"}

func reasoner(recognised []string, networks ...scene.Network) *scene.Reasoner {
	return must(scene.NewReasoner(networks, ontology.Builtin(), photo.Deep, recognised))
}

func expect(t *testing.T, r *scene.Reasoner, of *photo.Record, concept string, want float64) {
	t.Helper()
	if got := photo.ScoreOf(r.Scores(of), concept); math.Abs(float64(got)-want) > 1e-3 {
		t.Errorf("%s: got %.4f, want %.4f", concept, got, want)
	}
}

func Example() {
	winter := scene.Network{
		Concept: "winter",
		Variables: []bayes.Variable{
			{Name: "winter", States: []string{"no", "yes"}, Table: []float64{0.9, 0.1}},
			{Name: "snow", States: []string{"no", "yes"}, Parents: []string{"winter"}, Table: []float64{0.99, 0.01, 0.2, 0.8}},
		},
		Cues: []scene.Cue{{Variable: "snow", Source: scene.Regions, Concepts: []string{"snow"}, Area: 0.05}},
	}
	r, _ := scene.NewReasoner([]scene.Network{winter}, ontology.Builtin(), photo.Deep, []string{"snow"})
	slope := photo.Region{Labels: []photo.Label{{Concept: "snow", Score: 0.9}}, Geometry: photo.Geometry{Area: 0.4}}
	for _, inference := range r.Infer(&photo.Record{Regions: []photo.Region{slope}}) {
		fmt.Printf("%.2f %s, from %v\n", inference.Score, inference.Concept, inference.Because)
	}
	// Output: 0.81 winter, from [{snow 0.9}]
}

func TestSoftEvidence(t *testing.T) {
	snowy, winter := record(label("snow", 0.8)), simple("winter", scene.Regions, "snow")
	expect(t, reasoner(seen, winter), snowy, "winter", 0.8*0.9+0.2*0.1)
	// A cue that the recogniser cannot see is unknown, and not absent.
	expect(t, reasoner(nil, winter), record(), "winter", 0.5)
	expect(t, reasoner(seen, winter), record(), "winter", 0.101)

	// The recogniser's own odds of 1 to 3 multiply the cue's 74 to 26.
	snowy.Concepts = []photo.Label{label("winter", 0.25)}
	expect(t, reasoner(append(seen, "winter"), winter), snowy, "winter", 0.74/(0.74+3*0.26))
	winter.Trust = map[photo.Recogniser]scene.Trust{photo.Deep: {Own: 1, Beside: 0, Alone: 0.5}}
	expect(t, reasoner(append(seen, "winter"), winter), snowy, "winter", 0.25)
	expect(t, reasoner(seen, winter), snowy, "winter", (2*0.9+0.1)/3)
	winter.Trust[photo.Deep] = scene.Trust{Lean: math.Log(3)}
	expect(t, reasoner(seen, winter), snowy, "winter", 0.75)
}

func TestRegionCuesTakeKindsAreasAndColours(t *testing.T) {
	wet := simple("wet", scene.Regions, "water")
	wet.Cues[0].Area = 0.4
	shore := record(label("sea", 0.9), label("lake", 0.6), label("grass", 0.9), label("grass", 0.9))
	node := must(reasoner(seen, wet).Diagram(shore, "wet")).Nodes[1]
	if *node.Evidence != 0.6 || !slices.Equal(node.Regions, []int{1, 2}) {
		t.Errorf("got %v from regions %v, want 0.6 from 1 and 2", *node.Evidence, node.Regions)
	}
	wet.Cues[0].Area, wet.Cues[0].Colour = 0, "green"
	shore.Regions[1].ColourNames = []photo.Label{label("green", 0.5)}
	expect(t, reasoner(seen, wet), shore, "wet", 0.3*0.9+0.7*0.1)
}

func TestAHiddenVariableIsSummedOut(t *testing.T) {
	winter := simple("winter", scene.Regions, "snow")
	winter.Variables[1].Parents = []string{"frost"}
	winter.Variables = slices.Insert(winter.Variables, 0, simple("winter", scene.Regions, "frost").Variables[1])
	expect(t, reasoner(seen, winter), record(label("snow", 0.8)), "winter", 0.74*0.9+0.26*0.1)
}

func TestNetworksReadEachOtherInAnyOrder(t *testing.T) {
	r := reasoner(seen, simple("holiday", scene.Photo, "winter"), simple("winter", scene.Regions, "grass"), simple("winter", scene.Regions, "snow"))
	expect(t, r, record(label("snow", 0.8)), "holiday", 0.74*0.9+0.26*0.1)
	_, err := scene.NewReasoner([]scene.Network{simple("a", scene.Photo, "b"), simple("b", scene.Photo, "a")}, ontology.Builtin(), photo.Deep, nil)
	if err == nil || !strings.Contains(err.Error(), "circle: a, b, a") {
		t.Errorf("got %v, want the circle", err)
	}
}

func TestOppositesMarkEachOtherDown(t *testing.T) {
	r := reasoner(seen, simple("winter", scene.Regions, "snow", "summer"), simple("summer", scene.Regions, "grass", "winter"))
	thaw := record(label("snow", 0.8), label("grass", 0.8))
	for _, concept := range []string{"winter", "summer"} {
		expect(t, r, thaw, concept, 0.74*(1-0.74*0.74/2))
	}
	if because := r.Infer(thaw)[0].Because; photo.ScoreOf(because, "marked_down_for_summer") == 0 {
		t.Errorf("the evidence %v does not name the opposite", because)
	}
	expect(t, r, record(label("snow", 0.8)), "winter", 0.736)
}

func TestNecessaryCuesAndAPersonsWord(t *testing.T) {
	winter := simple("winter", scene.Regions, "snow")
	winter.Variables[1].Table = []float64{0.9, 0.1, 0, 1}
	r := reasoner(seen, winter)
	if inferences := r.Infer(record(label("grass", 0.9))); len(inferences) > 0 {
		t.Errorf("got %v without the necessary cue", inferences)
	}

	sure := record()
	sure.Concepts = []photo.Label{label("winter", 0.99), label("snow", 0)}
	expect(t, reasoner(append(seen, "winter"), winter), sure, "winter", 0)
	// Even against the network.
	sure.Concepts[0].Score = 1
	d := must(r.Diagram(sure, "winter"))
	if d.Score != 1 || d.Nodes[0].Posterior != 1 || !d.Nodes[1].Necessary || !d.Nodes[1].Settled || d.Nodes[1].Posterior != 0 {
		t.Errorf("got %+v", d)
	}
}

func TestBadNetworksAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*scene.Network){
		"cannot be a label":     func(n *scene.Network) { n.Concept = "<b>" },
		"the concept's name":    func(n *scene.Network) { n.Concept = "summer" },
		"needs two states":      func(n *scene.Network) { n.Variables[1].States = []string{"a", "b", "c"} },
		"the limit is 12":       func(n *scene.Network) { n.Variables = slices.Repeat(n.Variables, 9) },
		"a variable of its own": func(n *scene.Network) { n.Cues = append(n.Cues, n.Cues[0]) },
		"use regions":           func(n *scene.Network) { n.Cues[0].Source = "sound" },
		"names no concept":      func(n *scene.Network) { n.Cues[0].Concepts = nil },
		"an area from 0 to 1":   func(n *scene.Network) { n.Cues[0].Area = 30 },
		"only regions have":     func(n *scene.Network) { n.Cues[0].Source, n.Cues[0].Colour = scene.Faces, "red" },
		"from 0 to 2":           func(n *scene.Network) { n.Trust = map[photo.Recogniser]scene.Trust{photo.Deep: {Own: math.NaN()}} },
		"leave no doubt":        func(n *scene.Network) { n.Variables[0].Table = []float64{0, 1} },
	} {
		n := simple("winter", scene.Regions, "snow")
		spoil(&n)
		if err := n.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func builtin(recogniser photo.Recogniser) *scene.Reasoner {
	return must(scene.NewReasoner(scene.Builtin(), ontology.Builtin(), recogniser, annotate.Concepts(recogniser)))
}

func TestBuiltinNetworksFollowTheRegions(t *testing.T) {
	r := builtin(photo.Classic)
	for concept, c := range map[string]struct{ whole, regions string }{
		"winter":  {"outdoor", "snow snow blue_sky"},
		"beach":   {"outdoor", "sand sea blue_sky"},
		"city":    {"outdoor", "building road car"},
		"forest":  {"outdoor", "tree tree tree"},
		"kitchen": {"indoor", "refrigerator cabinet floor"},
		"bedroom": {"indoor", "bed curtain floor"},
		"person":  {"outdoor", "person cloth grass"},
	} {
		var names []photo.Label
		for name := range strings.FieldsSeq(c.regions) {
			names = append(names, label(name, 0.9))
		}
		with, without := record(names...), record(label("wall", 0.9))
		with.Concepts = []photo.Label{label(c.whole, 0.95), label(concept, 0.4)}
		without.Concepts = with.Concepts
		if a, b := photo.ScoreOf(r.Scores(with), concept), photo.ScoreOf(r.Scores(without), concept); a <= 0.5 || b >= 0.4 {
			t.Errorf("%s scores %.2f with its regions, and %.2f without", concept, a, b)
		}
	}
}

func TestEveryViewOfAnAnswerAgrees(t *testing.T) {
	for _, recogniser := range []photo.Recogniser{photo.Classic, photo.Deep} {
		r := builtin(recogniser)
		labels := rapid.SliceOfNDistinct(rapid.Custom(func(t *rapid.T) photo.Label {
			return label(rapid.SampledFrom(annotate.Concepts(recogniser)).Draw(t, "concept"), float32(rapid.IntRange(0, 10).Draw(t, "score"))/10)
		}), 0, 60, func(l photo.Label) string { return l.Concept })
		rapid.Check(t, func(t *rapid.T) {
			of := record(labels.Draw(t, "regions")...)
			of.Concepts = labels.Draw(t, "whole")
			scores := r.Scores(of)
			for _, inference := range r.Infer(of) {
				d := must(r.Diagram(of, inference.Concept))
				var rival float32
				for _, opposite := range d.Opposites {
					rival = max(rival, opposite.Score)
				}
				// The diagram's posteriors come from package bayes, and its score from the multiplied-out network.
				if gap := d.Score - d.Nodes[0].Posterior*(1-rival*rival/2); !(max(gap, -gap) < 1e-5) || d.Score != inference.Score || d.Score != photo.ScoreOf(scores, d.Concept) {
					t.Fatalf("%+v, but %+v", inference, d)
				}
			}
		})
	}
}
