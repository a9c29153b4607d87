package reason_test

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/reason"
)

// patiently turns a search that would not end into a failure.
func patiently(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func TestCases(t *testing.T) {
	for line := range strings.Lines(string(contents(t, "testdata/cases.txt"))) {
		text, want, isCase := strings.Cut(strings.TrimSpace(line), " => ")
		if !isCase {
			continue
		}
		r, queries := parse(t, text)
		got := r.Ask(patiently(t), queries[0])
		if degree, err := strconv.ParseFloat(want, 64); err == nil {
			expectExactly(t, text, got, degree)
		} else if got.Consistent != map[string]reason.Verdict{"consistent": reason.Yes, "inconsistent": reason.No}[want] {
			t.Errorf("%s: got %+v, want %s", text, got, want)
		}
	}
}

func TestOnlyInfiniteModelsLeaveBoundsOpen(t *testing.T) {
	r, _ := parse(t, "(implies *top* (some R C)) (inverse-functional R) (instance a (not C) 0.6)")
	got := r.GreatestLowerBound(briefly(t), "a", dl.Not(dl.Atom("C")))
	if got.Consistent != reason.Unknown || got.Lower > 0.6 || got.Upper != 1 || got.Obstacle == "" {
		t.Errorf("got %+v", got)
	}
}

func TestWhatWasNotReadLeavesOnlyRefutations(t *testing.T) {
	a := dl.Atom("A")
	o := &dl.Ontology{Axioms: []dl.Axiom{dl.Assert("x", a)}, Unread: []string{"HasKey"}}
	if got := reason.New(o).BestSatisfiability(t.Context(), a); got.Consistent != reason.Unknown || got.Lower != 0 || !strings.Contains(got.Obstacle, "HasKey") {
		t.Errorf("got %+v", got)
	}
	expect := map[reason.Verdict]dl.Axiom{reason.Yes: dl.Assert("x", dl.Or(a, dl.Atom("B"))), reason.Unknown: dl.Assert("x", dl.Atom("B"))}
	for want, axiom := range expect {
		if got := reason.New(o).Entails(t.Context(), axiom); got != want {
			t.Errorf("%v: got %v, want %v", axiom, got, want)
		}
	}
}

func TestSubsumption(t *testing.T) {
	r, _ := parse(t, "(define-fuzzy-logic product) (implies A B 0.9) (implies B C 0.7)")
	expectExactly(t, "A in C", r.Subsumption(t.Context(), dl.Atom("A"), dl.Atom("C")), 0.7)
	expectExactly(t, "C in A", r.Subsumption(t.Context(), dl.Atom("C"), dl.Atom("A")), 0)
}
