package reason

import (
	"fmt"
	"strings"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// A rule is an axiom in the one form that the search knows. For every tuple of elements, the test
// of the parts must be 1. The tuple starts with the named individuals, or else with any one individual,
// and each step adds a filler of an earlier element.
type rule struct {
	axiom int
	named []string
	steps []step
	parts []part
	// test is a concept whose atoms stand for the parts.
	test *dl.Expr
}

type step struct {
	role dl.Role
	from int
}

// A part is a concept at element x of the tuple, or else a role from x to y, or else whether x is y.
type part struct {
	concept *dl.Expr
	role    dl.Role
	x, y    int
}

// slot stands for a part in a test.
func slot(i int) *dl.Expr { return &dl.Expr{Op: dl.OpAtom, Count: i} }

func atLeast(e *dl.Expr, degree float64) *dl.Expr { return dl.Compare(e, ">=", dl.Constant(degree)) }

func none(e *dl.Expr) *dl.Expr { return dl.Compare(e, "<=", dl.Bottom) }

func atMost(a, b *dl.Expr) *dl.Expr { return dl.Compare(a, "<=", b) }

func either(args ...*dl.Expr) *dl.Expr { return &dl.Expr{Op: dl.OpOr, Logic: fuzzy.Zadeh, Args: args} }

func crisp(e *dl.Expr) *dl.Expr { return either(none(e), atLeast(e, 1)) }

// included spares the solver the implication, where it must hold fully.
func included(a dl.Axiom, sub, super *dl.Expr) *dl.Expr {
	if a.Least() == 1 {
		return atMost(sub, super)
	}
	return atLeast(dl.Implies(a.Logic, sub, super), a.Least())
}

// lower turns an axiom into rules, following Table 1.
func lower(a dl.Axiom) []rule {
	if inclusions := a.RoleInclusions(); inclusions != nil {
		var rules []rule
		for _, inclusion := range inclusions {
			rules = append(rules, chainRule(inclusion))
		}
		return rules
	}
	if len(a.Roles) > 0 && a.Kind != dl.Related {
		return []rule{roleRule(a)}
	}
	var rules []rule
	holds := func(test *dl.Expr, named ...string) {
		rules = append(rules, rule{named: named, parts: []part{{concept: test}}, test: slot(0)})
	}
	switch c, names := a.Concepts, a.Individuals; a.Kind {
	case dl.Instance:
		holds(atLeast(c[0], a.Least()), names[0])
	case dl.Related:
		holds(atLeast(dl.Some(a.Roles[0], dl.Nominal(names[1])), a.Least()), names[0])
	case dl.Same:
		for _, name := range names[1:] {
			holds(dl.Nominal(name), names[0])
		}
	case dl.Different:
		for i, name := range names[1:] {
			for _, other := range names[:i+1] {
				rules = append(rules, rule{named: []string{other, name}, parts: []part{{y: 1}}, test: none(slot(0))})
			}
		}
	case dl.Inclusion:
		holds(included(a, c[0], c[1]))
	case dl.Equivalent:
		for _, other := range c[1:] {
			holds(atMost(c[0], other))
			holds(atMost(other, c[0]))
		}
	case dl.Disjoint:
		for i := 1; i < len(c); i++ {
			holds(either(none(c[i]), none(either(c[:i]...))))
		}
	case dl.Crisp:
		holds(crisp(c[0]))
	}
	return rules
}

func chainRule(a dl.Axiom) rule {
	var r rule
	var links []*dl.Expr
	last := len(a.Roles) - 1
	for i, role := range a.Roles[:last] {
		r.steps, r.parts, links = append(r.steps, step{role, i}), append(r.parts, part{role: role, x: i, y: i + 1}), append(links, slot(i))
	}
	r.parts, r.test = append(r.parts, part{role: a.Roles[last], y: last}), included(a, dl.And(links...), slot(last))
	return r
}

func roleRule(a dl.Axiom) rule {
	role := a.Roles[0]
	r := rule{steps: []step{{role, 0}}, parts: []part{{role: role, y: 1}}}
	switch a.Kind {
	case dl.Domain:
		r.parts, r.test = append(r.parts, part{concept: a.Concepts[0]}), atMost(slot(0), slot(1))
	case dl.Range:
		r.parts, r.test = append(r.parts, part{concept: a.Concepts[0], x: 1}), atMost(slot(0), slot(1))
	case dl.DisjointRoles:
		r.parts, r.test = append(r.parts, part{role: a.Roles[1], y: 1}), none(dl.And(slot(0), slot(1)))
	case dl.Asymmetric:
		r.parts, r.test = append(r.parts, part{role: role, x: 1}), either(none(slot(0)), none(slot(1)))
	case dl.Functional:
		r.steps, r.parts = append(r.steps, step{role, 0}), append(r.parts, part{role: role, y: 2}, part{x: 1, y: 2})
		r.test = either(none(slot(0)), none(slot(1)), slot(2))
	case dl.Crisp:
		r.test = crisp(slot(0))
	case dl.Reflexive:
		r = rule{parts: []part{{role: role}}, test: atLeast(slot(0), 1)}
	case dl.Irreflexive:
		r = rule{parts: []part{{role: role}}, test: none(slot(0))}
	}
	return r
}

// judge gives the value of a test, from those of its rule's parts.
func judge[T any](o fuzzy.Operators[T], test *dl.Expr, parts []T) T {
	if test.Op == dl.OpAtom {
		return parts[test.Count]
	}
	args := make([]T, len(test.Args))
	for i, arg := range test.Args {
		args[i] = judge(o, arg, parts)
	}
	return dl.Combine(o, test, args)
}

// An interner makes equal expressions one, so that they share their unknowns.
type interner struct {
	byKey map[string]*dl.Expr
	done  map[*dl.Expr]*dl.Expr
}

func (n interner) intern(e *dl.Expr) *dl.Expr {
	if known := n.done[e]; known != nil {
		return known
	}
	var key strings.Builder
	fmt.Fprintf(&key, "%s %q %q %q %t %t %d %v %s", e.Op, e.Name, e.Type, e.Role.Name, e.Role.Inverse, e.Role.Data, e.Count, e.Numbers, e.Logic)
	copied := *e
	copied.Args = make([]*dl.Expr, len(e.Args))
	for i, arg := range e.Args {
		copied.Args[i] = n.intern(arg)
		fmt.Fprintf(&key, " %p", copied.Args[i])
	}
	if n.byKey[key.String()] == nil {
		n.byKey[key.String()] = &copied
	}
	n.done[e] = n.byKey[key.String()]
	return n.done[e]
}
