package recognise

import (
	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/segment"
)

// diffuse lets names and materials flow between neighbouring cells of like colour. A patch
// that holds part of a thing speaks for it, and would leave a halo on a plain background.
func (c *Core) diffuse(g *segment.Graph) {
	const rounds, pull, byColour = 3, 8, 0.1
	size := len(c.Names) + len(c.Materials)
	own, weights := learn.NewMatrix(len(g.Segments), size), make([][]float32, len(g.Segments))
	for cell := range g.Segments {
		s := &g.Segments[cell]
		total, colour := float32(1), s.Sums.Mean()
		weights[cell] = make([]float32, len(s.Borders))
		for i, border := range s.Borders {
			likeness := learn.Exp(-byColour * colourGap(colour, g.Segments[border.Other(int32(cell))].Sums.Mean()))
			weights[cell][i] = pull * likeness * border.Length() / s.Outline
			total += weights[cell][i]
		}
		for i := range weights[cell] {
			weights[cell][i] /= total
		}
		learn.AddScaled(own.Row(cell), 1/total, s.Evidence[:size])
	}
	for range rounds {
		for cell := range g.Segments {
			s := &g.Segments[cell]
			copy(s.Evidence, own.Row(cell))
			for i, border := range s.Borders {
				learn.AddScaled(s.Evidence, weights[cell][i], g.Segments[border.Other(int32(cell))].Evidence[:size])
			}
		}
	}
}

func colourGap(a, b photo.RGB) float32 {
	squares := 0
	for channel := range a {
		difference := int(a[channel]) - int(b[channel])
		squares += difference * difference
	}
	return root(float32(squares))
}
