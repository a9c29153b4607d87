package reason_test

import (
	"math"
	"math/bits"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// A world is a small interpretation of the names A, B, r, s, a and b. It spells out Table 1 anew,
// and shares no code with the reasoner.
type world struct {
	logic    fuzzy.Logic
	size     int
	concepts [2][3]float64
	roles    [2][3][3]float64
	names    [2]int
}

func holds(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (w *world) and(a, b float64) float64 {
	switch w.logic {
	case fuzzy.Lukasiewicz:
		return max(a+b-1, 0)
	case fuzzy.Product:
		return a * b
	}
	return min(a, b)
}

func (w *world) includes(a, b float64) float64 {
	switch {
	case a <= b:
		return 1
	case w.logic == fuzzy.Lukasiewicz:
		return 1 - a + b
	case w.logic == fuzzy.Goedel || w.logic == fuzzy.Product:
		return b
	}
	return 0
}

func (w *world) implies(a, b float64) float64 {
	if w.logic == fuzzy.Lukasiewicz || w.logic == fuzzy.Goedel {
		return w.includes(a, b)
	}
	return max(1-a, b)
}

func (w *world) role(r dl.Role, x, y int) float64 {
	if r == dl.Universal {
		return 1
	}
	if r.Inverse {
		x, y = y, x
	}
	return w.roles[r.Name[0]-'r'][x][y]
}

func (w *world) named(name string) int { return w.names[name[0]-'a'] }

func (w *world) least(f func(x int) float64) float64 {
	least := math.Inf(1)
	for x := range w.size {
		least = min(least, f(x))
	}
	return least
}

// count is the best conjunction over every set of n fillers.
func (w *world) count(n int, e *dl.Expr, x int) (best float64) {
	for set := range uint(1) << w.size {
		all := holds(bits.OnesCount(set) == n)
		for y := range w.size {
			if set>>y&1 == 1 && all > 0 {
				all = w.and(all, w.and(w.role(e.Role, x, y), w.degree(e.Args[0], y)))
			}
		}
		best = max(best, all)
	}
	return best
}

func (w *world) degree(e *dl.Expr, x int) float64 {
	arg := func(i int) float64 { return w.degree(e.Args[i], x) }
	switch e.Op {
	case dl.OpAtom:
		return w.concepts[e.Name[0]-'A'][x]
	case dl.OpConstant:
		return e.Numbers[0]
	case dl.OpNot:
		return w.implies(arg(0), 0)
	case dl.OpAnd:
		return w.and(arg(0), arg(1))
	case dl.OpOr:
		return 1 - w.and(1-arg(0), 1-arg(1))
	case dl.OpSome:
		return w.count(1, e, x)
	case dl.OpAll:
		return w.least(func(y int) float64 { return w.implies(w.role(e.Role, x, y), w.degree(e.Args[0], y)) })
	case dl.OpAtLeast:
		return w.count(e.Count, e, x)
	case dl.OpAtMost:
		return w.implies(w.count(e.Count+1, e, x), 0)
	case dl.OpSelf:
		return w.role(e.Role, x, x)
	case dl.OpNominal:
		return holds(w.named(e.Name) == x)
	case dl.OpSum:
		return e.Numbers[0] * arg(0)
	}
	panic(e.Op)
}

// truth is the degree to which an axiom holds.
func (w *world) truth(a dl.Axiom) float64 {
	switch c, names := a.Concepts, a.Individuals; a.Kind {
	case dl.Instance:
		return w.degree(c[0], w.named(names[0]))
	case dl.Related:
		return w.role(a.Roles[0], w.named(names[0]), w.named(names[1]))
	case dl.Same, dl.Different:
		return holds(w.named(names[0]) == w.named(names[1]) == (a.Kind == dl.Same))
	case dl.Inclusion:
		return w.least(func(x int) float64 { return w.includes(w.degree(c[0], x), w.degree(c[1], x)) })
	case dl.Equivalent:
		return w.least(func(x int) float64 { return holds(w.degree(c[0], x) == w.degree(c[1], x)) })
	case dl.Disjoint:
		return w.least(func(x int) float64 { return holds(min(w.degree(c[0], x), w.degree(c[1], x)) == 0) })
	}
	return w.least(func(x int) float64 {
		return w.least(func(y int) float64 { return w.least(func(z int) float64 { return w.roleTruth(a, x, y, z) }) })
	})
}

func (w *world) roleTruth(a dl.Axiom, x, y, z int) float64 {
	r := func(i, x, y int) float64 { return w.role(a.Roles[i], x, y) }
	switch a.Kind {
	case dl.RoleInclusion:
		if len(a.Roles) == 2 {
			return w.includes(r(0, x, y), r(1, x, y))
		}
		return w.includes(w.and(r(0, x, y), r(1, y, z)), r(2, x, z))
	case dl.DisjointRoles:
		return holds(w.and(r(0, x, y), r(1, x, y)) == 0)
	case dl.Symmetric:
		return holds(r(0, x, y) == r(0, y, x))
	case dl.Reflexive:
		return holds(r(0, x, x) == 1)
	case dl.Irreflexive:
		return holds(r(0, x, x) == 0)
	case dl.Transitive:
		return holds(r(0, x, z) >= w.and(r(0, x, y), r(0, y, z)))
	case dl.Asymmetric:
		return holds(r(0, x, y) == 0 || r(0, y, x) == 0)
	case dl.Functional:
		return holds(y == z || r(0, x, y) == 0 || r(0, x, z) == 0)
	}
	panic(a.Kind)
}

func (w *world) models(axioms []dl.Axiom) bool {
	for _, a := range axioms {
		if w.truth(a) < a.Least() {
			return false
		}
	}
	return true
}

// each visits every world of this size in which the cells take the given degrees.
func (w *world) each(cells []*float64, degrees []float64, visit func()) {
	if len(cells) == 0 {
		visit()
		return
	}
	for _, *cells[0] = range degrees {
		w.each(cells[1:], degrees, visit)
	}
}
