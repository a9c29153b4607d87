package depict

import (
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/photo"
)

// A Finding is the degree of one concept in one photo.
type Finding struct {
	Concept string
	// Regions is nil for a concept of the whole photo. Otherwise it has the degree of each of the record's
	// regions where the axioms raised it over the recogniser's, and else 0. Degree is then the highest.
	Regions []float32
	Degree  float32
	// Because holds the concepts that the degree came from, each as it was where it counted.
	Because []photo.Label
}

// maxRounds ends a cycle whose degrees creep upwards. They are then a lower bound.
const maxRounds = 200

// Evaluate returns the degree of every concept that the axioms conclude anything about.
func (p *Program) Evaluate(r *photo.Record) []Finding {
	if len(p.order) == 0 {
		return nil
	}
	parts := partsOf(r)
	m := model(p.logic, parts, p.roles)
	p.observe(m, r, parts)
	p.extendRoles(m)
	var findings []Finding
	for _, group := range p.order {
		before := make([][]float64, len(group))
		for i, t := range group {
			if t.whole && t.defined {
				m.Set(t.id, 0, 0)
			}
			before[i] = slices.Clone(m.Concepts[t.id])
		}
		for round := 0; raise(m, group, len(parts)) && group[0].cyclic && round < maxRounds; round++ {
			m.Forget()
		}
		for i, t := range group {
			findings = append(findings, t.finding(m, parts, before[i], len(r.Regions)))
		}
	}
	return findings
}

// observe gives each input the recogniser's degrees. A wider concept has the sum of its kinds.
func (p *Program) observe(m *dl.Model, r *photo.Record, parts []part) {
	for _, id := range p.inputs {
		if id != Image {
			m.Set(id, 0, 0)
		}
	}
	for _, label := range r.Concepts {
		for _, id := range p.known.Ancestors(label.Concept) {
			if m.Concepts[id] != nil && p.ofPhoto(dl.Atom(id)) {
				m.Set(id, 0, max(m.Concepts[id][0], float64(label.Score)))
			}
		}
	}
	for i, part := range parts {
		m.Set(anyPart, i+1, 1)
		for _, n := range part.regions {
			for id, degree := range p.degrees(&r.Regions[n]) {
				if m.Concepts[id] != nil && id != Image {
					m.Set(id, i+1, max(m.Concepts[id][i+1], min(degree, 1)))
				}
			}
		}
	}
}

func (p *Program) degrees(region *photo.Region) map[string]float64 {
	degrees := map[string]float64{}
	for _, label := range region.Names() {
		for _, id := range p.known.Ancestors(label.Concept) {
			degrees[id] += float64(label.Score)
		}
	}
	for _, label := range slices.Concat(region.Materials, region.Taught, region.ColourNames, region.Textures) {
		degrees[label.Concept] = max(degrees[label.Concept], float64(label.Score))
	}
	return degrees
}

// extendRoles closes the roles under their inclusions.
func (p *Program) extendRoles(m *dl.Model) {
	for changed := len(p.chains) > 0; changed; {
		changed = false
		for _, chain := range p.chains {
			last := len(chain.Roles) - 1
			for x := range m.Values {
				for y, degree := range follow(m, chain.Roles[:last], x) {
					changed = m.Link(chain.Roles[last], x, y, weakened(m.Logic, degree, chain.Least())) || changed
				}
			}
		}
	}
}

func weakened(logic fuzzy.Logic, degree, inclusion float64) float64 {
	switch {
	case logic == fuzzy.Lukasiewicz:
		return degree + inclusion - 1
	case logic == fuzzy.Zadeh && inclusion > 0:
		return degree
	}
	return min(degree, inclusion)
}

// follow returns the degree of a chain of roles from x to each element.
func follow(m *dl.Model, roles []dl.Role, x int) []float64 {
	if len(m.Edges(roles[0], x)) == 0 {
		return nil
	}
	reached := make([]float64, len(m.Values))
	reached[x] = 1
	for _, r := range roles {
		next := make([]float64, len(reached))
		for y, degree := range reached {
			for _, edge := range m.Edges(r, y) {
				next[edge.To] = max(next[edge.To], m.Operators().And(degree, edge.Degree))
			}
		}
		reached = next
	}
	return reached
}

func raise(m *dl.Model, group []*target, parts int) (changed bool) {
	for _, t := range group {
		first, last := 1, parts
		if t.whole {
			first, last = 0, 0
		}
		for x := first; x <= last; x++ {
			for _, body := range t.bodies {
				if degree := min(m.Degree(body, x), 1); degree > m.Concepts[t.id][x]+fuzzy.Tolerance {
					m.Set(t.id, x, degree)
					changed = true
				}
			}
		}
	}
	return changed
}

func (t *target) finding(m *dl.Model, parts []part, before []float64, regions int) Finding {
	f, degrees, best := Finding{Concept: t.id}, m.Concepts[t.id], 0
	if !t.whole {
		f.Regions = make([]float32, regions)
		for i, part := range parts {
			for _, n := range part.regions {
				if degrees[i+1] > before[i+1] {
					f.Regions[n] = float32(degrees[i+1])
				}
			}
			if degrees[i+1] > degrees[best] {
				best = i + 1
			}
		}
	}
	f.Degree = float32(degrees[best])
	for _, body := range t.bodies {
		if m.Degree(body, best) >= degrees[best]-fuzzy.Tolerance {
			f.Because = slices.DeleteFunc(evidence(m, body, best, nil), func(l photo.Label) bool { return l.Concept == t.id })
			break
		}
	}
	return f
}

// evidence follows each restriction to the filler that decided it.
func evidence(m *dl.Model, e *dl.Expr, x int, found []photo.Label) []photo.Label {
	switch {
	case e.Op == dl.OpAtom:
		if e.Name != Image && e.Name != anyPart && !slices.ContainsFunc(found, func(l photo.Label) bool { return l.Concept == e.Name }) {
			found = append(found, photo.Label{Concept: e.Name, Score: float32(m.Degree(e, x))})
		}
	case e.Restricts():
		tally, decider, most := dl.Tally[float64]{Operators: m.Operators(), Restriction: e}, -1, -1.0
		for _, edge := range m.Edges(e.Role, x) {
			if brings := tally.Weigh(edge.Degree, m.Degree(e.Args[0], edge.To)); brings > most {
				decider, most = edge.To, brings
			}
		}
		if decider >= 0 {
			found = evidence(m, e.Args[0], decider, found)
		}
	default:
		for _, arg := range e.Args {
			found = evidence(m, arg, x, found)
		}
	}
	return found
}
