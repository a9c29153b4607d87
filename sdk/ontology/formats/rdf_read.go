package formats

import (
	"cmp"
	"slices"
	"strings"
)

// An rdfReader finds OWL's structure in a graph.
type rdfReader struct {
	budget
	about map[string][]triple
	// kinds gives the declarations of each name.
	kinds map[[2]string]bool
	// logical marks the properties that axioms use.
	logical map[string]bool
	// annotations are those of the axioms that take a triple.
	annotations map[[3]string][]*term
}

func fromRDF(g *graph) *term {
	order, about := g.subjects()
	r := &rdfReader{about: about, kinds: map[[2]string]bool{}, logical: map[string]bool{}, annotations: map[[3]string][]*term{}}
	for _, t := range g.triples {
		if t.predicate == "rdf:type" {
			r.kinds[[2]string{t.subject, t.object.text}] = true
		}
		// Older files leave a property undeclared where an axiom shows what it is.
		if characteristicTypes[t.object.text] != "" || strings.Contains(axiomPredicates[t.predicate], "*") || t.predicate == "owl:propertyChainAxiom" {
			r.logical[t.subject] = true
		}
		if strings.Contains(axiomPredicates[t.predicate], "*Properties") || t.predicate == "owl:onProperty" || t.predicate == "rdfs:subPropertyOf" {
			r.logical[t.object.text] = true
		}
	}
	for _, subject := range order {
		source, property, target := r.value(subject, "owl:annotatedSource"), r.value(subject, "owl:annotatedProperty"), r.value(subject, "owl:annotatedTarget")
		if source != nil && property != nil && target != nil {
			key := [3]string{source.text, property.text, r.shapeOf(target)}
			r.annotations[key] = append(r.annotations[key], r.annotationsOf(subject)...)
		}
	}
	ontology := call("Ontology")
	for _, t := range g.triples {
		if axiom := r.axiom(t); axiom != nil {
			if len(r.annotations) > 0 {
				axiom.args = slices.Concat(r.annotations[[3]string{t.subject, t.predicate, r.shapeOf(t.object)}], axiom.args)
			}
			ontology.args = append(ontology.args, axiom)
		}
	}
	return ontology
}

// shapeOf identifies an expression by its structure, since Protégé writes that of an annotated axiom twice.
func (r *rdfReader) shapeOf(node *term) string {
	if node.head != "Literal" && anonymous(node.text) && r.constructs(node.text) {
		return r.expression(node, false).functional()
	}
	return node.text
}

func (r *rdfReader) is(name, kind string) bool { return r.kinds[[2]string{name, kind}] }

func (r *rdfReader) value(subject, predicate string) *term {
	for _, t := range r.about[subject] {
		if t.predicate == predicate {
			return t.object
		}
	}
	return nil
}

func (r *rdfReader) annotationsOf(subject string) (annotations []*term) {
	for _, t := range r.about[subject] {
		if !standard(t.predicate) {
			annotations = append(annotations, call("Annotation", resource(t.predicate), t.object))
		}
	}
	return annotations
}

func (r *rdfReader) items(list *term) (items []*term) {
	for list != nil && list.text != "rdf:nil" {
		r.enter()()
		items, list = append(items, r.value(list.text, "rdf:first")), r.value(list.text, "rdf:rest")
	}
	if list == nil || slices.Contains(items, nil) {
		fail("an RDF list is broken")
	}
	return items
}

func (r *rdfReader) each(nodes []*term, data bool) (terms []*term) {
	for _, node := range nodes {
		terms = append(terms, r.expression(node, data))
	}
	return terms
}

func (r *rdfReader) isDatatype(node *term) bool {
	return node != nil && (node.head == "Literal" || r.is(node.text, "rdfs:Datatype") || r.is(node.text, "owl:DataRange") ||
		strings.HasPrefix(node.text, "xsd:") || node.text == "rdfs:Literal")
}

// isData reports whether a property leads to data values.
func (r *rdfReader) isData(property string) bool {
	return r.is(property, "owl:DatatypeProperty") || property == "owl:topDataProperty" || property == "owl:bottomDataProperty" ||
		!r.is(property, "owl:ObjectProperty") && r.isDatatype(r.value(property, "rdfs:range"))
}

func (r *rdfReader) isAnnotation(property string) bool {
	return r.is(property, "owl:AnnotationProperty") || strings.HasPrefix(property, "skos:") || strings.HasSuffix(property, "fuzzyLabel") ||
		slices.Contains([]string{
			"rdfs:label", "rdfs:comment", "rdfs:seeAlso", "rdfs:isDefinedBy", "owl:versionInfo", "owl:deprecated",
			"owl:priorVersion", "owl:backwardCompatibleWith", "owl:incompatibleWith", "owl:versionIRI",
		}, property)
}

func (r *rdfReader) constructs(subject string) bool {
	return slices.ContainsFunc(r.about[subject], func(t triple) bool {
		return connectivePredicates[t.predicate] != "" || t.predicate == "owl:onProperty" || t.predicate == "owl:onDatatype"
	})
}

// expression reads a class, a data range, a property or an individual.
func (r *rdfReader) expression(node *term, data bool) *term {
	defer r.enter()()
	if node.head == "Literal" || !anonymous(node.text) {
		return node
	}
	for _, t := range r.about[node.text] {
		switch {
		case connectivePredicates[t.predicate] != "":
			return r.connective(t, data || r.isDatatype(node))
		case t.predicate == "owl:onProperty":
			return r.restriction(t)
		case t.predicate == "owl:inverseOf":
			return call("ObjectInverseOf", r.expression(t.object, false))
		case t.predicate == "owl:onDatatype":
			restricted := call("DatatypeRestriction", t.object)
			for _, item := range r.items(r.value(node.text, "owl:withRestrictions")) {
				for _, f := range r.about[item.text] {
					restricted.args = append(restricted.args, resource(f.predicate), f.object)
				}
			}
			return restricted
		}
	}
	return node
}

func (r *rdfReader) connective(t triple, data bool) *term {
	head, members := connectivePredicates[t.predicate], []*term{t.object}
	if head[0] == '*' {
		members = r.items(t.object)
	}
	return call(specific(head, data), r.each(members, data)...)
}

func (r *rdfReader) restriction(on triple) *term {
	qualifier := cmp.Or(r.value(on.subject, "owl:onClass"), r.value(on.subject, "owl:onDataRange"))
	var found *term
	for _, t := range r.about[on.subject] {
		head := cmp.Or(restrictionPredicates[t.predicate], plainCardinalities[t.predicate])
		if head == "" {
			continue
		}
		data, args := r.isData(on.object.text) || r.isDatatype(qualifier), []*term{r.expression(on.object, false)}
		switch {
		case strings.HasSuffix(head, "Cardinality"):
			if args = append([]*term{leaf("Count", t.object.text)}, args...); qualifier != nil {
				args = append(args, r.expression(qualifier, data))
			}
		case head != "*HasSelf":
			data = data || r.isDatatype(t.object)
			args = append(args, r.expression(t.object, data))
		}
		if found != nil {
			return call("a restriction with two conditions")
		}
		found = call(specific(head, data), args...)
	}
	return cmp.Or(found, call("a restriction with no condition"))
}

// structural are the predicates and types that only hold an expression or an axiom together.
var structural = strings.Fields(`rdf:first rdf:rest rdf:List rdf:Property owl:onProperty owl:onClass owl:onDataRange owl:onDatatype
	owl:withRestrictions owl:members owl:distinctMembers owl:annotatedSource owl:annotatedProperty owl:annotatedTarget owl:sourceIndividual
	owl:assertionProperty owl:targetIndividual owl:targetValue owl:Restriction owl:DataRange owl:Axiom owl:Annotation
	owl:DeprecatedClass owl:DeprecatedProperty owl:OntologyProperty`)

// axiom returns what a triple states, or nil if it is only a part of something.
func (r *rdfReader) axiom(t triple) *term {
	subject, p := resource(t.subject), t.predicate
	data := r.isData(t.subject)
	switch {
	case p == "rdf:type":
		return r.typing(t)
	case p == "owl:imports":
		return call("Import", t.object)
	case p == "owl:equivalentClass" && r.isDatatype(subject):
		return call("DatatypeDefinition", subject, r.expression(t.object, true))
	case p == "owl:inverseOf" && anonymous(t.subject), axiomPredicates[p] != "" && r.isAnnotation(t.subject):
		return nil
	case axiomPredicates[p] != "":
		return call(specific(axiomPredicates[p], data), r.expression(subject, false), r.expression(t.object, data && p == "rdfs:range"))
	case p == "owl:propertyChainAxiom":
		return call("SubObjectPropertyOf", call("ObjectPropertyChain", r.each(r.items(t.object), false)...), r.expression(subject, false))
	case p == "owl:disjointUnionOf":
		return call("DisjointUnion", append([]*term{subject}, r.each(r.items(t.object), false)...)...)
	case p == "owl:hasKey":
		return call("HasKey")
	case connectivePredicates[p] != "" && !anonymous(t.subject):
		return call("EquivalentClasses", subject, r.connective(t, false))
	case p == "owl:onProperty" && !anonymous(t.subject):
		return call("EquivalentClasses", subject, r.restriction(t))
	case slices.Contains(structural, p), cmp.Or(connectivePredicates[p], restrictionPredicates[p], plainCardinalities[p]) != "", strings.HasPrefix(p, "xsd:"):
		return nil
	}
	return r.assertion(t)
}

func (r *rdfReader) assertion(t triple) *term {
	subject, p := resource(t.subject), t.predicate
	switch declared := r.logical[p] || r.is(p, "owl:ObjectProperty") || r.isData(p) || strings.HasSuffix(p, "ObjectProperty") && standard(p); {
	case r.is(t.subject, "owl:Ontology"):
		return call("Annotation", resource(p), t.object)
	case r.isAnnotation(p) || !declared && !standard(p):
		return call("AnnotationAssertion", resource(p), subject, t.object)
	case !declared:
		return call(p)
	}
	return call(specific("*PropertyAssertion", t.object.head == "Literal"), resource(p), subject, t.object)
}

func (r *rdfReader) typing(t triple) *term {
	subject, kind := resource(t.subject), t.object.text
	switch {
	case kind == "owl:Ontology" && !anonymous(t.subject):
		return subject
	case kind == "owl:Ontology", slices.Contains(structural, kind), strings.HasPrefix(kind, "skos:") && kind != "skos:Concept":
		return nil
	case declarationTypes[kind] != "" || kind == "rdfs:Class" || kind == "skos:Concept":
		if anonymous(t.subject) {
			return nil
		}
		return call("Declaration", leaf(cmp.Or(declarationTypes[kind], "Class"), t.subject))
	case characteristicTypes[kind] != "":
		return call(specific(characteristicTypes[kind], r.isData(t.subject)), r.expression(subject, false))
	case listTypes[kind] != "":
		members := r.each(r.items(cmp.Or(r.value(t.subject, "owl:members"), r.value(t.subject, "owl:distinctMembers"))), false)
		return call(specific(listTypes[kind], len(members) > 0 && r.isData(members[0].text)), members...)
	case kind == "owl:NegativePropertyAssertion":
		property, source := r.value(t.subject, "owl:assertionProperty"), r.value(t.subject, "owl:sourceIndividual")
		target := cmp.Or(r.value(t.subject, "owl:targetIndividual"), r.value(t.subject, "owl:targetValue"))
		if property == nil || source == nil || target == nil {
			fail("a negative property assertion lacks its property, source or target")
		}
		return call(specific("Negative*PropertyAssertion", target.head == "Literal"), append(r.annotationsOf(t.subject), r.expression(property, false), source, target)...)
	case strings.HasPrefix(kind, "http://www.w3.org/2003/11/swrl#"):
		return call("DLSafeRule")
	}
	return call("ClassAssertion", r.expression(t.object, false), subject)
}
