package search

import (
	"hash/crc32"
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology"
)

// A role says how a label bears on a concept.
type role = byte

const (
	// A kind that the recogniser names regions for, and also scores photo-wide.
	builtinKind role = 1 << iota
	// A kind with only one source: a scene, a person's label, a plugin's.
	otherKind
	materialKind
	// Weak evidence: a bush, for a tree.
	lookalike
	// Regions that stand for a scene.
	standIn
	// The concept's own label.
	itself
)

// How evidence is weighed.
const (
	lookalikeWeight = 0.4
	// The photo-wide score's share in the blend with the best region's.
	wideWeightThing = 0.7
	wideWeightStuff = 0.5
	// The most that a photo-wide score may multiply a region's.
	greatestLift = 5
	// What is left of a photo-wide score that no region bears out.
	unplacedThing = 0.9
	unplacedStuff = 0.4
)

// A matcher finds one concept in rows.
type matcher struct {
	concept string
	kind    ontology.Kind
	// roles is indexed by label.
	roles []role
}

func (ix *Index) matcher(id string) *matcher {
	m := &matcher{concept: id, kind: ontology.Thing, roles: make([]role, len(ix.labels.names))}
	give := func(label string, r role) {
		if number := ix.labels.number(label); number != noLabel {
			m.roles[number] |= r
		}
	}
	concept, known := ix.ontology.Concept(id)
	if known {
		m.kind = concept.Kind
	}
	for _, like := range concept.Like {
		for _, kind := range ix.ontology.Kinds(like) {
			give(kind, map[bool]role{false: lookalike, true: standIn}[m.kind == ontology.Scene])
		}
	}
	give(id, itself)
	for _, kind := range ix.ontology.Kinds(id) {
		c, builtin := ontology.Builtin().Concept(kind)
		if builtin && c.Kind != ontology.Scene && kind != "face" {
			give(kind, builtinKind)
		} else {
			give(kind, otherKind)
		}
		if c.Kind == ontology.Material || !builtin {
			give(kind, materialKind)
		}
	}
	return m
}

// signature is 0 for a matcher that no label bears on.
func (m *matcher) signature() uint32 {
	if !slices.ContainsFunc(m.roles, func(r role) bool { return r != 0 }) {
		return 0
	}
	return crc32.Update(crc32.ChecksumIEEE([]byte(m.kind)), crc32.IEEETable, m.roles) | 1
}

// wideEvidence is what is said of a concept in the photo as a whole.
type wideEvidence struct {
	// blended is weighed against the regions; direct stands as it is.
	blended, direct float32
	// rejected is a person's word. inferred marks a score that has weighed the regions already.
	rejected, inferred bool
}

func (e *evaluator) wide(m *matcher) (w wideEvidence) {
	var reasoned float32
	for i := range e.concepts.count() {
		r := m.roles[e.concepts.label(i)]
		if r&(builtinKind|otherKind) == 0 {
			continue
		}
		switch _, source, score := e.concepts.at(i); {
		case r&itself != 0 && score == 0:
			w.rejected = true
		case r&otherKind != 0 || score == 1 || isTold(source):
			w.direct = max(w.direct, score)
		case source == inferred && r&itself != 0:
			reasoned, w.inferred = score, true
		default:
			// Kinds may be rivals for one thing, or several things: between the sum and the maximum.
			w.blended += score * (1 - w.blended)
		}
	}
	if w.inferred {
		w.blended = reasoned
	}
	return w
}

// match returns the regions that show a concept, and its degree in the photo.
func (e *evaluator) match(m *matcher) group {
	wide := e.wide(m)
	g := group{countable: m.kind == ontology.Thing}
	if wide.rejected {
		return g
	}
	named, direct, standing := e.regionEvidence(m)
	var best, unplaced float32
	for _, degree := range named {
		best = max(best, min(degree, 1))
	}
	ceiling := best
	if e.detects || wide.inferred {
		weight, left := float32(wideWeightStuff), float32(unplacedStuff)
		if g.countable {
			weight, left = wideWeightThing, unplacedThing
		}
		if wide.inferred {
			weight = 1
		}
		ceiling = best + weight*(wide.blended-best)
		unplaced = ceiling * left
	}
	lift := min(ceiling/max(best, 1e-6), greatestLift)
	start := len(e.members)
	for i := range named {
		e.admitRegion(i, min(max(min(named[i], 1)*lift, direct[i], min(standing[i], wide.direct)), 1))
	}
	g.members = e.since(start)
	g.score = max(g.presence(), unplaced, wide.direct)
	return g
}

// regionEvidence sums each region's labels: those to blend with the photo-wide
// score, those that stand as they are, and those that stand for a scene.
func (e *evaluator) regionEvidence(m *matcher) (named, direct, standing []float32) {
	named, direct, standing = e.perRegion(), e.perRegion(), e.perRegion()
	for i := range e.names.count() {
		r := m.roles[e.names.label(i)]
		if r == 0 {
			continue
		}
		switch _, region, score := e.names.at(i); {
		case r&otherKind != 0 || r&builtinKind != 0 && score == 1:
			direct[region] += score
		case r&builtinKind != 0:
			named[region] += score
		case r&lookalike != 0 && score < 1:
			named[region] += lookalikeWeight * score
		case r&standIn != 0:
			standing[region] += score
		}
	}
	m.raise(direct, e.materials, materialKind)
	m.raise(direct, e.taught, builtinKind|otherKind)
	return named, direct, standing
}

// raise applies labels that are no rivals of one another.
func (m *matcher) raise(degrees []float32, list entries, roles role) {
	for i := range list.count() {
		if label, region, score := list.at(i); m.roles[label]&roles != 0 {
			degrees[region] = fuzzy.Or(degrees[region], score)
		}
	}
}
