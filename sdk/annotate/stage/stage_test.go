package stage_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/annotate/stage"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology/mined"
)

// figure3 is the paper's hierarchy of PASCAL VOC, as child:parent.
const figure3 = `aeroplane:craft bicycle:wheeled bird:vertebrate boat:craft bottle:instrumentality bus:public car:wheeled cat:carnivore
	chair:seat cow:bovid table:furniture dog:carnivore horse:ungulate motorbike:wheeled person:organism plant:organism sheep:bovid
	sofa:seat train:public tv:instrumentality
	abstraction:concept bovid:ungulate carnivore:vertebrate conveyance:abstraction craft:conveyance furniture:instrumentality
	instrumentality:whole organism:abstraction public:conveyance seat:furniture ungulate:vertebrate vertebrate:organism
	wheeled:conveyance whole:abstraction concept:`

func TestFigure8BySubsumption(t *testing.T) {
	o, links := &mined.Ontology{Leaves: 20}, strings.Fields(figure3)
	for _, link := range links {
		id, parent, _ := strings.Cut(link, ":")
		o.Nodes = append(o.Nodes, mined.Node{ID: id, Parent: slices.IndexFunc(links, func(l string) bool { return strings.HasPrefix(l, parent+":") })})
	}
	for outputs, want := range map[string]map[string]float32{
		`-1.192 -0.012 -0.639 -0.474 -0.347 -0.367 -0.525 -0.244 -0.310 0.310 0.162 -0.0211 0.391 0.262 0.805 -0.012 0.519 -0.465 -0.259 -0.701
		0.109 0.499 -0.012 -0.377 -1.040 -0.135661 -0.659 0.636 -0.377 -0.243 0.391 0.056 -0.088 -0.106`: {
			"cow": 0.310, "horse": 0.391, "person": 0.805, "sheep": 0.519,
		},
		`-0.491 0.196 -0.723 0.055 -0.296 -0.464 -0.108 0.758 0.428 -0.900 0.391 -1.031 -0.118 -0.098 0.069 0.148 -0.925 0.858 0.098 0.421
		1.098 -0.976 0.875 0.033 -0.671 1.229 0.785 0.488 -0.108 0.361 -0.682 0.508 -0.294 1.065`: {
			"cat": 0.616, "chair": 0.348, "table": 0.318, "person": 0.056, "plant": 0.120, "sofa": 0.698, "tv": 0.342,
		},
		`-1.086 0.106 -0.752 -0.792 0.807 -0.330 -0.185 -0.207 1.024 -0.458 0.854 0.271 -0.109 0.147 1.240 0.584 -0.670 -0.046 -0.530 0.158
		1.072 -0.368 -0.049 -1.077 -1.446 1.145 0.775 0.647 -0.185 0.513 -0.202 -0.138 0.020 1.179`: {
			"bottle": 0.650, "chair": 0.825, "table": 0.688, "person": 1, "plant": 0.470, "tv": 0.127,
		},
	} {
		margins := map[int]float32{}
		for node, field := range strings.Fields(outputs) {
			margin, _ := strconv.ParseFloat(field, 32)
			margins[node] = float32(margin)
		}
		got := stage.Subsume(o, margins)
		for leaf, node := range o.Nodes[:o.Leaves] {
			// The paper cuts its figures to three decimals.
			if math.Abs(float64(got[leaf]-want[node.ID])) > 0.001 {
				t.Errorf("%s scores %.3f, want %.3f", node.ID, got[leaf], want[node.ID])
			}
		}
	}
}

// model has the names given and one for everything else, and every stage off.
func model(names ...string) *stage.Model {
	m := &stage.Model{Kinds: make([]int, len(names)+1)}
	for _, name := range names {
		leaf, _ := mined.Shipped().Find(name)
		m.Leaves = append(m.Leaves, leaf)
	}
	m.Leaves = append(m.Leaves, -1)
	return m
}

func Example_skyBeneathTheSea() {
	m := model("blue_sky", "sea", "sand")
	m.Namer = &stage.Namer{0: 1, stage.AgainstSign: 1}
	result := m.Run(&stage.Photo{Regions: []stage.Region{
		{Area: 0.6, X: 0.5, Y: 0.3, Scores: learn.Floats{0, 1, 0, 0}},
		{Area: 0.4, X: 0.5, Y: 0.8, Scores: learn.Floats{0.6, 0, 0.4, 0}},
	}})
	fmt.Println("sand wins:", learn.ArgMax(result.Scores[1]) == 2)
	for _, revision := range result.Renamed(1, 0, 2) {
		fmt.Printf("%s: %s\n", revision.Stage, revision.Because)
	}
	// Output:
	// sand wins: true
	// space: blue sky seldom lies below sea
	// context: its rivals fit the rest of the photo less well
}

func TestContextFavoursWhatFitsAndKeepsWhatIsClear(t *testing.T) {
	m := model("table", "bowl", "zebra", "dog", "boat")
	m.Judges[stage.Context][0] = &learn.Linear{Weights: learn.Floats{1, 1, 0, 0}}
	photoOf := func(presence ...float32) *stage.Result {
		return m.Run(&stage.Photo{Presence: presence, Regions: []stage.Region{{Area: 1, Scores: make(learn.Floats, 6)}}})
	}
	meal := photoOf(0.99, 0.4, 0.4, 0.01, 0.01, 1)
	if after := meal.Presence[stage.Space]; after[1] < 0.5 || after[2] > 0.3 {
		t.Errorf("beside a table, a bowl scores %.2f and a zebra %.2f", after[1], after[2])
	}
	if len(meal.Revisions) == 0 || meal.Revisions[0].Concept != "bowl" || meal.Revisions[0].Because != "it often appears with table" {
		t.Errorf("the revisions are %+v", meal.Revisions)
	}
	if after := photoOf(0.01, 0.01, 0.01, 0.98, 0.98, 1).Presence[stage.Space]; min(after[3], after[4]) < 0.8 {
		t.Errorf("a clear dog and a clear boat score %.2f and %.2f", after[3], after[4])
	}
}

func TestStagesThatAreOffChangeNothing(t *testing.T) {
	p := &stage.Photo{Presence: learn.Floats{0.7, 0.2, 1}, Regions: []stage.Region{{Area: 1, Scores: learn.Floats{0.6, 0.1, 0.3}}}}
	result := model("dog", "cat").Run(p)
	if !slices.Equal(result.Presence[stage.Space], p.Presence) || !slices.Equal(result.Scores[0], p.Regions[0].Scores) || result.Revisions != nil {
		t.Errorf("got %+v", result)
	}
}
