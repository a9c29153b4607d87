package reason_test

import (
	"context"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/reason"
)

// A drawer makes random knowledge bases.
type drawer struct {
	*rapid.T
	degrees []float64
	roles   []dl.Role
}

func pick[T any](d drawer, from ...T) T { return rapid.SampledFrom(from).Draw(d.T, "") }

func (d drawer) concept(depth int) *dl.Expr {
	ops := []dl.Op{dl.OpAtom, dl.OpAtom, dl.OpAtom, dl.OpNominal, dl.OpSelf, dl.OpConstant}
	if depth > 0 {
		ops = []dl.Op{dl.OpSome, dl.OpAll, dl.OpNot, dl.OpAnd, dl.OpOr, dl.OpAtom, dl.OpAtLeast, dl.OpAtMost, dl.OpSum}
	}
	switch op := pick(d, ops...); op {
	case dl.OpAtom:
		return dl.Atom(pick(d, "A", "B"))
	case dl.OpNominal:
		return dl.Nominal(pick(d, "a", "b"))
	case dl.OpSelf:
		return &dl.Expr{Op: op, Role: pick(d, d.roles...)}
	case dl.OpConstant:
		return pick(d, dl.Top, dl.Bottom)
	case dl.OpSum:
		return dl.Weighted(pick(d, d.degrees...), d.concept(0))
	case dl.OpNot:
		return dl.Not(d.concept(depth - 1))
	case dl.OpAnd, dl.OpOr:
		return &dl.Expr{Op: op, Args: []*dl.Expr{d.concept(depth - 1), d.concept(depth - 1)}}
	default:
		role := pick(d, append([]dl.Role{d.roles[0], dl.Universal}, d.roles...)...)
		return &dl.Expr{Op: op, Count: pick(d, 1, 2, 0), Role: role, Args: []*dl.Expr{d.concept(depth - 1)}}
	}
}

func (d drawer) axiom() dl.Axiom {
	role := func() dl.Role { return pick(d, d.roles...) }
	switch kind := pick(d, dl.Instance, dl.Inclusion, dl.Instance, dl.Related, dl.Equivalent, dl.Disjoint, dl.Same, dl.Different, dl.RoleInclusion,
		dl.DisjointRoles, dl.Functional, dl.Transitive, dl.Symmetric, dl.Asymmetric, dl.Reflexive, dl.Irreflexive); kind {
	case dl.Instance:
		return dl.Assert(pick(d, "a", "b"), d.concept(2))
	case dl.Related:
		return dl.Relate(pick(d, "a", "b"), role(), pick(d, "a", "b"))
	case dl.Inclusion, dl.Equivalent, dl.Disjoint:
		return dl.Axiom{Kind: kind, Concepts: []*dl.Expr{d.concept(1), d.concept(1)}}
	case dl.Same, dl.Different:
		return dl.Axiom{Kind: kind, Individuals: []string{"a", "b"}}
	case dl.RoleInclusion:
		return dl.OfRoles(kind, []dl.Role{role(), role(), role()}[:pick(d, 2, 3)]...)
	case dl.DisjointRoles:
		return dl.OfRoles(kind, role(), role())
	default:
		return dl.OfRoles(kind, role())
	}
}

func graded(a dl.Axiom) bool {
	return a.Kind == dl.Instance || a.Kind == dl.Related || a.Kind == dl.Inclusion || a.Kind == dl.RoleInclusion
}

func ask(o *dl.Ontology, explain bool, q dl.Query) reason.Answer {
	ctx, cancel := context.WithTimeout(context.Background(), 40*time.Millisecond)
	defer cancel()
	r := reason.New(o)
	r.Explain = explain
	return r.Ask(ctx, q)
}

func forEachLogic(t *testing.T, property func(d drawer, logic fuzzy.Logic)) {
	r, s := dl.Role{Name: "r"}, dl.Role{Name: "s"}
	for _, logic := range fuzzy.Logics {
		degrees := []float64{0, 1, 0.5, 0.25, 0.75}
		if logic == fuzzy.Classical {
			degrees = degrees[:2]
		}
		t.Run(string(logic), rapid.MakeCheck(func(t *rapid.T) { property(drawer{t, degrees, []dl.Role{r, r.Inverted(), s}}, logic) }))
	}
}

// The axioms are made to hold as tightly as they can in one world, which no bound may then rule out.
func TestNoModelLiesOutsideTheBounds(t *testing.T) {
	forEachLogic(t, func(d drawer, logic fuzzy.Logic) {
		w := &world{logic: logic, size: pick(d, 3, 2, 1)}
		for i := range 2 {
			w.names[i] = rapid.IntRange(0, w.size-1).Draw(d.T, "name")
			for x := range w.size {
				w.concepts[i][x] = pick(d, d.degrees...)
				for y := range w.size {
					w.roles[i][x][y] = pick(d, d.degrees...)
				}
			}
		}
		o := &dl.Ontology{Logic: logic}
		for range 16 {
			if a := d.axiom(); w.truth(a) == 1 || graded(a) && w.truth(a) > 0 {
				o.Axioms = append(o.Axioms, a.To(w.truth(a)))
			}
		}
		concept := d.concept(2)
		low := ask(o, false, dl.Query{Goal: dl.Minimum, Individual: "a", Concept: concept})
		high := ask(o, false, dl.Query{Goal: dl.Maximum, Concept: concept})
		if x := w.degree(concept, w.named("a")); low.Consistent == reason.No || high.Consistent == reason.No ||
			low.Lower > x+reason.Precision || high.Upper < x-reason.Precision {
			d.Fatalf("%v has a model where %v is %v, but got %+v and %+v", o.Axioms, concept, x, low, high)
		}
	})
}

// With the domain closed to two elements, brute force sees every model whose degrees are 0, 0.5 or 1.
// In classical logic that is every model.
func TestBoundsMeetBruteForce(t *testing.T) {
	forEachLogic(t, func(d drawer, logic fuzzy.Logic) {
		d.degrees, d.roles = d.degrees[:min(len(d.degrees), 3)], d.roles[:2]
		o := &dl.Ontology{Logic: logic, Axioms: []dl.Axiom{dl.Include(dl.Top, dl.Or(dl.Nominal("a"), dl.Nominal("b")))}}
		for range 3 {
			a := d.axiom()
			if graded(a) {
				a = a.To(pick(d, d.degrees[1:]...))
			}
			o.Axioms = append(o.Axioms, a)
		}
		q := dl.Query{Goal: dl.Minimum, Individual: "a", Concept: d.concept(2)}
		least := leastByBruteForce(o, q.Concept, d.degrees)
		got := ask(o, true, q)
		if least <= 1 && (got.Consistent == reason.No || got.Lower > least+reason.Precision) ||
			logic == fuzzy.Classical && got.Consistent == reason.Yes && got.Upper < least {
			d.Fatalf("%v: brute force gives %v for %v, but got %+v", o.Axioms, least, q.Concept, got)
		}
		// The explanation alone must give the same bound.
		part := ask(&dl.Ontology{Logic: logic, Axioms: got.Because}, false, q)
		if got.Consistent == reason.No && part.Consistent == reason.Yes || got.Consistent != reason.No && part.Upper < got.Lower-2*reason.Precision {
			d.Fatalf("%v: %+v is not explained: its axioms give %+v", o.Axioms, got, part)
		}
	})
}

// leastByBruteForce returns 2 where it finds no model.
func leastByBruteForce(o *dl.Ontology, concept *dl.Expr, degrees []float64) float64 {
	least := 2.0
	for size := 1; size <= 2; size++ {
		w := &world{logic: o.Logic, size: size, names: [2]int{0, size - 1}}
		var cells []*float64
		for x := range size {
			cells = append(cells, &w.concepts[0][x], &w.concepts[1][x])
			for y := range size {
				cells = append(cells, &w.roles[0][x][y])
			}
		}
		w.each(cells, degrees, func() {
			if x := w.degree(concept, 0); x < least && w.models(o.Axioms) {
				least = x
			}
		})
	}
	return least
}

// Pinning every degree leaves one model. The reasoner must then find each axiom true or false as brute force does.
func TestAxiomsMatchTable1(t *testing.T) {
	forEachLogic(t, func(d drawer, logic fuzzy.Logic) {
		w, names := &world{logic: logic, size: 2, names: [2]int{0, 1}}, []string{"a", "b"}
		o := &dl.Ontology{Logic: logic, Axioms: []dl.Axiom{dl.Include(dl.Top, dl.Or(dl.Nominal("a"), dl.Nominal("b"))), {Kind: dl.Different, Individuals: names}}}
		pin := func(x int, e *dl.Expr) float64 {
			degree := pick(d, d.degrees...)
			o.Axioms = append(o.Axioms, dl.Assert(names[x], dl.Compare(e, "=", dl.Constant(degree))))
			return degree
		}
		for i := range 2 {
			for x := range 2 {
				w.concepts[i][x] = pin(x, dl.Atom("AB"[i:i+1]))
				for y := range 2 {
					w.roles[i][x][y] = pin(x, dl.Some(dl.Role{Name: "rs"[i : i+1]}, dl.Nominal(names[y])))
				}
			}
		}
		a, concept := d.axiom(), d.concept(2)
		if graded(a) {
			a = a.To(pick(d, d.degrees...))
		}
		o.Axioms = append(o.Axioms, a)
		got, want := ask(o, false, dl.Query{Goal: dl.Minimum, Individual: "a", Concept: concept}), w.degree(concept, 0)
		if holds := w.truth(a) >= a.Least(); holds && (got.Consistent == reason.No || got.Lower > want+reason.Precision || got.Upper < want-reason.Precision) ||
			!holds && got.Consistent == reason.Yes {
			d.Fatalf("%v: the last holds to %v, and %v is %v, but got %+v", o.Axioms, w.truth(a), concept, want, got)
		}
	})
}

// The bound that a model gives is only as sound as the evaluator that checks it.
func TestEvaluatorMatchesTable1(t *testing.T) {
	forEachLogic(t, func(d drawer, logic fuzzy.Logic) {
		w, m := &world{logic: logic, size: 3, names: [2]int{0, 2}}, dl.NewModel(logic, 3)
		m.Names = map[string]int{"a": 0, "b": 2}
		for i := range 2 {
			for x := range 3 {
				w.concepts[i][x] = pick(d, d.degrees...)
				m.Set("AB"[i:i+1], x, w.concepts[i][x])
				for y := range 3 {
					w.roles[i][x][y] = pick(d, d.degrees...)
					m.Link(dl.Role{Name: "rs"[i : i+1]}, x, y, w.roles[i][x][y])
				}
			}
		}
		for range 10 {
			if e := d.concept(3); m.Degree(e, 0)-w.degree(e, 0) > 1e-12 || w.degree(e, 0)-m.Degree(e, 0) > 1e-12 {
				d.Fatalf("%v: got %v, want %v", e, m.Degree(e, 0), w.degree(e, 0))
			}
		}
	})
}
