package reason

import (
	"math"
	"strconv"

	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/reason/internal/smt"
)

// An unknownValue is a data value as two numbers. Strings are numbered as they are met.
type unknownValue struct {
	space, number smt.Term
	// whole is made when first asked for.
	whole smt.Lit
}

func (g *grounding) newValue() *unknownValue {
	return &unknownValue{
		space:  g.solver.NewNumber(float64(dl.Numbers), float64(dl.OtherValues)),
		number: g.solver.NewNumber(math.Inf(-1), math.Inf(1)),
	}
}

// test encodes a data range. One that Descry does not know is left free.
func (g *grounding) test(e *dl.Expr, v *unknownValue) smt.Term {
	o := g.ops
	if v == nil {
		return o.Constant(0)
	}
	in := func(space dl.Space, t smt.Term) smt.Term {
		return o.Min(g.equals(v.space, o.Constant(float64(space))), t)
	}
	switch e.Op {
	case dl.OpDatatype:
		d, known := dl.DatatypeOf(e.Name, g.logic)
		switch {
		case !known:
			return g.newDegree(true)
		case d.Whole:
			return in(d.Space, g.wholeWithin(v, d.Low, d.High))
		case e.Name == "xsd:decimal" || e.Name == "owl:rational":
			// Between any two of these lies a number that is not one.
			return in(d.Space, o.Max(g.wholeWithin(v, math.Inf(-1), math.Inf(1)), g.newDegree(true)))
		}
		return in(d.Space, o.Constant(1))
	case dl.OpLiteral:
		w, known := dl.ValueOf(e, g.logic)
		if !known {
			return g.newDegree(true)
		}
		if w.Space == dl.Strings || w.Space == dl.TaggedStrings {
			if g.texts[w.Text] == 0 {
				g.texts[w.Text] = float64(len(g.texts) + 1)
			}
			w.Number = g.texts[w.Text]
		}
		return in(w.Space, g.equals(v.number, o.Constant(w.Number)))
	case dl.OpFacet:
		w, known := dl.ValueOf(e.Args[0], g.logic)
		if !known || !ordered(w.Space) {
			return g.newDegree(true)
		}
		return in(w.Space, dl.Combine(o, e, []smt.Term{v.number, o.Constant(w.Number)}))
	}
	return in(dl.Numbers, dl.Combine(o, e, []smt.Term{v.number}))
}

// ordered reports whether facets on a space mean what they do on the number line. Floats have gaps, and NaN.
func ordered(space dl.Space) bool { return space == dl.Numbers || space == dl.Times }

func (g *grounding) wholeWithin(v *unknownValue, low, high float64) smt.Term {
	if v.whole == 0 {
		v.whole = g.solver.NewLit()
	}
	t := smt.Truth(v.whole)
	if !math.IsInf(low, 0) {
		t = g.ops.Min(t, g.ops.AtMost(g.ops.Constant(low), v.number))
	}
	if !math.IsInf(high, 0) {
		t = g.ops.Min(t, g.ops.AtMost(v.number, g.ops.Constant(high)))
	}
	return t
}

// settleWhole rules out the last solution if it is wrong about whether a number is whole.
func (g *grounding) settleWhole(v *unknownValue) {
	if v.whole == 0 {
		return
	}
	x, o := g.solver.Value(v.number), g.ops
	switch whole := snap(x) == math.Round(x); {
	case g.solver.Holds(v.whole) && !whole:
		g.solver.Require(v.whole.Not(), o.AtMost(v.number, o.Constant(math.Floor(x))).Lit(), o.AtMost(o.Constant(math.Ceil(x)), v.number).Lit())
	case g.solver.Holds(v.whole.Not()) && whole:
		g.solver.Require(v.whole, g.equals(v.number, o.Constant(math.Round(x))).Lit().Not())
	default:
		return
	}
	g.growth++
}

func snap(x float64) float64 {
	if math.Abs(x-math.Round(x)) < 1e-9 {
		return math.Round(x)
	}
	return x
}

// valueOf reads a value from the last solution. Numbers that stand for nothing known become fresh values.
func (g *grounding) valueOf(v *unknownValue, texts map[float64]string) dl.Value {
	code, x := snap(g.solver.Value(v.space)), snap(g.solver.Value(v.number))
	space := dl.Space(code)
	fresh := "\x00" + strconv.FormatFloat(code, 'g', 12, 64) + " " + strconv.FormatFloat(x, 'g', 12, 64)
	switch {
	case code != float64(space), space == dl.Booleans && x != 0 && x != 1:
		return dl.Value{Space: dl.OtherValues, Text: fresh}
	case space == dl.Strings || space == dl.TaggedStrings:
		if text, known := texts[x]; known {
			return dl.Value{Space: space, Text: text}
		}
		return dl.Value{Space: space, Text: fresh}
	}
	return dl.Value{Space: space, Number: x}
}

func sameValue(a, b dl.Value) bool {
	return a.Space == b.Space && a.Text == b.Text && math.Abs(a.Number-b.Number) <= 1e-9
}
