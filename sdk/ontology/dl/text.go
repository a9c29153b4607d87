package dl

import (
	"strconv"
	"strings"
)

// LocalName returns the last part of an IRI, or a plain name whole.
func LocalName(name string) string {
	if local := name[strings.LastIndexAny(name, "#/")+1:]; local != "" && strings.Contains(name, ":") {
		return local
	}
	return name
}

func number(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

func list(parts []string) string { return "(" + strings.Join(parts, " ") + ")" }

// String gives the role's local name.
func (r Role) String() string {
	if r.Inverse {
		return list([]string{"inverse", LocalName(r.Name)})
	}
	return LocalName(r.Name)
}

// String gives the expression for people to read, in the manner of fuzzyDL.
func (e *Expr) String() string {
	parts := []string{string(e.Op)}
	switch e.Op {
	case OpAtom, OpDatatype, OpVariable:
		return LocalName(e.Name)
	case OpNominal:
		return "{" + LocalName(e.Name) + "}"
	case OpLiteral:
		return strconv.Quote(e.Name)
	case OpFeature:
		return e.Role.String()
	case OpConstant:
		return number(e.Numbers[0])
	case OpCompare, OpFacet:
		parts[0] = e.Name
	case OpAtLeast, OpAtMost:
		parts = append(parts, strconv.Itoa(e.Count))
	}
	if e.Logic != "" {
		parts[0] = string(e.Logic) + "-" + parts[0]
	}
	if e.Role.Name != "" {
		parts = append(parts, e.Role.String())
	}
	for _, x := range e.Numbers {
		parts = append(parts, number(x))
	}
	for _, arg := range e.Args {
		parts = append(parts, arg.String())
	}
	return list(parts)
}

// String gives the axiom for people to read, in the manner of fuzzyDL.
func (a Axiom) String() string {
	parts := []string{string(a.Kind)}
	if a.Logic != "" {
		parts[0] = string(a.Logic) + "-" + parts[0]
	}
	for _, name := range a.Individuals {
		parts = append(parts, LocalName(name))
	}
	for _, r := range a.Roles {
		parts = append(parts, r.String())
	}
	for _, e := range a.Concepts {
		parts = append(parts, e.String())
	}
	if a.Degree != nil {
		parts = append(parts, number(*a.Degree))
	}
	return list(parts)
}

// HelperPrefix starts the local name of a concept that was made only so that a file could refer to an expression.
const HelperPrefix = "descryPart"
