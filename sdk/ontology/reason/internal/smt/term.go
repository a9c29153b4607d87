package smt

import (
	"encoding/binary"
	"math"
)

// A Term is an unknown number: a literal that counts as 0 or 1, or else a linear sum.
// The zero Term is 0. Solver is a fuzzy.Arithmetic of terms.
type Term struct {
	lit    Lit
	sum    []entry
	offset float64
	// low and high bound it in every solution.
	low, high float64
}

type termCache struct {
	gates    map[[2]Lit]Lit
	numbers  map[Lit]int32
	rows     map[string]int32
	atoms    map[atom]Lit
	products []product
}

// Truth returns the term that is 1 where a literal holds, and 0 elsewhere.
func Truth(l Lit) Term {
	switch l {
	case True:
		return Term{lit: l, offset: 1, low: 1, high: 1}
	case False:
		return Term{lit: l}
	}
	return Term{lit: l, high: 1}
}

// Lit returns the literal that a term stands for, such as the result of [Solver.AtMost].
func (t Term) Lit() Lit { return t.lit }

func (t Term) constant() bool { return t.low == t.high }

// NewNumber returns a fresh unknown in a range, whose ends may be infinite.
func (s *Solver) NewNumber(low, high float64) Term {
	return Term{sum: []entry{{s.simplex.newVariable(low, high), 1}}, low: low, high: high}
}

// Constant returns a known number.
func (s *Solver) Constant(x float64) Term {
	switch x {
	case 0:
		return Truth(False)
	case 1:
		return Truth(True)
	}
	return Term{offset: x, low: x, high: x}
}

// linear gives a literal a variable that follows it.
func (s *Solver) linear(t Term) Term {
	if t.lit == 0 || t.constant() {
		return t
	}
	l := t.lit &^ 1
	v, made := s.terms.numbers[l]
	if !made {
		v = s.simplex.newVariable(0, 1)
		s.terms.numbers[l] = v
		s.Require(l.Not(), s.atom(atom{v, 1, true}))
		s.Require(l, s.atom(atom{v, 0, false}))
	}
	negated := float64(t.lit & 1)
	return Term{sum: []entry{{v, 1 - 2*negated}}, offset: negated, high: 1}
}

func (s *Solver) atom(a atom) Lit {
	l, made := s.terms.atoms[a]
	if !made {
		l = s.NewLit()
		s.terms.atoms[a], s.propositions[l.variable()].bound = l, &a
	}
	return l
}

// Sum returns offset plus a weighted sum.
func (s *Solver) Sum(offset float64, weights []float64, terms ...Term) Term {
	if len(terms) == 1 && terms[0].lit != 0 && offset == 1 && weights[0] == -1 {
		return Truth(terms[0].lit.Not())
	}
	total := Term{offset: offset, low: offset, high: offset}
	for i, t := range terms {
		if w := weights[i]; w != 0 {
			t = s.linear(t)
			total.sum, total.offset = merge(total.sum, w, t.sum), total.offset+w*t.offset
			total.low, total.high = total.low+min(w*t.low, w*t.high), total.high+max(w*t.low, w*t.high)
		}
	}
	if len(total.sum) == 0 {
		return s.Constant(total.offset)
	}
	return total
}

// AtMost returns the test a ≤ b, as a literal.
func (s *Solver) AtMost(a, b Term) Term {
	switch {
	case a.high <= b.low+slack:
		return Truth(True)
	case a.low > b.high+slack:
		return Truth(False)
	case a.lit != 0 && b.lit != 0:
		return Truth(s.and(a.lit, b.lit.Not()).Not())
	case a.constant() && b.lit != 0:
		return b
	case a.lit != 0 && b.constant():
		return Truth(a.lit.Not())
	}
	d := s.Sum(0, []float64{1, -1}, a, b)
	if len(d.sum) == 0 {
		return s.AtMost(d, Truth(False))
	}
	// Scaling by the heaviest weight lets a sum and its multiples share a row.
	scale := 0.0
	for _, e := range d.sum {
		scale = max(scale, math.Abs(e.weight))
	}
	scale = math.Copysign(scale, d.sum[0].weight)
	return Truth(s.atom(atom{s.row(merge(nil, 1/scale, d.sum)), -d.offset / scale, scale < 0}))
}

func (s *Solver) row(sum []entry) int32 {
	if len(sum) == 1 {
		return sum[0].variable
	}
	var key []byte
	for _, e := range sum {
		key = binary.LittleEndian.AppendUint64(binary.AppendVarint(key, int64(e.variable)), math.Float64bits(e.weight))
	}
	v, made := s.terms.rows[string(key)]
	if !made {
		v = s.simplex.newRow(sum)
		s.terms.rows[string(key)] = v
	}
	return v
}

func (s *Solver) and(a, b Lit) Lit {
	a, b = min(a, b), max(a, b)
	switch {
	case a == True || a == b:
		return b
	case a == False || a == b.Not():
		return False
	}
	l, made := s.terms.gates[[2]Lit{a, b}]
	if !made {
		l = s.NewLit()
		s.terms.gates[[2]Lit{a, b}] = l
		s.Require(l.Not(), a)
		s.Require(l.Not(), b)
		s.Require(l, a.Not(), b.Not())
	}
	return l
}

// Min returns the smaller.
func (s *Solver) Min(a, b Term) Term {
	if a.lit != 0 && b.lit != 0 {
		return Truth(s.and(a.lit, b.lit))
	}
	return s.extreme(a, b, min(a.low, b.low), min(a.high, b.high), s.AtMost)
}

// Max returns the larger.
func (s *Solver) Max(a, b Term) Term {
	if a.lit != 0 && b.lit != 0 {
		return Truth(s.and(a.lit.Not(), b.lit.Not()).Not())
	}
	return s.extreme(a, b, max(a.low, b.low), max(a.high, b.high), func(a, b Term) Term { return s.AtMost(b, a) })
}

// extreme returns whichever of two terms comes first in an order.
func (s *Solver) extreme(a, b Term, low, high float64, before func(a, b Term) Term) Term {
	if a.high <= b.low || b.high <= a.low {
		if before(a, b).lit == True {
			return a
		}
		return b
	}
	z := s.NewNumber(low, high)
	s.Require(before(z, a).lit)
	s.Require(before(z, b).lit)
	s.Require(before(a, z).lit, before(b, z).lit)
	return z
}

// Equate adds that two terms are equal, unless one of the literals holds.
func (s *Solver) Equate(a, b Term, unless ...Lit) {
	s.Require(append([]Lit{s.AtMost(a, b).lit}, unless...)...)
	s.Require(append([]Lit{s.AtMost(b, a).lit}, unless...)...)
}
