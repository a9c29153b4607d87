package recognise

import (
	"slices"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

const (
	// leastNamed is the score that a name and its family need, under which a region stays unnamed.
	leastNamed = 0.2
	// Faint scores are kept because they order the weak results of a search.
	faintest   = 0.002
	mostLabels = 8
)

// A Calibration makes a region's mean evidence into scores that are right as often as they claim.
type Calibration struct {
	// Sharpness scales the log probabilities, and BySize adds to it for each factor of e in area.
	Sharpness, BySize float32
	// ByPresence weighs the log probability that the name is in the photo at all.
	ByPresence float32
	// Bias undoes the trainer's favour for rare names. Its last entry is the doubt that any name fits.
	Bias learn.Floats
}

// Apply returns the score of each name. Presence may be nil.
func (c *Calibration) Apply(evidence, presence []float32, area float32) []float32 {
	const usualArea = 0.05
	scores := slices.Clone([]float32(c.Bias))
	sharpness := c.Sharpness + c.BySize*learn.Log(area/usualArea)
	for i, p := range evidence {
		scores[i] += sharpness * learn.Log(p)
	}
	for i, p := range presence {
		scores[i] += c.ByPresence * learn.Log(p)
	}
	learn.Softmax(scores)
	return scores
}

// Best returns the best name of the likeliest family, and that family's score.
// A lake that may be a river or the sea is not called grass because its votes are split.
func (c *Core) Best(scores []float32) (name int, familyScore float32) {
	scores = scores[:len(c.Names)-1]
	families := make([]float32, len(scores))
	for i, score := range scores {
		families[c.Families[i]] += score
	}
	family := learn.ArgMax(families)
	name = family
	for i, score := range scores {
		if c.Families[i] == family && score > scores[name] {
			name = i
		}
	}
	return name, families[family]
}

func (c *Core) name(region *photo.Region, scores []float32) {
	labels := photo.TopLabels(c.Names, scores[:len(c.Names)-1], mostLabels, faintest)
	best, sure := c.Best(scores)
	at := slices.IndexFunc(labels, func(label photo.Label) bool { return label.Concept == c.Names[best] })
	if sure < leastNamed || at < 0 {
		region.Labels, region.Guesses = []photo.Label{}, labels
		return
	}
	first := labels[at]
	copy(labels[1:], labels[:at])
	labels[0] = first
	region.Labels = labels
}

func (c *Core) materials(evidence []float32) []photo.Label {
	scores := make([]float32, len(c.MaterialScores))
	for i, model := range c.MaterialScores {
		scores[i] = model.Probability(learn.Logit(c.MaterialsOf(evidence)[i]))
	}
	return photo.TopLabels(c.Materials, scores, 4, 0.01)
}
