package recognise

import (
	"image"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/segment"
)

// partCount is how many parts are classified: few enough that each has a
// texture, and enough that few straddle two things.
const partCount = 120

// Classic is the OQUEL paper's recogniser: hand-made descriptors under small networks.
type Classic struct {
	Core
	// PartMerger joins cells into parts, by appearance alone.
	PartMerger *learn.Network
	// Perceptrons and RBF each give the logits of a part's names, then materials.
	Perceptrons []*learn.Network
	RBF         *learn.RBF
	// RBFShare is the RBF network's weight in the mean of the logits.
	RBFShare float32
	Tags     []string
	// Tagger gives the logit of each tag from Overview.
	Tagger *learn.Network
}

// Concepts lists all that the model can say.
func (m *Classic) Concepts() []string { return append(m.concepts(), m.Tags...) }

// Recognise labels a photo.
func (m *Classic) Recognise(img *image.RGBA) *photo.Record {
	scene := m.Observe(img)
	tags := m.Tagger.Runner()(Overview(scene.Graph))
	for i, logit := range tags {
		tags[i] = learn.Sigmoid(logit)
	}
	m.Merge(scene)
	record, _ := m.Record(scene, photo.Classic, img)
	record.Concepts = append(record.Concepts, photo.TopLabels(m.Tags, tags, len(tags), faintest)...)
	photo.SortLabels(record.Concepts)
	return record
}

// Parts divides a photo into the parts that are classified.
func (m *Classic) Parts(img *image.RGBA) *segment.Graph {
	g := segment.New(img)
	g.Merge(Appearance(g).Affinity(m.PartMerger), never, partCount)
	return g
}

// Observe divides a photo into parts, and gives each its evidence.
func (m *Classic) Observe(img *image.RGBA) *Scene {
	g := m.Parts(img)
	evidence := m.Classify(Descriptors(g))
	for i, id := range g.Live() {
		g.Segments[id].Evidence = evidence.Row(i)
	}
	return &Scene{Graph: g, Look: look(g), Company: company(g)}
}

// Classify returns the evidence for each row of descriptors.
func (m *Classic) Classify(descriptors learn.Matrix) learn.Matrix {
	evidence := learn.NewMatrix(descriptors.Rows(), len(m.Names)+len(m.Materials))
	learn.AddScaled(evidence.Data, m.RBFShare, m.RBF.Forward(Essentials(descriptors)).Data)
	for _, network := range m.Perceptrons {
		learn.AddScaled(evidence.Data, (1-m.RBFShare)/float32(len(m.Perceptrons)), network.Forward(descriptors, 0).Data)
	}
	for row := range evidence.Rows() {
		m.softmax(evidence.Row(row))
	}
	return evidence
}
