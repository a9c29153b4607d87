package colour

import (
	"image"

	"github.com/descry-project/descry/sdk/photo"
)

const samplesPerRegion, mostParts = 96, 4

// sample takes evenly spaced pixels from each region.
func sample(img *image.RGBA, mask photo.Mask, regionCount int) [][]photo.RGB {
	sizes, skips := make([]int, regionCount), make([]int, regionCount)
	for span := range mask.Spans() {
		sizes[span.Region-1] += span.Right - span.Left
	}
	samples := make([][]photo.RGB, regionCount)
	for span := range mask.Spans() {
		region := span.Region - 1
		x := span.Left + skips[region]
		// An odd step does not fall in line with an even width.
		for ; x < span.Right; x += sizes[region]/samplesPerRegion | 1 {
			samples[region] = append(samples[region], photo.RGB(img.Pix[span.Y*img.Stride+4*x:]))
		}
		skips[region] = x - span.Right
	}
	return samples
}

// split cuts colours into their main groups, each time across the widest spread that is left.
func split(colours []photo.RGB) [][]photo.RGB {
	const leastSpread = 20 * 20
	if len(colours) == 0 {
		return nil
	}
	parts := [][]photo.RGB{colours}
	for len(parts) < mostParts {
		widest, axis, most := -1, 0, 0
		for i, part := range parts {
			centre := opponents(mean(part))
			var spreads [3]int
			for _, c := range part {
				for a, v := range opponents(c) {
					spreads[a] += (v - centre[a]) * (v - centre[a])
				}
			}
			for a, spread := range spreads {
				if spread > most && spread > leastSpread*len(part) {
					widest, axis, most = i, a, spread
				}
			}
		}
		if widest < 0 {
			break
		}
		part, low := parts[widest], 0
		middle := opponents(mean(part))[axis]
		for i, c := range part {
			if opponents(c)[axis] < middle {
				part[i], part[low] = part[low], c
				low++
			}
		}
		if low == 0 || low == len(part) {
			break
		}
		parts[widest] = part[:low]
		parts = append(parts, part[low:])
	}
	return parts
}

// opponents weighs hue over lightness, so that a colour is split from another before its own shadow.
func opponents(c photo.RGB) [3]int {
	r, g, b := int(c[0]), int(c[1]), int(c[2])
	return [3]int{lightness(c), 2 * (r - g), 2*b - r - g}
}

func lightness(c photo.RGB) int { return (int(c[0]) + 2*int(c[1]) + int(c[2])) / 4 }

func mean(colours []photo.RGB) photo.RGB {
	var r, g, b int
	for _, c := range colours {
		r, g, b = r+int(c[0]), g+int(c[1]), b+int(c[2])
	}
	n := len(colours)
	return photo.RGB{uint8(r / n), uint8(g / n), uint8(b / n)}
}
