package smt

import "math"

// A product is z = x·y, known to the solver only through planes that bound it.
type product struct{ x, y, z Term }

// Times returns the product of two degrees. A solution may miss it until [Solver.Refine] finds nothing.
func (s *Solver) Times(a, b Term) Term {
	switch {
	case a.lit != 0 || b.lit != 0:
		return s.Min(a, b)
	case a.constant():
		return s.Sum(0, []float64{a.offset}, b)
	case b.constant():
		return s.Sum(0, []float64{b.offset}, a)
	}
	p := product{a, b, s.NewNumber(0, 1)}
	s.terms.products = append(s.terms.products, p)
	s.touch(p, 0, 0)
	s.touch(p, 1, 1)
	s.Require(s.AtMost(p.z, a).lit)
	s.Require(s.AtMost(p.z, b).lit)
	return p.z
}

// touch adds the tangent plane at (a, b), which lies under the product in two quadrants and over it in
// the other two (Cimatti and others, "Incremental linearization").
func (s *Solver) touch(p product, a, b float64) {
	a, b = coarse(a), coarse(b)
	plane := s.Sum(-a*b, []float64{b, a}, p.x, p.y)
	under, over := s.AtMost(plane, p.z).lit, s.AtMost(p.z, plane).lit
	left, right := s.AtMost(p.x, s.Constant(a)).lit.Not(), s.AtMost(s.Constant(a), p.x).lit.Not()
	down, up := s.AtMost(p.y, s.Constant(b)).lit.Not(), s.AtMost(s.Constant(b), p.y).lit.Not()
	s.Require(left, down, under)
	s.Require(right, up, under)
	s.Require(left, up, over)
	s.Require(right, down, over)
}

// coarse keeps planes from being so nearly level that they drown in the slack.
func coarse(x float64) float64 {
	if x < 1e-4 {
		return 0
	}
	return x
}

// Pins returns assumptions that hold one factor of each product where the last solution had it.
// That makes the product linear, and so exact.
func (s *Solver) Pins() (pins []Lit) {
	for _, p := range s.terms.products {
		if b := coarse(s.Value(p.y)); !math.IsNaN(b) {
			s.touch(p, 0, b)
			pins = append(pins, s.AtMost(p.y, s.Constant(b)).lit, s.AtMost(s.Constant(b), p.y).lit)
		}
	}
	return pins
}

// Refine rules out the last solution if it has a product wrong, and reports whether it did.
func (s *Solver) Refine() (refined bool) {
	for _, p := range s.terms.products {
		if x, y := s.Value(p.x), s.Value(p.y); math.Abs(x*y-s.Value(p.z)) > 5*slack {
			a, b := s.Limit(p.x), s.Limit(p.y)
			if math.Abs(a*b-s.Limit(p.z)) <= 5*slack {
				a, b = x, y
			}
			s.touch(p, a, b)
			// These two say that the product rises with each factor.
			s.touch(p, a, 0)
			s.touch(p, 0, b)
			refined = true
		}
	}
	return refined
}
