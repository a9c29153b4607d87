package formats_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/ontology/reason"
)

var syntaxes = []formats.Syntax{formats.RDFXML, formats.Turtle, formats.OWLXML, formats.Functional}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(path string) *dl.Ontology { return must(formats.Read(must(os.ReadFile(path)))).Ontology }

func write(t testing.TB, o *dl.Ontology, syntax formats.Syntax) []byte {
	data, omitted, err := formats.Write(o, syntax)
	if err != nil || len(omitted) > 0 {
		t.Fatal(err, omitted)
	}
	return data
}

// statements lists the axioms, with the concepts that writing made up put back in place.
func statements(o *dl.Ontology) (lines []string) {
	helpers := map[string]*dl.Expr{}
	axioms := slices.DeleteFunc(slices.Clone(o.Axioms), func(a dl.Axiom) bool {
		made := a.Kind == dl.Equivalent && strings.Contains(a.Concepts[0].Name, dl.HelperPrefix)
		if made {
			helpers[a.Concepts[0].Name] = a.Concepts[1]
		}
		return made
	})
	var inline func(*dl.Expr) *dl.Expr
	inline = func(e *dl.Expr) *dl.Expr {
		if meaning := helpers[e.Name]; meaning != nil {
			return meaning.Rewrite(inline)
		}
		return e
	}
	for _, a := range axioms {
		a.Concepts = slices.Clone(a.Concepts)
		for i, e := range a.Concepts {
			a.Concepts[i] = e.Rewrite(inline)
		}
		lines = append(lines, a.String())
	}
	slices.Sort(lines)
	return lines
}

func expectRoundTrip(t *testing.T, o *dl.Ontology) {
	t.Helper()
	want := statements(o)
	for _, syntax := range syntaxes {
		d := must(formats.Read(write(t, o, syntax)))
		got := statements(d.Ontology)
		if d.Syntax != syntax || d.Ontology.Logic != o.Logic || len(got) != len(want) || len(d.Ontology.Unread) > 0 || len(d.Ontology.Labels) != len(o.Labels) {
			t.Fatalf("%s came back as %s, in %q, with %d of %d axioms and %v unread", syntax, d.Syntax, d.Ontology.Logic, len(got), len(want), d.Ontology.Unread)
		}
		for i := range got {
			if got[i] != want[i] {
				t.Fatalf("%s: got %s, want %s", syntax, got[i], want[i])
			}
		}
	}
}

func Example() {
	d, _ := formats.Read([]byte("(implies Sea Water)"))
	file, _, _ := formats.Write(d.Ontology, formats.Functional)
	lines := strings.Split(string(file), "\n")
	fmt.Println(lines[len(lines)-3])
	// Output: SubClassOf(<urn:descry:ontology#Sea> <urn:descry:ontology#Water>)
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	expectRoundTrip(t, read("testdata/shore.txt"))
	expectRoundTrip(t, read("testdata/pets.ttl"))
}

func TestSyntaxesAgree(t *testing.T) {
	want := []string{
		`(equivalent Puppy (and Dog (some age (and xsd:integer (< "2")))))`, "(functional age)",
		"(implies Dog (at-most 1 owner 1) 0.5)", `(instance rex (some age "1"))`, "(instance rex Dog)",
	}
	for _, path := range []string{"testdata/pets.ttl", "testdata/pets.ofn"} {
		o := read(path)
		if got := statements(o); !slices.Equal(got, want) || o.IRI != "http://example.org/pets" || o.Logic != "lukasiewicz" {
			t.Errorf("%s: got %q in %s, %s", path, got, o.IRI, o.Logic)
		}
		if got := o.Labels["http://example.org/pets#Puppy"]; !slices.Equal(got, []string{`young "dog"`, "Welpe"}) {
			t.Errorf("%s: got the labels %q", path, got)
		}
	}
}

func TestEncodingsAndLineEnds(t *testing.T) {
	o := read("testdata/shore.txt")
	files := [][]byte{must(os.ReadFile("testdata/shore.txt"))}
	for _, syntax := range syntaxes {
		files = append(files, write(t, o, syntax))
	}
	for _, file := range files {
		text := string(file)
		var wide []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + strings.Replace(text, "UTF-8", "UTF-16", 1))) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		variants := []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), string(wide)}
		if strings.HasPrefix(text, "<?xml") {
			variants = append(variants, strings.NewReplacer("UTF-8", "ISO-8859-1", "é", "\xe9").Replace(text))
		}
		for i, variant := range variants {
			if got := must(formats.Read([]byte(variant))); !reflect.DeepEqual(got.Ontology, must(formats.Read(file)).Ontology) {
				t.Errorf("%s: variant %d reads differently", got.Syntax, i)
			}
		}
	}
}

func TestSKOS(t *testing.T) {
	o := must(formats.Read([]byte(`@prefix : <urn:x#> . :c1 a skos:Concept ; skos:altLabel "companion" ; skos:prefLabel "Pet" ; skos:narrower :c2 .
		:c3 a skos:Concept ; skos:broader :c1 ; skos:related :c2 .`))).Ontology
	if got := fmt.Sprint(statements(o), o.Labels, o.Unread); got != "[(implies c2 c1) (implies c3 c1)] map[urn:x#c1:[Pet companion]] []" {
		t.Error(got)
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	o := must(formats.Read([]byte(`Ontology(Import(<urn:other>) HasKey(<urn:A> () (<urn:id>)) SubClassOf(<urn:A> <urn:B>))`))).Ontology
	if !slices.Equal(o.Unread, []string{"the import urn:other", "HasKey"}) || len(o.Axioms) != 1 {
		t.Errorf("got %+v", o)
	}
	o = must(formats.Read([]byte("(implies A (g-and B C)) (implies A B)"))).Ontology
	if _, omitted, _ := formats.Write(o, formats.Turtle); fmt.Sprint(omitted) != "[(implies A (goedel-and B C))]" {
		t.Errorf("got %v", omitted)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	doubling := "@prefix : <urn:x#> . :A rdfs:subClassOf _:n0 ."
	for i := range 40 {
		doubling += fmt.Sprintf("_:n%d owl:unionOf (_:n%d _:n%[2]d) .", i, i+1)
	}
	for text, want := range map[string]string{
		" # nothing":                                               "is empty",
		"(instance a A)\n(instance a (and A B)":                    "line 2: nothing closes this (",
		"(instance a A 1.5)":                                       "line 1: the degree 1.5 is not from 0 to 1",
		"(instance a A 0,5)":                                       "is not a linear expression",
		"\n(assert a A)":                                           `line 2: "(assert a A)" is not a fuzzyDL statement`,
		"(instance a (very A))":                                    "is not a concept",
		"(instance a (w-sum (0.7 A) (0.7 B)))":                     "has weights",
		"(instance a (>= age 3))":                                  `"age" is not a feature`,
		"(define-fuzzy-concept A triangular(0, 9, 3, 2, 1))":       "rising order",
		"Prefix: : <urn:x>":                                        "Manchester",
		"<html lang='en'></html>":                                  "not with rdf:RDF",
		"name,parent\ndog,animal":                                  "is not Turtle",
		"<urn:a> <urn:b> \"open .":                                 "nothing closes",
		"Ontology(SubClassOf(x:A x:B))":                            `"x:A" is not declared`,
		"<urn:a> rdfs:subClassOf _:x . _:x owl:complementOf _:x .": "nests more than",
		strings.Repeat("(", 10000):                                 "nests more than",
		doubling + "_:n40 owl:oneOf () .":                          "more than 1048576 parts",
		strings.Repeat(" ", formats.MaxSize+1):                     "over the limit of 16 MB",
		`<!DOCTYPE r [<!ENTITY a "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"><!ENTITY b "` + strings.Repeat("&a;", 40) + `">]><r>&b;</r>`: "expands too far",
		`<!DOCTYPE r [<!ENTITY a SYSTEM "other.xml">]><r>&a;</r>`:                                                                        "invalid character entity",
	} {
		if _, err := formats.Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestPublishedOntologies(t *testing.T) {
	const shared = "../../../../shared/data/formats"
	if _, err := os.Stat(shared); err != nil && os.Getenv("CI") != "true" {
		t.Skip("the shared data is not beside the repository")
	}
	for _, name := range []string{
		"fuzzydl/fuzzyowl2/FuzzyWineOntology.owl", "fuzzydl/fuzzyowl2/Lifestyles-KB.owl", "fuzzydl/fuzzyowl2/fuzzyTrains_v5.0.owl",
		"owl/ontologies/pizza.owl", "owl/ontologies/kinect.owx", "owl/classified/wine.owl", "owl/skos/physh_skos_compat.ttl",
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			o := read(filepath.Join(shared, name))
			if len(o.Axioms) < 30 || strings.HasPrefix(name, "fuzzydl") && (o.Logic == "" || len(o.Unread) > 0) {
				t.Fatalf("got %d axioms in %q, and %v unread", len(o.Axioms), o.Logic, o.Unread)
			}
			expectRoundTrip(t, o)
		})
	}
	if !slices.Equal(slices.Compact(statements(read(shared+"/owl/ontologies/pizza.owl"))), statements(read(shared+"/owl/ontologies/pizza.ttl"))) {
		t.Error("the pizzas differ between RDF/XML and Turtle")
	}
}

// fuzz wants whatever is read to be valid, to be written so that it reads again, and not to upset the reasoner.
func fuzz(f *testing.F, syntax formats.Syntax, samples ...string) {
	for _, name := range samples {
		f.Add(must(os.ReadFile("testdata/" + name)))
	}
	if syntax != formats.FuzzyDL {
		f.Add(write(f, read("testdata/shore.txt"), syntax))
		f.Add(write(f, read("testdata/pets.ttl"), syntax))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := formats.Read(data)
		if err != nil {
			return
		}
		if err := d.Ontology.Validate(); err != nil {
			t.Fatal(err)
		}
		if written, _, err := formats.Write(d.Ontology, syntaxes[len(data)%len(syntaxes)]); err == nil {
			if _, err := formats.Read(written); err != nil {
				t.Fatalf("%v in:\n%s", err, written)
			}
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		for _, q := range append(d.Queries, dl.Query{Goal: dl.Consistent}) {
			if a := reason.New(d.Ontology).Ask(ctx, q); a.Consistent != reason.No && !(a.Lower <= a.Upper+2*reason.Precision) {
				t.Fatalf("%s: got %+v", q.Text, a)
			}
		}
	})
}

func FuzzFuzzyDL(f *testing.F) {
	for line := range strings.Lines(string(must(os.ReadFile("../reason/testdata/cases.txt")))) {
		text, _, _ := strings.Cut(line, " => ")
		f.Add([]byte(text))
	}
	fuzz(f, formats.FuzzyDL, "shore.txt")
}

func FuzzTurtle(f *testing.F)     { fuzz(f, formats.Turtle, "pets.ttl") }
func FuzzFunctional(f *testing.F) { fuzz(f, formats.Functional, "pets.ofn") }
func FuzzRDFXML(f *testing.F)     { fuzz(f, formats.RDFXML) }
func FuzzOWLXML(f *testing.F)     { fuzz(f, formats.OWLXML) }
