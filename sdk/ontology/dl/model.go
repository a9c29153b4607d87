package dl

import (
	"math"

	"github.com/descry-project/descry/sdk/fuzzy"
)

// A Model is a finite world, in which whatever is not given is 0. Its elements are numbered from 0.
// It is not safe for concurrent use.
type Model struct {
	Logic fuzzy.Logic
	// Values has an entry for each element. That of an individual is zero.
	Values []Value
	// Concepts gives each named concept's degree, by element.
	Concepts map[string][]float64
	// Names gives the element of each named individual.
	Names     map[string]int
	Variables map[string]float64

	edges map[Role][][]Edge
	known map[*Expr][]float64
}

// An Edge is the degree of a role, from some element to another.
type Edge struct {
	To     int
	Degree float64
}

// NewModel returns a world of individuals of which nothing holds.
func NewModel(logic fuzzy.Logic, size int) *Model {
	return &Model{
		Logic: logic, Values: make([]Value, size), Concepts: map[string][]float64{}, Names: map[string]int{},
		Variables: map[string]float64{}, edges: map[Role][][]Edge{}, known: map[*Expr][]float64{},
	}
}

// Set gives a named concept its degree at an element.
func (m *Model) Set(concept string, x int, degree float64) {
	if m.Concepts[concept] == nil {
		m.Concepts[concept] = make([]float64, len(m.Values))
	}
	m.Concepts[concept][x] = degree
}

// Link raises a role's degree between two elements, and reports whether it was lower.
func (m *Model) Link(r Role, x, y int, degree float64) bool {
	if degree <= m.Role(r, x, y)+fuzzy.Tolerance {
		return false
	}
	m.link(r, x, Edge{y, degree})
	m.link(r.Inverted(), y, Edge{x, degree})
	return true
}

func (m *Model) link(r Role, x int, edge Edge) {
	if m.edges[r] == nil {
		m.edges[r] = make([][]Edge, len(m.Values))
	}
	from := m.edges[r]
	for i := range from[x] {
		if from[x][i].To == edge.To {
			from[x][i] = edge
			return
		}
	}
	from[x] = append(from[x], edge)
}

// Edges returns the fillers of a role at an element.
func (m *Model) Edges(r Role, x int) (edges []Edge) {
	if r.Name == Universal.Name {
		for y, v := range m.Values {
			if v.Space == NoSpace {
				edges = append(edges, Edge{y, 1})
			}
		}
	} else if from := m.edges[r]; from != nil {
		edges = from[x]
	}
	return edges
}

// Role returns a role's degree between two elements.
func (m *Model) Role(r Role, x, y int) float64 {
	for _, edge := range m.Edges(r, x) {
		if edge.To == y {
			return edge.Degree
		}
	}
	return 0
}

// Operators returns those of the model's logic.
func (m *Model) Operators() fuzzy.Operators[float64] {
	return fuzzy.Operators[float64]{Arithmetic: fuzzy.Numbers{}, Logic: m.Logic}
}

// Degree evaluates an expression at an element. It remembers restrictions,
// so call [Model.Forget] after changing anything that they depend on.
func (m *Model) Degree(e *Expr, x int) float64 {
	switch e.Op {
	case OpAtom:
		if degrees := m.Concepts[e.Name]; degrees != nil {
			return degrees[x]
		}
		return 0
	case OpNominal:
		y, named := m.Names[e.Name]
		return truth(named && x == y)
	case OpSelf:
		return m.Role(e.Role, x, x)
	case OpVariable:
		return m.Variables[e.Name]
	case OpFeature:
		if edges := m.Edges(e.Role, x); len(edges) > 0 {
			return m.Values[edges[0].To].Number
		}
		return 0
	}
	if e.Restricts() {
		return m.restriction(e, x)
	}
	if e.TestsValue() {
		return m.test(e, m.Values[x])
	}
	args := make([]float64, len(e.Args))
	for i, arg := range e.Args {
		args[i] = m.Degree(arg, x)
	}
	return Combine(m.Operators(), e, args)
}

// TestsValue reports whether the expression looks at a data value itself.
func (e *Expr) TestsValue() bool {
	switch e.Op {
	case OpDatatype, OpLiteral, OpFacet:
		return true
	case OpLeftShoulder, OpRightShoulder, OpTrapezoid, OpLinear:
		return len(e.Args) == 0
	}
	return false
}

func (m *Model) test(e *Expr, v Value) float64 {
	switch e.Op {
	case OpDatatype:
		d, known := DatatypeOf(e.Name, m.Logic)
		return truth(known && d.Holds(v))
	case OpLiteral:
		w, known := ValueOf(e, m.Logic)
		return truth(known && v.Space == w.Space && v.Text == w.Text && math.Abs(v.Number-w.Number) <= fuzzy.Tolerance)
	case OpFacet:
		w, known := ValueOf(e.Args[0], m.Logic)
		return truth(known && v.Space == w.Space) * Combine(m.Operators(), e, []float64{v.Number, w.Number})
	}
	return truth(v.Space == Numbers) * Combine(m.Operators(), e, []float64{v.Number})
}

func (m *Model) restriction(e *Expr, x int) float64 {
	tally := Tally[float64]{Operators: m.Operators(), Restriction: e}
	edges := m.Edges(e.Role, x)
	if len(edges) == 0 {
		return tally.Degree(tally.Supremum())
	}
	known := m.known[e]
	if known == nil {
		known = make([]float64, len(m.Values))
		for i := range known {
			known[i] = math.NaN()
		}
		m.known[e] = known
	}
	if math.IsNaN(known[x]) {
		for _, edge := range edges {
			tally.Add(tally.Weigh(edge.Degree, m.Degree(e.Args[0], edge.To)))
		}
		known[x] = tally.Degree(tally.Supremum())
	}
	return known[x]
}

// Forget drops what [Model.Degree] remembers.
func (m *Model) Forget() { clear(m.known) }

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
