package tools_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/ontology/tools"
)

func ExampleAsk() {
	file := "(related a b R 0.5) (instance b C 0.9) (min-instance? a (some R C)) (sat?)"
	answers, _ := tools.Ask(context.Background(), tools.AskRequest{}, []byte(file))
	fmt.Println(*answers[0].Lower, *answers[0].Upper, *answers[1].Consistent)
	// Output: 0.4 0.4 true
}

func TestRequestsChain(t *testing.T) {
	imported, _, err := tools.Handle("import", []byte(`{"logic":"goedel"}`), [][]byte{[]byte("(instance a (and A (not A)) 0.1) (crisp-concept B)")})
	var reply struct{ Ontology json.RawMessage }
	if err != nil || json.Unmarshal(imported, &reply) != nil {
		t.Fatal(err)
	}
	exported, file, err := tools.Handle("export", fmt.Appendf(nil, `{"syntax":"turtle","ontology":%s}`, reply.Ontology), nil)
	if err != nil || string(exported) != `{"omitted":["(crisp B)"]}` {
		t.Fatal(string(exported), err)
	}
	answers, _, err := tools.Handle("ask", []byte(`{"explain":true}`), file)
	if want := `[{"query":"(sat?)","consistent":false,"because":["(instance a (and A (not A)) 0.1)"]}]`; err != nil || string(answers) != want {
		t.Fatal(string(answers), err)
	}
}

func TestBadRequests(t *testing.T) {
	file := [][]byte{[]byte("(sat?)")}
	for _, c := range []struct {
		method, request string
		buffers         [][]byte
		want            string
	}{
		{"guess", "{}", file, "no method"},
		{"ask", "{}", nil, "one buffer"},
		{"ask", `{"seconds":-1}`, file, "time limit"},
		{"import", `{"logik":"zadeh"}`, file, "unknown field"},
		{"export", `{"syntax":"obo"}`, nil, "is not one of"},
		{"export", `{"syntax":"turtle","ontology":{"axioms":[{"kind":"implies","concepts":[{"op":"not"},null]}]}}`, nil, "axiom 1: not has the wrong arguments"},
	} {
		if _, _, err := tools.Handle(c.method, []byte(c.request), c.buffers); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %q", c.method, c.request, err, c.want)
		}
	}
}
