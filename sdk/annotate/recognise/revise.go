package recognise

import (
	"slices"

	"github.com/descry-project/descry/sdk/annotate/stage"
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/segment"
)

// Sight returns what the stages need of a merged scene, with a region for each of the given segments.
func (c *Core) Sight(scene *Scene, segments []int32) *stage.Photo {
	seen := &stage.Photo{Look: scene.Look, Company: scene.Company, Presence: scene.Presence}
	for _, id := range segments {
		s, area := &scene.Segments[id], scene.Area(id)
		x, y := s.Sums.Centre()
		seen.Regions = append(seen.Regions, stage.Region{Area: area, X: x, Y: y, Scores: c.Calibration.Apply(c.NamesOf(s.Evidence), scene.Presence, area)})
	}
	return seen
}

// nameAll names a record's regions and scores its names photo-wide, as the stages revise them.
func (c *Core) nameAll(record *photo.Record, seen *stage.Photo) {
	const mostNames = 40
	presence := seen.Presence
	for i, region := range seen.Regions {
		c.name(&record.Regions[i], region.Scores)
	}
	if c.Stages != nil {
		result := c.Stages.Run(seen)
		presence, record.Revisions = result.Presence[stage.Space], result.Revisions
		for i, scores := range result.Scores {
			region := &record.Regions[i]
			before := c.numberOf(region)
			region.Guesses = nil
			if c.name(region, scores); c.numberOf(region) != before {
				region.Revisions = result.Renamed(i, before, c.numberOf(region))
			}
		}
	}
	record.Concepts = photo.TopLabels(c.Names, presence[:max(len(presence)-1, 0)], mostNames, faintest)
}

// numberOf returns the number of a region's name, or -1.
func (c *Core) numberOf(region *photo.Region) int {
	if len(region.Labels) == 0 {
		return -1
	}
	return slices.Index(c.Names, region.Labels[0].Concept)
}

// look describes a photo's appearance: its overview, and its middle.
func look(g *segment.Graph) []float32 {
	var middle segment.Sums
	for _, id := range g.Live() {
		sums := &g.Segments[id].Sums
		x, y := sums.Centre()
		middle.Add(sums, learn.Exp(-12*((x-0.5)*(x-0.5)+(y-0.5)*(y-0.5))))
	}
	return middle.Histograms(middle.Gist(Overview(g)))
}

// company is the logarithm of each name's and material's share of a photo, by its classified parts.
func company(g *segment.Graph) []float32 {
	const trace = 0.003
	live := g.Live()
	shares := make([]float32, len(g.Segments[live[0]].Evidence))
	for _, id := range live {
		learn.AddScaled(shares, g.Area(id), g.Segments[id].Evidence)
	}
	for i, share := range shares {
		shares[i] = learn.Log(share + trace)
	}
	return shares
}
