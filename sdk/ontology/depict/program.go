// Package depict evaluates an ontology's concepts over one photo, exactly.
//
// The photo is a closed world: itself, of the concept [Image], and the parts that it [Depicts].
// Parts have the concepts that the recogniser gave them, spatial roles such as above and nextTo,
// and measures such as hasArea. Each concept takes the least degree that its definitions and inclusions demand.
package depict

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// A Program is an ontology bound to Descry's concepts. It is safe for concurrent use.
type Program struct {
	// Words are the concepts that the ontology adds to queries, or gives more words or evidence for.
	// Their parents are all known to the ontology that [Compile] was given.
	Words []ontology.Concept
	// Warnings say what cannot be evaluated, and why.
	Warnings []string

	known   *ontology.Ontology
	logic   fuzzy.Logic
	targets map[string]*target
	// order lists each concept after those that it needs. Those that need each other share a group.
	order  [][]*target
	inputs []string
	roles  []dl.Role
	chains []dl.Axiom
}

// A target is a concept that axioms give a degree to.
type target struct {
	id     string
	bodies []*dl.Expr
	// whole marks a concept of the photo, and not of its parts. defined marks one with an equivalence.
	whole, defined, cyclic bool
}

// Compile binds an ontology's names to known concepts, by their local names or labels.
// An ontology without a fuzzy logic is evaluated under Zadeh's, as queries are.
func Compile(o *dl.Ontology, known *ontology.Ontology) *Program {
	p := &Program{known: known, logic: o.Logic, targets: map[string]*target{}}
	if p.logic == "" || p.logic == fuzzy.Classical {
		p.logic = fuzzy.Zadeh
	}
	b := &binder{known: known, labels: o.Labels, ids: map[string]string{}}
	for _, name := range o.Classes {
		b.concept(name)
	}
	for _, axiom := range o.Axioms {
		p.add(b.axiom(axiom))
	}
	p.arrange()
	p.gather()
	p.name(b)
	return p
}

func (p *Program) add(a dl.Axiom) {
	p.chains = append(p.chains, a.RoleInclusions()...)
	switch a.Kind {
	case dl.Equivalent:
		for _, head := range a.Concepts {
			for _, body := range a.Concepts {
				if head.Op == dl.OpAtom && body != head {
					t := p.conclude(head.Name, body)
					t.defined = t.defined || body.Op != dl.OpAtom
				}
			}
		}
	case dl.Inclusion:
		if a.Least() > 0 {
			p.include(p.weaken(a), a.Concepts[1])
		}
	}
}

// weaken returns the least degree that an inclusion leaves to its right side.
func (p *Program) weaken(a dl.Axiom) *dl.Expr {
	logic := a.Logic
	if logic == "" {
		logic = p.logic
	}
	if a.Degree == nil || logic == fuzzy.Zadeh {
		return a.Concepts[0]
	}
	if logic != fuzzy.Lukasiewicz {
		logic = fuzzy.Goedel
	}
	return &dl.Expr{Op: dl.OpAnd, Logic: logic, Args: []*dl.Expr{a.Concepts[0], dl.Constant(a.Least())}}
}

func (p *Program) include(body, head *dl.Expr) {
	switch head.Op {
	case dl.OpAtom:
		p.conclude(head.Name, body)
	case dl.OpAnd:
		for _, arg := range head.Args {
			p.include(body, arg)
		}
	}
}

func (p *Program) conclude(id string, body *dl.Expr) *target {
	if p.targets[id] == nil {
		p.targets[id] = &target{id: id}
	}
	t := p.targets[id]
	t.bodies = append(t.bodies, body)
	return t
}

// gather finds the concepts and roles that must be read from a record, and warns of those that none has.
func (p *Program) gather() {
	inputs, roles, derived := map[string]bool{}, map[dl.Role]bool{}, map[string]bool{}
	use := func(r dl.Role) { roles[dl.Role{Name: r.Name, Data: r.Data}] = true }
	for _, chain := range p.chains {
		derived[chain.Roles[len(chain.Roles)-1].Name] = true
		for _, r := range chain.Roles {
			use(r)
		}
	}
	for _, t := range slices.Concat(p.order...) {
		inputs[t.id] = true
		missing := map[string]bool{}
		for _, body := range t.bodies {
			body.Walk(func(e *dl.Expr) {
				switch {
				case e.Op == dl.OpAtom:
					inputs[e.Name] = true
					missing[e.Name] = e != body && !p.gives(e.Name)
				case e.Role.Name != "":
					use(e.Role)
					missing[e.Role.Name] = !builtIn(e.Role) && !derived[e.Role.Name]
				}
			})
		}
		if maps.DeleteFunc(missing, func(_ string, lacking bool) bool { return !lacking }); len(missing) > 0 {
			p.warn("%s uses %s, which Descry does not find in photos", t.id, strings.Join(slices.Sorted(maps.Keys(missing)), ", "))
		}
	}
	p.inputs = slices.Sorted(maps.Keys(inputs))
	p.roles = slices.DeleteFunc(slices.SortedFunc(maps.Keys(roles), func(a, b dl.Role) int { return strings.Compare(a.Name, b.Name) }),
		func(r dl.Role) bool { return !builtIn(r) })
}

func (p *Program) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

// gives reports whether a photo or a part can have the concept.
func (p *Program) gives(id string) bool { return p.targets[id] != nil || p.recognises(id) }

func (p *Program) recognises(id string) bool {
	return reserved(id) || p.known.Visible(id) && p.kind(id) != ""
}

func (p *Program) kind(id string) ontology.Kind {
	c, _ := p.known.Concept(id)
	return c.Kind
}

// name makes a word of each concept that is evaluated, and of each kind of a known one.
func (p *Program) name(b *binder) {
	words := map[string]*ontology.Concept{}
	for _, t := range slices.Concat(p.order...) {
		if words[t.id] = (&ontology.Concept{ID: t.id}); t.whole {
			words[t.id].Kind = ontology.Scene
		}
	}
	for _, id := range slices.Sorted(maps.Keys(b.parents)) {
		if parent := b.nearestKnown(id); words[id] == nil && parent != "" && p.kind(id) == "" && !p.recognises(id) {
			words[id] = &ontology.Concept{ID: id, Parents: []string{parent}}
		}
	}
	taken := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(b.ids)) {
		id := b.ids[name]
		if words[id] == nil && p.kind(id) != "" {
			words[id] = &ontology.Concept{ID: id}
		}
		if c := words[id]; c != nil {
			for _, word := range b.synonyms(name, id) {
				if key := ontology.ID(word); words[key] == nil && !taken[key] {
					c.Words, taken[key] = append(c.Words, word), true
				}
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(words)) {
		if c := words[id]; !reserved(id) && !strings.HasPrefix(id, helperID) && (p.targets[id] != nil || len(c.Words)+len(c.Parents) > 0) {
			p.Words = append(p.Words, *c)
		}
	}
}

// Evaluates reports whether [Program.Evaluate] can find a concept.
func (p *Program) Evaluates(id string) bool { return p.targets[id] != nil }

// conceptID turns BeachImage into beach_image.
func conceptID(name string) string {
	var spaced []rune
	runes := []rune(dl.LocalName(name))
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, r)
	}
	return ontology.ID(string(spaced))
}
