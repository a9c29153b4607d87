package segment

import (
	"math"

	"github.com/descry-project/descry/sdk/photo"
)

// The numbers of values that Gist and Layout append.
const (
	GistCount   = 9 + 3*scaleCount
	LayoutCount = 14
)

// covariance returns the mean colour and RR, GG, BB, RG, RB, GB.
func (s *Sums) covariance() (mean [3]float32, covariance [6]float32) {
	for i := range mean {
		mean[i] = s[colourSums+i] / s[pixelSum]
	}
	for i, pair := range [6][2]int{{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}} {
		covariance[i] = s[colourSums+3+i]/s[pixelSum] - mean[pair[0]]*mean[pair[1]]
	}
	return mean, covariance
}

// opponents returns the mean and variance of grey, red against green, and blue against yellow.
func (s *Sums) opponents() (mean, variance [3]float32) {
	m, c := s.covariance()
	mean = [3]float32{(m[0] + m[1] + m[2]) / 3, m[0] - m[1], m[2] - (m[0]+m[1])/2}
	variance = [3]float32{
		(c[0] + c[1] + c[2] + 2*(c[3]+c[4]+c[5])) / 9,
		c[0] + c[1] - 2*c[3],
		c[2] + (c[0]+c[1]+2*c[3])/4 - c[4] - c[5],
	}
	return mean, variance
}

func (s *Sums) ridgeDirection() [2]float32 {
	// A few ridge pixels say little, so the length shrinks with their number.
	count := s[ridgeSum] + featurePixels
	return [2]float32{s[ridgeDirectionSums] / count, s[ridgeDirectionSums+1] / count}
}

// Mean returns the mean colour of the pixels.
func (s *Sums) Mean() (mean photo.RGB) {
	for i := range mean {
		mean[i] = uint8(s[colourSums+i]/s[pixelSum]*255 + 128.5)
	}
	return mean
}

// Colour returns the mean and covariance of the pixels.
func (s *Sums) Colour() photo.Colour {
	_, covariance := s.covariance()
	for i, variance := range covariance[:3] {
		covariance[i] = max(variance, 0)
	}
	return photo.Colour{Mean: s.Mean(), Covariance: covariance}
}

// Texture returns the density and orientation of the ridge features.
func (s *Sums) Texture() photo.Texture {
	d := s.ridgeDirection()
	return photo.Texture{
		Density:     s[ridgeSum] / s[pixelSum],
		Orientation: float32(math.Mod(math.Atan2(float64(d[1]), float64(d[0]))/2+math.Pi, math.Pi)),
		Coherence:   sqrt(d[0]*d[0] + d[1]*d[1]),
	}
}

// Gist appends a short description for a classifier: colour, contrast, ridges and grain.
func (s *Sums) Gist(dst []float32) []float32 {
	mean, variance := s.opponents()
	light := mean[0] + 0.6
	direction := s.ridgeDirection()
	dst = append(dst,
		mean[0], soften(mean[1]/light), soften(mean[2]/light),
		sqrt(sqrt(variance[0])), sqrt(sqrt(variance[1])), sqrt(sqrt(variance[2])),
		sqrt(s[ridgeSum]/s[pixelSum]), direction[0], abs(direction[1]),
	)
	for level := range scaleCount {
		bins := s[textureBins+level*textureSize:][:textureSize]
		count, strength, directed := float32(1), float32(0), float32(1)
		for bin := range binCount {
			count += bins[strengthBins+bin]
			strength += float32(bin) * bins[strengthBins+bin]
			directed += bins[directionBins+bin]
		}
		dst = append(dst, strength/count, bins[directionBins]/directed, bins[directionBins+binCount/2]/directed)
	}
	return dst
}

// Histograms appends the full description of colour and texture for a classifier.
func (s *Sums) Histograms(dst []float32) []float32 {
	var shares [binCount]float32
	for first := greyBins; first < sumCount; first += binCount {
		rootShares(shares[:], s[first:])
		dst = append(dst, shares[:]...)
	}
	return dst
}

// Layout appends size, position, shape and shading for a classifier.
func (s *Sums) Layout(dst []float32) []float32 {
	n := s[pixelSum]
	x, y := s[positionSums]/n, s[positionSums+1]/n
	wide, high := sqrt(s[positionSums+2]/n-x*x)+1e-3, sqrt(s[positionSums+3]/n-y*y)+1e-3
	mean, _ := s.opponents()
	return append(dst,
		log2(n), abs(x), y, y-1.7*high, y+1.7*high, log2(wide), log2(high),
		abs(s[positionSums+4]/n-x*y)/(wide*high), log2(n/(wide*high)),
		abs(s[slopeSums]/n-mean[0]*x)/wide, (s[slopeSums+1]/n-mean[0]*y)/high,
		sqrt((s[frameSums]+s[frameSums+2])/Side), sqrt(s[frameSums+1]/Side), sqrt(s[frameSums+3]/Side),
	)
}

// soften spreads out the small values, which tell greys from tints.
func soften(v float32) float32 { return v / (abs(v) + 0.2) }
