package recognise

import (
	"image"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/face"
	"github.com/descry-project/descry/sdk/vision/segment"
)

// EmbeddingSize is the length of the embeddings in a record.
const EmbeddingSize = 128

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
	record, order := m.record(scene, photo.Deep, img)
	for i, id := range order {
		embedding := m.embeddingOf(scene.Segments[id].Evidence)
		learn.Normalise(embedding)
		record.Regions[i].Embedding, record.Regions[i].Textures = quantise(embedding), m.textures(embedding)
	}
	record.Embedding = quantise(m.Summariser.Runner()(slices.Clone(p.Summary)))
	record.Concepts = m.overall(p, scene.Presence)
	record.Faces = m.Faces.Confirm(img, m.FaceCandidates(p))
	return record, nil
}

// Observe divides a photo into cells, and gives each the evidence of the patches under it.
func (m *Deep) Observe(img *image.RGBA, p *Patches) *Scene {
	g := segment.New(img)
	evidence := learn.NewMatrix(len(g.Segments), p.Evidence.Columns)
	for cell := range g.Segments {
		s := &g.Segments[cell]
		s.Evidence = evidence.Row(cell)
		x, y := s.Sums.Centre()
		p.interpolate(s.Evidence, x, y)
	}
	return &Scene{Graph: g, Presence: m.Presence(p)}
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

func (m *Deep) textures(embedding []float32) []photo.Label {
	scores := make([]float32, len(m.Textures))
	for i, machine := range m.TextureMachines {
		scores[i] = machine.Score(embedding...)
	}
	learn.Softmax(scores)
	return photo.TopLabels(m.Textures, scores, 4, 0.03)
}

// quantise keeps a vector's direction in bytes.
func quantise(v []float32) photo.Embedding {
	largest := max(slices.Max(v), -slices.Min(v), 1e-9)
	embedding := make(photo.Embedding, len(v))
	for i, x := range v {
		embedding[i] = int8(math.Round(float64(127 * x / largest)))
	}
	return embedding
}
