package reason_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/ontology/reason"
)

// Example 1 of Bannour and Hudelot.
func Example() {
	role, c := dl.Role{Name: "R"}, dl.Atom("C")
	r := reason.New(&dl.Ontology{Logic: fuzzy.Product, Axioms: []dl.Axiom{
		dl.Relate("a", role, "b").To(0.5),
		dl.Assert("a", c).To(0.2),
		dl.Assert("b", c).To(0.9),
	}})
	r.Explain = true
	answer := r.GreatestLowerBound(context.Background(), "a", dl.Some(role, c))
	fmt.Println(answer.Lower, answer.Upper, answer.Because)
	// Output: 0.45 0.45 [(related a b R 0.5) (instance b C 0.9)]
}

func parse(t *testing.T, text string) (*reason.Reasoner, []dl.Query) {
	t.Helper()
	d, err := formats.Read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return reason.New(d.Ontology), d.Queries
}

func expectExactly(t *testing.T, what string, got reason.Answer, want float64) {
	t.Helper()
	if got.Consistent != reason.Yes || math.Abs(got.Lower-want) > 2*reason.Precision || math.Abs(got.Upper-want) > 2*reason.Precision {
		t.Errorf("%s: got %+v, want %v", what, got, want)
	}
}

func TestExample2(t *testing.T) {
	for logic, want := range map[string]float64{"product": 0.9 * 0.8 * 0.7, "zadeh": 0.7, "goedel": 0.7, "lukasiewicz": 0.4} {
		r, _ := parse(t, `(define-fuzzy-logic `+logic+`) (instance i Image)
			(instance i (some depicts Sea) 0.9) (instance i (some depicts Sand) 0.8) (instance i (some depicts Sky) 0.7)
			(define-concept BeachImage (and Image (some depicts Sea) (some depicts Sand) (some depicts Sky)))`)
		expectExactly(t, logic, r.GreatestLowerBound(patiently(t), "i", dl.Atom("BeachImage")), want)
	}
}

// The second set of scores is that of Sheep, in the same photo.
func TestExample5(t *testing.T) {
	for _, scores := range [][]float64{{0.262, 0, 0, 0.109, 1}, {0.519, 0.499, 0.391, 0.056, 0.636, 0.109, 1}} {
		var facts, chain strings.Builder
		want := 1.0
		for i, score := range scores {
			fmt.Fprintf(&facts, "(instance a C%d %v)", i, score)
			fmt.Fprintf(&chain, " C%d", i)
			want *= score
		}
		r, _ := parse(t, "(define-fuzzy-logic product)"+facts.String()+"(define-concept ValidCC (and"+chain.String()+"))")
		expectExactly(t, fmt.Sprint(scores), r.GreatestLowerBound(patiently(t), "a", dl.Atom("ValidCC")), want)
	}
}

func TestExample7(t *testing.T) {
	r, queries := parse(t, `(define-fuzzy-logic product) (instance a Image)
		(define-concept CA0 (and Horse Person Sheep)) (define-concept CA1 (and Person Sheep)) (define-concept CA2 (and Cow Person))
		(instance b0 Horse 0.391) (instance b0 Person 0.805) (instance b0 Sheep 0.519)
		(instance b1 Person 0.805) (instance b1 Sheep 0.519) (instance b2 Cow 0.310) (instance b2 Person 0.805)
		(related a b0 isAnnotatedBy 0.003548) (related a b1 isAnnotatedBy 0.027413) (related a b2 isAnnotatedBy 0.025455)
		(min-instance? a (some isAnnotatedBy CA0)) (min-instance? a (some isAnnotatedBy CA1)) (min-instance? a (some isAnnotatedBy CA2))`)
	for i, want := range []float64{0.00057, 0.01145, 0.00635} {
		expectExactly(t, queries[i].Text, r.Ask(patiently(t), queries[i]), want)
	}
	annotates := dl.Some(dl.Role{Name: "isAnnotatedBy", Inverse: true}, dl.Atom("Image"))
	best := r.Instances(patiently(t), dl.And(annotates, &dl.Expr{Op: dl.OpOr, Logic: fuzzy.Zadeh, Args: []*dl.Expr{dl.Atom("CA0"), dl.Atom("CA1"), dl.Atom("CA2")}}))[0]
	if expectExactly(t, "the best explanation", best.Answer, 0.01145); best.Individual != "b1" {
		t.Errorf("the best explanation is %s, not Person and Sheep", best.Individual)
	}
}
