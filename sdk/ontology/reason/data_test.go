package reason_test

import (
	"fmt"
	"testing"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/reason"
)

var literals = []*dl.Expr{
	dl.Literal("1", "xsd:integer"), dl.Literal("2.5", "xsd:decimal"), dl.Literal("2", "xsd:int"), dl.Literal("100000.1", "xsd:decimal"),
	dl.Literal("2", "xsd:string"), dl.Literal("x", "xsd:string"), dl.Literal("x", "@en"), dl.Literal("true", "xsd:boolean"), dl.Literal("1", "xsd:float"),
}

func (d drawer) dataRange(depth int) *dl.Expr {
	ranges := []*dl.Expr{
		pick(d, literals...),
		{Op: dl.OpFacet, Name: pick(d, "<", "<=", ">", ">="), Args: []*dl.Expr{pick(d, literals[:4]...)}},
		{Op: dl.OpDatatype, Name: pick(d, "xsd:integer", "xsd:byte", "xsd:decimal", "xsd:string", "xsd:boolean", "xsd:float")},
	}
	if len(d.degrees) > 2 {
		ranges = append(ranges, &dl.Expr{Op: dl.OpTrapezoid, Numbers: []float64{0, pick(d, 0, 2.0), 2, pick(d, 4, 200002.0)}})
	}
	if depth > 0 {
		a, b := d.dataRange(depth-1), d.dataRange(depth-1)
		ranges = append(ranges, dl.Not(a), dl.And(a, b), dl.Or(a, b))
	}
	return pick(d, ranges...)
}

// As for individuals: what is said is true of one world, which no bound may rule out.
func TestNoDataLieOutsideTheBounds(t *testing.T) {
	forEachLogic(t, func(d drawer, logic fuzzy.Logic) {
		role, m := dl.Role{Name: "t", Data: true}, dl.NewModel(logic, 4)
		met := map[dl.Value]bool{}
		for x := 1; x < 4; x++ {
			if v, _ := dl.ValueOf(pick(d, literals...), logic); !met[v] {
				m.Values[x], met[v] = v, true
				m.Link(role, 0, x, pick(d, d.degrees...))
			}
		}
		restriction := func() *dl.Expr {
			return &dl.Expr{Op: pick(d, dl.OpSome, dl.OpAll, dl.OpAtLeast, dl.OpAtMost), Count: pick(d, 1, 2), Role: role, Args: []*dl.Expr{d.dataRange(1)}}
		}
		o := &dl.Ontology{Logic: logic}
		for i := range 5 {
			// Going by way of a name makes the search take several rounds.
			e, name := restriction(), fmt.Sprint("N", i)
			o.Axioms = append(o.Axioms, dl.Define(name, e), dl.Assert("a", dl.Atom(name)).To(min(m.Degree(e, 0), 1)))
		}
		e := restriction()
		if got := ask(o, false, dl.Query{Goal: dl.Minimum, Individual: "a", Concept: e}); got.Consistent == reason.No || got.Lower > m.Degree(e, 0)+reason.Precision {
			d.Fatalf("%v has a model where %v is %v, but got %+v", o.Axioms, e, m.Degree(e, 0), got)
		}
	})
}
