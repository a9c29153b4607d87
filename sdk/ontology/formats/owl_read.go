package formats

import (
	"errors"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology/dl"
)

// An owlReader turns OWL's structure into axioms.
type owlReader struct {
	budget
	ontology *dl.Ontology
	// definitions and fuzzyLabels are by the name that they describe.
	definitions map[string]*term
	fuzzyLabels map[string]*fuzzyLabel
	// names finds an IRI from its local name, as Fuzzy OWL 2 gives it.
	names  map[string]string
	labels []*term
}

// An unreadError names something valid that Descry does not reason with.
type unreadError string

func (e unreadError) Error() string { return string(e) }

func splitAnnotations(args []*term) (annotations, rest []*term) {
	n := 0
	for n < len(args) && args[n].head == "Annotation" {
		n++
	}
	return args[:n], args[n:]
}

func fromOWL(tree *term) *dl.Ontology {
	r := &owlReader{ontology: new(dl.Ontology), definitions: map[string]*term{}, fuzzyLabels: map[string]*fuzzyLabel{}, names: map[string]string{}}
	if tree.head != "Ontology" {
		fail("the file holds no ontology")
	}
	r.index(tree)
	axioms := slices.DeleteFunc(tree.args, r.note)
	for _, t := range axioms {
		r.try(t.head, func() []dl.Axiom { return r.graded(t) })
	}
	r.defineFuzzyConcepts()
	r.gatherLabels()
	slices.Sort(r.ontology.Classes)
	r.ontology.Classes = slices.Compact(r.ontology.Classes)
	return r.ontology
}

// try adds the axioms that read returns, or notes why they are left out.
func (r *owlReader) try(what string, read func() []dl.Axiom) {
	err := attempt(func() {
		axioms := read()
		for _, a := range axioms {
			if a.Validate() != nil {
				check(unreadError("a malformed " + what))
			}
		}
		r.ontology.Axioms = append(r.ontology.Axioms, axioms...)
	})
	if unread, ok := errors.AsType[unreadError](err); ok {
		r.unread(string(unread))
	} else {
		check(err)
	}
}

func (r *owlReader) unread(what string) {
	const most = 100
	if o := r.ontology; len(o.Unread) < most && !slices.Contains(o.Unread, what) {
		o.Unread = append(o.Unread, what)
	}
}

func (r *owlReader) index(t *term) {
	if entities[t.head] {
		r.names[dl.LocalName(t.text)] = t.text
	}
	for _, arg := range t.args {
		r.index(arg)
	}
}

// need returns a term's arguments without annotations. There must be n or more.
func need(t *term, n int) []*term {
	_, args := splitAnnotations(t.args)
	if len(args) < n {
		fail("%.40s has too few arguments", t.head)
	}
	return args
}

// note takes in whatever is not a logical axiom, and reports whether t was such.
func (r *owlReader) note(t *term) bool {
	switch o := r.ontology; t.head {
	case "IRI":
		if o.IRI == "" {
			o.IRI = t.text
		}
	case "Import":
		r.unread("the import " + need(t, 1)[0].text)
	case "Annotation":
		if label := r.readFuzzyLabel(need(t, 2)[0], need(t, 2)[1]); label != nil {
			r.setLogic(label)
		}
	case "Declaration":
		if entity := need(t, 1)[0]; entity.head == "Class" && !standard(entity.text) {
			o.Classes = append(o.Classes, entity.text)
		}
	case "DatatypeDefinition":
		r.definitions[need(t, 2)[0].text] = need(t, 2)[1]
	case "AnnotationAssertion":
		args := need(t, 3)
		if label := r.readFuzzyLabel(args[0], args[2]); label != nil {
			r.fuzzyLabels[args[1].text] = label
		}
		r.thesaurus(args[0].text, args[1].text, args[2])
	default:
		return strings.Contains(t.head, "AnnotationProperty")
	}
	return true
}

func (r *owlReader) graded(t *term) []dl.Axiom {
	annotations, _ := splitAnnotations(t.args)
	axioms := r.axioms(t)
	for _, annotation := range annotations {
		label := r.readFuzzyLabel(need(annotation, 2)[0], need(annotation, 2)[1])
		if label == nil {
			continue
		}
		degree := label.Degree.number("value")
		for i, a := range axioms {
			if degree < 1 && !slices.Contains([]dl.Kind{dl.Instance, dl.Related, dl.Inclusion, dl.RoleInclusion}, a.Kind) {
				check(unreadError("a degree on " + t.head))
			}
			if degree < 0 || degree > 1 {
				fail("the degree %g is not from 0 to 1", degree)
			}
			axioms[i] = a.To(degree)
		}
	}
	return axioms
}

func (r *owlReader) axioms(t *term) []dl.Axiom {
	head, data := generic(t.head)
	a := dl.Axiom{Kind: axiomKinds[head]}
	switch head {
	case "SubClassOf", "EquivalentClasses", "DisjointClasses":
		a.Concepts = r.concepts(need(t, 1), false)
	case "DisjointUnion":
		return disjointUnion(r.concepts(need(t, 2), false))
	case "SameIndividual", "DifferentIndividuals":
		for _, arg := range need(t, 1) {
			a.Individuals = append(a.Individuals, individual(arg))
		}
	case "ClassAssertion":
		a = dl.Assert(individual(need(t, 2)[1]), r.concept(need(t, 2)[0], false))
	case "*PropertyAssertion", "Negative*PropertyAssertion":
		args := need(t, 3)
		role := r.role(args[0], data)
		holds := dl.Some(role, member(args[2]))
		switch a = dl.Assert(individual(args[1]), holds); {
		case head[0] == 'N':
			a.Concepts[0] = dl.Not(holds)
		case !data:
			a = dl.Relate(individual(args[1]), role, individual(args[2]))
		}
	case "*PropertyDomain", "*PropertyRange":
		args := need(t, 2)
		a.Roles, a.Concepts = []dl.Role{r.role(args[0], data)}, r.concepts(args[1:], data && a.Kind == dl.Range)
	default:
		return r.roleAxioms(t)
	}
	if len(a.Concepts)+len(a.Individuals)+len(a.Roles) == 1 {
		return nil
	}
	return []dl.Axiom{a}
}

func (r *owlReader) roleAxioms(t *term) (axioms []dl.Axiom) {
	head, data := generic(t.head)
	kind := axiomKinds[head]
	if kind == "" && !strings.HasPrefix(head, "Inverse") {
		check(unreadError(t.head))
	}
	args := need(t, 1)
	if kind == dl.RoleInclusion && args[len(args)-1].text == "owl:topDataProperty" {
		// Protégé writes this of many a property, and it always holds.
		return nil
	}
	if args[0].head == "ObjectPropertyChain" {
		args = slices.Concat(args[0].args, args[1:])
	}
	var roles []dl.Role
	for _, arg := range args {
		roles = append(roles, r.role(arg, data))
	}
	switch {
	case head == "InverseFunctional*Property" && len(roles) == 1:
		return []dl.Axiom{dl.OfRoles(dl.Functional, roles[0].Inverted())}
	case head == "Inverse*Properties" && len(roles) == 2:
		return []dl.Axiom{dl.OfRoles(dl.EquivalentRoles, roles[0], roles[1].Inverted())}
	case kind != dl.EquivalentRoles && kind != dl.DisjointRoles:
		return []dl.Axiom{dl.OfRoles(kind, roles...)}
	}
	for i, role := range roles {
		for _, other := range roles[:i] {
			r.enter()()
			axioms = append(axioms, dl.OfRoles(kind, other, role))
		}
	}
	return axioms
}
