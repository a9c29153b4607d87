package formats_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/ontology/alignment"
	"github.com/descry-project/descry/sdk/ontology/formats"
)

func rewritten(t *testing.T, links []alignment.Link, syntax formats.Syntax) ([]alignment.Link, string) {
	t.Helper()
	file, err := formats.WriteAlignment(links, syntax)
	if err == nil {
		links, err = formats.ReadAlignment(file)
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", syntax, err, file)
	}
	return links, string(file)
}

func TestAlignmentsKeepAwkwardNames(t *testing.T) {
	var links []alignment.Link
	for i, name := range []string{"polar bear", `<b>"R&D"</b>`, "=SUM(A1)", "a/b#c:d%20+\té"} {
		links = append(links, alignment.Link{
			From: alignment.Term{Source: name, Name: name}, To: alignment.TermOf("http://example.org/zoo#Bear"),
			Relation: []alignment.Relation{"=", "<", ">", "~"}[i], Confidence: 0.25,
		})
	}
	for _, syntax := range []formats.Syntax{formats.AlignmentAPI, formats.SSSOM} {
		if read, file := rewritten(t, links, syntax); !reflect.DeepEqual(read, links) || strings.Contains(file, "\t=") {
			t.Errorf("read %v from\n%s", read, file)
		}
	}
	links[0].Verdict, links[1].Verdict = alignment.Rejected, alignment.Accepted
	if read, _ := rewritten(t, links, formats.SSSOM); !reflect.DeepEqual(read, links) {
		t.Errorf("lost verdicts: %v", read)
	}
	if read, _ := rewritten(t, links, formats.AlignmentAPI); len(read) != 3 {
		t.Errorf("wrote a rejected link: %v", read)
	}
}

func TestSSSOMOfOtherTools(t *testing.T) {
	const file = "# curie_map:\t\t\r\n#   FOOD: http://example.org/FOOD_\r\n" +
		"object_id\tpredicate_id\tsubject_id\tsubject_label\r\nwd:Fruit\tskos:broadMatch\tFOOD:0012\tapple\r\n\t\t\r\nsssom:NoTermFound\tskos:exactMatch\tFOOD:1\r\n"
	want := []alignment.Link{{
		From: alignment.Term{Source: "http://example.org", Name: "apple", IRI: "http://example.org/FOOD_0012"},
		To:   alignment.Term{Source: "wd", Name: "Fruit", IRI: "wd:Fruit"}, Relation: alignment.Narrower, Confidence: 1,
	}}
	if links, err := formats.ReadAlignment([]byte(file)); err != nil || !reflect.DeepEqual(links, want) {
		t.Errorf("got %v, %v", links, err)
	}
	for _, bad := range []string{"", "a,b\n", "subject_id\tpredicate_id\tobject_id\tconfidence\na:b\tx\tc:d\t7\n", `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/>`} {
		if links, err := formats.ReadAlignment([]byte(bad)); err == nil {
			t.Errorf("read %v from %q", links, bad)
		}
	}
}

func TestReferenceAlignments(t *testing.T) {
	for _, name := range []string{"cmt-confOf", "cmt-conference", "cmt-ekaw"} {
		file, err := os.ReadFile("../../../../shared/data/formats/alignment/" + name + ".rdf")
		if err != nil && os.Getenv("CI") != "true" {
			t.Skip("the shared data is absent")
		}
		links, err := formats.ReadAlignment(file)
		if err != nil || len(links) != strings.Count(string(file), "<entity1") || links[0].From.Source != "http://cmt" || links[0].Relation != alignment.Same {
			t.Fatalf("%s: got %v, %v", name, links, err)
		}
		if read, _ := rewritten(t, links, formats.SSSOM); !reflect.DeepEqual(read, links) {
			t.Errorf("%s became %v", name, read)
		}
	}
}
