package formats

import (
	"cmp"
	"encoding/xml"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// A fuzzyLabel is an annotation of Bobillo and Straccia's "Fuzzy ontology representation using OWL 2".
type fuzzyLabel struct {
	Type                                                  string `xml:"fuzzyType,attr"`
	FuzzyLogic, Degree, Modifier, Datatype, Concept, Role fuzzyElement
}

type fuzzyElement struct {
	Attributes []xml.Attr     `xml:",any,attr"`
	Concepts   []fuzzyElement `xml:"Concept"`
	Weights    []string       `xml:"Weights>Weight"`
	Names      []string       `xml:"Names>Name"`
}

func (e fuzzyElement) get(name string) string {
	for _, a := range e.Attributes {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func labelNumber(text string) float64 {
	x, ok := parseNumber(strings.TrimSpace(text))
	if !ok {
		fail("a fuzzyLabel has %.20q where a number should be", text)
	}
	return x
}

func (e fuzzyElement) number(name string) float64 { return labelNumber(e.get(name)) }

func (e fuzzyElement) corners() (numbers []float64) {
	for _, name := range []string{"a", "b", "c", "d"} {
		if e.get(name) != "" {
			numbers = append(numbers, e.number(name))
		}
	}
	return numbers
}

// bracketedIRI is how Protégé's plugin writes an IRI in an attribute, although XML forbids it.
var bracketedIRI = regexp.MustCompile(`="<([^"<>]*)>"`)

// readFuzzyLabel returns nil for any other annotation. With one, the logic is fuzzyDL's default until the file names another.
func (r *owlReader) readFuzzyLabel(property, value *term) *fuzzyLabel {
	if !strings.HasSuffix(property.text, "fuzzyLabel") {
		return nil
	}
	label := new(fuzzyLabel)
	if err := xml.Unmarshal([]byte(bracketedIRI.ReplaceAllString(value.text, `="$1"`)), label); err != nil {
		fail("the fuzzyLabel %.60q is malformed: %w", value.text, err)
	}
	r.ontology.Logic = cmp.Or(r.ontology.Logic, fuzzy.Lukasiewicz)
	return label
}

func (r *owlReader) setLogic(label *fuzzyLabel) {
	name := label.FuzzyLogic.get("logic")
	if r.ontology.Logic = fuzzy.Logic(strings.ToLower(name)); !slices.Contains(fuzzy.Logics, r.ontology.Logic) {
		fail("the logic %.40q is not classical, zadeh, goedel, lukasiewicz or product", name)
	}
}

// find returns the IRI that a label refers to.
func (r *owlReader) find(name string) string {
	name = strings.Trim(name, "<> \t\r\n")
	if strings.Contains(name, "/") {
		return short(name)
	}
	return cmp.Or(r.names[name], r.names[name[strings.LastIndexAny(name, ":#")+1:]], name)
}

func (r *owlReader) modified(e fuzzyElement, data bool) *dl.Expr {
	label := r.fuzzyLabels[r.find(e.get("modifier"))]
	if label == nil {
		fail("the modifier %.40q is not defined", e.get("modifier"))
	}
	return modify(modifierShape(label.Modifier.get("type"), label.Modifier.corners()), r.concept(resource(r.find(e.get("base"))), data))
}

func (r *owlReader) fuzzyDatatype(name string) *dl.Expr {
	e := r.fuzzyLabels[name].Datatype
	var shape *dl.Expr
	if kind := strings.ToLower(e.get("type")); kind == "modified" {
		shape = r.modified(e, true)
	} else {
		low, high := 0.0, 1.0
		if definition := r.definitions[name]; definition != nil && kind == "linear" {
			r.concept(definition, true).Walk(func(part *dl.Expr) {
				if part.Op == dl.OpFacet && part.Name[0] == '>' {
					low = labelNumber(part.Args[0].Name)
				} else if part.Op == dl.OpFacet {
					high = labelNumber(part.Args[0].Name)
				}
			})
		}
		shape = datatypeShape(kind, low, high, e.corners())
	}
	if shape.Validate() != nil {
		check(unreadError("the fuzzy datatype " + dl.LocalName(name)))
	}
	return shape
}

func (r *owlReader) defineFuzzyConcepts() {
	for _, name := range slices.Sorted(maps.Keys(r.fuzzyLabels)) {
		if label := r.fuzzyLabels[name]; label.Type == "concept" {
			r.try("fuzzy concept "+dl.LocalName(name), func() []dl.Axiom { return []dl.Axiom{dl.Define(name, r.fuzzyConcept(label.Concept))} })
		}
	}
}

// fuzzyConcept returns nil for one that is malformed.
func (r *owlReader) fuzzyConcept(e fuzzyElement) *dl.Expr {
	kind := e.get("type")
	made := &dl.Expr{Op: fuzzyConceptOps[kind]}
	if kind == "weighted" {
		made.Op, e.Concepts = dl.OpSum, []fuzzyElement{e}
	}
	for _, part := range e.Concepts {
		e.Weights, e.Names = append(e.Weights, part.get("value")), append(e.Names, part.get("base"))
	}
	for _, weight := range e.Weights {
		made.Numbers = append(made.Numbers, labelNumber(weight))
	}
	for _, name := range e.Names {
		made.Args = append(made.Args, r.named(r.find(name), false))
	}
	switch kind {
	case "modified":
		return r.modified(e, false)
	case "nominal":
		made = dl.Weighted(e.number("value"), dl.Nominal(r.find(e.get("individual"))))
	case "choquet":
		made = choquet(made.Numbers, made.Args)
	case "qowa":
		made = quantified(r.named(r.find(e.get("quantifier")), true), made.Args)
	}
	if !soundWeights(made) {
		return nil
	}
	return made
}
