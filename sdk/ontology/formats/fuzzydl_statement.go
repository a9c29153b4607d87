package formats

import (
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// roleStatements give the axioms that a statement about one role makes.
var roleStatements = map[string][]dl.Kind{
	"functional": {dl.Functional}, "transitive": {dl.Transitive}, "symmetric": {dl.Symmetric}, "reflexive": {dl.Reflexive},
	"asymmetric": {dl.Asymmetric}, "irreflexive": {dl.Irreflexive}, "crisp-role": {dl.Crisp},
	"define-fuzzy-similarity":  {dl.Reflexive, dl.Symmetric},
	"define-fuzzy-equivalence": {dl.Reflexive, dl.Symmetric, dl.Transitive},
}

func (r *fuzzyReader) statement(f *form) {
	switch head := f.head(); head {
	case "instance":
		args := r.args(f, 2, anyNumber)
		r.assert(f, dl.Assert(r.individual(args[0]), r.concept(args[1])), args[2:])
	case "related":
		args := r.args(f, 3, anyNumber)
		r.assert(f, dl.Relate(r.individual(args[0]), r.role(args[2]), r.individual(args[1])), args[3:])
	case "implies", "g-implies", "l-implies", "z-implies", "kd-implies", "define-primitive-concept":
		r.inclusion(f)
	case "define-concept", "equivalent-concepts":
		r.add(dl.Axiom{Kind: dl.Equivalent, Concepts: r.concepts(r.args(f, 2, anyNumber))})
	case "disjoint":
		r.add(dl.Axiom{Kind: dl.Disjoint, Concepts: r.concepts(r.args(f, 2, anyNumber))})
	case "disjoint-union":
		r.add(disjointUnion(r.concepts(r.args(f, 2, anyNumber)))...)
	case "crisp-concept":
		for _, c := range r.concepts(r.args(f, 1, anyNumber)) {
			r.add(dl.Axiom{Kind: dl.Crisp, Concepts: []*dl.Expr{c}})
		}
	case "domain", "range":
		args := r.args(f, 2, 2)
		r.add(dl.Axiom{Kind: dl.Kind(head), Roles: []dl.Role{r.role(args[0])}, Concepts: r.concepts(args[1:])})
	case "inverse":
		args := r.args(f, 2, 2)
		r.add(dl.OfRoles(dl.EquivalentRoles, r.role(args[0]), r.role(args[1]).Inverted()))
	case "inverse-functional":
		r.add(dl.OfRoles(dl.Functional, r.role(r.args(f, 1, 1)[0]).Inverted()))
	case "implies-role":
		args := r.args(f, 2, 3)
		a := dl.OfRoles(dl.RoleInclusion, r.role(args[0]), r.role(args[1]))
		if len(args) == 3 {
			a = a.To(r.number(args[2]))
		}
		r.add(a)
	case "constraints":
		for _, constraint := range r.args(f, 1, anyNumber) {
			r.constraint(constraint)
		}
	default:
		if roleStatements[head] == nil && !strings.HasPrefix(head, "show-") {
			r.failAt(f, "is not a fuzzyDL statement")
		}
		for _, kind := range roleStatements[head] {
			for _, role := range r.args(f, 1, anyNumber) {
				r.add(dl.OfRoles(kind, r.role(role)))
			}
		}
	}
}

func disjointUnion(c []*dl.Expr) []dl.Axiom {
	axioms := []dl.Axiom{{Kind: dl.Equivalent, Concepts: []*dl.Expr{c[0], dl.Or(c[1:]...)}}}
	if len(c) > 2 {
		axioms = append(axioms, dl.Axiom{Kind: dl.Disjoint, Concepts: c[1:]})
	}
	return axioms
}

func (r *fuzzyReader) degree(f *form, forms []*form) *dl.Expr {
	if len(forms) == 0 {
		return dl.Top
	}
	return r.sum(f, r.tokens(forms), nil)
}

func (r *fuzzyReader) assert(f *form, a dl.Axiom, degree []*form) {
	switch least := r.degree(f, degree); {
	case least.Op == dl.OpConstant:
		r.add(a.To(least.Numbers[0]))
	case a.Kind == dl.Related:
		r.add(dl.Assert(a.Individuals[0], dl.Compare(dl.Some(a.Roles[0], dl.Nominal(a.Individuals[1])), ">=", least)))
	default:
		r.add(dl.Assert(a.Individuals[0], dl.Compare(a.Concepts[0], ">=", least)))
	}
}

func (r *fuzzyReader) inclusion(f *form) {
	args := r.args(f, 2, anyNumber)
	prefix, _, _ := strings.Cut(f.head(), "-")
	a, least := dl.Include(r.concept(args[0]), r.concept(args[1])), r.degree(f, args[2:])
	a.Logic = prefixLogics[prefix]
	switch {
	case prefix == "z" || prefix == "implies" && r.ontology.Logic == fuzzy.Zadeh:
		// Zadeh's inclusion holds or does not, so its degree is ignored.
		a.Logic = ""
	case least.Op != dl.OpConstant || prefix == "kd":
		a = dl.Include(least, implication(prefix, a.Concepts[0], a.Concepts[1]))
	default:
		a = a.To(least.Numbers[0])
	}
	r.add(a)
}

func (r *fuzzyReader) constraint(f *form) {
	switch f.head() {
	case "free":
		r.variables[r.name(r.args(f, 1, 1)[0])] = true
		return
	case "binary":
		x := r.operand(r.args(f, 1, 1)[0], nil)
		r.constrain(dl.Or(dl.Compare(x, "=", dl.Bottom), dl.Compare(x, "=", dl.Top)))
		return
	}
	tokens := r.tokens(f.items)
	i := slices.IndexFunc(tokens, func(t *form) bool { return strings.HasSuffix(t.word, "=") })
	if i < 0 {
		r.failAt(f, "is not a constraint")
	}
	r.constrain(dl.Compare(r.sum(f, tokens[:i], nil), tokens[i].word, r.sum(f, tokens[i+1:], nil)))
}

var defuzzifiers = map[string]dl.Goal{"som?": dl.SmallestOfMaxima, "mom?": dl.MiddleOfMaxima, "lom?": dl.LargestOfMaxima}

func (r *fuzzyReader) query(f *form) {
	first, rest, _ := strings.Cut(f.head(), "-")
	q := dl.Query{Goal: map[string]dl.Goal{"min": dl.Minimum, "max": dl.Maximum}[first], Text: strings.Join(strings.Fields(r.text[f.start:f.end]), " ")}
	switch {
	case first == "sat?":
		q.Goal = dl.Consistent
	case first == "bnp?":
		t := r.triangle(r.args(f, 1, 1)[0])
		q.Goal, q.Concept = dl.Minimum, dl.Constant((t[0]+t[1]+t[2])/3)
	case f.head() == "all-instances?":
		q.Goal, q.Concept = dl.Members, r.concept(r.args(f, 1, 1)[0])
	case first == "defuzzify" && defuzzifiers[rest] != "":
		args := r.args(f, 3, 3)
		q.Goal, q.Concept, q.Individual, q.Feature = defuzzifiers[rest], r.concept(args[0]), r.individual(args[1]), r.role(args[2])
		if r.features[q.Feature.Name] == "" {
			r.failAt(args[2], "is not a feature")
		}
	case q.Goal != "":
		r.extremeQuery(f, rest, &q)
	default:
		r.failAt(f, "is not a fuzzyDL query")
	}
	if q.Concept != nil {
		if err := q.Concept.Validate(); err != nil {
			r.fail("%v", err)
		}
	}
	r.queries = append(r.queries, q)
}

func (r *fuzzyReader) extremeQuery(f *form, kind string, q *dl.Query) {
	switch kind {
	case "instance?":
		args := r.args(f, 2, 2)
		q.Individual, q.Concept = r.individual(args[0]), r.concept(args[1])
	case "related?":
		args := r.args(f, 3, 3)
		q.Individual, q.Concept = r.individual(args[0]), dl.Some(r.role(args[2]), dl.Nominal(r.individual(args[1])))
	case "sat?":
		args := r.args(f, 1, 2)
		if q.Concept = r.concept(args[0]); len(args) == 2 {
			q.Individual = r.individual(args[1])
		}
	case "subs?", "g-subs?", "l-subs?", "kd-subs?":
		// The wider concept comes first.
		c := r.concepts(r.args(f, 2, 2))
		prefix, _, _ := strings.Cut(kind, "-")
		q.Concept = implication(prefix, c[1], c[0])
	case "var?":
		q.Concept = r.degree(f, r.args(f, 1, anyNumber))
	default:
		r.failAt(f, "is not a fuzzyDL query")
	}
}
