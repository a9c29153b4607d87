package formats

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// An owlWriter turns axioms into OWL's structure.
type owlWriter struct {
	logic     fuzzy.Logic
	namespace string
	// declared holds the head and IRI of each entity. helpers holds those made for fuzzy parts, by their labels.
	declared map[[2]string]bool
	helpers  map[string]*term
	blanks   map[string]string
	axioms   []*term
}

func toOWL(o *dl.Ontology) (tree *term, omitted []dl.Axiom) {
	iri := cmp.Or(o.IRI, "urn:descry:ontology")
	w := &owlWriter{
		logic: o.Logic, namespace: strings.TrimSuffix(iri, "#") + "#",
		declared: map[[2]string]bool{}, helpers: map[string]*term{}, blanks: map[string]string{},
	}
	tree = call("Ontology", resource(encodeIRI(iri)))
	if o.Logic != "" {
		tree.args = append(tree.args, call("Annotation", w.fuzzyLabel("ontology", `<FuzzyLogic logic="`+string(o.Logic)+`"/>`)...))
	}
	for _, name := range o.Classes {
		w.entity("Class", name)
	}
	for _, a := range o.Axioms {
		if attempt(func() { w.axiom(a) }) != nil {
			omitted = append(omitted, a)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.Labels)) {
		for i, label := range o.Labels[name] {
			if property := []string{"rdfs:label", "skos:altLabel"}[min(i, 1)]; !anonymous(name) {
				w.add("AnnotationAssertion", w.entity("AnnotationProperty", property), resource(w.iri(name)), literal(label, ""))
			}
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(w.declared), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		tree.args = append(tree.args, call("Declaration", leaf(key[0], key[1])))
	}
	tree.args = append(tree.args, w.axioms...)
	return tree, omitted
}

func (w *owlWriter) add(head string, args ...*term) { w.axioms = append(w.axioms, call(head, args...)) }

var unsafeInIRI = regexp.MustCompile("[\\x00-\\x20\\x7f<>\"{}|^`\\\\\\x{fffd}]")

func encodeIRI(iri string) string {
	return unsafeInIRI.ReplaceAllStringFunc(iri, func(s string) string { return fmt.Sprintf("%%%02X", s[0]) })
}

var plainLocalName = regexp.MustCompile(`^[a-z]+:[A-Za-z]+$`)

func (w *owlWriter) iri(name string) string {
	switch {
	case standard(name) && plainLocalName.MatchString(name):
		return name
	case !absolute.MatchString(name) || standard(name):
		name = w.namespace + strings.ReplaceAll(strings.TrimPrefix(name, "#"), "#", "%23")
	}
	return encodeIRI(name)
}

func (w *owlWriter) entity(head, name string) *term {
	t := leaf(head, w.iri(name))
	if !standard(t.text) || strings.HasPrefix(t.text, "skos:") {
		w.declared[[2]string{head, t.text}] = true
	}
	return t
}

func (w *owlWriter) individual(name string) *term {
	if !anonymous(name) {
		return w.entity("NamedIndividual", name)
	}
	if w.blanks[name] == "" {
		w.blanks[name] = "_:i" + strconv.Itoa(len(w.blanks))
	}
	return leaf("AnonymousIndividual", w.blanks[name])
}

func (w *owlWriter) role(r dl.Role) *term {
	if r.Inverse {
		return call("ObjectInverseOf", w.role(r.Inverted()))
	}
	return w.entity(specific("*Property", r.Data), r.Name)
}

func inexpressible() { fail("OWL cannot express it") }

func (w *owlWriter) axiom(a dl.Axiom) {
	var args []*term
	if a.Degree != nil {
		if a.Logic != "" && a.Logic != w.logic {
			inexpressible()
		}
		args = append(args, call("Annotation", w.fuzzyLabel("axiom", `<Degree value="`+decimal(*a.Degree)+`"/>`)...))
	}
	if a.Kind == dl.Instance || a.Kind == dl.Related {
		w.assertion(a, args)
		return
	}
	data := len(a.Roles) > 0 && a.Roles[0].Data
	head, roles := keyOf(axiomKinds, a.Kind), a.Roles
	switch {
	case head == "":
		inexpressible()
	case a.Kind == dl.Functional && roles[0].Inverse:
		head, roles = "InverseFunctional*Property", []dl.Role{roles[0].Inverted()}
	case a.Kind == dl.EquivalentRoles && roles[1].Inverse:
		head, roles = "Inverse*Properties", []dl.Role{roles[0], roles[1].Inverted()}
	}
	var parts []*term
	for _, r := range roles {
		parts = append(parts, w.role(r))
	}
	if last := len(parts) - 1; last > 1 {
		parts = []*term{call("ObjectPropertyChain", parts[:last]...), parts[last]}
	}
	for _, name := range a.Individuals {
		parts = append(parts, w.individual(name))
	}
	parts = append(parts, w.concepts(a.Concepts, data && a.Kind == dl.Range)...)
	// RDF states these two at a time.
	for len(parts) > 2 && (a.Kind == dl.Same || a.Kind == dl.Equivalent) {
		w.add(head, parts[0], parts[len(parts)-1])
		parts = parts[:len(parts)-1]
	}
	w.add(specific(head, data), append(args, parts...)...)
}

func (w *owlWriter) assertion(a dl.Axiom, annotations []*term) {
	subject := w.individual(a.Individuals[0])
	switch {
	case a.Kind == dl.Related:
		r, object := a.Roles[0], w.individual(a.Individuals[1])
		if r.Inverse {
			r, subject, object = r.Inverted(), object, subject
		}
		w.add("ObjectPropertyAssertion", append(annotations, w.role(r), subject, object)...)
	case a.Concepts[0].Op == dl.OpSome && a.Concepts[0].Role.Data && a.Concepts[0].Args[0].Op == dl.OpLiteral:
		w.add("DataPropertyAssertion", append(annotations, w.role(a.Concepts[0].Role), subject, w.literal(a.Concepts[0].Args[0]))...)
	default:
		w.add("ClassAssertion", append(annotations, w.concept(a.Concepts[0], false), subject)...)
	}
}

var languageTag = regexp.MustCompile(`^@[A-Za-z]+(-[A-Za-z0-9]+)*$`)

func (w *owlWriter) literal(e *dl.Expr) *term {
	if languageTag.MatchString(e.Type) {
		return literal(e.Name, e.Type)
	}
	return literal(e.Name, w.iri(e.Type))
}

func (w *owlWriter) concepts(exprs []*dl.Expr, data bool) (terms []*term) {
	for _, e := range exprs {
		terms = append(terms, w.concept(e, data))
	}
	return terms
}

func (w *owlWriter) concept(e *dl.Expr, data bool) *term {
	// Gödel's conjunction and disjunction are Zadeh's.
	lattice := func(l fuzzy.Logic) bool { return (l == fuzzy.Zadeh || l == fuzzy.Goedel) && e.Op != dl.OpNot }
	if e.Logic != "" && e.Logic != w.logic && (!lattice(e.Logic) || !lattice(w.logic)) || data != e.TestsValue() && len(e.Args) == 0 && e.Op != dl.OpConstant {
		inexpressible()
	}
	head := keyOf(constructorOps, e.Op)
	switch e.Op {
	case dl.OpAtom:
		return w.entity("Class", e.Name)
	case dl.OpDatatype:
		return w.entity("Datatype", e.Name)
	case dl.OpConstant:
		return w.constant(e.Numbers[0], data)
	case dl.OpNominal:
		return call("ObjectOneOf", w.individual(e.Name))
	case dl.OpLiteral:
		return call("DataOneOf", w.literal(e))
	case dl.OpFacet:
		return w.restricted(e.Args[0].Type, e)
	case dl.OpAnd, dl.OpOr, dl.OpNot:
		if e.Op == dl.OpAnd && len(e.Args) > 1 && e.Args[0].Op == dl.OpDatatype && !slices.ContainsFunc(e.Args[1:], func(f *dl.Expr) bool { return f.Op != dl.OpFacet }) {
			return w.restricted(e.Args[0].Name, e.Args[1:]...)
		}
		if len(e.Args) == 1 && e.Op != dl.OpNot {
			return w.concept(e.Args[0], data)
		}
		return call(specific(head, data), w.concepts(e.Args, data)...)
	case dl.OpSome, dl.OpAll, dl.OpSelf, dl.OpAtLeast, dl.OpAtMost:
		args := append([]*term{w.role(e.Role)}, w.concepts(e.Args, e.Role.Data)...)
		if strings.HasSuffix(head, "Cardinality") {
			args = append([]*term{leaf("Count", strconv.Itoa(e.Count))}, args...)
		}
		return call(specific(head, e.Role.Data), args...)
	}
	return w.fuzzyPart(e, data)
}

func (w *owlWriter) restricted(datatype string, facets ...*dl.Expr) *term {
	t := call("DatatypeRestriction", w.entity("Datatype", datatype))
	for _, f := range facets {
		t.args = append(t.args, resource(keyOf(facetRelations, f.Name)), w.literal(f.Args[0]))
	}
	return t
}

func (w *owlWriter) constant(x float64, data bool) *term {
	switch {
	case data && x == 1:
		return leaf("Datatype", "rdfs:Literal")
	case data && x == 0:
		return call("DataComplementOf", w.constant(1, true))
	case x == 1:
		return leaf("Class", "owl:Thing")
	case x == 0:
		return leaf("Class", "owl:Nothing")
	}
	return w.fuzzyPart(dl.Weighted(x, dl.Top), data)
}
