package recognise

import (
	"image"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/face"
	"github.com/descry-project/descry/sdk/vision/raster"
	"github.com/descry-project/descry/sdk/vision/segment"
)

const (
	// EmbeddingSize is the length of the embeddings in a record.
	EmbeddingSize = 256
	// LeadingSize is how many of their components are enough for merging, and for the photo as a whole.
	LeadingSize = 96
)

// Deep is the recogniser that reads the backbone's patches.
type Deep struct {
	Core
	Tags, Places []string
	// Overall gives the logits of each name's presence, then of each tag, from Overview.
	Overall *learn.Network
	// Placer gives the logit of each place, and last that of being in none of them.
	Placer *learn.Network
	// Summariser projects the whole photo's token to its embedding.
	Summariser *learn.Network
	// PresenceScores judge PresenceSigns, for stuff and then for things.
	PresenceScores [2]learn.Linear
	// TagScore calibrates a tag's logit.
	TagScore learn.Linear
	// ThingScores judge the signs of a Thing, by its kind.
	ThingScores [2]learn.Linear
	Faces       face.Confirmer
	Textures    []string
	// TextureMachines score a unit embedding for each texture, in logits of one softmax.
	TextureMachines []learn.Linear
}

// Concepts lists all that the model can say.
func (m *Deep) Concepts() []string { return slices.Concat(m.concepts(), m.Tags, m.Places, m.Textures) }

// Recognise labels a photo, given the outputs of the backbone's graph.
func (m *Deep) Recognise(img *image.RGBA, outputs map[string][]float32) (*photo.Record, error) {
	p, err := m.Patches(PatchGrid(img.Rect.Size()), outputs)
	if err != nil {
		return nil, err
	}
	scene := m.Observe(img, p)
	m.Separate(scene, p)
	m.Merge(scene)
	record, order := m.Record(scene, photo.Deep, img)
	whole := scene.Look
	for i, id := range order {
		embedding := m.embeddingOf(scene.Segments[id].Evidence)
		learn.Normalise(embedding)
		record.Regions[i].Textures = m.textures(embedding)
		learn.AddScaled(embedding, context(record.Regions[i].Area), whole)
		record.Regions[i].Embedding = quantise(embedding)
	}
	record.Embedding = quantise(whole)
	record.Concepts = append(record.Concepts, m.overall(p)...)
	photo.SortLabels(record.Concepts)
	record.Faces = m.Faces.Confirm(img, m.FaceCandidates(p))
	return record, nil
}

// Observe divides a photo into cells, and gives each the evidence of the patches under it.
func (m *Deep) Observe(img *image.RGBA, p *Patches) *Scene {
	g := segment.New(img)
	colours := raster.Resize(g.Image, p.Grid)
	evidence := learn.NewMatrix(len(g.Segments), p.Evidence.Columns)
	for cell := range g.Segments {
		s := &g.Segments[cell]
		s.Evidence = evidence.Row(cell)
		p.gather(s.Evidence, &s.Sums, colours)
	}
	m.diffuse(g)
	return &Scene{Graph: g, Presence: m.Presence(p), Look: m.Look(p.Summary)}
}

// Look returns the whole photo's embedding, of unit length, given its token.
func (m *Deep) Look(token []float32) []float32 {
	whole := m.Summariser.Runner()(slices.Clone(token))
	learn.Normalise(whole)
	return whole
}

// FaceCandidates returns the voted faces, each with its share of skin.
func (m *Deep) FaceCandidates(p *Patches) []face.Candidate {
	var candidates []face.Candidate
	for _, candidate := range p.Candidates(FaceBox) {
		skin := m.MaterialsOf(p.Within(candidate.Box))[slices.Index(m.Materials, "skin")]
		candidates = append(candidates, face.Candidate{Box: candidate.Box, Detector: candidate.Signs, Skin: skin})
	}
	return candidates
}

// context is the whole photo's weight in a region's embedding. Surroundings help to
// tell a fox from a dog, and more so for a region of few patches.
func context(area float32) float32 {
	const least, small = 0.35, 0.03
	return least * learn.Exp(0.3*learn.Log(max(small/area, 1)))
}

func (m *Deep) textures(embedding []float32) []photo.Label {
	scores := make([]float32, len(m.Textures))
	for i, machine := range m.TextureMachines {
		scores[i] = machine.Score(embedding...)
	}
	learn.Softmax(scores)
	return photo.TopLabels(m.Textures, scores, 4, 0.03)
}

// quantise keeps a vector's direction in fifteen levels, which compress to half a byte each.
func quantise(v []float32) photo.Embedding {
	largest := max(slices.Max(v), -slices.Min(v), 1e-9)
	embedding := make(photo.Embedding, len(v))
	for i, x := range v {
		embedding[i] = int8(math.Round(float64(7 * x / largest)))
	}
	return embedding
}
