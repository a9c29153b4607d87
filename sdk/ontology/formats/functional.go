package formats

import (
	"bytes"
	"fmt"
	"strings"
)

type functionalReader struct {
	scanner
	prefixes prefixes
}

func readFunctional(text string) *term {
	r := &functionalReader{scanner{text: text, commentMarks: "#"}, standardPrefixes()}
	for r.accept("Prefix") {
		r.expect("(")
		name := r.word("=")
		r.expect("=")
		r.expect("<")
		r.prefixes[name] = r.until(">")
		r.expect(")")
	}
	t := r.term()
	if r.peek() != 0 {
		r.unexpected("the end")
	}
	return t
}

func (r *functionalReader) term() *term {
	defer r.enter()()
	switch {
	case r.accept("<"):
		return leaf("IRI", short(r.until(">")))
	case r.accept(`"`):
		text := r.until(`"`)
		if r.accept("^^") {
			return literal(text, r.term().text)
		}
		if r.peek() == '@' {
			return literal(text, r.word("()"))
		}
		return literal(text, "")
	}
	t := new(term)
	if r.peek() != '(' {
		t.head = r.word(`()<"`)
	}
	switch {
	case strings.Contains(t.head, ":"):
		iri, declared := r.prefixes.expand(t.head)
		if !declared {
			r.fail("the prefix of %.40q is not declared", t.head)
		}
		return leaf("IRI", iri)
	case t.head != "" && strings.Trim(t.head, "0123456789") == "":
		return leaf("Count", t.head)
	}
	for r.expect("("); !r.accept(")"); {
		t.args = append(t.args, r.term())
	}
	if entities[t.head] && len(t.args) == 1 {
		return leaf(t.head, t.args[0].text)
	}
	return t
}

func writeFunctional(ontology *term) []byte {
	var b bytes.Buffer
	for _, n := range namespaces {
		fmt.Fprintf(&b, "Prefix(%s=<%s>)\n", n[0], n[1])
	}
	b.WriteString("\nOntology(")
	for _, t := range ontology.args {
		b.WriteString(t.functional() + "\n")
	}
	b.WriteString(")\n")
	return b.Bytes()
}

var functionalEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// bracketed writes an IRI as Turtle and functional syntax do.
func bracketed(name string) string {
	if standard(name) || anonymous(name) {
		return name
	}
	return "<" + name + ">"
}

func (t *term) quoted(escapes *strings.Replacer) string {
	text := `"` + escapes.Replace(t.text) + `"`
	switch {
	case t.datatype == "xsd:string":
		return text
	case strings.HasPrefix(t.datatype, "@"):
		return text + t.datatype
	}
	return text + "^^" + bracketed(t.datatype)
}

func (t *term) functional() string {
	switch {
	case t.head == "Literal":
		return t.quoted(functionalEscapes)
	case t.head == "Count":
		return t.text
	case entities[t.head]:
		return bracketed(t.text)
	case t.head == "Declaration":
		return "Declaration(" + t.args[0].head + "(" + t.args[0].functional() + "))"
	}
	parts := make([]string, len(t.args))
	for i, arg := range t.args {
		parts[i] = arg.functional()
	}
	return t.head + "(" + strings.Join(parts, " ") + ")"
}
