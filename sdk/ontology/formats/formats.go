// Package formats reads and writes ontologies.
//
// It reads fuzzyDL, SKOS, and OWL 2 with Fuzzy OWL 2 annotations in RDF/XML, Turtle, OWL/XML and
// functional syntax. It writes OWL 2 in those four. Nothing is fetched: an import is noted as unread.
package formats

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/descry-project/descry/sdk/ontology/dl"
)

// The limits on a file. Nesting is limited by [dl.MaxDepth].
const (
	// MaxSize is in bytes.
	MaxSize = 16 << 20
	// MaxParts counts expressions, once shared ones are written out.
	MaxParts = 1 << 20
)

var (
	errTooDeep  = fmt.Errorf("it nests more than %d deep", dl.MaxDepth)
	errTooLarge = fmt.Errorf("it has more than %d parts", MaxParts)
)

// A Syntax is a way of writing an ontology down.
type Syntax string

// The syntaxes. All but FuzzyDL can be written.
const (
	FuzzyDL    Syntax = "fuzzydl"
	RDFXML     Syntax = "rdfxml"
	Turtle     Syntax = "turtle"
	OWLXML     Syntax = "owlxml"
	Functional Syntax = "functional"
)

// A Document is the content of a file. Its ontology and queries are valid.
type Document struct {
	Syntax   Syntax
	Ontology *dl.Ontology
	// Queries are those of a fuzzyDL file.
	Queries []dl.Query
}

var (
	comments         = regexp.MustCompile(`^(?:\s+|[#%][^\r\n]*)*`)
	startsXML        = regexp.MustCompile(`^<(?:[?!]|[\w:.-]+\s)`)
	startsFunction   = regexp.MustCompile(`^(?:Prefix|Ontology)\s*\(`)
	startsManchester = regexp.MustCompile(`^(?:Prefix|Ontology):`)
)

// Read reads a file in any of the syntaxes, which it tells by the content.
func Read(data []byte) (d *Document, err error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the file is over the limit of %d MB", MaxSize>>20)
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	defer catch(&err)
	d = new(Document)
	switch start := data[len(comments.Find(data)):]; {
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case start[0] == '(':
		d.Syntax = FuzzyDL
		d.Ontology, d.Queries = readFuzzyDL(string(data))
	case startsManchester.Match(start), start[0] == '{', bytes.HasPrefix(start, []byte("format-version:")):
		return nil, errors.New("Descry does not read Manchester syntax, JSON-LD or OBO: save the ontology as Turtle or RDF/XML") //nolint:staticcheck // It starts with a name.
	case startsFunction.Match(start):
		d.Syntax, d.Ontology = Functional, fromOWL(readFunctional(string(data)))
	case startsXML.Match(start):
		if root := readXML(data); root.name == "owl:Ontology" {
			d.Syntax, d.Ontology = OWLXML, fromOWL(readOWLXML(root))
		} else {
			d.Syntax, d.Ontology = RDFXML, fromOWL(fromRDF(readRDFXML(root)))
		}
	default:
		d.Syntax, d.Ontology = Turtle, fromOWL(fromRDF(readTurtle(string(data))))
	}
	return d, nil
}

// Write writes a valid ontology as OWL 2. It also returns the axioms that OWL cannot express, which it leaves out.
func Write(o *dl.Ontology, syntax Syntax) (data []byte, omitted []dl.Axiom, err error) {
	write, known := map[Syntax]func(*term) []byte{
		Functional: writeFunctional,
		OWLXML:     writeOWLXML,
		Turtle:     func(t *term) []byte { return writeTurtle(toRDF(t)) },
		RDFXML:     func(t *term) []byte { return writeRDFXML(toRDF(t)) },
	}[syntax]
	if !known {
		return nil, nil, fmt.Errorf("%.40q is not one of %s, %s, %s and %s", syntax, RDFXML, Turtle, OWLXML, Functional)
	}
	defer catch(&err)
	tree, omitted := toOWL(o)
	return write(tree), omitted, nil
}

// A failure carries an error out of a recursive parser, as in encoding/json.
type failure struct{ error }

func fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func catch(err *error) {
	if cause := recover(); cause != nil {
		f, ours := cause.(failure)
		if !ours {
			panic(cause)
		}
		*err = f.error
	}
}

// attempt runs a step, and returns its failure.
func attempt(step func()) (err error) {
	defer catch(&err)
	step()
	return nil
}

// A budget limits the depth and size of what a file expands to.
type budget struct{ depth, parts int }

// enter counts a part, and returns the function that leaves it.
func (b *budget) enter() func() {
	if b.parts++; b.parts > MaxParts {
		check(errTooLarge)
	}
	if b.depth++; b.depth > dl.MaxDepth {
		check(errTooDeep)
	}
	return func() { b.depth-- }
}
