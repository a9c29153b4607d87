package depict_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/depict"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/photo"
)

// shore has sky over sea over sand. On the sand are a red dog in two regions, and a person.
func shore() *photo.Record {
	named := func(concept string, score float32, instance int) photo.Region {
		return photo.Region{Labels: []photo.Label{{Concept: concept, Score: score}}, Instance: instance}
	}
	r := &photo.Record{
		Mask:     photo.NewMask(4, 4, []int32{1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5, 3, 6}),
		Regions:  []photo.Region{named("blue_sky", 0.7, 0), named("sea", 0.9, 0), named("sand", 0.8, 0), named("dog", 0.6, 1), named("dog", 0.5, 1), named("person", 0.9, 2)},
		Concepts: []photo.Label{{Concept: "beach", Score: 0.75}},
	}
	r.Regions[1].Labels = append(r.Regions[1].Labels, photo.Label{Concept: "lake", Score: 0.05})
	r.Regions[3].ColourNames = []photo.Label{{Concept: "red", Score: 0.4}}
	r.Measure()
	return r
}

// Example 2 of Bannour and Hudelot.
func Example() {
	shows := func(name string) *dl.Expr { return dl.Some(depict.Depicts, dl.Atom(name)) }
	o := &dl.Ontology{Logic: fuzzy.Product, Axioms: []dl.Axiom{
		dl.Define("BeachImage", dl.And(dl.Atom("Image"), shows("Sea"), shows("Sand"), shows("Sky"))),
	}}
	for _, f := range depict.Compile(o, ontology.Builtin()).Evaluate(shore()) {
		fmt.Printf("%s %.3f %v\n", f.Concept, f.Degree, f.Because)
	}
	// Output: beach_image 0.504 [{sea 0.9} {sand 0.8} {sky 0.7}]
}

func compile(t *testing.T, text string) *depict.Program {
	t.Helper()
	d, err := formats.Read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return depict.Compile(d.Ontology, ontology.Builtin())
}

func TestDegrees(t *testing.T) {
	for text, want := range map[string]float32{
		"(define-concept Q (some depicts Water))":                                                                    0.95,
		"(define-concept Q (and Sea Dog))":                                                                           0.6,
		"(define-concept Q (and Dog Animal Red))":                                                                    0.4,
		"(define-concept Q (and Beach (not Dog)))":                                                                   0.4,
		"(define-concept Q (and Photo (some shows Beach)))":                                                          0.75,
		"(define-concept Q (all depicts (not Person)))":                                                              0.1,
		"(define-concept Q (at-least 2 depicts Dog))":                                                                0,
		"(define-concept Q (at-least 2 depicts (or Dog Person)))":                                                    0.6,
		"(define-concept Q (and Sea (some hasAppearedAbove Sand)))":                                                  0.8,
		"(define-concept Q (and Sand (some isAbove Sky)))":                                                           0,
		"(define-concept Q (and Sky (some nextTo Sand)))":                                                            0,
		"(implies-role nextTo joins) (transitive joins) (define-concept Q (and Sky (some joins Sand)))":              0.7,
		"(inverse depicts partOf) (define-concept Q (and Dog (some partOf Beach)))":                                  0.6,
		"(define-fuzzy-concept Big right-shoulder(0, 1, 0, 0.5)) (define-concept Q (and Sea (some hasArea Big)))":    0.5,
		"(implies Dog Friend) (implies Cat Friend) (define-concept Q (and Image (some depicts (not (not Friend)))))": 0.6,
		"(g-implies Sea Q 0.3)":                                                                                      0.3,
		"(l-implies Sea Q 0.3)":                                                                                      0.2,
		"(implies Dog Reached) (implies (some nextTo Reached) Reached) (define-concept Q (and Sky Reached))":         0.6,
	} {
		findings := compile(t, "(define-fuzzy-logic zadeh)"+text).Evaluate(shore())
		i := slices.IndexFunc(findings, func(f depict.Finding) bool { return f.Concept == "q" })
		if i < 0 || math.Abs(float64(findings[i].Degree-want)) > 0.02 {
			t.Errorf("%s: got %+v, want %v", text, findings, want)
		}
	}
}

func TestAConceptOfPartsHasTheirRegions(t *testing.T) {
	got := compile(t, "(implies Dog Friend)").Evaluate(shore())
	if len(got) != 1 || !slices.Equal(got[0].Regions, []float32{0, 0, 0, 0.6, 0.6, 0}) {
		t.Errorf("got %+v", got)
	}
	if got := compile(t, "(implies Dog Friend)").Evaluate(new(photo.Record)); got[0].Degree != 0 {
		t.Errorf("a photo with no regions gave %+v", got)
	}
}

func TestWordsAndWarnings(t *testing.T) {
	p := compile(t, `@prefix : <urn:x#> . :C1 skos:prefLabel "Fluffy friend" ; skos:altLabel "floof", "sea" ; skos:narrower :C2 .
		:C2 skos:prefLabel "Dogs" . :Yappertron rdfs:subClassOf :C2 . :Quark rdfs:subClassOf :Fermion .
		:Liar owl:equivalentClass [ owl:complementOf :Liar ] .
		:Lair owl:equivalentClass [ owl:onProperty :hides ; owl:someValuesFrom :Zorblat ] .`)
	words, err := ontology.Builtin().With(p.Words...)
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]string{"floofs": "fluffy_friend", "sea": "sea", "yappertron": "yappertron", "fermion": ""} {
		if sense, _ := words.Lookup(word); sense.Concept != want {
			t.Errorf("%s means %q, and not %q", word, sense.Concept, want)
		}
	}
	if got := strings.Join(p.Warnings, "; "); !words.IsA("yappertron", "dog") || !strings.Contains(got, "liar is defined by its own negation") ||
		!strings.Contains(got, "lair uses hides, zorblat") {
		t.Error(got)
	}
}
