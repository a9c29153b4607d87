package formats

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
)

func readOWLXML(root *element) *term {
	p, ontology := standardPrefixes(), call("Ontology")
	if iri := root.get("ontologyIRI"); iri != "" {
		ontology.args = append(ontology.args, leaf("IRI", short(iri)))
	}
	for _, e := range root.children {
		if e.name == "owl:Prefix" {
			p[e.get("name")+":"] = e.get("IRI")
		} else {
			ontology.args = append(ontology.args, owlElement(e, p))
		}
	}
	return ontology
}

func owlElement(e *element, p prefixes) *term {
	head, text := strings.TrimPrefix(e.name, "owl:"), strings.TrimSpace(string(e.text))
	expand := func(name string) string {
		iri, declared := p.expand(name)
		if !declared {
			fail("the prefix of %.40q is not declared", name)
		}
		return iri
	}
	switch abbreviated := e.get("abbreviatedIRI"); {
	case head == "Literal":
		return e.literal(string(e.text), short(e.get("datatypeIRI")))
	case head == "IRI":
		return leaf(head, e.iri(text))
	case head == "AbbreviatedIRI":
		return leaf("IRI", expand(text))
	case head == "Import":
		return call(head, leaf("IRI", text))
	case head == "AnonymousIndividual":
		return leaf(head, "_:"+strings.TrimPrefix(e.get("nodeID"), "_:"))
	case abbreviated != "":
		return leaf(head, expand(abbreviated))
	case entities[head]:
		return leaf(head, e.iri(e.get("IRI")))
	}
	t := call(head)
	if count := e.get("cardinality"); count != "" {
		t.args = append(t.args, leaf("Count", count))
	}
	for _, child := range e.children {
		if arg := owlElement(child, p); arg.head == "FacetRestriction" {
			t.args = append(append(t.args, leaf("IRI", short(child.get("facet")))), arg.args...)
		} else {
			t.args = append(t.args, arg)
		}
	}
	return t
}

func writeOWLXML(ontology *term) []byte {
	b := bytes.NewBufferString(xml.Header)
	fmt.Fprintf(b, "<Ontology xmlns=\"%s\" ontologyIRI=\"%s\">\n", long("owl:"), escape(ontology.args[0].text))
	for _, t := range ontology.args[1:] {
		t.writeXML(b, "  ")
	}
	b.WriteString("</Ontology>\n")
	return b.Bytes()
}

func (t *term) writeXML(b *bytes.Buffer, indent string) {
	b.WriteString(indent)
	switch {
	case t.head == "Literal":
		fmt.Fprintf(b, "<Literal%s>%s</Literal>\n", t.typing("datatypeIRI"), escape(t.text))
	case t.head == "IRI":
		fmt.Fprintf(b, "<IRI>%s</IRI>\n", escape(long(t.text)))
	case t.head == "AnonymousIndividual":
		fmt.Fprintf(b, "<AnonymousIndividual nodeID=\"%s\"/>\n", escape(t.text[2:]))
	case entities[t.head]:
		fmt.Fprintf(b, "<%s IRI=\"%s\"/>\n", t.head, escape(long(t.text)))
	default:
		args, count := t.args, ""
		if args[0].head == "Count" {
			args, count = args[1:], ` cardinality="`+args[0].text+`"`
		}
		fmt.Fprintf(b, "<%s%s>\n", t.head, count)
		if t.head == "DatatypeRestriction" {
			args[0].writeXML(b, indent+"  ")
			for args = args[1:]; len(args) > 0; args = args[2:] {
				fmt.Fprintf(b, "%s  <FacetRestriction facet=\"%s\">\n", indent, long(args[0].text))
				args[1].writeXML(b, indent+"    ")
				fmt.Fprintf(b, "%s  </FacetRestriction>\n", indent)
			}
		}
		for _, arg := range args {
			arg.writeXML(b, indent+"  ")
		}
		fmt.Fprintf(b, "%s</%s>\n", indent, t.head)
	}
}
