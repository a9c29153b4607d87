package segment

import "math"

const (
	// ridgeCurvature is the second derivative above which a pixel lies on a ridge.
	ridgeCurvature = 22
	// A feature is a compact piece of the ridge network, of up to featurePixels.
	featurePixels, leastFeaturePixels = 30, 4
	clusterCount                      = 12
	// clusterRadius is the distance in RGB past which a feature starts a new cluster.
	clusterRadius = 45
)

type ridgeFeature struct {
	pixels []int32
	colour [3]float32
	// direction is the cosine and sine of twice the orientation, shorter for a rounder feature.
	direction [2]float32
	cluster   int
}

// ridgeFeatures breaks the network of bright and dark ridges into features, clustered by colour.
func ridgeFeatures(s *scale) []ridgeFeature {
	sign := make([]int8, s.size())
	for y := range s.height {
		for i := s.at(0, y); i < s.at(s.width, y); i++ {
			curvature := s.laplacian(i)
			sign[i] = int8(bit(curvature > ridgeCurvature) - bit(curvature < -ridgeCurvature))
		}
	}
	var features []ridgeFeature
	pool, around := make([]int32, 0, s.size()), s.around()
	for i := range sign {
		own, start := sign[i], len(pool)
		if own == 0 {
			continue
		}
		pool, sign[i] = append(pool, int32(i)), 0
		for next := start; next < len(pool); next++ {
			for _, step := range around {
				if j := int(pool[next]) + step; sign[j] == own && len(pool)-start < featurePixels {
					pool, sign[j] = append(pool, int32(j)), 0
				}
			}
		}
		if len(pool)-start >= leastFeaturePixels {
			features = append(features, newRidgeFeature(s, pool[start:]))
		}
	}
	cluster(features)
	return features
}

func newRidgeFeature(s *scale, pixels []int32) ridgeFeature {
	var sum pixel
	var x, y, xx, yy, xy int
	for _, i := range pixels {
		px, py := int(uint32(i)%uint32(s.stride)), int(uint32(i)/uint32(s.stride))
		x, y, xx, yy, xy = x+px, y+py, xx+px*px, yy+py*py, xy+px*py
		sum += s.sharp[i]
	}
	n := len(pixels)
	xx, yy, xy = n*xx-x*x, n*yy-y*y, n*xy-x*y
	r, g, b := sum.rgb()
	return ridgeFeature{
		pixels:    pixels,
		colour:    [3]float32{float32(r) / float32(n), float32(g) / float32(n), float32(b) / float32(n)},
		direction: [2]float32{float32(xx-yy) / float32(xx+yy), float32(2*xy) / float32(xx+yy)},
	}
}

// cluster groups features by distance in RGB: one pass founds the clusters, and a second settles them.
func cluster(features []ridgeFeature) {
	var centres [][3]float32
	var members [clusterCount]float32
	for range 2 {
		for i := range features {
			f := &features[i]
			nearest := float32(math.MaxFloat32)
			for c, centre := range centres {
				r, g, b := f.colour[0]-centre[0], f.colour[1]-centre[1], f.colour[2]-centre[2]
				if distance := r*r + g*g + b*b; distance < nearest {
					nearest, f.cluster = distance, c
				}
			}
			if nearest > clusterRadius*clusterRadius && len(centres) < clusterCount {
				f.cluster, centres = len(centres), append(centres, f.colour)
			}
			members[f.cluster]++
			for channel, v := range f.colour {
				centres[f.cluster][channel] += (v - centres[f.cluster][channel]) / members[f.cluster]
			}
		}
	}
}

func (g *Graph) measureRidges(features []ridgeFeature) {
	for _, f := range features {
		for _, i := range f.pixels {
			sums := &g.Segments[g.cells[i]].Sums
			sums[ridgeSum]++
			sums[ridgeDirectionSums] += f.direction[0]
			sums[ridgeDirectionSums+1] += f.direction[1]
			sums[clusterBins+f.cluster]++
		}
	}
}
