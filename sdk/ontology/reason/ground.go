package reason

import (
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/reason/internal/smt"
)

// A grounding is what is known so far of a few elements that every model must have: the individuals,
// and witnesses of restrictions. Two nodes may be one element. Every model gives a solution, so what
// the solver refutes is refuted. Only guesses, which are assumptions, may rule out a model.
type grounding struct {
	*Reasoner
	solver *smt.Solver
	ops    fuzzy.Operators[smt.Term]

	nodes     []node
	names     map[string]int
	concepts  map[fact]smt.Term
	roles     map[edge]smt.Term
	equal     map[[2]int]smt.Lit
	variables map[string]smt.Term
	suprema   map[fact]*supremum
	// atoms, edges and pairs list keys of those maps, in a fixed order.
	atoms []fact
	edges []edge
	pairs [][2]int
	// only holds the one filler of a functional role, under an edge to -1.
	only map[edge]int
	// witnesses holds the nodes made for each restriction.
	witnesses map[*dl.Expr][]int
	guesses   []*supremum
	// texts numbers the strings.
	texts     map[string]float64
	instances map[string]bool
	// selectors switch the axioms on, where an explanation is wanted.
	selectors []smt.Lit
	// growth counts what has been added.
	growth int
}

// A node is an individual, or a data value that one individual owns.
type node struct {
	value *unknownValue
	owner int
}

type fact struct {
	x       int
	concept *dl.Expr
}

// An edge never has an inverse role.
type edge struct {
	role dl.Role
	x, y int
}

// A supremum is the unknown behind one restriction at one node. It is at least its tally of the linked
// fillers. Once it has witnesses, it is no more.
type supremum struct {
	fact
	term      smt.Term
	tally     dl.Tally[smt.Term]
	linked    []int
	guess     smt.Lit
	witnessed bool
}

func newGrounding(r *Reasoner, stop func() bool) *grounding {
	s := smt.New(stop)
	g := &grounding{
		Reasoner: r, solver: s, ops: fuzzy.Operators[smt.Term]{Arithmetic: s, Logic: r.logic},
		names: map[string]int{}, concepts: map[fact]smt.Term{}, roles: map[edge]smt.Term{}, equal: map[[2]int]smt.Lit{},
		variables: map[string]smt.Term{}, suprema: map[fact]*supremum{}, only: map[edge]int{}, witnesses: map[*dl.Expr][]int{},
		texts: map[string]float64{}, instances: map[string]bool{},
	}
	for _, name := range r.individuals {
		g.individual(name)
	}
	return g
}

func (g *grounding) individual(name string) int {
	if _, known := g.names[name]; !known {
		g.names[name] = g.newNode(dl.Role{}, 0)
	}
	return g.names[name]
}

func (g *grounding) newNode(role dl.Role, owner int) int {
	n := node{owner: owner}
	if role.Data {
		n.value = g.newValue()
	}
	g.growth++
	g.nodes = append(g.nodes, n)
	return len(g.nodes) - 1
}

func (g *grounding) newDegree(crisp bool) smt.Term {
	g.growth++
	if crisp || g.logic == fuzzy.Classical {
		return smt.Truth(g.solver.NewLit())
	}
	return g.solver.NewNumber(0, 1)
}

// unless returns the literal that lifts an axiom.
func (g *grounding) unless(axiom int) smt.Lit {
	if g.selectors == nil {
		return smt.False
	}
	if g.selectors[axiom] == 0 {
		g.selectors[axiom] = g.solver.NewLit()
	}
	return g.selectors[axiom].Not()
}

func (g *grounding) role(r dl.Role, x, y int) smt.Term {
	if r.Name == dl.Universal.Name {
		return smt.Truth(smt.True)
	}
	key := edge{r, x, y}
	if r.Inverse {
		key = edge{r.Inverted(), y, x}
	}
	t, made := g.roles[key]
	if !made {
		t = g.newDegree(g.crisp[key.role] && g.selectors == nil)
		g.roles[key], g.edges = t, append(g.edges, key)
	}
	return t
}

func (g *grounding) same(x, y int) smt.Lit {
	if x == y {
		return smt.True
	}
	key := [2]int{min(x, y), max(x, y)}
	if g.equal[key] == 0 {
		g.growth++
		switch a, b := g.nodes[x].value, g.nodes[y].value; {
		case a != nil && b != nil:
			g.equal[key] = g.ops.Min(g.equals(a.space, b.space), g.equals(a.number, b.number)).Lit()
		case a != nil || b != nil:
			g.equal[key] = smt.False
		default:
			g.equal[key], g.pairs = g.solver.NewLit(), append(g.pairs, key)
		}
	}
	return g.equal[key]
}

func (g *grounding) equals(a, b smt.Term) smt.Term {
	return g.ops.Min(g.ops.AtMost(a, b), g.ops.AtMost(b, a))
}

// concept returns the unknown degree of an interned expression at a node.
func (g *grounding) concept(e *dl.Expr, x int) smt.Term {
	t, made := g.concepts[fact{x, e}]
	if !made {
		t = g.encode(e, x)
		g.concepts[fact{x, e}] = t
	}
	return t
}

// toIndividual reports whether a restriction is just its role to a named individual.
func toIndividual(e *dl.Expr) bool {
	return e.Op == dl.OpSome && e.Args[0].Op == dl.OpNominal && !e.Role.Data
}

func (g *grounding) encode(e *dl.Expr, x int) smt.Term {
	switch {
	case e.Op == dl.OpAtom:
		g.atoms = append(g.atoms, fact{x, e})
		return g.newDegree(false)
	case e.Op == dl.OpNominal:
		return smt.Truth(g.same(x, g.individual(e.Name)))
	case e.Op == dl.OpSelf:
		return g.role(e.Role, x, x)
	case toIndividual(e):
		return g.role(e.Role, x, g.individual(e.Args[0].Name))
	case e.Op == dl.OpVariable:
		if _, made := g.variables[e.Name]; !made {
			g.variables[e.Name] = g.solver.NewNumber(math.Inf(-1), math.Inf(1))
		}
		return g.variables[e.Name]
	case e.Op == dl.OpFeature:
		return g.nodes[g.onlyFiller(e.Role, x)].value.number
	case e.TestsValue():
		return g.test(e, g.nodes[x].value)
	case e.Restricts():
		s := &supremum{fact: fact{x, e}, tally: dl.Tally[smt.Term]{Operators: g.ops, Restriction: e}}
		if s.term = s.tally.Supremum(); s.tally.Needs() > 0 {
			s.term = g.newDegree(false)
		}
		g.suprema[s.fact] = s
		return s.tally.Degree(s.term)
	}
	args := make([]smt.Term, len(e.Args))
	for i, arg := range e.Args {
		args[i] = g.concept(arg, x)
	}
	return dl.Combine(g.ops, e, args)
}

// onlyFiller returns the node that stands for the filler of a functional role, if there is a filler.
func (g *grounding) onlyFiller(r dl.Role, x int) int {
	key := edge{r, x, -1}
	if _, made := g.only[key]; !made {
		g.only[key] = g.newNode(r, x)
		g.role(r, x, g.only[key])
	}
	return g.only[key]
}

func (g *grounding) brings(s *supremum, y int) smt.Term {
	return s.tally.Weigh(g.role(s.concept.Role, s.x, y), g.concept(s.concept.Args[0], y))
}

// link counts a node among a restriction's fillers.
func (g *grounding) link(s *supremum, y int) {
	if slices.Contains(s.linked, y) {
		return
	}
	brings := g.brings(s, y)
	if s.tally.Needs() > 1 {
		fresh := smt.Truth(smt.True)
		for _, earlier := range s.linked {
			fresh = g.ops.Min(fresh, smt.Truth(g.same(y, earlier).Not()))
		}
		brings = g.ops.Min(brings, fresh)
	}
	g.growth++
	s.linked = append(s.linked, y)
	s.tally.Add(brings)
	g.solver.Require(g.ops.AtMost(s.tally.Supremum(), s.term).Lit())
}

// maxCount is the most witnesses that one restriction is given.
const maxCount = 40

// witness makes new nodes at which the supremum is reached, as it is in a witnessed model.
func (g *grounding) witness(s *supremum) {
	s.witnessed = true
	r, n, unless := s.concept.Role, s.tally.Needs(), smt.False
	if n > maxCount {
		return
	}
	axiom, functional := g.functional[r]
	for range n {
		var y int
		if functional && n == 1 {
			y, unless = g.onlyFiller(r, s.x), g.unless(axiom)
		} else {
			y = g.newNode(r, s.x)
		}
		g.link(s, y)
		g.witnesses[s.concept] = append(g.witnesses[s.concept], y)
	}
	// Naming the very witnesses spares the solver a search among the other fillers.
	made := g.witnesses[s.concept][len(g.witnesses[s.concept])-n:]
	all := smt.Truth(smt.True)
	for i, y := range made {
		all = g.ops.And(all, g.brings(s, y))
		for _, other := range made[:i] {
			g.solver.Require(g.ops.AtMost(s.term, smt.Term{}).Lit(), g.same(y, other).Not())
		}
	}
	g.growth++
	g.solver.Require(g.ops.AtMost(s.term, all).Lit(), unless)
	if n == 1 {
		g.solver.Require(g.ops.AtMost(s.term, s.tally.Supremum()).Lit(), unless)
	}
}

// guess assumes that nodes which exist already can be the witnesses. That is what closes a cycle.
func (g *grounding) guess(s *supremum, neighbours []dl.Edge) {
	if s.tally.Needs() > maxCount {
		return
	}
	for _, e := range neighbours {
		g.link(s, e.To)
	}
	if earlier, n := g.witnesses[s.concept], s.tally.Needs(); !s.concept.Role.Data {
		for i, y := range earlier {
			if i < n || i >= len(earlier)-2*n {
				g.link(s, y)
			}
		}
	}
	if len(s.linked) < s.tally.Needs() || s.concept.Role.Data {
		g.witness(s)
		return
	}
	g.growth++
	s.guess, g.guesses = g.solver.NewLit(), append(g.guesses, s)
	g.solver.Require(s.guess.Not(), g.ops.AtMost(s.term, s.tally.Supremum()).Lit())
}

// retract gives real witnesses to the guesses that took part in a refutation, and reports whether any did.
func (g *grounding) retract(core []smt.Lit) bool {
	before := len(g.guesses)
	g.guesses = slices.DeleteFunc(g.guesses, func(s *supremum) bool {
		if !slices.Contains(core, s.guess) {
			return false
		}
		g.solver.Require(s.guess.Not())
		g.witness(s)
		return true
	})
	return len(g.guesses) < before
}

func (g *grounding) part(p part, tuple []int) smt.Term {
	switch {
	case p.concept != nil:
		return g.concept(p.concept, tuple[p.x])
	case p.role.Name != "":
		return g.role(p.role, tuple[p.x], tuple[p.y])
	}
	return smt.Truth(g.same(tuple[p.x], tuple[p.y]))
}

// instance returns the unknown value of a rule's test.
func (g *grounding) instance(r *rule, tuple []int) smt.Term {
	parts := make([]smt.Term, len(r.parts))
	for i, p := range r.parts {
		parts[i] = g.part(p, tuple)
	}
	return judge(g.ops, r.test, parts)
}
