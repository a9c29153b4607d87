package reason

import (
	"fmt"

	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/reason/internal/smt"
)

// A candidate is the finite world that a solution describes. Its elements are the nodes that
// lead a class of equal ones. Evaluating it is exact, and is the only proof that a model exists.
type candidate struct {
	*grounding
	model *dl.Model
	// leader gives each node's class. via and reason give the step towards it.
	leader, via []int
	reason      []smt.Lit
	elements    []int
	visited     map[visit]bool
}

func (g *grounding) candidate() *candidate {
	n := len(g.nodes)
	c := &candidate{
		grounding: g, model: dl.NewModel(g.logic, n), visited: map[visit]bool{},
		leader: make([]int, n), via: make([]int, n), reason: make([]smt.Lit, n),
	}
	c.merge()
	c.mergeValues()
	for name, x := range g.names {
		c.model.Names[name] = c.leader[x]
	}
	for name, t := range g.variables {
		c.model.Variables[name] = g.solver.Value(t)
	}
	for _, f := range g.atoms {
		if degree := g.solver.Value(g.concepts[f]); degree > 0 {
			c.model.Set(f.concept.Name, f.x, min(degree, 1))
		}
	}
	for _, e := range g.edges {
		if c.leader[e.x] == e.x && c.leader[e.y] == e.y {
			c.model.Link(e.role, e.x, e.y, min(g.solver.Value(g.roles[e]), 1))
		}
	}
	return c
}

// merge spans each class of individuals from its first node.
func (c *candidate) merge() {
	equals := map[int][]int{}
	for _, pair := range c.pairs {
		if c.solver.Holds(c.equal[pair]) {
			equals[pair[0]], equals[pair[1]] = append(equals[pair[0]], pair[1]), append(equals[pair[1]], pair[0])
		}
	}
	for x := range c.leader {
		c.leader[x] = x
	}
	for x := range c.leader {
		if c.leader[x] != x || c.nodes[x].value != nil {
			continue
		}
		c.elements = append(c.elements, x)
		for queue := []int{x}; len(queue) > 0; queue = queue[1:] {
			for _, y := range equals[queue[0]] {
				if y != x && c.leader[y] == y {
					c.leader[y], c.via[y], c.reason[y], queue = x, queue[0], c.same(y, queue[0]), append(queue, y)
					// This keeps it out of the universal role.
					c.model.Values[y].Space = dl.OtherValues
				}
			}
		}
	}
}

// mergeValues joins the equal values of one owner.
func (c *candidate) mergeValues() {
	texts, owned := map[float64]string{}, map[int][]int{}
	for text, code := range c.texts {
		texts[code] = text
	}
	for x, n := range c.nodes {
		if n.value == nil {
			continue
		}
		c.model.Values[x] = c.valueOf(n.value, texts)
		for _, y := range owned[n.owner] {
			if sameValue(c.model.Values[x], c.model.Values[y]) {
				c.leader[x], c.via[x] = y, y
			}
		}
		if c.leader[x] == x {
			owned[n.owner] = append(owned[n.owner], x)
		}
	}
}

// apart returns literals of which one holds, unless each node equals its leader.
func (c *candidate) apart(nodes ...int) (lits []smt.Lit) {
	for _, x := range nodes {
		for ; c.leader[x] != x; x = c.via[x] {
			if c.reason[x] == 0 {
				c.reason[x] = c.same(x, c.via[x])
			}
			lits = append(lits, c.reason[x].Not())
		}
	}
	return lits
}

func (c *candidate) valueOfPart(p part, tuple []int) float64 {
	switch x, y := tuple[p.x], tuple[p.y]; {
	case p.concept != nil:
		return c.model.Degree(p.concept, x)
	case p.role.Name != "":
		return c.model.Role(p.role, x, y)
	case x == y:
		return 1
	}
	return 0
}

// evaluate gives a rule's test at a tuple of leaders.
func (c *candidate) evaluate(r *rule, tuple []int) float64 {
	var room [4]float64
	parts := room[:0]
	for _, p := range r.parts {
		parts = append(parts, c.valueOfPart(p, tuple))
	}
	return judge(c.model.Operators(), r.test, parts)
}

func (c *candidate) leaders(nodes []int) []int {
	tuple := make([]int, len(nodes))
	for i, x := range nodes {
		tuple[i] = c.leader[x]
	}
	return tuple
}

// check reports whether the candidate is a model. Each way in which it is not teaches the solver something.
func (c *candidate) check() (model bool) {
	model = true
	for i := range c.rules {
		if c.solver.Stop() {
			return false
		}
		r := &c.rules[i]
		var extend func(nodes []int, steps []step)
		extend = func(nodes []int, steps []step) {
			if len(steps) > 0 {
				for _, e := range c.model.Edges(steps[0].role, nodes[steps[0].from]) {
					extend(append(nodes, e.To), steps[1:])
				}
			} else if c.evaluate(r, nodes) < 1 {
				model = false
				c.enforce(i, nodes)
			}
		}
		if r.named != nil {
			if nodes := c.nodesOf(r.named); c.evaluate(r, c.leaders(nodes)) < 1 {
				model = false
				c.enforce(i, nodes)
			}
			continue
		}
		tuple := make([]int, 1, 1+len(r.steps))
		for _, tuple[0] = range c.elements {
			extend(tuple, r.steps)
		}
	}
	return model
}

func (g *grounding) nodesOf(names []string) []int {
	nodes := make([]int, len(names))
	for i, name := range names {
		nodes[i] = g.individual(name)
	}
	return nodes
}

// enforce states a rule for a tuple that breaks it. If the solver had been told, it was wrong about a part.
func (c *candidate) enforce(index int, nodes []int) {
	r, key := &c.rules[index], fmt.Sprint(index, nodes)
	if c.instances[key] {
		c.repairParts(r, nodes, tooHigh)
		return
	}
	if c.solver.Size() < maxSize {
		c.instances[key] = true
		c.growth++
		c.solver.Require(c.instance(r, nodes).Lit(), c.unless(r.axiom))
	}
}
