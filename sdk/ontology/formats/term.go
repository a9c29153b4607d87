package formats

import (
	"net/url"
	"regexp"
	"strings"
)

// A term is a part of OWL's structural model, which all four syntaxes pass through. One with no
// args is a leaf: an entity or other IRI, a Literal, or a Count. Its text is then the IRI or the value.
type term struct {
	head string
	text string
	// datatype is that of a literal, or its language after "@".
	datatype string
	args     []*term
}

func call(head string, args ...*term) *term { return &term{head: head, args: args} }

func leaf(head, text string) *term { return &term{head: head, text: text} }

func literal(text, datatype string) *term {
	if datatype == "rdf:PlainLiteral" || datatype == "" {
		if at := strings.LastIndex(text, "@"); datatype != "" && at == len(text)-1 && at >= 0 {
			text = text[:at]
		}
		datatype = "xsd:string"
	}
	return &term{head: "Literal", text: text, datatype: datatype}
}

// entities are the heads of leaves that name something.
var entities = map[string]bool{
	"IRI": true, "Class": true, "Datatype": true, "ObjectProperty": true, "DataProperty": true,
	"AnnotationProperty": true, "NamedIndividual": true, "AnonymousIndividual": true,
}

// namespaces are those whose IRIs are always held short, as owl:Thing.
var namespaces = [][2]string{
	{"owl:", "http://www.w3.org/2002/07/owl#"},
	{"rdf:", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"},
	{"rdfs:", "http://www.w3.org/2000/01/rdf-schema#"},
	{"xsd:", "http://www.w3.org/2001/XMLSchema#"},
	{"skos:", "http://www.w3.org/2004/02/skos/core#"},
}

// maxIRI stops a long prefix from multiplying the size of a file.
const maxIRI = 1000

func short(iri string) string {
	if len(iri) > maxIRI {
		fail("the IRI %.40q is longer than %d bytes", iri, maxIRI)
	}
	for _, n := range namespaces {
		if local, found := strings.CutPrefix(iri, n[1]); found {
			return n[0] + local
		}
	}
	return iri
}

func long(name string) string {
	for _, n := range namespaces {
		if local, found := strings.CutPrefix(name, n[0]); found {
			return n[1] + local
		}
	}
	return name
}

func standard(name string) bool { return long(name) != name }

func anonymous(name string) bool { return strings.HasPrefix(name, "_:") }

var absolute = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

// resolve keeps letters beyond ASCII as they were written, since IRIs are compared as text.
func resolve(base, reference string) string {
	base, _, _ = strings.Cut(base, "#")
	switch {
	case absolute.MatchString(reference) || base == "":
		return reference
	case reference == "" || reference[0] == '#':
		return base + reference
	}
	path, fragment, hasFragment := strings.Cut(reference, "#")
	b, baseErr := url.Parse(base)
	p, err := url.Parse(path)
	if baseErr != nil || err != nil {
		return base + reference
	}
	resolved := b.ResolveReference(p).String()
	if unescaped, err := url.PathUnescape(resolved); err == nil && !strings.Contains(base+path, "%") {
		resolved = unescaped
	}
	if hasFragment {
		resolved += "#" + fragment
	}
	return resolved
}

// prefixes maps "owl:" and the like to namespaces.
type prefixes map[string]string

func standardPrefixes() prefixes {
	p := prefixes{}
	for _, n := range namespaces {
		p[n[0]] = n[1]
	}
	return p
}

// expand reports false for a name with no declared prefix.
func (p prefixes) expand(name string) (string, bool) {
	if anonymous(name) {
		return name, true
	}
	colon := strings.Index(name, ":") + 1
	namespace, declared := p[name[:colon]]
	if colon == 0 {
		namespace, declared = p[":"]
	}
	return short(namespace + strings.ReplaceAll(name[colon:], `\`, "")), declared
}

// generic returns a head with "*" for its Object or Data, and whether it was Data.
func generic(head string) (string, bool) {
	if strings.HasPrefix(head, "Datatype") {
		return head, true
	}
	if before, after, data := strings.Cut(head, "Data"); data {
		return before + "*" + after, true
	}
	return strings.Replace(head, "Object", "*", 1), false
}

func specific(head string, data bool) string {
	if data {
		return strings.Replace(head, "*", "Data", 1)
	}
	return strings.Replace(head, "*", "Object", 1)
}
