package recognise

import (
	"fmt"
	"image"
	"math"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/segment"
)

// The backbone cuts a photo into square patches, and gives a token for each and one for the whole.
const (
	PatchSide  = 14
	TokenSize  = 384
	patchCount = 28 * 21
)

// The names of the graph's outputs.
const (
	TokensOutput    = "tokens"
	LabelsOutput    = "labels"
	EmbeddingOutput = "embedding"
	BoxesOutput     = "boxes"
)

// PatchGrid returns the patches across and down for a photo. Their number is
// about the same whatever its size and shape, and so is the time.
func PatchGrid(size image.Point) image.Point {
	const fewest = 6
	across := math.Round(math.Sqrt(patchCount * float64(size.X) / float64(size.Y)))
	across = min(max(across, fewest), patchCount/fewest)
	return image.Pt(int(across), int(math.Round(patchCount/across)))
}

// Heads are the networks that run over every patch. They are built into the
// backbone's graph, where products are many times quicker than in Go.
type Heads struct{ Labels, Embedding, Boxes *learn.Network }

// Patches are the graph's outputs for one photo, with a row for each patch.
type Patches struct {
	Grid image.Point
	// Summary is the token of the whole photo.
	Summary []float32
	// Evidence is each patch's names, materials and embedding.
	Evidence learn.Matrix
	Boxes    learn.Matrix
	// mean is the mean evidence over the photo.
	mean []float32
}

// Patches checks the graph's outputs and turns them into evidence.
func (m *Deep) Patches(grid image.Point, outputs map[string][]float32) (*Patches, error) {
	count, labelCount := grid.X*grid.Y, len(m.Names)+len(m.Materials)
	for _, want := range []struct {
		name string
		size int
	}{
		{TokensOutput, (count + 1) * TokenSize}, {LabelsOutput, count * labelCount},
		{EmbeddingOutput, count * EmbeddingSize}, {BoxesOutput, count * BoxKinds * BoxSize},
	} {
		if err := check(want.name, outputs[want.name], want.size); err != nil {
			return nil, err
		}
	}
	p := &Patches{
		Grid: grid, Summary: outputs[TokensOutput][:TokenSize],
		Evidence: learn.NewMatrix(count, labelCount+EmbeddingSize),
		Boxes:    learn.Matrix{Columns: BoxKinds * BoxSize, Data: outputs[BoxesOutput]},
		mean:     make([]float32, labelCount+EmbeddingSize),
	}
	for i := range count {
		row := p.Evidence.Row(i)
		copy(row, outputs[LabelsOutput][i*labelCount:][:labelCount])
		copy(m.embeddingOf(row), outputs[EmbeddingOutput][i*EmbeddingSize:])
		m.softmax(row)
		learn.AddScaled(p.mean, 1/float32(count), row)
	}
	return p, nil
}

func check(name string, values []float32, size int) error {
	const largest = 1e4
	if len(values) != size {
		return fmt.Errorf("the model gave %d values for %q, not %d: it was built for another version of Descry", len(values), name, size)
	}
	for _, v := range values {
		if sound := v > -largest && v < largest; !sound {
			return fmt.Errorf("the model gave %v in %q: its file may be damaged", v, name)
		}
	}
	return nil
}

// Centre returns the centre of patch i, in fractions of the photo.
func (p *Patches) Centre(i int) (x, y float32) {
	return (float32(i%p.Grid.X) + 0.5) / float32(p.Grid.X), (float32(i/p.Grid.X) + 0.5) / float32(p.Grid.Y)
}

// at returns the patch under a point.
func (p *Patches) at(x, y float32) int {
	return min(max(int(y*float32(p.Grid.Y)), 0), p.Grid.Y-1)*p.Grid.X + min(max(int(x*float32(p.Grid.X)), 0), p.Grid.X-1)
}

// interpolate adds the evidence at a point, from the four patches round it.
func (p *Patches) interpolate(sum []float32, x, y float32) {
	x = min(max(x*float32(p.Grid.X)-0.5, 0), float32(p.Grid.X-1))
	y = min(max(y*float32(p.Grid.Y)-0.5, 0), float32(p.Grid.Y-1))
	column, row := min(int(x), p.Grid.X-2), min(int(y), p.Grid.Y-2)
	right, down, first := x-float32(column), y-float32(row), row*p.Grid.X+column
	learn.AddScaled(sum, (1-right)*(1-down), p.Evidence.Row(first))
	learn.AddScaled(sum, right*(1-down), p.Evidence.Row(first+1))
	learn.AddScaled(sum, (1-right)*down, p.Evidence.Row(first+p.Grid.X))
	learn.AddScaled(sum, right*down, p.Evidence.Row(first+p.Grid.X+1))
}

// gather adds the evidence for a cell from the nine patches round it, weighted by nearness and by likeness
// of colour (Kopf et al., 2007). A cell beside a boundary so listens to the patches on its own side.
func (p *Patches) gather(sum []float32, cell *segment.Sums, colours *image.RGBA) {
	const byDistance, byColour = 1.5, 0.03
	x, y := cell.Centre()
	own, middle := cell.Mean(), p.at(x, y)
	var patches [9]int
	var weights [9]float32
	for i := range patches {
		column, row := middle%p.Grid.X+i%3-1, middle/p.Grid.X+i/3-1
		if !image.Pt(column, row).In(colours.Rect) {
			weights[i] = never
			continue
		}
		patches[i] = row*p.Grid.X + column
		dx, dy := x*float32(p.Grid.X)-float32(column)-0.5, y*float32(p.Grid.Y)-float32(row)-0.5
		weights[i] = -byDistance*(dx*dx+dy*dy) - byColour*colourGap(own, photo.RGB(colours.Pix[4*patches[i]:]))
	}
	learn.Softmax(weights[:])
	for i, weight := range weights {
		if weight > 1e-4 {
			learn.AddScaled(sum, weight, p.Evidence.Row(patches[i]))
		}
	}
}
