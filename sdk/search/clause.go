package search

import (
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
)

// Clauses that come from a request, and not from its text.
const (
	opExamples oquel.Op = "examples"
	opSketch   oquel.Op = "sketch"
)

// A clause is a node of a query, bound to an index.
type clause struct {
	*oquel.Node
	args []*clause
	// text is printed only when it is asked for.
	text func() string

	// Which of these are set depends on the Op.
	matcher  *matcher
	column   column
	several  bool
	narrowed bool
	label    int
	fact     func(fileEntry) bool
	relation relation
	ceiling  ceiling
	examples []example
	sketch   *stroke
}

// A binder ties a query's words to an index's labels and columns.
type binder struct {
	index *Index
	query *oquel.Query
}

// bind drops plurals under a negation, where either form rules out even one.
func (b binder) bind(n *oquel.Node, negated bool) *clause {
	c := &clause{Node: n, text: func() string { return b.query.Print(n) }, fact: factTest(n)}
	for i, arg := range n.Args {
		absent := n.Op == oquel.Not || n.Negated && i == 1
		c.args = append(c.args, b.bind(arg, negated || absent || n.Op == oquel.Count))
	}
	switch n.Op {
	case oquel.Concept, oquel.Macro:
		c.matcher, c.column = b.index.matcher(n.Word), b.index.column(n.Word)
		c.several = n.Plural && !negated && c.matcher.kind == ontology.Thing
		if !negated {
			c.label, c.narrowed = b.narrower(n)
		}
	case oquel.Colour, oquel.Texture:
		c.label, c.column = int(b.index.labels.number(n.Word)), b.index.column(propertyMark+n.Word)
	case oquel.Relation:
		c.relation = relations[n.Word]
	default:
	}
	c.ceiling = ceilingOf(c)
	return c
}
