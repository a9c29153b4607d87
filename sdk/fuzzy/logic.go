package fuzzy

// A Logic names a family of operators.
type Logic string

// The logics. Zadeh's are the operators of queries: [And], [Or] and the complement.
const (
	Classical   Logic = "classical"
	Zadeh       Logic = "zadeh"
	Goedel      Logic = "goedel"
	Lukasiewicz Logic = "lukasiewicz"
	// Product is that of Bannour and Hudelot, section 4.2.
	Product Logic = "product"
)

// Logics lists every logic.
var Logics = []Logic{Classical, Zadeh, Goedel, Lukasiewicz, Product}

// Arithmetic is what the operators are made of. T is a number, or a solver's unknown.
type Arithmetic[T any] interface {
	Constant(x float64) T
	// Sum is offset + weights[0]·terms[0] + weights[1]·terms[1] + ...
	Sum(offset float64, weights []float64, terms ...T) T
	Min(a, b T) T
	Max(a, b T) T
	// Times multiplies two degrees.
	Times(a, b T) T
	// AtMost is 1 where a ≤ b, and 0 elsewhere.
	AtMost(a, b T) T
}

// Tolerance is the difference under which two numbers count as equal.
const Tolerance = 1e-9

// Numbers is the [Arithmetic] of known values.
type Numbers struct{}

// Constant returns x.
func (Numbers) Constant(x float64) float64 { return x }

// Sum returns a weighted sum.
func (Numbers) Sum(offset float64, weights []float64, terms ...float64) float64 {
	for i, term := range terms {
		offset += weights[i] * term
	}
	return offset
}

// Min returns the smaller.
func (Numbers) Min(a, b float64) float64 { return min(a, b) }

// Max returns the larger.
func (Numbers) Max(a, b float64) float64 { return max(a, b) }

// Times returns the product.
func (Numbers) Times(a, b float64) float64 { return a * b }

// AtMost compares within the [Tolerance].
func (Numbers) AtMost(a, b float64) float64 {
	if a <= b+Tolerance {
		return 1
	}
	return 0
}

// Operators are those of one logic, over one arithmetic.
type Operators[T any] struct {
	Arithmetic[T]
	Logic Logic
}

var plus, minus = []float64{1, 1}, []float64{-1}

// Complement is 1 - a, in every logic.
func (o Operators[T]) Complement(a T) T { return o.Sum(1, minus, a) }

// And is the t-norm.
func (o Operators[T]) And(a, b T) T {
	switch o.Logic {
	case Lukasiewicz:
		return o.Max(o.Sum(-1, plus, a, b), o.Constant(0))
	case Product:
		return o.Times(a, b)
	}
	return o.Min(a, b)
}

// Or is the t-conorm.
func (o Operators[T]) Or(a, b T) T {
	switch o.Logic {
	case Lukasiewicz:
		return o.Min(o.Sum(0, plus, a, b), o.Constant(1))
	case Product:
		return o.Complement(o.Times(o.Complement(a), o.Complement(b)))
	}
	return o.Max(a, b)
}

// Not is the negation.
func (o Operators[T]) Not(a T) T {
	if o.Logic == Goedel {
		return o.AtMost(a, o.Constant(0))
	}
	return o.Complement(a)
}

// Implies is the implication inside a restriction: Kleene and Dienes's, where the logic has none of its own.
func (o Operators[T]) Implies(a, b T) T {
	if o.Logic == Lukasiewicz || o.Logic == Goedel {
		return o.Includes(a, b)
	}
	return o.Max(o.Complement(a), b)
}

// Includes is the implication of an inclusion axiom. It is 1 exactly where a ≤ b.
func (o Operators[T]) Includes(a, b T) T {
	switch o.Logic {
	case Lukasiewicz:
		return o.Or(o.Complement(a), b)
	case Goedel, Product:
		return o.Max(o.AtMost(a, b), b)
	}
	return o.AtMost(a, b)
}
