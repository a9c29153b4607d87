package mine_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/ontology/mine"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// stacked is a photo of small objects, from the top down.
func stacked(concepts string) mine.Photo {
	p := mine.Photo{Aspect: 1}
	for i, concept := range strings.Fields(concepts) {
		top := float32(i) * 0.3
		p.Objects = append(p.Objects, mine.Object{Concept: concept, Place: mined.PlaceOf(photo.Box{0.4, top, 0.5, top + 0.1})})
	}
	return p
}

func rolesOf(t rapid.TB, miner *mine.Miner) (*mined.Roles, func(string) int) {
	o, err := miner.Ontology()
	if err != nil {
		t.Fatal(err)
	}
	return o.Roles(), func(id string) int { return slices.IndexFunc(o.Nodes, func(n mined.Node) bool { return n.ID == id }) }
}

func Example() {
	var miner mine.Miner
	for range 5 {
		for _, concepts := range []string{"sky sea sand", "cat", "dog"} {
			miner.Add("holiday", stacked(concepts))
		}
	}
	o, _ := miner.Ontology()
	cat, _ := o.Find("cat")
	fmt.Println("cat is a kind of", o.Nodes[o.Nodes[cat].Parent].ID)
	proposal := mine.Propose(o.Roles())[0]
	fmt.Println(proposal.ID, proposal.Above)
	// Output:
	// cat is a kind of carnivore
	// sand_sea_sky_scene [[sea sand] [sky sand] [sky sea]]
}

func TestRolesFollowTheEquations(t *testing.T) {
	var miner mine.Miner
	for _, concepts := range []string{"sky sea", "sky sea", "sea sky", "sky", "sky dog tree sand", "sea", "dog", "tree"} {
		miner.Add("scenes", stacked(concepts))
	}
	// This source never sought the sky, so it must not count against it.
	miner.Add("pets", stacked("dog"))
	r, at := rolesOf(t, &miner)
	sky, sea := at("sky"), at("sea")
	for what, pair := range map[string][2]float64{
		"frequency of sky": {r.Frequency(sky), 5.0 / 8},
		"frequency of dog": {r.Frequency(at("dog")), 3.0 / 9},
		"sky alone":        {r.Alone(sky), 1.0 / 5},
		"sky with sea":     {r.With(sky, sea), math.Log(8.0*3/(5*4)) / -math.Log(5.0/8)},
		"sky with dog":     {r.With(sky, at("dog")), 0},
		"sky above sea":    {r.Spatial(mined.Above, sky, sea), 2.0 / 3},
		"sea above sky":    {r.Spatial(mined.Above, sea, sky), 1.0 / 3},
		"sky close to sea": {r.Spatial(mined.CloseTo, sky, sea), 1},
		"sky far off sand": {r.Spatial(mined.FarFrom, sky, at("sand")), 1},
		"just a dog":       {r.AnnotatedBy(0, r.Sources[0].Annotations[0]), 1},
		"just one concept": {r.AnnotatedBy(1, r.Sources[1].Annotations[1]), math.E / 8},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s is %g, want %g", what, pair[0], pair[1])
		}
	}
}

func TestLooksGroupWhatWordNetDoesNotKnow(t *testing.T) {
	var miner mine.Miner
	for concept, look := range map[string][]float32{"zib": {1, 0}, "quog": {0, 1}, "blick": {0.9, 0.1}, "vorp": {0.1, 0.9}} {
		miner.Add("", mine.Photo{Objects: []mine.Object{{Concept: concept, Look: look}}})
	}
	r, at := rolesOf(t, &miner)
	if parent := r.Nodes[at("zib")].Parent; parent != r.Nodes[at("blick")].Parent || parent == r.Nodes[at("quog")].Parent {
		t.Errorf("the hierarchy is %v", r.Nodes)
	}
}

func TestAnyPhotosGiveASoundOntology(t *testing.T) {
	words := rapid.SampledFrom(strings.Fields("sky sea dog puppy cat carnivore entity car zib"))
	rapid.Check(t, func(t *rapid.T) {
		photos := rapid.SliceOfN(rapid.SliceOfN(words, 1, 4), 1, 12).Draw(t, "photos")
		var forwards, backwards mine.Miner
		for i := range photos {
			forwards.Add("", stacked(strings.Join(photos[i], " ")))
			backwards.Add("", stacked(strings.Join(photos[len(photos)-1-i], " ")))
		}
		r, at := rolesOf(t, &forwards)
		if other, _ := rolesOf(t, &backwards); !reflect.DeepEqual(r.Ontology, other.Ontology) {
			t.Fatal("the order of the photos matters")
		}
		for c, node := range r.Nodes {
			if at(node.ID) != c || node.Parent <= c != (c == len(r.Nodes)-1) {
				t.Fatalf("%v is not a tree of distinct concepts", r.Nodes)
			}
		}
		for a, chance := range r.Expect(slices.Repeat([]float64{1}, r.Leaves)).Chances {
			if math.Abs(chance-r.Frequency(a)) > 1e-9 {
				t.Fatalf("with no evidence, a concept of frequency %g is expected at %g", r.Frequency(a), chance)
			}
			for b := range a {
				if with := r.With(a, b); with != r.With(b, a) && math.Abs(with-r.With(b, a)) > 1e-9 || with < 0 || with > 1 || math.IsNaN(with) {
					t.Fatalf("co-occurrence is %g one way and %g the other", with, r.With(b, a))
				}
			}
		}
		if err := mine.Axioms(r).Validate(); err != nil {
			t.Fatal(err)
		}
	})
}

func TestOnlyTheCommonestConceptsAreKept(t *testing.T) {
	var miner mine.Miner
	for i := range mine.MaxConcepts + 20 {
		miner.Add("", stacked("zzz label"+strconv.Itoa(i)))
	}
	if r, at := rolesOf(t, &miner); r.Leaves != mine.MaxConcepts || r.Frequency(at("zzz")) != 1 {
		t.Errorf("%d concepts are kept", r.Leaves)
	}
}

func TestTheShippedOntologyIsWrittenWholeAsOWL(t *testing.T) {
	o := mine.Axioms(mined.Shipped())
	file, omitted, err := formats.Write(o, formats.Turtle)
	if err != nil || len(omitted) > 0 {
		t.Fatalf("%v; left out: %v", err, omitted)
	}
	read, err := formats.Read(file)
	if err != nil || len(read.Ontology.Axioms) != len(o.Axioms) {
		t.Fatalf("%v; %d axioms were written, and others read", err, len(o.Axioms))
	}
}
