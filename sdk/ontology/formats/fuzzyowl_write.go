package formats

import (
	"fmt"
	"hash/fnv"
	"math"
	"strconv"
	"strings"

	"github.com/descry-project/descry/sdk/ontology/dl"
)

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// fuzzyLabel returns the property and the value of an annotation.
func (w *owlWriter) fuzzyLabel(kind, content string) []*term {
	return []*term{w.entity("AnnotationProperty", "fuzzyLabel"), literal(`<fuzzyOwl2 fuzzyType="`+kind+`">`+content+`</fuzzyOwl2>`, "")}
}

// helper returns an entity that stands for some content, and whether it is new. Naming it by
// that content keeps it from meeting one of another meaning when an exported file is exported again.
func (w *owlWriter) helper(head, content string) (*term, bool) {
	if t := w.helpers[content]; t != nil {
		return t, false
	}
	hash := fnv.New64a()
	hash.Write([]byte(content))
	w.helpers[content] = w.entity(head, fmt.Sprintf("%s%x", dl.HelperPrefix, hash.Sum64()))
	return w.helpers[content], true
}

func (w *owlWriter) annotated(head, kind, content, identity string) (*term, bool) {
	t, isNew := w.helper(head, content+identity)
	if isNew {
		label := w.fuzzyLabel(kind, content)
		w.add("AnnotationAssertion", label[0], resource(t.text), label[1])
	}
	return t, isNew
}

// base names an expression, since a label can refer only to names.
func (w *owlWriter) base(e *dl.Expr, data bool) string {
	t := w.concept(e, data)
	if len(t.args) > 0 {
		head, definition := "Class", "EquivalentClasses"
		if data {
			head, definition = "Datatype", "DatatypeDefinition"
		}
		name, isNew := w.helper(head, t.functional())
		if isNew {
			w.add(definition, name, t)
		}
		t = name
	}
	if local, ours := strings.CutPrefix(t.text, w.namespace); ours && !strings.ContainsAny(local, "/:") {
		return escape(local)
	}
	return escape(long(t.text))
}

func shapeAttributes(kind string, corners ...float64) string {
	attributes := []string{`type="` + kind + `"`}
	for i, x := range corners {
		attributes = append(attributes, fmt.Sprintf(`%c="%s"`, 'a'+i, decimal(x)))
	}
	return strings.Join(attributes, " ")
}

// fuzzyPart returns an entity whose label says what OWL itself cannot.
func (w *owlWriter) fuzzyPart(e *dl.Expr, data bool) *term {
	head, element := "Class", "Concept"
	if data {
		head, element = "Datatype", "Datatype"
	}
	var content string
	switch kind := keyOf(fuzzyConceptOps, e.Op); {
	case e.TestsValue():
		return w.fuzzyDatatype(e)
	case e.Op == dl.OpLinear || e.Op == dl.OpTrapezoid:
		content = fmt.Sprintf(`<%s type="modified" modifier="%s" base="%s"/>`, element, w.modifier(e), w.base(e.Args[0], data))
	case kind == "" || data || !soundWeights(e):
		inexpressible()
	case strings.HasPrefix(kind, "weighted"):
		var parts strings.Builder
		for i, arg := range e.Args {
			fmt.Fprintf(&parts, `<Concept type="weighted" value="%s" base="%s"/>`, decimal(e.Numbers[i]), w.base(arg, false))
		}
		if content = parts.String(); e.Op != dl.OpSum || len(e.Args) > 1 {
			content = `<Concept type="` + kind + `">` + content + `</Concept>`
		}
	default:
		var weights, names strings.Builder
		for i, arg := range e.Args {
			fmt.Fprintf(&weights, "<Weight>%s</Weight>", decimal(e.Numbers[i]))
			fmt.Fprintf(&names, "<Name>%s</Name>", w.base(arg, false))
		}
		content = fmt.Sprintf(`<Concept type="%s"><Weights>%s</Weights><Names>%s</Names></Concept>`, kind, &weights, &names)
	}
	t, _ := w.annotated(head, strings.ToLower(element), content, "")
	return t
}

func (w *owlWriter) modifier(e *dl.Expr) string {
	var attributes string
	switch n := e.Numbers; {
	case e.Op == dl.OpTrapezoid && n[1] == n[2]:
		attributes = shapeAttributes("triangular", n[0], n[1], n[3])
	case e.Op == dl.OpLinear && n[0] == 0 && n[3] == 1 && n[2] > 0 && math.Abs(n[1]+n[2]-1) < 1e-12:
		attributes = `type="linear" c="` + decimal(n[1]/n[2]) + `"`
	default:
		inexpressible()
	}
	t, _ := w.annotated("Datatype", "modifier", "<Modifier "+attributes+"/>", "")
	return dl.LocalName(t.text)
}

func (w *owlWriter) fuzzyDatatype(e *dl.Expr) *term {
	// Other tools need a range. Only a linear shape depends on it.
	n := e.Numbers
	low, high := min(n[0], -1e6), max(n[len(n)-1], 1e6)
	if e.Op == dl.OpLinear {
		low, high, n = n[0], n[3], n[1:3]
	}
	t, isNew := w.annotated("Datatype", "datatype", "<Datatype "+shapeAttributes(strings.ReplaceAll(string(e.Op), "-", ""), n...)+"/>", fmt.Sprint(low, high))
	if isNew {
		limit := func(relation string, x float64) *dl.Expr {
			return facet(relation, dl.Literal(decimal(x), "xsd:double"))
		}
		w.add("DatatypeDefinition", t, w.concept(dl.And(limit(">=", low), limit("<=", high)), true))
	}
	return t
}
