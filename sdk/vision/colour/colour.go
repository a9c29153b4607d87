// Package colour names the colours of regions by their nearest templates under
// the earth mover's distance (Town and Sinclair, section 4.1).
//
// A region is first split into its main colours, and each is named apart.
// Named whole, red and white stripes would be pink.
package colour

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/photo"
)

// Skin is the one name that does not compete with the others: what is skin-coloured is also pink or brown.
const Skin = "skin"

// Tones are given beside the colour names.
var Tones = []string{"bright", "dark", "faded", "vivid"}

// A Signature is a spread of colour: four CIELAB points of equal weight.
type Signature [4][3]float32

// A Template is one way that a named colour looks.
type Template struct {
	Name      string
	Signature Signature
}

// A Palette is the templates of all names, those of one name together.
type Palette []Template

// NewSignature takes the mean of each quarter of the colours, by lightness. It sorts them.
func NewSignature(colours []photo.RGB) (s Signature) {
	slices.SortFunc(colours, func(a, b photo.RGB) int { return cmp.Compare(lightness(a), lightness(b)) })
	for i := range s {
		first := i * len(colours) / len(s)
		s[i] = Lab(mean(colours[first:max((i+1)*len(colours)/len(s), first+1)]))
	}
	return s
}

// Lab converts sRGB to CIELAB, with L from 0 to 100.
func Lab(c photo.RGB) [3]float32 {
	l, a, b := colorful.Color{R: float64(c[0]) / 255, G: float64(c[1]) / 255, B: float64(c[2]) / 255}.Lab()
	return [3]float32{float32(100 * l), float32(100 * a), float32(100 * b)}
}

// Distance is the earth mover's distance. With equal weights the cheapest flow
// pairs the points off, so trying each pairing is exact.
func (s *Signature) Distance(other *Signature) float32 {
	var cost [4][4]float32
	for i := range s {
		for j := range other {
			cost[i][j] = ground(s[i], other[j])
		}
	}
	least := float32(math.MaxFloat32)
	for _, p := range [6][4]int{{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 3, 1, 2}, {1, 2, 0, 3}, {1, 3, 0, 2}, {2, 3, 0, 1}} {
		first := min(cost[0][p[0]]+cost[1][p[1]], cost[0][p[1]]+cost[1][p[0]])
		second := min(cost[2][p[2]]+cost[3][p[3]], cost[2][p[3]]+cost[3][p[2]])
		least = min(least, first+second)
	}
	return least / 4
}

// ground halves differences in lightness, which shade changes more than it changes hue.
func ground(p, q [3]float32) float32 {
	l, a, b := (p[0]-q[0])/2, p[1]-q[1], p[2]-q[2]
	return float32(math.Sqrt(float64(l*l + a*a + b*b)))
}

func (s *Signature) centre() (c [3]float32) {
	for i := range c {
		c[i] = (s[0][i] + s[1][i] + s[2][i] + s[3][i]) / 4
	}
	return c
}

// Names lists the palette's colours, and then the tones.
func (p Palette) Names() []string {
	var names []string
	for _, template := range p {
		names = append(names, template.Name)
	}
	return append(slices.Compact(names), Tones...)
}

// Name returns the colour names and tones of each region in the mask, which has the image's size.
func (p Palette) Name(img *image.RGBA, mask photo.Mask, regionCount int) [][]photo.Label {
	names, centres := p.Names(), make([][3]float32, len(p))
	for i := range p {
		centres[i] = p[i].Signature.centre()
	}
	labels := make([][]photo.Label, regionCount)
	for region, colours := range sample(img, mask, regionCount) {
		shares := make([]float32, len(names))
		for _, part := range split(colours) {
			for i, degree := range append(p.degrees(part, centres), tones(mean(part))...) {
				shares[i] += degree * float32(len(part)) / float32(len(colours))
			}
		}
		for i, share := range shares {
			// A red car also has windows, tyres and shine.
			shares[i] = fuzzy.Ramp(share, 0.05, 0.6)
		}
		labels[region] = photo.TopLabels(names, shares, 6, 0.1)
	}
	return labels
}

// degrees gives the nearest name 1, and the others less the further behind they are.
func (p Palette) degrees(colours []photo.RGB, centres [][3]float32) []float32 {
	const behind = 5
	signature := NewSignature(colours)
	for i := range signature {
		// In photos, white things lie near a lightness of 85 and black ones near 12.
		signature[i][0] = 100 * fuzzy.Ramp(signature[i][0], 10, 88)
	}
	centre, nearest := signature.centre(), float32(math.MaxFloat32)
	var distances []float32
	for i := range p {
		if i == 0 || p[i].Name != p[i-1].Name {
			distances = append(distances, math.MaxFloat32)
		}
		own := &distances[len(distances)-1]
		// The distance between centres is a lower bound.
		if ground(centre, centres[i]) < min(*own, nearest+behind) {
			*own = min(*own, signature.Distance(&p[i].Signature))
			if p[i].Name != Skin {
				nearest = min(nearest, *own)
			}
		}
	}
	for i, distance := range distances {
		distances[i] = fuzzy.Ramp(distance-nearest, behind, 0)
	}
	return distances
}

// tones are the paper's fixed thresholds, made fuzzy, in the order of Tones.
func tones(c photo.RGB) []float32 {
	high, low := float32(max(c[0], c[1], c[2])), float32(min(c[0], c[1], c[2]))
	chroma := high - low
	return []float32{
		fuzzy.Ramp(high, 140, 205),
		fuzzy.Ramp(high, 125, 70),
		min(fuzzy.Ramp(chroma/(high+1), 0.45, 0.25), fuzzy.Ramp(chroma, 6, 18), fuzzy.Ramp(high, 80, 130)),
		fuzzy.Ramp(chroma, 65, 130),
	}
}
