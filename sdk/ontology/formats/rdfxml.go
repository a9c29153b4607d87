package formats

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

func readRDFXML(root *element) *graph {
	if root.name != "rdf:RDF" {
		fail("the XML starts with %.80q, and not with rdf:RDF or an OWL Ontology", root.name)
	}
	g := new(graph)
	for _, e := range root.children {
		g.describe(e)
	}
	return g
}

// rdfAttribute also takes the attribute with no prefix, as early RDF wrote it.
func (e *element) rdfAttribute(name string) (string, bool) {
	if value, found := e.lookup("rdf:" + name); found {
		return value, true
	}
	return e.lookup(name)
}

// subject returns the node that an element names with an attribute, or "".
func (e *element) subject(attribute string) string {
	if reference, found := e.rdfAttribute(attribute); found {
		// An empty name would read as none.
		return e.iri(resolve("file:ontology", resolve(e.base, reference)))
	}
	if label, found := e.rdfAttribute("nodeID"); found {
		return labelled(label)
	}
	return ""
}

func (g *graph) describe(e *element) *term {
	subject := e.subject("about")
	if id, found := e.rdfAttribute("ID"); found {
		subject = e.iri(resolve("file:ontology", resolve(e.base, "#"+id)))
	}
	if subject == "" {
		subject = g.blank()
	}
	if e.name != "rdf:Description" {
		g.add(subject, "rdf:type", resource(e.name))
	}
	g.attributes(subject, e)
	for _, child := range e.children {
		g.add(subject, child.name, g.object(child))
	}
	return resource(subject)
}

func describes(a attribute) bool {
	return !slices.Contains([]string{"about", "ID", "nodeID", "resource", "datatype", "parseType"}, strings.TrimPrefix(a.name, "rdf:"))
}

func (g *graph) attributes(subject string, e *element) {
	for _, a := range e.attributes {
		if a.name == "rdf:type" {
			g.add(subject, a.name, resource(e.iri(a.value)))
		} else if describes(a) {
			g.add(subject, a.name, e.literal(a.value, ""))
		}
	}
}

// object reads the value of a property element.
func (g *graph) object(e *element) *term {
	switch parseType, given := e.rdfAttribute("parseType"); {
	case parseType == "Collection":
		var items []*term
		for _, child := range e.children {
			items = append(items, g.describe(child))
		}
		return g.list(items)
	case parseType == "Resource":
		return g.describe(&element{name: "rdf:Description", children: e.children})
	case given:
		return literal(string(e.text), "rdf:XMLLiteral")
	case len(e.children) > 1:
		fail("the property %.80q has more than one value inside it", e.name)
	case len(e.children) == 1:
		return g.describe(e.children[0])
	}
	object := e.subject("resource")
	if object == "" && slices.ContainsFunc(e.attributes, describes) {
		object = g.blank()
	}
	if object != "" {
		g.attributes(object, e)
		return resource(object)
	}
	datatype, typed := e.rdfAttribute("datatype")
	if typed {
		datatype = e.iri(datatype)
	}
	return e.literal(string(e.text), datatype)
}

var xmlLocalName = regexp.MustCompile(`[\pL_][\pL\d_.-]*$`)

func writeRDFXML(g *graph) []byte {
	b := bytes.NewBufferString(xml.Header + "<rdf:RDF")
	for _, n := range namespaces {
		fmt.Fprintf(b, "\n    xmlns:%s=\"%s\"", strings.TrimSuffix(n[0], ":"), n[1])
	}
	b.WriteString(">\n")
	reference := func(attribute, name string) string {
		if anonymous(name) {
			return `rdf:nodeID="` + name[2:] + `"`
		}
		return attribute + `="` + escape(long(name)) + `"`
	}
	order, about := g.subjects()
	for _, subject := range order {
		fmt.Fprintf(b, "  <rdf:Description %s>\n", reference("rdf:about", subject))
		for _, t := range about[subject] {
			name, namespace := t.predicate, ""
			if !standard(name) {
				local := xmlLocalName.FindString(name)
				if local == "" {
					fail("RDF/XML cannot name the property %.80q: choose another syntax", name)
				}
				name, namespace = "p:"+local, ` xmlns:p="`+escape(strings.TrimSuffix(name, local))+`"`
			}
			if t.object.head == "Literal" {
				fmt.Fprintf(b, "    <%s%s%s>%s</%[1]s>\n", name, namespace, t.object.typing("rdf:datatype"), escape(t.object.text))
			} else {
				fmt.Fprintf(b, "    <%s%s %s/>\n", name, namespace, reference("rdf:resource", t.object.text))
			}
		}
		b.WriteString("  </rdf:Description>\n")
	}
	b.WriteString("</rdf:RDF>\n")
	return b.Bytes()
}
