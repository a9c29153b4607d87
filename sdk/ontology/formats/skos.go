package formats

import (
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology/dl"
)

var labelProperties = []string{"skos:prefLabel", "rdfs:label", "skos:altLabel", "skos:hiddenLabel"}

// thesaurus reads a label, or a SKOS link. A narrower concept is taken as a kind of the broader.
func (r *owlReader) thesaurus(property, subject string, object *term) {
	o := r.ontology
	switch a, b := dl.Atom(subject), dl.Atom(object.text); {
	case object.head == "Literal":
		if slices.Contains(labelProperties, property) {
			r.labels = append(r.labels, call(property, resource(subject), object))
		}
	case property == "skos:broader" || property == "skos:broaderTransitive" || property == "skos:broadMatch":
		o.Axioms = append(o.Axioms, dl.Include(a, b))
	case property == "skos:narrower" || property == "skos:narrowerTransitive" || property == "skos:narrowMatch":
		o.Axioms = append(o.Axioms, dl.Include(b, a))
	case property == "skos:exactMatch":
		o.Axioms = append(o.Axioms, dl.Define(subject, b))
	}
}

// gatherLabels puts English before other languages, since that is what Descry's concepts are named in.
func (r *owlReader) gatherLabels() {
	rank := func(t *term) int {
		rank := slices.Index(labelProperties, t.head)
		if language := strings.ToLower(t.args[1].datatype); strings.HasPrefix(language, "@") && !strings.HasPrefix(language, "@en") {
			rank += len(labelProperties)
		}
		return rank
	}
	slices.SortStableFunc(r.labels, func(a, b *term) int { return rank(a) - rank(b) })
	labels, met := map[string][]string{}, map[[2]string]bool{}
	for _, t := range r.labels {
		if name, text := t.args[0].text, t.args[1].text; !met[[2]string{name, text}] {
			labels[name], met[[2]string{name, text}] = append(labels[name], text), true
		}
	}
	if len(labels) > 0 {
		r.ontology.Labels = labels
	}
}
