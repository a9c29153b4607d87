package recognise

import (
	"slices"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

// leastScores are those from which a candidate is counted as a thing of its own. People
// get the benefit of the doubt: the labels that calibrate them leave many small ones out.
var leastScores = [...]float32{PersonBox: 0.35, ThingBox: 0.45}

// A Thing is a candidate for one person or object.
type Thing struct {
	Candidate
	Kind, Name int
}

// Things names the candidates for people and objects, and adds the evidence for the name to their signs.
func (m *Deep) Things(p *Patches, presence []float32) []Thing {
	person := slices.Index(m.Names, "person")
	var things []Thing
	for _, kind := range []int{PersonBox, ThingBox} {
		for _, candidate := range p.Candidates(kind) {
			names, name := m.NamesOf(p.Within(candidate.Box)), person
			if kind == ThingBox {
				name = -1
				for i, countable := range m.Countable {
					if countable && i != person && (name < 0 || names[i] > names[name]) {
						name = i
					}
				}
			}
			candidate.Signs = append(candidate.Signs, learn.Log(names[name]+0.01), learn.Log(presence[name]+0.01))
			things = append(things, Thing{candidate, kind, name})
		}
	}
	return things
}

// Separate joins the cells of each sure thing into one segment, which keeps neighbours
// of one kind apart, and a small thing from being lost in its background.
func (m *Deep) Separate(scene *Scene, p *Patches) {
	var things []Thing
	var scores []float32
	for _, thing := range m.Things(p, scene.Presence) {
		if score := m.ThingScores[thing.Kind].Probability(thing.Signs...); score >= leastScores[thing.Kind] {
			things, scores = append(things, thing), append(scores, score)
		}
	}
	owners := m.owners(scene, p, things)
	wholes := slices.Repeat([]int32{-1}, len(things))
	for cell, owner := range owners {
		if owner < 0 {
			continue
		}
		if wholes[owner] < 0 {
			wholes[owner] = int32(cell)
		} else {
			wholes[owner] = scene.Join(wholes[owner], int32(cell))
		}
	}
	scene.Instances = map[int32]int{}
	for i, whole := range wholes {
		if whole < 0 {
			continue
		}
		scene.Instances[whole] = len(scene.Instances) + 1
		// The patches of a small thing are mostly background, so its box knows better than they do.
		names, name := m.NamesOf(scene.Segments[whole].Evidence), things[i].Name
		countable := float32(0)
		for n, p := range names {
			countable += p * learn.Target(m.Countable[n])
		}
		gain := max(scores[i]-countable, 0)
		for n := range names {
			names[n] *= 1 - gain/(1-countable+1e-6)*learn.Target(!m.Countable[n])
		}
		names[name] += gain
	}
}

// owners returns the thing that each cell belongs to, or -1.
func (m *Deep) owners(scene *Scene, p *Patches, things []Thing) []int {
	owners, claims := slices.Repeat([]int{-1}, len(scene.Segments)), make([]float32, len(scene.Segments))
	cells := slices.Repeat([]int{-1}, len(things))
	for i, thing := range things {
		margin := 0.5 / float32(p.Grid.X)
		reach := photo.Box{thing.Box[0] - margin, thing.Box[1] - margin, thing.Box[2] + margin, thing.Box[3] + margin}
		strongest := float32(0)
		var members []int
		for cell := range scene.Segments {
			if s := &scene.Segments[cell]; reach.Contains(s.Sums.Centre()) {
				members = append(members, cell)
				if share := s.Evidence[thing.Name]; share > strongest {
					strongest, cells[i] = share, cell
				}
			}
		}
		for _, cell := range members {
			s := &scene.Segments[cell]
			names := m.NamesOf(s.Evidence)
			if names[thing.Name] < 0.6*strongest && learn.ArgMax(names) != thing.Name {
				continue
			}
			x, y := s.Sums.Centre()
			vote, _ := p.Vote(p.at(x, y), thing.Kind)
			claim := names[thing.Name] * (vote.Overlap(thing.Box) + 0.05 + 0.2*learn.Target(thing.Box.Contains(x, y)))
			if claim > claims[cell] {
				owners[cell], claims[cell] = i, claim
			}
		}
	}
	// A thing that lost every cell to its neighbours keeps its likeliest one.
	for i, cell := range cells {
		if cell >= 0 && !slices.Contains(owners, i) {
			owners[cell] = i
		}
	}
	return owners
}
