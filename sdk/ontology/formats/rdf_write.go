package formats

import "strings"

func toRDF(ontology *term) *graph {
	g, iri := new(graph), ontology.args[0].text
	g.add(iri, "rdf:type", resource("owl:Ontology"))
	for _, t := range ontology.args[1:] {
		if t.head == "Annotation" {
			g.add(iri, t.args[0].text, t.args[1])
			continue
		}
		annotations, args := splitAnnotations(t.args)
		main := g.state(t.head, args)
		g.add(main.subject, main.predicate, main.object)
		for _, annotation := range annotations {
			node := g.typed("owl:Axiom")
			g.add(node, "owl:annotatedSource", resource(main.subject))
			g.add(node, "owl:annotatedProperty", resource(main.predicate))
			g.add(node, "owl:annotatedTarget", main.object)
			g.add(node, annotation.args[0].text, annotation.args[1])
		}
	}
	return g
}

func (g *graph) typed(kind string) string {
	node := g.blank()
	g.add(node, "rdf:type", resource(kind))
	return node
}

// state adds the parts of an axiom, and returns its main triple.
func (g *graph) state(head string, args []*term) triple {
	head, _ = generic(head)
	if head == "Sub*PropertyOf" && args[0].head == "ObjectPropertyChain" {
		return triple{g.node(args[1]).text, "owl:propertyChainAxiom", g.list(g.nodes(args[0].args))}
	}
	nodes := g.nodes(args)
	switch {
	case head == "Declaration":
		return triple{nodes[0].text, "rdf:type", resource(keyOf(declarationTypes, args[0].head))}
	case head == "ClassAssertion":
		return triple{nodes[1].text, "rdf:type", nodes[0]}
	case head == "DatatypeDefinition":
		return triple{nodes[0].text, "owl:equivalentClass", nodes[1]}
	case strings.HasSuffix(head, "Assertion"):
		return triple{nodes[1].text, nodes[0].text, nodes[2]}
	case len(nodes) == 1:
		return triple{nodes[0].text, "rdf:type", resource(keyOf(characteristicTypes, head))}
	case len(nodes) > 2:
		return triple{g.typed(keyOf(listTypes, head)), "owl:members", g.list(nodes)}
	}
	return triple{nodes[0].text, keyOf(axiomPredicates, head), nodes[1]}
}

func (g *graph) nodes(terms []*term) (nodes []*term) {
	for _, t := range terms {
		nodes = append(nodes, g.node(t))
	}
	return nodes
}

// node adds the triples of an expression, and returns the node that stands for it.
func (g *graph) node(t *term) *term {
	if len(t.args) == 0 {
		return t
	}
	head, data := generic(t.head)
	args, kind, qualifier := g.nodes(t.args), "owl:Class", "owl:onClass"
	if data {
		kind, qualifier = "rdfs:Datatype", "owl:onDataRange"
	}
	var node string
	switch predicate := keyOf(restrictionPredicates, head); {
	case head == "*InverseOf":
		node = g.blank()
		g.add(node, "owl:inverseOf", args[0])
	case head == "DatatypeRestriction":
		var facets []*term
		for rest := args[1:]; len(rest) > 0; rest = rest[2:] {
			facets = append(facets, resource(g.blank()))
			g.add(facets[len(facets)-1].text, rest[0].text, rest[1])
		}
		node = g.typed(kind)
		g.add(node, "owl:onDatatype", args[0])
		g.add(node, "owl:withRestrictions", g.list(facets))
	case head == "*ComplementOf":
		node = g.typed(kind)
		g.add(node, keyOf(connectivePredicates, t.head), args[0])
	case predicate == "":
		node = g.typed(kind)
		g.add(node, keyOf(connectivePredicates, head), g.list(args))
	case args[0].head == "Count":
		node = g.typed("owl:Restriction")
		g.add(node, "owl:onProperty", args[1])
		g.add(node, predicate, literal(args[0].text, "xsd:nonNegativeInteger"))
		g.add(node, qualifier, args[2])
	default:
		node = g.typed("owl:Restriction")
		g.add(node, "owl:onProperty", args[0])
		g.add(node, predicate, append(args, literal("true", "xsd:boolean"))[1])
	}
	return resource(node)
}
