package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/alignment"
)

// Options steer a comparison. The zero value holds the defaults.
type Options struct {
	Representation Representation `json:"representation,omitempty"`
	Measure        Measure        `json:"measure,omitempty"`
	// HideNames leaves the photos as the only evidence.
	HideNames bool `json:"hideNames,omitempty"`
	// MinPhotos is the fewest photos that a concept needs.
	MinPhotos int `json:"minPhotos,omitempty"`
	// Threshold is the lowest similarity of a link.
	Threshold float64 `json:"threshold,omitempty"`
	// Radius is how near two photos must be to count as shared, in typical distances from a photo to its nearest in its own source.
	Radius float64 `json:"radius,omitempty"`
}

// Defaults are the options that zeros stand for.
var Defaults = Options{Representation: Detectors, Measure: Pearson, MinPhotos: 5, Threshold: 0.5, Radius: 1}

// Validate checks the options, and that a number of sources can be compared.
func (o Options) Validate(sources int) error {
	_, err := o.settled(sources)
	return err
}

func (o Options) settled(sources int) (Options, error) {
	o.Representation, o.Measure = cmp.Or(o.Representation, Defaults.Representation), cmp.Or(o.Measure, Defaults.Measure)
	o.MinPhotos, o.Threshold, o.Radius = cmp.Or(o.MinPhotos, Defaults.MinPhotos), cmp.Or(o.Threshold, Defaults.Threshold), cmp.Or(o.Radius, Defaults.Radius)
	switch {
	case sources < 2 || sources > MaxSources:
		return o, fmt.Errorf("matching takes 2 to %d sources", MaxSources)
	case !slices.Contains(Representations, o.Representation):
		return o, fmt.Errorf("the representation %.40q is not one of %v", o.Representation, Representations)
	case !slices.Contains(Measures, o.Measure):
		return o, fmt.Errorf("the measure %.40q is not one of %v", o.Measure, Measures)
	case o.MinPhotos < 1 || !(o.Radius > 0) || !(o.Threshold > 0 && o.Threshold <= 1):
		return o, errors.New("the fewest photos and the radius must be above 0, and the threshold above 0 and at most 1")
	}
	return o, nil
}

// A Comparison holds sources whose concepts have been scored over the same variables.
type Comparison struct {
	Vocabularies []Vocabulary

	sources []Source
	space   space
	options Options
}

// Compare scores every concept. It takes time in proportion to concepts × photos × variables.
func Compare(sources []Source, options Options) (*Comparison, error) {
	options, err := options.settled(len(sources))
	if err = cmp.Or(err, checkSources(sources)); err != nil {
		return nil, err
	}
	c := &Comparison{sources: slices.Clone(sources), options: options}
	for i := range c.sources {
		c.sources[i].Instances = Sample(c.sources[i].Instances, MaxInstances)
	}
	if c.space, err = represent(c.sources, options); err != nil {
		return nil, err
	}
	for i := range c.sources {
		v, err := profile(&c.sources[i], c.space.rows[i], c.space.variables, options)
		if err != nil {
			return nil, err
		}
		c.Vocabularies = append(c.Vocabularies, v)
	}
	return c, nil
}

// By returns the comparison under another measure, which needs no new scores.
func (c Comparison) By(measure Measure) *Comparison {
	c.options.Measure = measure
	return &c
}

// A Table relates two vocabularies.
type Table struct {
	// From and To are places in [Comparison.Vocabularies].
	From int `json:"from"`
	To   int `json:"to"`
	// Similarity has a row for each concept of From, and a column for each of To.
	Similarity Similarity `json:"similarity"`
	// Links are proposed, best first: one for each concept of the smaller vocabulary that is like any of the other.
	Links []alignment.Link `json:"links"`
}

// Match aligns two of the vocabularies.
func (c *Comparison) Match(from, to int) Table {
	a, b := c.Vocabularies[from], c.Vocabularies[to]
	t := Table{from, to, c.similarity(a.Concepts, b.Concepts), []alignment.Link{}}
	propose := func(i, j int) {
		if s := t.Similarity[i][j]; s >= c.options.Threshold {
			t.Links = append(t.Links, alignment.Link{
				From: alignment.Term{Source: a.Name, Name: a.Concepts[i].Name}, To: alignment.Term{Source: b.Name, Name: b.Concepts[j].Name},
				Relation: alignment.Same, Confidence: min(s, 1),
			})
		}
	}
	if len(a.Concepts) <= len(b.Concepts) {
		for i, j := range t.Similarity.Firsts() {
			propose(i, j)
		}
	} else {
		for j, i := range t.Similarity.Turned().Firsts() {
			propose(i, j)
		}
	}
	slices.SortStableFunc(t.Links, func(a, b alignment.Link) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return t
}

// Tables aligns every pair of vocabularies.
func (c *Comparison) Tables() (tables []Table) {
	for to := range c.Vocabularies {
		for from := range to {
			tables = append(tables, c.Match(from, to))
		}
	}
	return tables
}

func (c *Comparison) similarity(rows, columns []Concept) Similarity {
	measure, s := c.options.Measure, make(Similarity, len(rows))
	prepared := make([][]float64, len(columns))
	for j, column := range columns {
		prepared[j] = measure.prepare(column.scores)
	}
	for i, row := range rows {
		scores := measure.prepare(row.scores)
		for j, column := range columns {
			looks := measure.compare(scores, prepared[j])
			if !c.options.HideNames {
				// Names close part of the gap to 1. They cannot alone link concepts that look nothing alike.
				looks += (1 - looks) * nameWeight * nameLikeness(row.Name, column.Name)
			}
			s[i] = append(s[i], looks)
		}
	}
	return s
}

const nameWeight = 0.4

// nameLikeness is 1 for the same word or a synonym, and a half where WordNet leads both to one concept.
func nameLikeness(a, b string) float64 {
	x, knownX := ontology.Builtin().Lookup(a)
	y, knownY := ontology.Builtin().Lookup(b)
	switch {
	case ontology.ID(a) == ontology.ID(b):
		return 1
	case !knownX || !knownY || x.Concept != y.Concept:
		return 0
	case x.Thesaurus || y.Thesaurus:
		return 0.5
	}
	return 1
}

// A Similarity is a matrix of how alike two lists of concepts are.
type Similarity [][]float64

// Turned swaps rows and columns.
func (s Similarity) Turned() Similarity {
	turned := make(Similarity, len(s[0]))
	for _, row := range s {
		for j, value := range row {
			turned[j] = append(turned[j], value)
		}
	}
	return turned
}

// Firsts returns each row's best column. A column counts for less where another row suits it better.
func (s Similarity) Firsts() []int {
	best := make([]float64, len(s[0]))
	for j, column := range s.Turned() {
		best[j] = slices.Max(column)
	}
	firsts, merit := make([]int, len(s)), make([]float64, len(best))
	for i, row := range s {
		for j, value := range row {
			merit[j] = value - (best[j]-value)/2
		}
		firsts[i] = slices.Index(merit, slices.Max(merit))
	}
	return firsts
}
