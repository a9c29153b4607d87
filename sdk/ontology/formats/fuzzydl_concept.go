package formats

import (
	"regexp"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// prefixLogics gives the logic that an operator such as g-and names. Kleene and Dienes's has none.
var prefixLogics = map[string]fuzzy.Logic{"g": fuzzy.Goedel, "l": fuzzy.Lukasiewicz, "z": fuzzy.Zadeh}

// approximations spell each rough set as restrictions, innermost first.
var approximations = map[string][]dl.Op{
	"some": {dl.OpSome}, "all": {dl.OpAll}, "ua": {dl.OpSome}, "la": {dl.OpAll},
	"tua": {dl.OpSome, dl.OpAll}, "lua": {dl.OpSome, dl.OpSome}, "tla": {dl.OpAll, dl.OpAll}, "lla": {dl.OpAll, dl.OpSome},
}

func implication(prefix string, a, b *dl.Expr) *dl.Expr {
	if prefix == "kd" {
		return &dl.Expr{Op: dl.OpOr, Logic: fuzzy.Zadeh, Args: []*dl.Expr{{Op: dl.OpNot, Logic: fuzzy.Zadeh, Args: []*dl.Expr{a}}, b}}
	}
	return dl.Implies(prefixLogics[prefix], a, b)
}

func (r *fuzzyReader) concepts(forms []*form) (concepts []*dl.Expr) {
	for _, f := range forms {
		concepts = append(concepts, r.concept(f))
	}
	return concepts
}

func (r *fuzzyReader) concept(f *form) *dl.Expr {
	switch {
	case strings.EqualFold(f.word, "*top*"):
		return dl.Top
	case strings.EqualFold(f.word, "*bottom*"):
		return dl.Bottom
	case r.datatypes[f.word] != nil:
		return r.datatypes[f.word]
	case f.open == 0:
		return dl.Atom(r.name(f))
	case f.open == '{':
		var members []*dl.Expr
		for _, item := range f.items {
			members = append(members, dl.Nominal(r.individual(item)))
		}
		return dl.Or(members...)
	}
	head := f.head()
	prefix, _, _ := strings.Cut(head, "-")
	switch head {
	case "and", "g-and", "l-and", "or", "g-or", "l-or":
		op := dl.Op(head[strings.Index(head, "-")+1:])
		return &dl.Expr{Op: op, Logic: prefixLogics[prefix], Args: r.concepts(r.args(f, 1, anyNumber))}
	case "implies", "g-implies", "l-implies", "z-implies", "kd-implies":
		c := r.concepts(r.args(f, 2, 2))
		return implication(prefix, c[0], c[1])
	case "not":
		arg := r.args(f, 1, 1)[0]
		if arg.head() == "owa" || arg.head() == "q-owa" {
			r.disputed = "the fuzzyDL reasoner and its manual give a negated OWA different meanings"
		}
		return dl.Not(r.concept(arg))
	case "self":
		return &dl.Expr{Op: dl.OpSelf, Role: r.role(r.args(f, 1, 1)[0])}
	case "b-some":
		args := r.args(f, 2, 2)
		return dl.Some(r.role(args[0]), dl.Nominal(r.individual(args[1])))
	case "at-least", "at-most":
		args := r.args(f, 3, 3)
		return &dl.Expr{Op: dl.Op(head), Count: int(r.number(args[0])), Role: r.role(args[1]), Args: r.concepts(args[2:])}
	case "=", "<=", ">=":
		return r.comparison(f)
	case "sigma-count":
		r.disputed = "Descry does not reason with sigma-count"
		r.ontology.Unread = append(r.ontology.Unread, "sigma-count")
		return dl.Atom(r.text[f.start:f.end])
	}
	if restrictions := approximations[head]; restrictions != nil {
		args := r.args(f, 2, 2)
		e := r.concept(args[1])
		for _, op := range restrictions {
			e = &dl.Expr{Op: op, Role: r.role(args[0]), Args: []*dl.Expr{e}}
		}
		return e
	}
	return r.aggregation(f)
}

func (r *fuzzyReader) aggregation(f *form) *dl.Expr {
	switch head := f.head(); head {
	case "w-sum", "w-sum-zero", "w-min", "w-max":
		e := &dl.Expr{Op: dl.Op(head)}
		for _, arg := range r.args(f, 1, anyNumber) {
			e.Args = append(e.Args, r.concept(r.args(arg, 1, 1)[0]))
			e.Numbers = append(e.Numbers, r.number(arg.items[0]))
		}
		return r.weighed(f, e)
	case "owa", "sugeno", "q-sugeno":
		args := r.args(f, 2, 2)
		return r.weighed(f, &dl.Expr{Op: dl.Op(head), Numbers: r.numbersIn(args[0]), Args: r.concepts(args[1].items)})
	case "choquet":
		args := r.args(f, 2, 2)
		return choquet(r.numbersIn(args[0]), r.concepts(args[1].items))
	case "q-owa":
		args := r.args(f, 2, anyNumber)
		if r.datatypes[args[0].word] == nil {
			r.failAt(args[0], "is not a fuzzy concept")
		}
		return quantified(r.datatypes[args[0].word], r.concepts(args[1:]))
	}
	if len(f.items) == 2 {
		first, e := f.items[0], r.concept(f.items[1])
		if modifier := r.modifiers[first.word]; modifier != nil {
			return modify(modifier, e)
		}
		if weight, ok := parseNumber(first.word); ok {
			return r.weighed(f, dl.Weighted(weight, e))
		}
		if tokens := r.tokens(first.items); first.open == '[' && len(tokens) > 1 {
			return &dl.Expr{Op: dl.OpAnd, Logic: fuzzy.Zadeh, Args: []*dl.Expr{e, dl.Compare(e, tokens[0].word, r.sum(first, tokens[1:], nil))}}
		}
	}
	r.failAt(f, "is not a concept")
	return nil
}

func (r *fuzzyReader) weighed(f *form, e *dl.Expr) *dl.Expr {
	if !soundWeights(e) {
		r.failAt(f, "has weights that could give a degree outside 0 to 1")
	}
	return e
}

// soundWeights allows for weights that were rounded, as in 0.34, 0.33, 0.33.
func soundWeights(e *dl.Expr) bool {
	total := 0.0
	for _, weight := range e.Numbers {
		if total += weight; weight < 0 || weight > 1 {
			return false
		}
	}
	return total <= 1+1e-6 || e.Op != dl.OpSum && e.Op != dl.OpSumZero && e.Op != dl.OpOWA
}

// comparison reads a restriction on a feature's value.
func (r *fuzzyReader) comparison(f *form) *dl.Expr {
	args := r.args(f, 2, anyNumber)
	relation, role, value := f.head(), r.role(args[0]), args[1]
	switch kind := r.features[role.Name]; {
	case kind == "":
		r.failAt(args[0], "is not a feature: declare it with (range NAME *real* LOW HIGH) or the like")
	case kind == "*boolean*":
		return dl.Some(role, facet(relation, dl.Literal(strings.ToLower(value.word), "xsd:boolean")))
	case kind == "*string*" && r.ranks != nil:
		return dl.Some(role, facet(relation, numberLiteral(float64(slices.Index(r.ranks, value.word)))))
	case kind == "*string*":
		return dl.Some(role, dl.Literal(value.word, "xsd:string"))
	case value.quoted:
		return dl.Bottom
	}
	if _, named := r.numbers[value.word]; named || r.spellsFuzzyNumber(value) {
		return dl.Some(role, r.triangle(value).compared(relation))
	}
	needed := []dl.Role{role}
	limit := r.sum(f, r.tokens(args[1:]), &needed)
	if limit.Op == dl.OpConstant {
		return dl.Some(role, facet(relation, numberLiteral(limit.Numbers[0])))
	}
	e := &dl.Expr{Op: dl.OpAnd, Logic: fuzzy.Zadeh, Args: []*dl.Expr{dl.Compare(&dl.Expr{Op: dl.OpFeature, Role: role}, relation, limit)}}
	for _, feature := range needed {
		e.Args = append(e.Args, dl.Some(feature, dl.Top))
	}
	return e
}

func (r *fuzzyReader) spellsFuzzyNumber(f *form) bool {
	notNumber := func(item *form) bool { _, ok := parseNumber(item.word); return !ok }
	return len(f.items) == 3 && !slices.ContainsFunc(f.items, notNumber) || slices.Contains([]string{"f+", "f-", "f*", "f/"}, f.head())
}

var arithmeticToken = regexp.MustCompile(`[<>]=|[=+*-]|[0-9.]+(?:[eE][-+]?[0-9]+)?|[^<>=+*]+|.`)

// tokens splits words such as 0.2*price, which need no spaces.
func (r *fuzzyReader) tokens(forms []*form) (tokens []*form) {
	for _, f := range forms {
		if f.open != 0 {
			tokens = append(tokens, f)
		}
		for _, word := range arithmeticToken.FindAllString(f.word, -1) {
			tokens = append(tokens, &form{word: word, start: f.start, end: f.end})
		}
	}
	return tokens
}

func (r *fuzzyReader) variable(name string) *dl.Expr {
	return &dl.Expr{Op: dl.OpVariable, Name: name}
}

// sum reads a linear expression. Where features is not nil, it may use features, which are added there.
func (r *fuzzyReader) sum(whole *form, tokens []*form, features *[]dl.Role) *dl.Expr {
	total, constant := &dl.Expr{Op: dl.OpSum}, 0.0
	weight, wantsOperand := 1.0, true
	var unknown *dl.Expr
	for _, token := range append(slices.Clip(tokens), &form{word: "+"}) {
		switch operator := token.word == "+" || token.word == "-" || token.word == "*"; {
		case token.word == "-" && wantsOperand:
			weight = -weight
			continue
		case operator == wantsOperand:
			r.failAt(whole, "is not a linear expression")
		case !operator:
			if e := r.operand(token, features); e.Op == dl.OpConstant {
				weight *= e.Numbers[0]
			} else if unknown == nil {
				unknown = e
			} else {
				r.failAt(whole, "multiplies two unknowns")
			}
		case token.word != "*":
			if unknown == nil {
				constant += weight
			} else {
				total.Numbers, total.Args = append(total.Numbers, weight), append(total.Args, unknown)
			}
			weight, unknown = map[string]float64{"+": 1, "-": -1}[token.word], nil
		}
		wantsOperand = !wantsOperand
	}
	switch {
	case len(total.Args) == 0:
		return dl.Constant(constant)
	case constant != 0:
		total.Numbers, total.Args = append(total.Numbers, constant), append(total.Args, dl.Top)
	}
	return total
}

func (r *fuzzyReader) operand(f *form, features *[]dl.Role) *dl.Expr {
	_, numeric := parseNumber(f.word)
	_, constant := r.constants[f.word]
	switch {
	case f.open != 0:
		return r.sum(f, r.tokens(f.items), features)
	case numeric || constant:
		return dl.Constant(r.number(f))
	case features != nil && r.features[f.word] != "":
		*features = append(*features, r.role(f))
		return &dl.Expr{Op: dl.OpFeature, Role: r.role(f)}
	}
	r.variables[f.word] = r.variables[f.word] || features != nil
	return r.variable(f.word)
}
