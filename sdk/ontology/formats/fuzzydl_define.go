package formats

import (
	"slices"
	"strconv"
	"strings"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// definition reads a statement that gives a name its meaning, and reports whether f was one.
func (r *fuzzyReader) definition(f *form) bool {
	switch r.at = f.start; f.head() {
	case "define-fuzzy-logic":
		name := r.args(f, 1, 1)[0]
		if r.ontology.Logic = fuzzy.Logic(strings.ToLower(name.word)); !slices.Contains(fuzzy.Logics, r.ontology.Logic) {
			r.failAt(name, "is not classical, zadeh, goedel, lukasiewicz or product")
		}
	case "define-truth-constant":
		args := r.args(f, 2, 2)
		r.constants[r.name(args[0])] = r.number(args[1])
	case "define-modifier":
		args := r.args(f, 3, 3)
		r.modifiers[r.name(args[0])] = r.shape(f, modifierShape(strings.TrimSuffix(strings.ToLower(args[1].word), "-modifier"), r.numbersIn(args[2])))
	case "define-fuzzy-concept":
		args := r.args(f, 3, 3)
		r.datatypes[r.name(args[0])] = r.shape(f, r.fuzzyDatatype(strings.ToLower(args[1].word), args[2]))
	case "define-fuzzy-number":
		args := r.args(f, 2, 2)
		t := r.triangle(args[1])
		r.numbers[r.name(args[0])], r.datatypes[args[0].word] = t, r.shape(f, t.compared("="))
	case "define-fuzzy-number-range":
	case "range":
		return r.feature(f)
	default:
		return false
	}
	return true
}

func (r *fuzzyReader) numbersIn(f *form) (numbers []float64) {
	for _, item := range f.items {
		numbers = append(numbers, r.number(item))
	}
	return numbers
}

func (r *fuzzyReader) shape(f *form, e *dl.Expr) *dl.Expr {
	if e.Validate() != nil {
		r.failAt(f, "is not a known shape with its numbers in rising order")
	}
	return e
}

func (r *fuzzyReader) fuzzyDatatype(kind string, list *form) *dl.Expr {
	if len(list.items) < 2 {
		return nil
	}
	if kind == "modified" {
		return modify(r.modifiers[list.items[0].word], r.datatypes[list.items[1].word])
	}
	n := r.numbersIn(list)
	return datatypeShape(strings.ReplaceAll(kind, "-", ""), n[0], n[1], n[2:])
}

func numberLiteral(x float64) *dl.Expr {
	return dl.Literal(strconv.FormatFloat(x, 'f', -1, 64), "xsd:decimal")
}

func facet(relation string, limit *dl.Expr) *dl.Expr {
	if relation == "=" {
		return limit
	}
	return &dl.Expr{Op: dl.OpFacet, Name: relation, Args: []*dl.Expr{limit}}
}

func datatype(name string) *dl.Expr { return &dl.Expr{Op: dl.OpDatatype, Name: name} }

// feature reads the declaration of a crisp role with at most one data value.
func (r *fuzzyReader) feature(f *form) bool {
	args := r.args(f, 2, 4)
	kind := strings.ToLower(args[1].word)
	name := map[string]string{"*integer*": "xsd:integer", "*real*": "xsd:decimal", "*string*": "xsd:string", "*boolean*": "xsd:boolean"}[kind]
	if name == "" {
		return false
	}
	r.features[r.name(args[0])] = kind
	role, values := r.role(args[0]), datatype(name)
	if len(args) > 2 {
		args = r.args(f, 4, 4)
		values = dl.And(values, facet(">=", numberLiteral(r.number(args[2]))), facet("<=", numberLiteral(r.number(args[3]))))
	}
	r.add(dl.OfRoles(dl.Functional, role), dl.OfRoles(dl.Crisp, role))
	if kind != "*string*" {
		r.add(dl.Axiom{Kind: dl.Range, Roles: []dl.Role{role}, Concepts: []*dl.Expr{values}})
	}
	return true
}

// A triangle is a fuzzy number.
type triangle [3]float64

// compared returns the values that stand in a relation to the number.
func (t triangle) compared(relation string) *dl.Expr {
	switch relation {
	case ">=":
		return &dl.Expr{Op: dl.OpRightShoulder, Numbers: t[:2]}
	case "<=":
		return &dl.Expr{Op: dl.OpLeftShoulder, Numbers: t[1:]}
	}
	return datatypeShape("triangular", 0, 0, t[:])
}

func (r *fuzzyReader) triangle(f *form) triangle {
	if t, defined := r.numbers[f.word]; defined {
		return t
	}
	if f.open == 0 {
		x := r.number(f)
		return triangle{x, x, x}
	}
	op := f.head()
	if !slices.Contains([]string{"f+", "f-", "f*", "f/"}, op) {
		r.args(f, 2, 2)
		return triangle(r.numbersIn(f))
	}
	args := r.args(f, 1, anyNumber)
	t := r.triangle(args[0])
	for _, arg := range args[1:] {
		u := r.triangle(arg)
		for i := range t {
			t[i] = map[string]float64{"f+": t[i] + u[i], "f-": t[i] - u[2-i], "f*": t[i] * u[i], "f/": t[i] / u[2-i]}[op]
		}
	}
	return t
}
