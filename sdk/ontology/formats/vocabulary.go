package formats

import "github.com/descry-project/descry/sdk/ontology/dl"

// These tables are the parts of "OWL 2 Mapping to RDF Graphs" that reading and writing share.
// A "*" in a head stands for Object or Data.

var declarationTypes = map[string]string{
	"owl:Class": "Class", "rdfs:Datatype": "Datatype", "owl:ObjectProperty": "ObjectProperty", "owl:DatatypeProperty": "DataProperty",
	"owl:AnnotationProperty": "AnnotationProperty", "owl:NamedIndividual": "NamedIndividual",
}

var characteristicTypes = map[string]string{
	"owl:FunctionalProperty": "Functional*Property", "owl:InverseFunctionalProperty": "InverseFunctional*Property",
	"owl:TransitiveProperty": "Transitive*Property", "owl:SymmetricProperty": "Symmetric*Property",
	"owl:AsymmetricProperty": "Asymmetric*Property", "owl:ReflexiveProperty": "Reflexive*Property",
	"owl:IrreflexiveProperty": "Irreflexive*Property",
}

// axiomPredicates are those of the axioms that take one triple.
var axiomPredicates = map[string]string{
	"rdfs:subClassOf": "SubClassOf", "owl:equivalentClass": "EquivalentClasses", "owl:disjointWith": "DisjointClasses",
	"rdfs:subPropertyOf": "Sub*PropertyOf", "owl:equivalentProperty": "Equivalent*Properties", "owl:propertyDisjointWith": "Disjoint*Properties",
	"owl:inverseOf": "Inverse*Properties", "rdfs:domain": "*PropertyDomain", "rdfs:range": "*PropertyRange",
	"owl:sameAs": "SameIndividual", "owl:differentFrom": "DifferentIndividuals",
}

// listTypes are those of the axioms that list their members.
var listTypes = map[string]string{
	"owl:AllDisjointClasses": "DisjointClasses", "owl:AllDisjointProperties": "Disjoint*Properties", "owl:AllDifferent": "DifferentIndividuals",
}

var connectivePredicates = map[string]string{
	"owl:intersectionOf": "*IntersectionOf", "owl:unionOf": "*UnionOf", "owl:oneOf": "*OneOf",
	"owl:complementOf": "ObjectComplementOf", "owl:datatypeComplementOf": "DataComplementOf",
}

var restrictionPredicates = map[string]string{
	"owl:someValuesFrom": "*SomeValuesFrom", "owl:allValuesFrom": "*AllValuesFrom", "owl:hasValue": "*HasValue", "owl:hasSelf": "*HasSelf",
	"owl:minQualifiedCardinality": "*MinCardinality", "owl:maxQualifiedCardinality": "*MaxCardinality", "owl:qualifiedCardinality": "*ExactCardinality",
}

var plainCardinalities = map[string]string{
	"owl:minCardinality": "*MinCardinality", "owl:maxCardinality": "*MaxCardinality", "owl:cardinality": "*ExactCardinality",
}

// These relate OWL's structure to Descry's.

var axiomKinds = map[string]dl.Kind{
	"SubClassOf": dl.Inclusion, "EquivalentClasses": dl.Equivalent, "DisjointClasses": dl.Disjoint,
	"SameIndividual": dl.Same, "DifferentIndividuals": dl.Different, "*PropertyDomain": dl.Domain, "*PropertyRange": dl.Range,
	"Sub*PropertyOf": dl.RoleInclusion, "Equivalent*Properties": dl.EquivalentRoles, "Disjoint*Properties": dl.DisjointRoles,
	"Functional*Property": dl.Functional, "Transitive*Property": dl.Transitive, "Symmetric*Property": dl.Symmetric,
	"Asymmetric*Property": dl.Asymmetric, "Reflexive*Property": dl.Reflexive, "Irreflexive*Property": dl.Irreflexive,
}

var constructorOps = map[string]dl.Op{
	"*IntersectionOf": dl.OpAnd, "*UnionOf": dl.OpOr, "*ComplementOf": dl.OpNot, "*SomeValuesFrom": dl.OpSome, "*AllValuesFrom": dl.OpAll,
	"*MinCardinality": dl.OpAtLeast, "*MaxCardinality": dl.OpAtMost, "*HasSelf": dl.OpSelf,
}

var facetRelations = map[string]string{"xsd:minInclusive": ">=", "xsd:minExclusive": ">", "xsd:maxInclusive": "<=", "xsd:maxExclusive": "<"}

var fuzzyConceptOps = map[string]dl.Op{
	"weightedSum": dl.OpSum, "weightedSumZero": dl.OpSumZero, "weightedMinimum": dl.OpWeightedMin, "weightedMaximum": dl.OpWeightedMax,
	"owa": dl.OpOWA, "sugeno": dl.OpSugeno, "quasiSugeno": dl.OpQuasiSugeno,
}

// keyOf reads a table backwards, and returns "" for a value that is not in it.
func keyOf[V comparable](table map[string]V, value V) string {
	for key, v := range table {
		if v == value {
			return key
		}
	}
	return ""
}
