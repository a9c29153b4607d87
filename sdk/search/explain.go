package search

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
)

// A Clause is how one photo fared under part of a query, or one piece of the evidence for it.
type Clause struct {
	Text string `json:"text"`
	// Span is the clause's place in the query. Evidence has none.
	Span    oquel.Span `json:"span,omitzero"`
	Score   float32    `json:"score"`
	Regions []int      `json:"regions,omitempty"`
	// Area is the share of the photo that the clause picked out.
	Area    float32   `json:"area,omitempty"`
	Clauses []*Clause `json:"clauses,omitempty"`
}

// String draws the clause and its parts as an indented tree, one to a line.
func (c *Clause) String() string {
	line := fmt.Sprintf("%.2f  %s", c.Score, c.Text)
	if len(c.Regions) > 0 {
		ids := make([]string, len(c.Regions))
		for i, id := range c.Regions {
			ids[i] = strconv.Itoa(id)
		}
		line += fmt.Sprintf("  [region %s", strings.Join(ids, ", "))
		if c.Area > 0 {
			line += fmt.Sprintf("; %.0f%% of the photo", math.Ceil(float64(c.Area*100-0.05)))
		}
		line += "]"
	}
	lines := []string{line}
	for _, part := range c.Clauses {
		lines = append(lines, strings.Split(part.String(), "\n")...)
	}
	return strings.Join(lines, "\n  ")
}

// Explain says how any one photo fares under a request, whether or not it is a hit.
func (ix *Index) Explain(r Request, id string) (explanation *Clause, err error) {
	ix.mutex.RLock()
	defer ix.mutex.RUnlock()
	defer ix.reportDamage(&err)
	n, present := ix.numbers()[id]
	if !present {
		return nil, fmt.Errorf("the library has no photo %q", id)
	}
	root, err := ix.bind(r)
	if err != nil {
		return nil, err
	}
	e := &evaluator{index: ix}
	e.load(n)
	return e.explanation(root), nil
}

func (e *evaluator) explanation(root *clause) *Clause {
	holder := new(Clause)
	e.explaining = holder
	e.evaluate(root)
	e.explaining = nil
	return holder.Clauses[0]
}

func (e *evaluator) explain(c *clause) group {
	parent, own := e.explaining, new(Clause)
	e.explaining = own
	g := e.compute(c)
	e.explaining = parent
	if c.Op == oquel.Anything && c.Span.Length == 0 { // The unspoken subject of a bare "red".
		return g
	}
	own.Text, own.Span, own.Score = c.text(), c.Span, g.score
	if c.Via != "" {
		own.Text += ", " + c.Via
	}
	if own.Regions = e.shown(g); len(own.Regions) > 0 {
		own.Area = g.area()
	}
	if c.Op == oquel.Concept {
		own.Clauses = e.evidence(c.matcher, own.Regions)
	}
	if c.narrowed {
		own.Clauses = append(own.Clauses, e.wordEvidence(c))
	}
	parent.Clauses = append(parent.Clauses, own)
	return g
}

// evidence lists the labels behind a concept's degree: those of its regions, and then the photo's.
func (e *evaluator) evidence(m *matcher, regions []int) []*Clause {
	const worthShowing = 0.1
	var found []*Clause
	add := func(list entries, roles role, format string) {
		for i := range list.count() {
			if label, region, score := list.at(i); m.roles[label]&roles != 0 && score >= worthShowing && slices.Contains(regions, region+1) {
				found = append(found, &Clause{Text: e.labelText(format, label, m), Score: score, Regions: []int{region + 1}})
			}
		}
	}
	add(e.names, builtinKind|otherKind|lookalike, "labelled %s")
	add(e.materials, materialKind, "made of %s")
	// Regions that axioms chose are held as taught ones, and their inference explains them.
	if len(causesOf(e.index.inferences.at(e.photo), m.concept)) == 0 {
		add(e.taught, builtinKind|otherKind, "like the examples taught for %s")
	}
	for i := range e.concepts.count() {
		label, source, score := e.concepts.at(i)
		switch r := m.roles[label]; {
		case r&(builtinKind|otherKind) == 0:
		case isTold(source):
			found = append(found, &Clause{Text: e.labelText(toldFormats[source], label, m), Score: score})
		case source == inferred:
			found = append(found, e.chain(e.index.labels.names[label], score, nil))
		case score == 1 || score == 0:
			found = append(found, &Clause{Text: e.labelText(map[float32]string{0: "rejected as %s", 1: "confirmed as %s"}[score], label, m), Score: score})
		case score >= worthShowing:
			found = append(found, &Clause{Text: e.labelText("the whole photo scored for %s", label, m), Score: score})
		}
	}
	return found
}

func (e *evaluator) labelText(format string, label int, m *matcher) string {
	o := e.index.ontology
	text := fmt.Sprintf(format, o.Name(e.index.labels.names[label]))
	switch r := m.roles[label]; {
	case r&itself != 0:
		return text
	case r&(builtinKind|otherKind) != 0:
		return text + ", a kind of " + o.Name(m.concept)
	}
	return text + ", which can pass for " + o.Name(m.concept)
}

// chain follows an inference back through its evidence.
func (e *evaluator) chain(concept string, score float32, path []string) *Clause {
	link := &Clause{Text: e.index.ontology.Name(concept), Score: score}
	if slices.Contains(path, concept) || len(path) > 4 {
		return link
	}
	for _, cause := range causesOf(e.index.inferences.at(e.photo), concept) {
		link.Clauses = append(link.Clauses, e.chain(cause.Concept, cause.Score, append(path, concept)))
	}
	if len(link.Clauses) > 0 {
		link.Text += ", inferred from"
	}
	return link
}

// encodeInferences keeps the evidence of each inference that could explain a result.
func encodeInferences(inferences []Inference) []byte {
	var data []byte
	for _, inference := range inferences {
		if inference.Score >= 0.02 && len(inference.Because) > 0 {
			var causes []byte
			for _, cause := range inference.Because {
				causes = appendFraction(appendText(causes, cause.Concept), cause.Score)
			}
			data = appendText(appendText(data, inference.Concept), string(causes))
		}
	}
	return data
}

func causesOf(inferences cursor, concept string) (found []photo.Label) {
	for len(inferences) > 0 {
		name, causes := inferences.text(), cursor(inferences.text())
		for string(name) == concept && len(causes) > 0 {
			found = append(found, photo.Label{Concept: string(causes.text()), Score: fraction(causes.take(2))})
		}
	}
	return found
}
