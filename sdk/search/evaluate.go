package search

import (
	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/oquel"
)

// An evaluator scores clauses on one photo at a time.
type evaluator struct {
	index *Index
	photo uint32
	row
	scratch
	// explaining is the clause whose parts are being recorded, or nil.
	explaining *Clause
}

func (e *evaluator) load(n uint32) {
	e.photo, e.row = n, readRow(e.index.rows.at(n))
	e.reset()
}

func (e *evaluator) evaluate(c *clause) group {
	if e.explaining != nil {
		return e.explain(c)
	}
	return e.compute(c)
}

func (e *evaluator) compute(c *clause) group {
	switch c.Op {
	case oquel.And, oquel.Or, oquel.Xor:
		return e.connect(c)
	case oquel.Not:
		return group{score: fuzzy.Not(e.evaluate(c.args[0]).score)}
	case oquel.Anything:
		return e.anything()
	case oquel.Concept:
		return e.concept(c)
	case oquel.Macro:
		return e.macro(c)
	case oquel.With:
		return e.describe(e.evaluate(c.args[0]), c.args[1])
	case oquel.At:
		return e.locate(e.evaluate(c.args[0]), c.args[1])
	case oquel.Size, oquel.Amount:
		return measure(e.evaluate(c.args[0]), c.Node)
	case oquel.Count:
		return e.tally(e.evaluate(c.args[0]), c.Node)
	case oquel.Extreme:
		return e.extreme(e.evaluate(c.args[0]), c.Word == "largest")
	case oquel.Relation:
		return e.relate(e.evaluate(c.args[0]), c, c.args[1])
	case opExamples:
		return e.resemble(c.examples)
	case opSketch:
		return e.trace(e.evaluate(c.args[0]), c.sketch)
	default:
		return group{score: truth(c.fact(e.index.files.at(e.photo)))}
	}
}

func truth(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

func connective(op oquel.Op) func(a, b float32) float32 {
	switch op {
	case oquel.Or:
		return fuzzy.Or
	case oquel.Xor:
		return fuzzy.Xor
	default:
		return fuzzy.And
	}
}

func (e *evaluator) connect(c *clause) group {
	g := e.operand(c.Op, c.args[0])
	for _, arg := range c.args[1:] {
		g = e.join(c.Op, g, e.operand(c.Op, arg))
	}
	return g
}

// operand keeps the regions of an alternative that failed from passing for those of one that held.
func (e *evaluator) operand(op oquel.Op, c *clause) group {
	g := e.evaluate(c)
	if op == oquel.And || len(g.members) == 0 || g.score >= g.presence() {
		return g
	}
	score := g.score
	g = e.regrade(g, func(m member) float32 { return min(m.degree, score) })
	g.score = score
	if score < DefaultMinScore {
		g.partners = nil
	}
	return g
}

func (e *evaluator) join(op oquel.Op, a, b group) group {
	g := e.unite(a, b)
	g.score = connective(op)(a.score, b.score)
	return g
}

func (e *evaluator) anything() group {
	start := len(e.members)
	for i := range e.count() {
		e.admitRegion(i, truth(!e.region(i).isFace()))
	}
	return group{score: 1, members: e.since(start)}
}

// plural is how well a plural fits, given the chance of several. One alone still fits well.
func plural(several float32) float32 { return min(0.85+0.15*several, 1) }

func (e *evaluator) concept(c *clause) group {
	g := e.match(c.matcher)
	if c.several {
		g.score *= plural(fuzzy.CountBetween(e.chances(g), 2, oquel.Unbounded))
	}
	if c.narrowed {
		g.score *= e.spoken(c)
	}
	return g
}

// macro gives way to a person's word on the photo.
func (e *evaluator) macro(c *clause) group {
	g, verdict := e.evaluate(c.args[0]), e.wide(c.matcher)
	if verdict.rejected {
		return group{}
	}
	if labelled := e.match(c.matcher); labelled.score > 0 {
		return e.join(oquel.Or, g, labelled)
	}
	return g
}
