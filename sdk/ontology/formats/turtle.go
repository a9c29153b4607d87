package formats

import (
	"bytes"
	"fmt"
	"strings"
)

type turtleReader struct {
	scanner
	graph
	prefixes prefixes
	base     string
}

func readTurtle(text string) *graph {
	r := &turtleReader{scanner: scanner{text: text, commentMarks: "#"}, prefixes: standardPrefixes()}
	for r.peek() != 0 {
		if r.directive() {
			continue
		}
		nested := r.peek() == '['
		subject := r.node()
		if subject.head == "Literal" {
			r.fail("a statement cannot start with the value %.20q", subject.text)
		}
		if !nested || r.peek() != '.' {
			r.properties(subject.text)
		}
		r.expect(".")
	}
	return &r.graph
}

func (r *turtleReader) directive() bool {
	if !strings.ContainsRune("@PpBb", rune(r.peek())) {
		return false
	}
	start := r.at
	switch strings.TrimPrefix(strings.ToLower(r.word("<")), "@") {
	case "prefix":
		name := r.word("<")
		r.expect("<")
		r.prefixes[name] = resolve(r.base, r.until(">"))
	case "base":
		r.expect("<")
		r.base = long(short(resolve(r.base, r.until(">"))))
	default:
		r.at = start
		return false
	}
	r.accept(".")
	return true
}

func (r *turtleReader) properties(subject string) {
	for more := true; more; {
		predicate := r.node()
		for ok := true; ok; ok = r.accept(",") {
			r.add(subject, predicate.text, r.node())
		}
		for more = false; r.accept(";"); {
			more = r.peek() != '.' && r.peek() != ']'
		}
	}
}

const turtleStops = `<>()[],;"'#^`

func (r *turtleReader) node() *term {
	defer r.enter()()
	switch {
	case r.accept("<"):
		return resource(short(resolve(r.base, r.until(">"))))
	case r.accept("["):
		blank := r.blank()
		if r.peek() != ']' {
			r.properties(blank)
		}
		// The OWL 2 Primer has a full stop here, and so have files copied from it.
		r.accept(".")
		r.expect("]")
		return resource(blank)
	case r.accept("("):
		var items []*term
		for !r.accept(")") {
			items = append(items, r.node())
		}
		return r.list(items)
	}
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if r.accept(quote) {
			return r.literal(r.until(quote))
		}
	}
	return r.bare(r.name())
}

// name leaves a full stop at the end of a word for the statement.
func (r *turtleReader) name() string {
	word := r.word(turtleStops)
	name := strings.TrimRight(word, ".")
	if r.at -= len(word) - len(name); name == "" {
		r.unexpected("a name")
	}
	return name
}

func (r *turtleReader) literal(text string) *term {
	switch {
	case r.accept("^^"):
		return literal(text, r.node().text)
	case r.peek() == '@':
		return literal(text, r.name())
	}
	return literal(text, "")
}

func (r *turtleReader) bare(word string) *term {
	switch _, numeric := parseNumber(word); {
	case word == "a":
		return resource("rdf:type")
	case word == "true" || word == "false":
		return literal(word, "xsd:boolean")
	case numeric && strings.ContainsAny(word, "eE"):
		return literal(word, "xsd:double")
	case numeric && strings.Contains(word, "."):
		return literal(word, "xsd:decimal")
	case numeric:
		return literal(word, "xsd:integer")
	case anonymous(word):
		return resource(labelled(word[2:]))
	case !strings.Contains(word, ":"):
		r.fail("%.40q is not Turtle, and the file is not RDF/XML, OWL/XML, functional syntax or fuzzyDL", word)
	}
	iri, declared := r.prefixes.expand(word)
	if !declared {
		r.fail("the prefix of %.40q is not declared", word)
	}
	return resource(iri)
}

var turtleEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

func writeTurtle(g *graph) []byte {
	var b bytes.Buffer
	for _, n := range namespaces {
		fmt.Fprintf(&b, "@prefix %s <%s> .\n", n[0], n[1])
	}
	order, about := g.subjects()
	for _, subject := range order {
		var lines []string
		for _, t := range about[subject] {
			object := bracketed(t.object.text)
			if t.object.head == "Literal" {
				object = t.object.quoted(turtleEscapes)
			}
			lines = append(lines, bracketed(t.predicate)+" "+object)
		}
		fmt.Fprintf(&b, "\n%s %s .\n", bracketed(subject), strings.Join(lines, " ;\n    "))
	}
	return b.Bytes()
}
