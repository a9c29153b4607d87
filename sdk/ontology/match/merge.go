package match

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology/alignment"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// A Merged ontology has a node for each group of concepts that were found to be the same.
type Merged struct {
	Groups []Group `json:"groups"`
	// Links join each group's first term to its others.
	Links []alignment.Link `json:"links"`
}

// A Group is one concept, under each source's name for it.
type Group struct {
	Terms  []alignment.Term `json:"terms"`
	Photos int              `json:"photos"`
	// Parents are places in [Merged.Groups]. They form no cycle.
	Parents []int `json:"parents,omitempty"`
}

// Merge aligns each vocabulary, from the largest down, with the merge of those before it. A concept
// joins a group if each is the other's first choice, and otherwise starts its own, so none is lost.
// A pair that a person has rejected is never joined.
func (c *Comparison) Merge(decided []alignment.Link) *Merged {
	rejected := map[[2]string]bool{}
	for _, link := range decided {
		rejected[link.Pair()] = link.Verdict == alignment.Rejected
	}
	vocabularies := slices.Clone(c.Vocabularies)
	slices.SortStableFunc(vocabularies, func(a, b Vocabulary) int { return len(b.Concepts) - len(a.Concepts) })
	m := &Merged{Links: []alignment.Link{}}
	var means []Concept
	for _, v := range vocabularies {
		partners, similarity := c.partners(v.Concepts, means)
		for i, concept := range v.Concepts {
			term, j := alignment.Term{Source: v.Name, Name: concept.Name}, partners[i]
			if j < 0 || slices.ContainsFunc(m.Groups[j].Terms, func(t alignment.Term) bool { return rejected[alignment.Link{From: t, To: term}.Pair()] }) {
				concept.scores = slices.Clone(concept.scores)
				m.Groups, means = append(m.Groups, Group{Terms: []alignment.Term{term}, Photos: concept.Photos}), append(means, concept)
				continue
			}
			group := &m.Groups[j]
			group.Terms, group.Photos = append(group.Terms, term), group.Photos+concept.Photos
			m.Links = append(m.Links, alignment.Link{From: group.Terms[0], To: term, Relation: alignment.Same, Confidence: min(similarity[i][j], 1)})
			// No measure depends on scale, so the sum serves as the mean.
			floats.Add(means[j].scores, concept.scores)
		}
	}
	m.inherit(c.sources)
	return m
}

// partners gives -1 for a concept that has none.
func (c *Comparison) partners(concepts, others []Concept) ([]int, Similarity) {
	if len(others) == 0 {
		return slices.Repeat([]int{-1}, len(concepts)), nil
	}
	s := c.similarity(concepts, others)
	partners, back := s.Firsts(), s.Turned().Firsts()
	for i, j := range partners {
		if back[j] != i || s[i][j] < c.options.Threshold {
			partners[i] = -1
		}
	}
	return partners, s
}

// inherit carries over each source's is-a links, but for any that would close a cycle.
func (m *Merged) inherit(sources []Source) {
	places := map[alignment.Term]int{}
	for i, group := range m.Groups {
		for _, term := range group.Terms {
			places[term] = i
		}
	}
	for i := range m.Groups {
		group := &m.Groups[i]
		for _, term := range group.Terms {
			source := &sources[slices.IndexFunc(sources, func(s Source) bool { return s.Name == term.Source })]
			for _, name := range source.lineage(term.Name)[1:] {
				parent, kept := places[alignment.Term{Source: term.Source, Name: name}]
				if kept && !m.under(parent, i) && !m.under(i, parent) {
					group.Parents = append(group.Parents, parent)
				}
			}
		}
	}
}

func (m *Merged) under(group, ancestor int) bool {
	return slices.Contains(closure(group, func(i int) []int { return m.Groups[i].Parents }), ancestor)
}

// Minimal returns the ontology that the sources agree on. In each module, it keeps the photos that are close
// to one of another source, scores the concepts again on those alone, and merges them.
func (c *Comparison) Minimal(decided []alignment.Link) (*Merged, error) {
	g, err := c.Overlap()
	if err != nil {
		return nil, err
	}
	minimal := &Merged{Links: []alignment.Link{}}
	for _, module := range g.Modules {
		core := &Comparison{options: c.options}
		for _, a := range module {
			source, rows := c.sharedPart(g, a, module)
			// A source that shares too little to score any concept has no part in the agreement.
			if v, err := profile(&source, rows, c.space.variables, c.options); err == nil {
				core.sources, core.Vocabularies = append(core.sources, source), append(core.Vocabularies, v)
			}
		}
		merged, offset := core.Merge(decided), len(minimal.Groups)
		for _, group := range merged.Groups {
			for i := range group.Parents {
				group.Parents[i] += offset
			}
		}
		minimal.Groups, minimal.Links = append(minimal.Groups, merged.Groups...), append(minimal.Links, merged.Links...)
	}
	if len(minimal.Groups) == 0 {
		return nil, errors.New("the sources share too few kinds of photo for a minimal ontology: try a larger radius")
	}
	return minimal, nil
}

func (c *Comparison) sharedPart(g *Graph, a int, module []int) (Source, learn.Matrix) {
	part, kept := Source{Name: c.sources[a].Name, Parents: c.sources[a].Parents}, []int{}
	for i, instance := range c.sources[a].Instances {
		if slices.ContainsFunc(module, func(b int) bool { return g.near[a][b][i] }) {
			part.Instances, kept = append(part.Instances, instance), append(kept, i)
		}
	}
	return part, c.space.rows[a].Pick(kept)
}

// Ontology returns the merge as axioms: each source's concept is a class, and those of a group are equivalent.
func (m *Merged) Ontology() *dl.Ontology {
	o := &dl.Ontology{Labels: map[string][]string{}}
	class := func(t alignment.Term) *dl.Expr { return dl.Atom(t.Identifier()) }
	for _, group := range m.Groups {
		first := group.Terms[0]
		for i, term := range group.Terms {
			o.Classes, o.Labels[term.Identifier()] = append(o.Classes, term.Identifier()), []string{term.Name}
			if i > 0 {
				o.Axioms = append(o.Axioms, dl.Define(term.Identifier(), class(first)))
			}
		}
		for _, parent := range group.Parents {
			o.Axioms = append(o.Axioms, dl.Include(class(first), class(m.Groups[parent].Terms[0])))
		}
	}
	slices.Sort(o.Classes)
	return o
}
