package depict

import (
	"maps"
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// arrange orders the targets by Tarjan's algorithm, and drops those that cannot be evaluated.
func (p *Program) arrange() {
	var stack []*target
	const done = 1 << 30
	position := map[*target]int{}
	var visit func(*target) int
	visit = func(t *target) int {
		if at, met := position[t]; met {
			t.cyclic = t.cyclic || at != done
			return at
		}
		at := len(stack)
		position[t], stack = at, append(stack, t)
		low := at
		t.needs(func(id string, _ int) {
			if other := p.targets[id]; other != nil {
				low = min(low, visit(other))
			}
		})
		if low < at {
			return low
		}
		group := slices.Clone(stack[at:])
		for _, member := range group {
			position[member] = done
		}
		stack = stack[:at]
		p.admit(group)
		return done
	}
	for _, id := range slices.Sorted(maps.Keys(p.targets)) {
		if t := p.targets[id]; t != nil {
			visit(t)
		}
	}
}

// needs visits each concept in the target's bodies, with the slope of the body in it.
func (t *target) needs(visit func(id string, slope int)) {
	var walk func(*dl.Expr, int)
	walk = func(e *dl.Expr, slope int) {
		if e.Op == dl.OpAtom {
			visit(e.Name, slope)
		}
		for i, arg := range e.Args {
			walk(arg, slope*e.Slope(i))
		}
	}
	for _, body := range t.bodies {
		walk(body, 1)
	}
}

// admit keeps a group that rests on something in photos, and has a least fixed point.
func (p *Program) admit(group []*target) {
	grounded, monotone := false, true
	members := map[string]bool{}
	for _, t := range group {
		members[t.id] = true
	}
	for _, t := range group {
		// A definition may rest on a concept that a person teaches later.
		grounded = grounded || t.defined || len(group) > 1 && p.recognises(t.id)
		t.needs(func(id string, slope int) {
			monotone = monotone && (!members[id] || slope == 1)
			grounded = grounded || !members[id] && p.gives(id)
		})
	}
	if !monotone {
		p.warn("%s is defined by its own negation, and is left out", group[0].id)
	}
	if !grounded || !monotone {
		for _, t := range group {
			delete(p.targets, t.id)
		}
		return
	}
	for range min(len(group), 2) {
		for _, t := range group {
			for i, body := range t.bodies {
				t.bodies[i] = body.Rewrite(p.lift)
				t.whole = t.whole || p.kind(t.id) == ontology.Scene || p.ofPhoto(t.bodies[i])
			}
		}
	}
	for _, t := range group {
		for i, body := range t.bodies {
			if t.whole && !p.ofPhoto(body) {
				t.bodies[i] = dl.Some(Depicts, body)
			}
		}
	}
	p.order = append(p.order, group)
}

// ofPhoto reports whether an expression is about the photo, and not about a part.
func (p *Program) ofPhoto(e *dl.Expr) bool {
	switch {
	case e.Op == dl.OpAtom:
		t := p.targets[e.Name]
		return e.Name == Image || p.kind(e.Name) == ontology.Scene || t != nil && t.whole
	case e.Restricts():
		return e.Role == Depicts || p.narrowsDepicts(e.Role)
	}
	return slices.ContainsFunc(e.Args, p.ofPhoto)
}

// narrowsDepicts reports whether a role is filled by a chain that starts at the photo.
func (p *Program) narrowsDepicts(r dl.Role) bool {
	return slices.ContainsFunc(p.chains, func(a dl.Axiom) bool { return a.Roles[0] == Depicts && a.Roles[len(a.Roles)-1] == r })
}

// lift reads two loose ways of speaking. A photo depicts a scene by being one. And "Sofa and Television"
// (the paper's Example 8) or "Beach and Dog" is a photo with both, since no part can be both.
func (p *Program) lift(e *dl.Expr) *dl.Expr {
	if e.Op == dl.OpSome && e.Role == Depicts && p.ofPhoto(e.Args[0]) {
		return e.Args[0]
	}
	if e.Op != dl.OpAnd && e.Op != dl.OpOr || !p.ofPhoto(e) && (e.Op == dl.OpOr || !p.rivals(e.Args)) {
		return e
	}
	for i, arg := range e.Args {
		switch {
		case p.ofPhoto(arg) || arg.Op == dl.OpConstant:
		case arg.Op == dl.OpNot:
			e.Args[i] = dl.Not(dl.Some(Depicts, arg.Args[0]))
		default:
			e.Args[i] = dl.Some(Depicts, arg)
		}
	}
	return e
}

// rivals reports whether two of the concepts are names that compete for a region.
func (p *Program) rivals(args []*dl.Expr) bool {
	var names []string
	for _, arg := range args {
		if kind := p.kind(arg.Name); arg.Op != dl.OpAtom || kind != ontology.Thing && kind != ontology.Stuff {
			continue
		}
		for _, name := range names {
			if !slices.ContainsFunc(p.known.Kinds(name), func(kind string) bool { return p.known.IsA(kind, arg.Name) }) {
				return true
			}
		}
		names = append(names, arg.Name)
	}
	return false
}
