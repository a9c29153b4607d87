package ontology

import "slices"

// Seeing returns the ontology as it is to a recogniser that gives only these concepts.
func (o *Ontology) Seeing(ids []string) *Ontology {
	narrowed := *o
	narrowed.seen = make(map[string]bool, len(ids))
	for _, id := range ids {
		narrowed.seen[id] = true
	}
	return &narrowed
}

// Visible reports whether photos can be labelled with the concept or a kind of it.
// Before [Ontology.Seeing], that is every concept without a definition.
func (o *Ontology) Visible(id string) bool {
	if o.seen == nil {
		return o.concepts[id].Definition == ""
	}
	return slices.ContainsFunc(o.Kinds(id), func(kind string) bool { return o.seen[kind] })
}

// Nearest returns the concept that a search for id falls back on: id itself if
// it is visible or defined, or else its nearest such ancestor that is not too general.
func (o *Ontology) Nearest(id string) (string, bool) {
	for _, ancestor := range o.Ancestors(id) {
		c := o.concepts[ancestor]
		if (ancestor == id || !c.General) && (c.Definition != "" || o.Visible(ancestor)) {
			return ancestor, true
		}
	}
	return "", false
}
