package stage

import (
	"slices"

	"github.com/descry-project/descry/sdk/learn"
)

// A Bank is one-versus-all support vector machines with one Gaussian kernel.
type Bank struct {
	// Projection shortens an input for the kernel. Without one, the input is cut short.
	Projection *learn.Network `json:",omitempty"`
	Kernel     learn.Kernel
	// Machines are by node of the hierarchy.
	Machines map[int]learn.Linear
}

// Shorten returns an input as the kernel takes it.
func (b *Bank) Shorten(input []float32) []float32 {
	if b.Projection == nil {
		return input[:b.Kernel.Centres.Columns]
	}
	return b.Projection.Runner()(slices.Clone(input))
}

// margins returns each machine's output. A nil bank has none.
func (b *Bank) margins(input []float32) map[int]float32 {
	if b == nil {
		return nil
	}
	responses, margins := b.Kernel.Responses(b.Shorten(input)), make(map[int]float32, len(b.Machines))
	for node, machine := range b.Machines {
		margins[node] = machine.Score(responses...)
	}
	return margins
}
