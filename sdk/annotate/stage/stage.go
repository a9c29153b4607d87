// Package stage revises what a recogniser said of a photo by a mined ontology, in the stages of Bannour and
// Hudelot's section 6: a classifier for each node of the hierarchy, then checks by subsumption, context and space.
//
// The paper strikes out a concept that fails a check. Here each check is weighed against the concept's
// score so far, as far as it proved trustworthy on unseen photos, so that scores stay calibrated.
package stage

import (
	"slices"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// A Stage is one step of annotation.
type Stage int

// The stages, in order.
const (
	// Recogniser is the recogniser's own answer, as the chance that each name is anywhere in the photo.
	Recogniser Stage = iota
	// Flat adds the name's own support vector machine.
	Flat
	// Hierarchical adds the machines of the nodes above it.
	Hierarchical
	Subsumption
	Context
	Space
	Count
)

func (s Stage) String() string {
	return [...]string{"recogniser", "flat", "hierarchical", "subsumption", "context", "space"}[s]
}

// A Photo is what a recogniser saw. Its scores are by name; the last name stands for everything else.
type Photo struct {
	// Look describes the whole photo's appearance. Company, which may be nil, says how much of it each name and material takes.
	Look, Company learn.Floats
	// Presence is nil where the recogniser does not score names photo-wide.
	Presence learn.Floats
	Regions  []Region
}

// A Region has a score for each name. They sum to 1.
type Region struct {
	Area, X, Y float32
	Scores     learn.Floats
}

// A Model holds the stages of one recogniser.
type Model struct {
	// Roles is the ontology that it was fitted with. Nil means [mined.Shipped].
	Roles *mined.Roles `json:"-"`
	// Leaves gives each name its concept in the ontology, or -1. Kinds is 1 for a thing and 0 for stuff.
	Leaves, Kinds []int
	// Visual has a machine on the photo's look for each node that some name is, or is under. Contextual
	// has one on the photo's company for each name. Either is nil where no stage that is on needs it.
	Visual, Contextual *Bank
	// Judges weigh each stage's signs, by kind. A stage with no judge is off.
	Judges [Count][2]*learn.Linear
	// Namer weighs the signs for each name of a region. Where it is nil, regions keep their scores.
	Namer *Namer
}

// A Result is a photo as the stages left it.
type Result struct {
	// Presence holds each name's chance after each stage.
	Presence [Count][]float32
	// Scores holds each region's scores.
	Scores [][]float32
	// Revisions say why a name's chance moved, wherever it moved far.
	Revisions []photo.Revision

	run *run
	// logs holds the logarithms of the chances by the recogniser, and before the check by space.
	logs [2][]float32
}

// A run is a photo part of the way through the stages.
type run struct {
	*Model
	photo *Photo
	roles *mined.Roles
	// margins are the visual machines', and fits the contextual ones'.
	margins, fits map[int]float32
	// earlier holds the chances that the check by context began with.
	chances, earlier []float32
	// The checks by subsumption, context and space each set one of these.
	valid     map[int]float32
	expected  mined.Expectation
	conflicts learn.Matrix
	// likely lists the names of each region that are not faint.
	likely [][]int
}

// A check gives the signs for a name beside its logit so far, and says why they raised or lowered it.
type check struct {
	prepare func(*run)
	signs   func(r *run, name int) []float32
	because func(r *run, name int, raised bool) string
}

var checks = [Count]check{
	Recogniser:   {signs: (*run).regionSigns},
	Flat:         {(*run).classify, (*run).ownMargin, (*run).whyFlat},
	Hierarchical: {(*run).classify, (*run).widerMargins, (*run).whyHierarchical},
	Subsumption:  {(*run).subsume, (*run).weakestMargin, (*run).whySubsumption},
	Context:      {(*run).expect, (*run).contextSigns, (*run).whyContext},
	Space:        {(*run).weighPlaces, (*run).spaceSigns, (*run).whySpace},
}

// Run takes a photo through every stage.
func (m *Model) Run(p *Photo) *Result {
	r := m.start(p)
	result := &Result{run: r}
	for stage := range Count {
		before := slices.Clone(r.chances)
		r.apply(stage)
		result.Presence[stage] = slices.Clone(r.chances)
		for name, after := range r.chances {
			if stage > Recogniser && worthTelling(before[name], after) {
				because := checks[stage].because(r, name, after > before[name])
				result.Revisions = append(result.Revisions, revision(stage, r.concept(name), before[name], after, because))
			}
		}
	}
	for i, stage := range []Stage{Recogniser, Context} {
		for _, chance := range result.Presence[stage] {
			result.logs[i] = append(result.logs[i], learn.Log(chance))
		}
	}
	for i, region := range p.Regions {
		if result.Scores = append(result.Scores, region.Scores); m.Namer != nil {
			result.Scores[i] = m.Namer.Apply(result.NameSigns(i))
		}
	}
	return result
}

// Signs returns what a stage's judges are given for each name, or nil for a name that the ontology lacks.
func (m *Model) Signs(p *Photo, stage Stage) [][]float32 {
	r := m.start(p)
	for earlier := range stage {
		r.apply(earlier)
	}
	return r.signs(stage)
}

func (m *Model) start(p *Photo) *run {
	r := &run{Model: m, photo: p, roles: m.Roles, chances: make([]float32, len(m.Leaves))}
	if r.roles == nil {
		r.roles = mined.Shipped()
	}
	copy(r.chances, p.Presence)
	r.chances[len(r.chances)-1] = 1
	return r
}

func (r *run) signs(stage Stage) [][]float32 {
	if prepare := checks[stage].prepare; prepare != nil {
		prepare(r)
	}
	signs := make([][]float32, len(r.Leaves))
	for name, leaf := range r.Leaves {
		if leaf >= 0 {
			signs[name] = append([]float32{learn.Logit(r.chances[name])}, checks[stage].signs(r, name)...)
		}
	}
	return signs
}

func (r *run) apply(stage Stage) {
	if r.Judges[stage] == [2]*learn.Linear{} {
		return
	}
	for name, signs := range r.signs(stage) {
		if judge := r.Judges[stage][r.Kinds[name]]; judge != nil && signs != nil {
			r.chances[name] = judge.Probability(signs...)
		}
	}
}

func (r *run) concept(name int) string { return r.roles.Nodes[r.Leaves[name]].ID }

// regionSigns are a name's best region, its share of the photo, its best large region, and how common it is.
func (r *run) regionSigns(name int) []float32 {
	var best, share, large float32
	for _, region := range r.photo.Regions {
		score := region.Scores[name]
		best, share, large = max(best, score), share+score*region.Area, max(large, score*region.Area/(region.Area+0.05))
	}
	return []float32{learn.Logit(best), learn.Log(share), learn.Logit(large), learn.Logit(float32(r.roles.Frequency(r.Leaves[name])))}
}
