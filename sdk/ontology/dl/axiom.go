package dl

import "github.com/descry-project/descry/sdk/fuzzy"

// A Kind is the form of an axiom.
type Kind string

// The kinds of axiom, with the fields that each uses.
const (
	Instance        Kind = "instance"   // Individuals[0] is Concepts[0], to at least the degree.
	Related         Kind = "related"    // Individuals[0] has Roles[0] to Individuals[1], to at least the degree.
	Same            Kind = "same"       // Individuals.
	Different       Kind = "different"  // Individuals.
	Inclusion       Kind = "implies"    // Concepts[0] is included in Concepts[1], to at least the degree.
	Equivalent      Kind = "equivalent" // Concepts.
	Disjoint        Kind = "disjoint"   // Of any two Concepts, one is 0.
	RoleInclusion   Kind = "implies-role"
	EquivalentRoles Kind = "equivalent-roles" // Two Roles. One may be inverted.
	DisjointRoles   Kind = "disjoint-roles"   // Two Roles.
	Domain          Kind = "domain"           // Roles[0], Concepts[0].
	Range           Kind = "range"            // Roles[0], Concepts[0].
	Functional      Kind = "functional"       // Roles[0] is above 0 for at most one filler.
	Transitive      Kind = "transitive"
	Symmetric       Kind = "symmetric"
	Asymmetric      Kind = "asymmetric"
	Reflexive       Kind = "reflexive"
	Irreflexive     Kind = "irreflexive"
	Crisp           Kind = "crisp" // Roles[0], or else Concepts[0], is 0 or 1.
)

// An Axiom is one statement. In a RoleInclusion, the chain of all Roles but the last is included in the last.
// Bounds other than "at least" are an Instance of a [Compare].
type Axiom struct {
	Kind        Kind     `json:"kind"`
	Individuals []string `json:"individuals,omitempty"`
	Concepts    []*Expr  `json:"concepts,omitempty"`
	Roles       []Role   `json:"roles,omitempty"`
	// Degree is 1 where nil.
	Degree *float64 `json:"degree,omitempty"`
	// Logic, where set, gives an inclusion's implication in place of the ontology's.
	Logic fuzzy.Logic `json:"logic,omitempty"`
}

// Least returns the degree to which the axiom holds.
func (a Axiom) Least() float64 {
	if a.Degree == nil {
		return 1
	}
	return *a.Degree
}

// To returns the axiom with a degree.
func (a Axiom) To(degree float64) Axiom {
	if a.Degree = &degree; degree == 1 {
		a.Degree = nil
	}
	return a
}

// Assert says that an individual is a concept.
func Assert(individual string, concept *Expr) Axiom {
	return Axiom{Kind: Instance, Individuals: []string{individual}, Concepts: []*Expr{concept}}
}

// Relate says that one individual has a role to another.
func Relate(from string, r Role, to string) Axiom {
	return Axiom{Kind: Related, Individuals: []string{from, to}, Roles: []Role{r}}
}

// Include says that sub is a kind of super.
func Include(sub, super *Expr) Axiom { return Axiom{Kind: Inclusion, Concepts: []*Expr{sub, super}} }

// Define says what a name means.
func Define(name string, meaning *Expr) Axiom {
	return Axiom{Kind: Equivalent, Concepts: []*Expr{Atom(name), meaning}}
}

// OfRoles returns an axiom about roles alone.
func OfRoles(kind Kind, roles ...Role) Axiom { return Axiom{Kind: kind, Roles: roles} }

// RoleInclusions returns the role inclusions that the axiom amounts to, if any.
func (a Axiom) RoleInclusions() []Axiom {
	switch r := a.Roles; a.Kind {
	case RoleInclusion:
		return []Axiom{a}
	case EquivalentRoles:
		return []Axiom{OfRoles(RoleInclusion, r[0], r[1]), OfRoles(RoleInclusion, r[1], r[0])}
	case Symmetric:
		return []Axiom{OfRoles(RoleInclusion, r[0], r[0].Inverted())}
	case Transitive:
		return []Axiom{OfRoles(RoleInclusion, r[0], r[0], r[0])}
	}
	return nil
}

// An Ontology is a knowledge base. Its names are IRIs or plain words. One that starts with "_:" is anonymous.
type Ontology struct {
	IRI string `json:"iri,omitempty"`
	// Logic is empty where the file declared none, and gave no degrees. It is then classical.
	Logic  fuzzy.Logic `json:"logic,omitempty"`
	Axioms []Axiom     `json:"axioms"`
	// Classes holds the concepts that were declared, whether or not an axiom uses them.
	Classes []string `json:"classes,omitempty"`
	// Labels holds the words for a name, the preferred one first.
	Labels map[string][]string `json:"labels,omitempty"`
	// Unread names what the file said that is not among the axioms, such as a rule or an import.
	// What the axioms entail still holds, but nothing can be shown to be consistent.
	Unread []string `json:"unread,omitempty"`
}

// A Goal is what a query asks for.
type Goal string

// The goals.
const (
	Consistent Goal = "consistent"
	// Minimum and Maximum bound Concept at Individual, over all models. With no Individual, they bound it anywhere.
	Minimum Goal = "minimum"
	Maximum Goal = "maximum"
	// Members is the Minimum of Concept at each named individual.
	Members Goal = "members"
	// These give a value of Feature, where Individual is Concept to the highest degree that it can be.
	SmallestOfMaxima Goal = "smallest-of-maxima"
	MiddleOfMaxima   Goal = "middle-of-maxima"
	LargestOfMaxima  Goal = "largest-of-maxima"
	// Unsupported is a query that cannot be answered, for the reason in Why.
	Unsupported Goal = "unsupported"
)

// A Query is a question about an ontology.
type Query struct {
	Goal       Goal   `json:"goal"`
	Text       string `json:"text,omitempty"`
	Individual string `json:"individual,omitempty"`
	Concept    *Expr  `json:"concept,omitempty"`
	Feature    Role   `json:"feature,omitzero"`
	Why        string `json:"why,omitempty"`
}
