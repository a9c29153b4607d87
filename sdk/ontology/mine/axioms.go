package mine

import (
	"slices"
	"strconv"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/depict"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/mined"
)

// The roles of Table 2, beside the spatial ones.
var (
	with        = dl.Role{Name: "hasAppearedWith"}
	annotatedBy = dl.Role{Name: "isAnnotatedBy"}
	frequency   = dl.Role{Name: "hasFrequency", Data: true}
	alone       = dl.Role{Name: "hasAppearedAlone", Data: true}
)

func roleOf(relation mined.Relation) dl.Role { return dl.Role{Name: relation.String()} }

// Axioms returns the knowledge base of section 5, with the proposals' definitions. Roles relate the
// individuals that stand for the concepts: typical_sky, typical_sea. Those of degree 0 are left out.
func Axioms(r *mined.Roles) *dl.Ontology {
	o := Definitions(Propose(r))
	add := func(axiom dl.Axiom, degree float64) {
		if rounded(degree) > 0 {
			o.Axioms = append(o.Axioms, axiom.To(rounded(degree)))
		}
	}
	o.Axioms = append(o.Axioms, roleBox()...)
	for _, node := range r.Nodes {
		parent := "Concept"
		if node.Parent >= 0 {
			parent = r.Nodes[node.Parent].ID
		}
		add(dl.Include(dl.Atom(node.ID), dl.Atom(parent)), 1)
	}
	typical := func(c int) string { return "typical_" + r.Nodes[c].ID }
	for c := range r.Leaves {
		add(dl.Assert(typical(c), dl.Atom(r.Nodes[c].ID)), 1)
		add(dl.Assert(typical(c), hasValue(frequency, r.Frequency(c))), 1)
		add(dl.Assert(typical(c), hasValue(alone, r.Alone(c))), 1)
	}
	for _, pair := range r.Arrangements {
		a, b := pair.Concepts[0], pair.Concepts[1]
		add(dl.Relate(typical(a), with, typical(b)), r.With(a, b))
		for relation := range mined.RelationCount {
			add(dl.Relate(typical(a), roleOf(relation), typical(b)), r.Spatial(relation, a, b))
		}
	}
	for s, source := range r.Sources {
		image := "image_" + strconv.Itoa(s+1)
		add(dl.Assert(image, dl.Atom("Image")), 1)
		for i, annotation := range source.Annotations {
			name, parts := image+"_annotation_"+strconv.Itoa(i+1), []*dl.Expr{dl.Atom("Annotation")}
			for _, c := range annotation.Concepts {
				parts = append(parts, dl.Atom(r.Nodes[c].ID))
			}
			add(dl.Assert(name, dl.And(parts...)), 1)
			add(dl.Relate(image, annotatedBy, name), r.AnnotatedBy(s, annotation))
		}
	}
	return o
}

func hasValue(feature dl.Role, value float64) *dl.Expr {
	return dl.Some(feature, dl.Literal(strconv.FormatFloat(rounded(value), 'f', -1, 64), "xsd:decimal"))
}

func roleBox() []dl.Axiom {
	axioms := []dl.Axiom{
		dl.OfRoles(dl.Reflexive, with), dl.OfRoles(dl.Functional, frequency), dl.OfRoles(dl.Functional, alone),
		dl.OfRoles(dl.EquivalentRoles, roleOf(mined.Above), roleOf(mined.Below).Inverted()),
		dl.OfRoles(dl.EquivalentRoles, roleOf(mined.LeftOf), roleOf(mined.RightOf).Inverted()),
		{Kind: dl.Domain, Roles: []dl.Role{annotatedBy}, Concepts: []*dl.Expr{dl.Atom("Image")}},
		{Kind: dl.Range, Roles: []dl.Role{annotatedBy}, Concepts: []*dl.Expr{dl.Atom("Annotation")}},
	}
	for _, role := range []dl.Role{with, roleOf(mined.AlignedWith), roleOf(mined.CloseTo), roleOf(mined.FarFrom)} {
		axioms = append(axioms, dl.OfRoles(dl.Symmetric, role))
	}
	return axioms
}

// Definitions returns an ontology that defines the proposals alone. Imported, each is a query word.
func Definitions(proposals []Proposal) *dl.Ontology {
	o := &dl.Ontology{Logic: fuzzy.Product}
	for _, p := range proposals {
		parts := []*dl.Expr{dl.Atom("Image")}
		for _, member := range p.Members {
			part := []*dl.Expr{dl.Atom(member)}
			for _, pair := range p.Above {
				if pair[0] == member {
					part = append(part, dl.Some(roleOf(mined.Above), dl.Atom(pair[1])))
				}
			}
			// A member that another must lie above is implied, and a product would count it twice.
			if len(part) > 1 || !slices.ContainsFunc(p.Above, func(pair [2]string) bool { return pair[1] == member }) {
				parts = append(parts, dl.Some(depict.Depicts, dl.And(part...)))
			}
		}
		o.Axioms = append(o.Axioms, dl.Define(p.ID, dl.And(parts...)))
	}
	return o
}
