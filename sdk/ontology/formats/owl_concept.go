package formats

import (
	"slices"
	"strconv"
	"strings"

	"github.com/descry-project/descry/sdk/ontology/dl"
)

func individual(t *term) string {
	if !entities[t.head] || t.text == "" {
		check(unreadError(t.head + " in place of a name"))
	}
	return t.text
}

// member returns the concept of one individual or value.
func member(t *term) *dl.Expr {
	if t.head == "Literal" {
		return dl.Literal(t.text, t.datatype)
	}
	return dl.Nominal(individual(t))
}

func (r *owlReader) role(t *term, data bool) dl.Role {
	if t.head == "ObjectInverseOf" {
		return r.role(need(t, 1)[0], data).Inverted()
	}
	role := dl.Role{Name: individual(t), Data: data}
	switch {
	case role.Name == "owl:topDataProperty":
		check(unreadError(role.Name))
	case r.fuzzyLabels[role.Name] != nil && r.fuzzyLabels[role.Name].Type == "role":
		r.unread("the modifier of the role " + dl.LocalName(role.Name))
	case strings.HasPrefix(role.Name, "owl:bottom"):
		r.ontology.Axioms = append(r.ontology.Axioms, dl.Axiom{Kind: dl.Domain, Roles: []dl.Role{role}, Concepts: []*dl.Expr{dl.Bottom}})
	}
	return role
}

func (r *owlReader) concepts(terms []*term, data bool) (concepts []*dl.Expr) {
	for _, t := range terms {
		concepts = append(concepts, r.concept(t, data))
	}
	return concepts
}

// concept reads a class, or where data is set, a data range.
func (r *owlReader) concept(t *term, data bool) *dl.Expr {
	defer r.enter()()
	if entities[t.head] {
		return r.named(t.text, data)
	}
	switch head, isData := generic(t.head); head {
	case "*IntersectionOf":
		return dl.And(r.concepts(t.args, isData)...)
	case "*UnionOf":
		return dl.Or(r.concepts(t.args, isData)...)
	case "*ComplementOf":
		return dl.Not(r.concept(need(t, 1)[0], isData))
	case "*OneOf":
		var members []*dl.Expr
		for _, arg := range t.args {
			members = append(members, member(arg))
		}
		return dl.Or(members...)
	case "*SomeValuesFrom", "*AllValuesFrom":
		return &dl.Expr{Op: constructorOps[head], Role: r.role(need(t, 2)[0], isData), Args: r.concepts(need(t, 2)[1:], isData)}
	case "*HasValue":
		return dl.Some(r.role(need(t, 2)[0], isData), member(need(t, 2)[1]))
	case "*HasSelf":
		return &dl.Expr{Op: dl.OpSelf, Role: r.role(need(t, 1)[0], false)}
	case "*MinCardinality", "*MaxCardinality", "*ExactCardinality":
		return r.cardinality(head, need(t, 2), isData)
	case "DatatypeRestriction":
		return r.restricted(need(t, 1))
	}
	check(unreadError(t.head))
	return nil
}

func (r *owlReader) named(name string, data bool) *dl.Expr {
	switch {
	case name == "owl:Thing" || name == "rdfs:Literal":
		return dl.Top
	case name == "owl:Nothing":
		return dl.Bottom
	case !data && standard(name):
		check(unreadError(name + " as a class"))
	case !data:
		return dl.Atom(name)
	case r.fuzzyLabels[name] != nil:
		return r.fuzzyDatatype(name)
	case r.definitions[name] != nil:
		return r.concept(r.definitions[name], true)
	}
	return datatype(name)
}

func (r *owlReader) cardinality(head string, args []*term, data bool) *dl.Expr {
	n, err := strconv.Atoi(strings.TrimSpace(args[0].text))
	if err != nil || n < 0 {
		fail("the cardinality %.20q is not a whole number", args[0].text)
	}
	role, filler := r.role(args[1], data), dl.And(r.concepts(args[2:], data)...)
	if op, plain := constructorOps[head]; plain {
		return &dl.Expr{Op: op, Count: n, Role: role, Args: []*dl.Expr{filler}}
	}
	// The filler is read again so that the budget counts both copies.
	return dl.And(dl.AtLeast(n, role, filler), dl.AtMost(n, role, dl.And(r.concepts(args[2:], data)...)))
}

func (r *owlReader) restricted(args []*term) *dl.Expr {
	parts := []*dl.Expr{r.concept(args[0], true)}
	for pair := range slices.Chunk(args[1:], 2) {
		if len(pair) < 2 || facetRelations[pair[0].text] == "" {
			check(unreadError("the facet " + pair[0].text))
		}
		parts = append(parts, facet(facetRelations[pair[0].text], member(pair[1])))
	}
	return dl.And(parts...)
}
