package oquel

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/descry-project/descry/sdk/ontology"
)

// Print returns the canonical text of a clause from [Compile]. It compiles to the same tree.
func Print(n *Node, vocabulary *ontology.Ontology) string {
	for _, care := range []care{plain, bracketed} {
		text := printer{vocabulary, care}.clause(n)
		b := &builder{vocabulary: vocabulary, expanded: new(int)}
		if again, d := b.compile(text); d == nil && again.Equal(n) {
			return text
		}
	}
	return printer{vocabulary, quoted}.clause(n)
}

// Format is [Print] for a tree that was built or edited elsewhere, and so may be malformed.
func Format(n *Node, vocabulary *ontology.Ontology) (string, error) {
	if d := checkShape(n, MaxDepth); d != nil {
		return "", d
	}
	query, err := Compile(Print(n, vocabulary), vocabulary)
	if err != nil {
		return "", err
	}
	return query.Canonical, nil
}

func checkShape(n *Node, depth int) *Diagnostic {
	if n == nil {
		return fault(Syntax, Span{}, "the tree has an empty node")
	}
	if depth == 0 {
		return tooDeep(n.Span)
	}
	args := map[Op]int{Not: 1, Size: 1, Count: 1, Amount: 1, Extreme: 1, With: 2, At: 2, Relation: 2, And: 1, Or: 1, Xor: 1}[n.Op]
	values := map[Op]int{RGB: 3, HSV: 3, Within: 2}[n.Op]
	if len(n.Args) < args || len(n.Values) != values {
		return fault(Syntax, n.Span, "a %q node needs %d arguments and %d values", n.Op, args, values)
	}
	for _, arg := range n.Args {
		if d := checkShape(arg, depth-1); d != nil {
			return d
		}
	}
	return nil
}

type printer struct {
	vocabulary *ontology.Ontology
	care       care
}

// care is how far words are kept from running into their neighbours, as "blue" does into "sky".
type care int

const (
	plain     care = iota
	bracketed      // Properties are in brackets.
	quoted         // So too, and names are in quotes.
)

// binding ranks clauses from the tightest to the loosest.
var binding = map[Op]int{With: 1, Extreme: 2, At: 3, Amount: 4, Count: 4, Size: 5, Relation: 5, Not: 6, And: 7, Xor: 8, Or: 9}

// within brackets a clause that binds more loosely than op.
func (p printer) within(op Op, n *Node) string {
	if binding[n.Op] > binding[op] {
		return "(" + p.clause(n) + ")"
	}
	return p.clause(n)
}

func (p printer) clause(n *Node) string {
	switch n.Op {
	case And, Or, Xor:
		return p.connect(n)
	case Not:
		return "no " + p.within(Relation, n.Args[0])
	case Anything:
		return "areas"
	case Concept, Macro:
		return p.name(n)
	case With:
		return p.leading(n.Args[1]) + " " + p.within(Concept, n.Args[0])
	case Extreme:
		return n.Word + " " + p.within(With, n.Args[0])
	case At:
		return p.within(At, n.Args[0]) + " " + p.property(n.Args[1])
	case Amount:
		return n.Word + " " + p.within(At, n.Args[0])
	case Count:
		return printRange(n, Unbounded, 1, "") + " " + p.within(At, n.Args[0])
	case Size:
		return p.within(Size, n.Args[0]) + ", size " + printRange(n, 1, 100, "%")
	case Relation:
		not := map[bool]string{true: "not "}[n.Negated]
		return p.within(Relation, n.Args[0]) + " " + not + n.Word + " " + p.within(Count, n.Args[1])
	default:
		return printFact(n)
	}
}

func (p printer) connect(n *Node) string {
	var parts []string
	for i, arg := range n.Args {
		loosest := Not
		if i+1 < len(n.Args) && (takesMoreObjects(arg, n.Op) || n.Op == Or && arg.Op == Not) {
			loosest = Count
		}
		parts = append(parts, p.within(loosest, arg))
	}
	return strings.Join(parts, " "+string(n.Op)+" ")
}

// takesMoreObjects reports whether a clause ends in a relation that a connective would continue.
func takesMoreObjects(n *Node, connective Op) bool {
	if n.Op == Not {
		return takesMoreObjects(n.Args[0], connective)
	}
	return n.Op == Relation && (connective == Or || n.Word == "surrounded by")
}

func (p printer) name(n *Node) string {
	name := p.vocabulary.Name(n.Word)
	if n.Plural {
		name = p.vocabulary.Plural(n.Word)
	}
	if p.care == quoted {
		return quote(name)
	}
	return name
}

// leading brackets properties that open with "not", which would negate the whole clause.
func (p printer) leading(n *Node) string {
	text := p.property(n)
	if strings.HasPrefix(text, "not ") || p.care >= bracketed {
		return "(" + text + ")"
	}
	return text
}

// property prints properties and places.
func (p printer) property(n *Node) string {
	switch n.Op {
	case And, Or, Xor, Not:
		return p.connectProperties(n)
	case Concept:
		c, _ := p.vocabulary.Concept(n.Word)
		if p.care == quoted {
			return "made of " + p.name(n)
		}
		return slices.Concat(c.Adjectives, []string{p.name(n)})[0]
	case Colour:
		if n.Word == "skin" || n.Word == "orange" && p.care == quoted {
			return n.Word + " coloured"
		}
		return n.Word
	case RGB, HSV:
		unit := map[Op]string{HSV: "%"}[n.Op]
		return fmt.Sprintf("%s(%s, %s%s, %s%[4]s)", n.Op, printNumber(n.Values[0]), printNumber(n.Values[1]), unit, printNumber(n.Values[2]))
	case Feature:
		if limit := featureLimit(n.Word); limit > 1 {
			return n.Word + " " + printRange(n, limit, 1, "")
		}
		return n.Word + " " + printRange(n, 1, 100, "%")
	case Place:
		return "in the " + n.Word
	default:
		return n.Word
	}
}

func (p printer) connectProperties(n *Node) string {
	var text strings.Builder
	for i, arg := range n.Args {
		switch {
		case n.Op == Not:
			text.WriteString("not ")
		case i > 0 && n.Op == And && IsTone(n.Args[i-1].Word) && arg.Op == Colour && !IsTone(arg.Word):
			text.WriteString(" ")
		case i > 0:
			text.WriteString(" " + string(n.Op) + " ")
		}
		if binding[arg.Op] >= binding[n.Op] && arg.Op != Not {
			text.WriteString("(" + p.property(arg) + ")")
		} else {
			text.WriteString(p.property(arg))
		}
	}
	return text.String()
}

func printRange(n *Node, limit, scale float64, unit string) string {
	number := func(value float64) string {
		if scale != 1 {
			value = share(value * scale * 100)
		}
		return printNumber(value) + unit
	}
	switch {
	case n.Op == Count && n.Min == n.Max:
		return number(n.Min)
	case n.Max == limit:
		return "at least " + number(n.Min)
	case n.Min == 0:
		return "at most " + number(n.Max)
	}
	return "between " + number(n.Min) + " and " + number(n.Max)
}

func printFact(n *Node) string {
	switch n.Op {
	case Taken:
		return printPeriod(n.Min, n.Max)
	case Month:
		return "taken in " + time.Month(n.Min).String()
	case Folder:
		return "in folder " + quote(n.Word)
	case Named, Tagged:
		return string(n.Op) + " " + quote(n.Word)
	case Within:
		return fmt.Sprintf("within %s km of %s, %s", printNumber(n.Max), printNumber(n.Values[0]), printNumber(n.Values[1]))
	default:
		return string(n.Op)
	}
}
