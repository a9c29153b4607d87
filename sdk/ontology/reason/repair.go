package reason

import (
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/reason/internal/smt"
)

// The ways in which the solver's value can differ from the candidate's. Multiplying by a slope carries one to an argument.
const (
	tooLow    = -1
	eitherWay = 0
	tooHigh   = 1
)

type visit struct {
	fact
	way int
}

// errs reports whether a term is off in the given way. One that is newer than the solution is not.
func (c *candidate) errs(t smt.Term, truth float64, way int) bool {
	const noise = 5e-10
	excess := c.solver.Value(t) - truth
	return way != tooLow && excess > noise || way != tooHigh && excess < -noise
}

func (c *candidate) repairParts(r *rule, nodes []int, way int) {
	for _, p := range r.parts {
		switch {
		case p.concept == nil && p.role.Name != "":
			c.repairRole(p.role, nodes[p.x], nodes[p.y])
		case p.concept != nil && r.test.Op == dl.OpAtom:
			c.repair(p.concept, nodes[p.x], way)
		case p.concept != nil:
			c.repair(p.concept, nodes[p.x], eitherWay)
		}
	}
}

// repair finds why the solver is wrong about a concept at a node, and adds what it did not know.
func (c *candidate) repair(e *dl.Expr, x, way int) {
	t, made := c.concepts[fact{x, e}]
	if !made || x >= len(c.leader) || c.visited[visit{fact{x, e}, way}] || !c.errs(t, c.model.Degree(e, c.leader[x]), way) {
		return
	}
	c.visited[visit{fact{x, e}, way}] = true
	switch leader := c.leader[x]; {
	case leader != x && c.nodes[x].value == nil && (e.Restricts() || len(e.Args) == 0):
		c.identify(t, c.concept(e, leader), x)
		c.repair(e, leader, way)
	case e.Op == dl.OpSelf:
	case toIndividual(e):
		c.repairRole(e.Role, x, c.names[e.Args[0].Name])
	case e.Op == dl.OpFeature:
		c.repairRole(e.Role, x, c.onlyFiller(e.Role, x))
	case e.Restricts():
		c.repairSupremum(c.suprema[fact{x, e}])
	default:
		for i, arg := range e.Args {
			c.repair(arg, x, way*e.Slope(i))
		}
	}
}

// identify says that two terms are equal where the nodes are their leaders, unless the solution has them so.
func (c *candidate) identify(a, b smt.Term, nodes ...int) {
	if !(math.Abs(c.solver.Value(a)-c.solver.Value(b)) <= 5e-10) {
		c.growth++
		c.solver.Equate(a, b, c.apart(nodes...)...)
	}
}

func (c *candidate) repairRole(r dl.Role, x, y int) {
	if max(x, y) < len(c.leader) && (c.leader[x] != x || c.leader[y] != y) {
		c.identify(c.role(r, x, y), c.role(r, c.leader[x], c.leader[y]), x, y)
	}
}

func (c *candidate) repairSupremum(s *supremum) {
	r, filler := s.concept.Role, s.concept.Args[0]
	exact := dl.Tally[float64]{Operators: c.model.Operators(), Restriction: s.concept}
	brings := func(y int) float64 { return exact.Weigh(c.model.Role(r, s.x, y), c.model.Degree(filler, y)) }
	neighbours := c.model.Edges(r, s.x)
	for _, e := range neighbours {
		exact.Add(brings(e.To))
	}
	claimed, way := c.solver.Value(s.term), tooLow
	if claimed > exact.Supremum() {
		way = tooHigh
	}
	if way == tooHigh && !s.witnessed && s.guess == 0 && c.errs(s.tally.Supremum(), claimed, tooLow) {
		c.guess(s, neighbours)
		return
	}
	// With one filler deciding, only those that pass the lower of the two values matter.
	floor, inner := 0.0, way
	if exact.Needs() == 1 {
		floor = min(claimed, exact.Supremum())
	}
	if s.concept.Op == dl.OpAll {
		inner = -way
	}
	for _, y := range slices.Clone(s.linked) {
		if y >= len(c.leader) {
			continue
		}
		believed := exact.Weigh(c.solver.Value(c.role(r, s.x, y)), c.solver.Value(c.concept(filler, y)))
		if truth := brings(c.leader[y]); max(believed, truth) > floor && float64(way)*(believed-truth) > 0 {
			c.repairRole(r, s.x, y)
			c.repair(filler, y, inner)
		}
	}
	for _, e := range neighbours {
		if way == tooLow && brings(e.To) > floor {
			c.link(s, e.To)
		}
	}
}

// repairEqualities makes equality transitive, and whole numbers whole.
func (c *candidate) repairEqualities() {
	for _, pair := range c.pairs {
		if l := c.equal[pair]; c.solver.Holds(l.Not()) && c.leader[pair[0]] == c.leader[pair[1]] {
			c.growth++
			c.solver.Require(append(c.apart(pair[0], pair[1]), l)...)
		}
	}
	for _, n := range c.nodes[:len(c.leader)] {
		if n.value != nil {
			c.settleWhole(n.value)
		}
	}
}
