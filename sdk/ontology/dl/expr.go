// Package dl holds fuzzy description logic as plain data: the constructors and axioms of
// Bannour and Hudelot's Table 1, with the modifiers and aggregations of fuzzyDL and Fuzzy OWL 2.
//
// It also says what they mean: [Model.Degree] evaluates an expression exactly over a finite world.
// An ontology marshals to JSON, and is stored so.
package dl

import "github.com/descry-project/descry/sdk/fuzzy"

// An Op is the constructor at the top of an expression.
type Op string

// Concepts. Those that make sense of data values are data ranges too.
const (
	OpAtom     Op = "atom"     // Name.
	OpConstant Op = "constant" // Numbers[0] everywhere: 1 is the top concept, and 0 the bottom.
	OpNot      Op = "not"
	OpAnd      Op = "and"
	OpOr       Op = "or"
	OpImplies  Op = "implies"  // As in an inclusion axiom.
	OpSome     Op = "some"     // Role, Args[0].
	OpAll      Op = "all"      // Role, Args[0].
	OpAtLeast  Op = "at-least" // Count, Role, Args[0].
	OpAtMost   Op = "at-most"  // Count, Role, Args[0].
	OpSelf     Op = "self"     // Role.
	OpNominal  Op = "nominal"  // The individual Name. A fuzzy nominal is a weighted one.
)

// Aggregations of Args, with a weight for each in Numbers.
const (
	OpSum         Op = "w-sum"
	OpSumZero     Op = "w-sum-zero" // 0 where any argument is.
	OpWeightedMin Op = "w-min"
	OpWeightedMax Op = "w-max"
	OpOWA         Op = "owa" // The weights go by rank, largest first.
	OpSugeno      Op = "sugeno"
	OpQuasiSugeno Op = "q-sugeno"
)

// Membership functions, with their corners in Numbers. With an argument they modify its degree.
// With none they are fuzzy datatypes, and apply to a number.
const (
	OpLeftShoulder  Op = "left-shoulder"
	OpRightShoulder Op = "right-shoulder"
	OpTrapezoid     Op = "trapezoidal"
	OpLinear        Op = "linear" // From (Numbers[0], 0) through (Numbers[1], Numbers[2]) to (Numbers[3], 1).
)

// Data ranges and arithmetic.
const (
	OpDatatype Op = "datatype" // Name, as xsd:integer.
	OpLiteral  Op = "literal"  // The text Name, of the datatype Type. A Type of "@en" is a language.
	OpFacet    Op = "facet"    // The values that stand in the relation Name (<, <=, >, >=) to the literal Args[0].
	OpCompare  Op = "compare"  // 1 where Args[0] stands in the relation Name (<, <=, =, >, >=) to Args[1].
	OpVariable Op = "variable" // The number Name, the same everywhere.
	OpFeature  Op = "feature"  // The number that a functional Role leads to.
)

// An Expr is a concept, a data range or a number. It is never changed once made.
type Expr struct {
	Op      Op        `json:"op"`
	Name    string    `json:"name,omitempty"`
	Type    string    `json:"type,omitempty"`
	Role    Role      `json:"role,omitzero"`
	Count   int       `json:"count,omitempty"`
	Numbers []float64 `json:"numbers,omitempty"`
	Args    []*Expr   `json:"args,omitempty"`
	// Logic, where set, gives this one operator in place of the ontology's.
	Logic fuzzy.Logic `json:"logic,omitempty"`
}

// A Role relates an individual to another, or to a data value.
type Role struct {
	Name    string `json:"name"`
	Inverse bool   `json:"inverse,omitempty"`
	Data    bool   `json:"data,omitempty"`
}

// Universal relates every individual to every other, and to itself.
var Universal = Role{Name: "owl:topObjectProperty"}

// Inverted returns the role that leads the other way.
func (r Role) Inverted() Role {
	r.Inverse = !r.Inverse
	return r
}

// Top and Bottom hold of everything and of nothing.
var (
	Top    = Constant(1)
	Bottom = Constant(0)
)

// Atom returns a named concept.
func Atom(name string) *Expr { return &Expr{Op: OpAtom, Name: name} }

// Constant returns an expression with one value everywhere.
func Constant(x float64) *Expr { return &Expr{Op: OpConstant, Numbers: []float64{x}} }

// Not returns the negation.
func Not(e *Expr) *Expr { return &Expr{Op: OpNot, Args: []*Expr{e}} }

// And returns the conjunction.
func And(args ...*Expr) *Expr { return connect(OpAnd, Top, args) }

// Or returns the disjunction.
func Or(args ...*Expr) *Expr { return connect(OpOr, Bottom, args) }

func connect(op Op, empty *Expr, args []*Expr) *Expr {
	switch len(args) {
	case 0:
		return empty
	case 1:
		return args[0]
	}
	return &Expr{Op: op, Args: args}
}

// Implies returns the degree to which a is included in b. An empty logic is the ontology's.
func Implies(logic fuzzy.Logic, a, b *Expr) *Expr {
	return &Expr{Op: OpImplies, Logic: logic, Args: []*Expr{a, b}}
}

// Some returns an existential restriction.
func Some(r Role, filler *Expr) *Expr { return &Expr{Op: OpSome, Role: r, Args: []*Expr{filler}} }

// All returns a universal restriction.
func All(r Role, filler *Expr) *Expr { return &Expr{Op: OpAll, Role: r, Args: []*Expr{filler}} }

// AtLeast returns a restriction to n or more different fillers.
func AtLeast(n int, r Role, filler *Expr) *Expr {
	return &Expr{Op: OpAtLeast, Count: n, Role: r, Args: []*Expr{filler}}
}

// AtMost returns a restriction to n or fewer different fillers.
func AtMost(n int, r Role, filler *Expr) *Expr {
	return &Expr{Op: OpAtMost, Count: n, Role: r, Args: []*Expr{filler}}
}

// Nominal returns the concept of one individual.
func Nominal(individual string) *Expr { return &Expr{Op: OpNominal, Name: individual} }

// Weighted returns e scaled by a weight.
func Weighted(weight float64, e *Expr) *Expr {
	return &Expr{Op: OpSum, Numbers: []float64{weight}, Args: []*Expr{e}}
}

// Literal returns the data range of one value.
func Literal(text, datatype string) *Expr { return &Expr{Op: OpLiteral, Name: text, Type: datatype} }

// Compare returns the test of two numbers or degrees.
func Compare(a *Expr, relation string, b *Expr) *Expr {
	return &Expr{Op: OpCompare, Name: relation, Args: []*Expr{a, b}}
}

// Restricts reports whether the expression looks along its role at its argument.
func (e *Expr) Restricts() bool {
	return e.Op == OpSome || e.Op == OpAll || e.Op == OpAtLeast || e.Op == OpAtMost
}

// Slope is 1 where the expression never falls as argument i rises, -1 where it never rises, and else 0.
func (e *Expr) Slope(i int) int {
	switch e.Op {
	case OpNot, OpAtMost, OpLeftShoulder:
		return -1
	case OpImplies:
		return 2*i - 1
	case OpCompare:
		switch e.Name[0] {
		case '<':
			return 2*i - 1
		case '>':
			return 1 - 2*i
		}
		return 0
	case OpTrapezoid:
		return 0
	}
	for _, weight := range e.Numbers {
		if weight < 0 {
			return 0
		}
	}
	return 1
}

// Walk visits the expression and all within it.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// Rewrite returns a copy in which change has been applied to every part, innermost first.
// change may alter the part that it is given.
func (e *Expr) Rewrite(change func(*Expr) *Expr) *Expr {
	copied := *e
	copied.Args = nil
	for _, arg := range e.Args {
		copied.Args = append(copied.Args, arg.Rewrite(change))
	}
	return change(&copied)
}
