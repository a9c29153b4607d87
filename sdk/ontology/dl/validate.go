package dl

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
)

// MaxDepth is the deepest that an expression may nest.
const MaxDepth = 200

// many stands for any number from two up.
const many = -1

// axiomForms gives the number of individuals, concepts and roles in each kind of axiom.
var axiomForms = map[Kind][3]int{
	Instance: {1, 1, 0}, Related: {2, 0, 1}, Same: {many, 0, 0}, Different: {many, 0, 0},
	Inclusion: {0, 2, 0}, Equivalent: {0, many, 0}, Disjoint: {0, many, 0},
	RoleInclusion: {0, 0, many}, EquivalentRoles: {0, 0, 2}, DisjointRoles: {0, 0, 2}, Domain: {0, 1, 1}, Range: {0, 1, 1},
	Functional: {0, 0, 1}, Transitive: {0, 0, 1}, Symmetric: {0, 0, 1}, Asymmetric: {0, 0, 1},
	Reflexive: {0, 0, 1}, Irreflexive: {0, 0, 1}, Crisp: {0, 0, 1},
}

// Validate checks an ontology that came from a file or from storage. All else assumes a valid one.
func (o *Ontology) Validate() error {
	if err := checkLogic(o.Logic); err != nil {
		return err
	}
	for i, a := range o.Axioms {
		if err := a.Validate(); err != nil {
			return fmt.Errorf("axiom %d: %w", i+1, err)
		}
	}
	return nil
}

func checkLogic(logic fuzzy.Logic) error {
	if logic != "" && !slices.Contains(fuzzy.Logics, logic) {
		return fmt.Errorf("the logic %.40q is not one of %v", logic, fuzzy.Logics)
	}
	return nil
}

// Validate checks that the axiom has the parts that its kind needs.
func (a Axiom) Validate() error {
	form, known := axiomForms[a.Kind]
	if !known {
		return fmt.Errorf("%.40q is not a kind of axiom", a.Kind)
	}
	if a.Kind == Crisp && len(a.Roles) == 0 {
		form = [3]int{0, 1, 0}
	}
	for i, n := range []int{len(a.Individuals), len(a.Concepts), len(a.Roles)} {
		if n != form[i] && (form[i] != many || n < 2) {
			return fmt.Errorf("%s has the wrong number of arguments", a.Kind)
		}
	}
	if d := a.Least(); !(d >= 0 && d <= 1) {
		return fmt.Errorf("the degree %g is not from 0 to 1", d)
	}
	for _, r := range a.Roles {
		chained := len(a.Roles) > 2 || slices.Contains([]Kind{Related, Transitive, Symmetric, Asymmetric, Reflexive, Irreflexive}, a.Kind)
		if r.Data != a.Roles[0].Data || r.Data && (r.Inverse || chained) {
			return fmt.Errorf("%s takes %s to relate both individuals and data values", a.Kind, r)
		}
	}
	for _, e := range a.Concepts {
		if err := e.validate(0); err != nil {
			return err
		}
	}
	return checkLogic(a.Logic)
}

// Validate checks that every part of the expression has the arguments that it needs.
func (e *Expr) Validate() error { return e.validate(0) }

func (e *Expr) validate(depth int) error {
	switch {
	case depth > MaxDepth:
		return fmt.Errorf("an expression nests more than %d deep", MaxDepth)
	case e == nil || slices.Contains(e.Args, nil):
		return errors.New("an expression is missing")
	case !e.wellFormed() || e.Role.Data && e.Role.Inverse:
		return fmt.Errorf("%.40s has the wrong arguments", e.Op)
	case slices.ContainsFunc(e.Numbers, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }):
		return fmt.Errorf("%s has a number that is not finite", e.Op)
	}
	for _, arg := range e.Args {
		if err := arg.validate(depth + 1); err != nil {
			return err
		}
	}
	return checkLogic(e.Logic)
}

func (e *Expr) wellFormed() bool {
	args, n := len(e.Args), e.Numbers
	unequal := slices.Contains([]string{"<", "<=", ">", ">="}, e.Name)
	switch e.Op {
	case OpAtom, OpNominal, OpDatatype, OpLiteral, OpVariable:
		return args == 0
	case OpSelf, OpFeature:
		return args == 0 && e.Role.Data == (e.Op == OpFeature)
	case OpConstant:
		return args == 0 && len(n) == 1
	case OpNot, OpSome, OpAll, OpAtLeast, OpAtMost:
		return args == 1 && e.Count >= 0 && e.Count < math.MaxInt32
	case OpAnd, OpOr:
		return args > 0
	case OpImplies:
		return args == 2
	case OpCompare:
		return args == 2 && (unequal || e.Name == "=")
	case OpFacet:
		return args == 1 && unequal && e.Args[0].Op == OpLiteral
	case OpSum, OpSumZero, OpWeightedMin, OpWeightedMax, OpOWA, OpSugeno, OpQuasiSugeno:
		return args > 0 && len(n) == args
	case OpLeftShoulder, OpRightShoulder:
		return args <= 1 && len(n) == 2 && slices.IsSorted(n)
	case OpTrapezoid:
		return args <= 1 && len(n) == 4 && slices.IsSorted(n)
	case OpLinear:
		return args <= 1 && len(n) == 4 && n[0] <= n[1] && n[1] <= n[3] && n[2] >= 0 && n[2] <= 1
	}
	return false
}
