package formats

import "github.com/descry-project/descry/sdk/ontology/dl"

// datatypeShape returns a membership function over the values from low to high, or nil if there is none such.
func datatypeShape(kind string, low, high float64, n []float64) *dl.Expr {
	switch {
	case kind == "leftshoulder":
		return &dl.Expr{Op: dl.OpLeftShoulder, Numbers: n}
	case kind == "rightshoulder":
		return &dl.Expr{Op: dl.OpRightShoulder, Numbers: n}
	case kind == "linear" && len(n) == 2:
		return &dl.Expr{Op: dl.OpLinear, Numbers: []float64{low, n[0], n[1], high}}
	case kind == "crisp" && len(n) == 2:
		return &dl.Expr{Op: dl.OpTrapezoid, Numbers: []float64{n[0], n[0], n[1], n[1]}}
	case kind == "triangular" && len(n) == 3:
		return &dl.Expr{Op: dl.OpTrapezoid, Numbers: []float64{n[0], n[1], n[1], n[2]}}
	case kind == "trapezoidal":
		return &dl.Expr{Op: dl.OpTrapezoid, Numbers: n}
	}
	return nil
}

// modifierShape returns a membership function over degrees, or nil if there is none such.
func modifierShape(kind string, n []float64) *dl.Expr {
	switch {
	case kind == "linear" && len(n) == 1:
		return datatypeShape(kind, 0, 1, []float64{n[0] / (n[0] + 1), 1 / (n[0] + 1)})
	case kind == "triangular":
		return datatypeShape(kind, 0, 1, n)
	}
	return nil
}

func modify(modifier, e *dl.Expr) *dl.Expr {
	if modifier == nil || e == nil {
		return nil
	}
	return &dl.Expr{Op: modifier.Op, Numbers: modifier.Numbers, Args: []*dl.Expr{e}}
}

// choquet returns the integral as an OWA: its weights are the measures of the best one, two and so on.
func choquet(measures []float64, args []*dl.Expr) *dl.Expr {
	e, previous := &dl.Expr{Op: dl.OpOWA, Args: args}, 0.0
	for _, measure := range measures {
		e.Numbers, previous = append(e.Numbers, measure-previous), measure
	}
	return e
}

// quantified returns Yager's quantifier-guided OWA.
func quantified(quantifier *dl.Expr, args []*dl.Expr) *dl.Expr {
	m := dl.NewModel("", len(args)+1)
	var measures []float64
	for i := range m.Values {
		m.Values[i] = dl.Value{Space: dl.Numbers, Number: float64(i) / float64(len(args))}
		measures = append(measures, m.Degree(quantifier, i)-m.Degree(quantifier, 0))
	}
	return choquet(measures[1:], args)
}
