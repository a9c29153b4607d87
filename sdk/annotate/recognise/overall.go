package recognise

import (
	"slices"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
)

// Overview describes the whole photo: its own token, and its patches' mean embedding.
func (m *Deep) Overview(p *Patches) []float32 {
	return slices.Concat(p.Summary, m.embeddingOf(p.mean)[:LeadingSize])
}

// PresenceSigns returns a row for each name: what the whole photo says of it,
// its best patch, its best block of four, and its share of the photo.
func (m *Deep) PresenceSigns(p *Patches) learn.Matrix {
	count := len(m.Names)
	best, bestBlock := make([]float32, count), make([]float32, count)
	for i := range p.Evidence.Rows() {
		right, down := i, 0
		if (i+1)%p.Grid.X != 0 {
			right++
		}
		if i+p.Grid.X < p.Evidence.Rows() {
			down = p.Grid.X
		}
		a, b, c, d := p.Evidence.Row(i), p.Evidence.Row(right), p.Evidence.Row(i+down), p.Evidence.Row(right+down)
		for n := range count {
			if a[n] > best[n] {
				best[n] = a[n]
			}
			if block := (a[n] + b[n] + c[n] + d[n]) / 4; block > bestBlock[n] {
				bestBlock[n] = block
			}
		}
	}
	overall := m.Overall.Runner()(m.Overview(p))
	var signs learn.Matrix
	for n := range count {
		signs.Append([]float32{overall[n], learn.Logit(best[n]), learn.Logit(bestBlock[n]), learn.Log(p.mean[n])})
	}
	return signs
}

// Presence returns the probability that each name is anywhere in the photo.
func (m *Deep) Presence(p *Patches) []float32 {
	signs, presence := m.PresenceSigns(p), make([]float32, len(m.Names))
	for n := range presence {
		presence[n] = m.PresenceScores[int(learn.Target(m.Countable[n]))].Probability(signs.Row(n)...)
	}
	// There may always be something else.
	presence[len(presence)-1] = 1
	return presence
}

// overall scores the photo's tags and places.
func (m *Deep) overall(p *Patches) []photo.Label {
	const mostPlaces = 8
	tags := m.Overall.Runner()(m.Overview(p))[len(m.Names):]
	for i, logit := range tags {
		tags[i] = m.TagScore.Probability(logit)
	}
	places := m.Placer.Runner()(m.Overview(p))
	learn.Softmax(places)
	return slices.Concat(
		photo.TopLabels(m.Tags, tags, len(tags), faintest),
		photo.TopLabels(m.Places, places[:len(m.Places)], mostPlaces, faintest),
	)
}
