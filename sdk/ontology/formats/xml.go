package formats

import (
	"bytes"
	"encoding/xml"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// An element has its names as short IRIs, and its base and language inherited.
type element struct {
	name           string
	attributes     []attribute
	children       []*element
	text           []byte
	base, language string
}

type attribute struct{ name, value string }

func (e *element) lookup(name string) (string, bool) {
	for _, a := range e.attributes {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (e *element) get(name string) string {
	value, _ := e.lookup(name)
	return value
}

func (e *element) iri(reference string) string { return short(resolve(e.base, reference)) }

var entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')`)

// declare reads the entities of a document type. Only those given in place are known, so none is fetched.
func declare(entities map[string]string, directive, file []byte) {
	expanded := 0
	for _, match := range entityDeclaration.FindAllSubmatch(directive, 200) {
		name, value := string(match[1]), string(match[2])+string(match[3])
		if len(value) <= maxIRI {
			value = entityReference.ReplaceAllStringFunc(value, func(reference string) string {
				return entities[reference[1:len(reference)-1]]
			})
		}
		if expanded += len(value) * bytes.Count(file, []byte("&"+name+";")); len(value) > maxIRI || expanded > 4*MaxSize {
			fail("the entity %.40q expands too far", name)
		}
		entities[name] = value
	}
}

var entityReference = regexp.MustCompile(`&[^&;]+;`)

func readXML(data []byte) *element {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.Entity = map[string]string{"amp": "&"}
	d.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		// Read has decoded a file with a byte order mark already.
		if utf8.Valid(data) && strings.HasPrefix(strings.ToLower(label), "utf") {
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}
	var limits budget
	for open := []*element{{}}; ; {
		token, err := d.Token()
		if err == io.EOF { //nolint:errorlint // Token returns it bare.
			fail("the XML has no root element")
		}
		check(err)
		switch parent := open[len(open)-1]; t := token.(type) {
		case xml.Directive:
			declare(d.Entity, t, data)
		case xml.CharData:
			parent.text = append(parent.text, t...)
		case xml.StartElement:
			limits.enter()
			e := newElement(t, parent)
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.EndElement:
			limits.depth--
			if open = open[:len(open)-1]; len(open) == 1 {
				return parent
			}
		}
	}
}

func newElement(t xml.StartElement, parent *element) *element {
	const xmlNamespace = "http://www.w3.org/XML/1998/namespace"
	e := &element{name: short(t.Name.Space + t.Name.Local), base: parent.base, language: parent.language}
	for _, a := range t.Attr {
		switch {
		case a.Name.Space == xmlNamespace && a.Name.Local == "base":
			e.base = long(short(resolve(e.base, a.Value)))
		case a.Name.Space == xmlNamespace && a.Name.Local == "lang":
			e.language = a.Value
		case a.Name.Space != xmlNamespace && a.Name.Space != "xmlns" && a.Name.Local != "xmlns":
			e.attributes = append(e.attributes, attribute{short(a.Name.Space + a.Name.Local), a.Value})
		}
	}
	return e
}

func (e *element) literal(text, datatype string) *term {
	if e.language != "" && (datatype == "" || datatype == "rdf:PlainLiteral") {
		datatype = "@" + e.language
	}
	return literal(text, datatype)
}

func escape(text string) string {
	var b strings.Builder
	// A strings.Builder never fails.
	_ = xml.EscapeText(&b, []byte(text))
	return b.String()
}

// typing writes the attribute that gives a literal its language or datatype.
func (t *term) typing(attribute string) string {
	if language, tagged := strings.CutPrefix(t.datatype, "@"); tagged {
		return ` xml:lang="` + escape(language) + `"`
	}
	if t.datatype == "xsd:string" {
		return ""
	}
	return " " + attribute + `="` + escape(long(t.datatype)) + `"`
}
