package oquel

import (
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

// A builder turns a parse into a checked tree.
type builder struct {
	vocabulary *ontology.Ontology
	tokens     []token
	// expanding lists the macros whose definitions are being read, outermost first.
	expanding []string
	// expanded counts the tokens of all definitions read so far.
	expanded *int
	notes    []Note
	fault    *Diagnostic
}

func (b *builder) node(l *leaf) Node { return b.tokens[l.index].Node }

func each[Rule any](rules []Rule, build func(Rule) *Node) []*Node {
	nodes := make([]*Node, len(rules))
	for i, rule := range rules {
		nodes[i] = build(rule)
	}
	return nodes
}

func (b *builder) expression(r *orRule) *Node {
	alternatives := each(r.Operands, func(r *xorRule) *Node {
		return join(Xor, each(r.Operands, b.conjunction)...)
	})
	for i, next := range alternatives[1:] {
		exclusive := r.Operands[i].Operands
		clauses := exclusive[len(exclusive)-1].Operands
		if last := clauses[len(clauses)-1]; len(last.Negations) > 0 && next.Op != Not {
			negation := b.tokens[last.Negations[0].index]
			b.note(negation.Span, `%q stops at "or": to rule out both, write "no (... or ...)"`, negation.typed)
		}
	}
	either := join(Or, alternatives...)
	// In "cat or dog, no people", the cats may have people with them.
	if len(alternatives) > 1 && slices.ContainsFunc(r.Operands, func(r *xorRule) bool { return len(r.Operands[0].Operands) > 1 }) {
		b.note(either.Span, `"or" divides all that lies around it: to narrow it, write "(... or ...)"`)
	}
	return either
}

func (b *builder) conjunction(r *andRule) *Node {
	clauses := each(r.Operands, b.clause)
	for i, next := range clauses[1:] {
		if len(r.Operands[i].Negations) == 0 || next.Op == Not {
			continue
		}
		// In English, "without dogs and cats" rules out both.
		negation := b.tokens[r.Operands[i].Negations[0].index]
		after := slices.IndexFunc(b.tokens, func(t token) bool { return t.Span.Start >= clauses[i].Span.end() })
		if after >= 0 && b.tokens[after].class == classAnd && slices.Contains([]string{"without", "except", "excluding"}, strings.ToLower(negation.typed)) {
			b.note(negation.Span, `%q stops at %q: to rule out both, write "no (... or ...)"`, negation.typed, b.tokens[after].typed)
		}
	}
	return join(And, clauses...)
}

func (b *builder) clause(r *clauseRule) *Node {
	n := b.phrase(r.Subject)
	for _, link := range r.Links {
		if link.Size != nil {
			n = b.narrow(b.node(link.Size), n)
			continue
		}
		n = b.relate(b.node(link.Relation), n, join(Or, each(link.Objects, func(r *objectRule) *Node {
			return join(And, each(r.Operands, b.phrase)...)
		})...))
	}
	return b.negate(n, r.Negations...)
}

func (b *builder) negate(n *Node, negations ...*leaf) *Node {
	for _, negation := range slices.Backward(negations) {
		if negation != nil {
			n = Node{Op: Not, Span: b.node(negation).Span}.over(n)
		}
	}
	return n
}

func (b *builder) phrase(r *phraseRule) *Node {
	n := &Node{Op: Anything}
	for _, head := range []*headRule{r.Head, r.Described} {
		if head != nil && head.Bracket != nil {
			n = b.expression(head.Bracket)
		} else if head != nil {
			n = b.word(head.Word)
		}
	}
	if r.Properties != nil {
		n = b.describe(n, b.properties(r.Properties))
	}
	// "The largest region is blue" picks first; "two dogs on the left" counts last.
	measure := func(extremes bool) {
		for _, l := range slices.Backward(r.Measures) {
			if m := b.node(l); (m.Op == Extreme) == extremes {
				n = b.narrow(m, n)
			}
		}
	}
	measure(true)
	for _, suffix := range r.Suffixes {
		switch {
		case suffix.Properties != nil:
			n = b.describe(n, b.properties(suffix.Properties))
		case suffix.Place != nil:
			place := b.places(suffix.Place)
			n = b.narrow(Node{Op: At, Span: place.Span}, n, place)
		default:
			n = b.narrow(b.node(suffix.Measure), n)
		}
	}
	measure(false)
	return n
}

func (b *builder) properties(r *propertyRule) *Node {
	var list chain
	for ; r != nil; r = r.Next {
		var n *Node
		if r.Bracket != nil {
			n = b.properties(r.Bracket)
		} else {
			n = b.property(r.Word)
		}
		list.add(b.connective(r.Connective), b.negate(n, r.Negations...))
	}
	return list.join()
}

func (b *builder) places(r *placeRule) *Node {
	var list chain
	for connective := And; r != nil; connective, r = b.connective(r.Connective), r.Next {
		list.add(connective, b.negate(new(b.node(r.Word)), r.Negation))
	}
	return list.join()
}

// connective is And where words merely follow one another.
func (b *builder) connective(l *leaf) Op {
	if l == nil {
		return And
	}
	_, op, _ := strings.Cut(string(b.tokens[l.index].class), "_")
	return Op(op)
}

// A chain is operands with the connective before each.
type chain struct {
	connectives []Op
	operands    []*Node
}

func (c *chain) add(connective Op, operand *Node) {
	c.connectives, c.operands = append(c.connectives, connective), append(c.operands, operand)
}

func (c *chain) join() *Node {
	for _, op := range []Op{And, Xor, Or} {
		var joined chain
		for i, operand := range c.operands {
			if last := len(joined.operands) - 1; i > 0 && c.connectives[i] == op {
				joined.operands[last] = join(op, joined.operands[last], operand)
			} else {
				joined.add(c.connectives[i], operand)
			}
		}
		*c = joined
	}
	return c.operands[0]
}
