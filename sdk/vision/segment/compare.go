package segment

// A look is what Compare needs of a segment, kept until the segment next changes.
type look struct {
	current bool
	// Histograms are square roots of shares, so that a dot product is their Bhattacharyya overlap.
	histograms [lookHistograms][binCount]float32
	clusters   [clusterCount]float32
	colour     [3]float32
	spread     float32
	ridges     float32
	direction  [2]float32
	size       float32
	y          float32
}

var lookBins = [...]int{
	greyBins, redGreenBins, blueYellowBins,
	textureBins + strengthBins, textureBins + directionBins, textureBins + curvatureBins,
}

const lookHistograms = len(lookBins)

func (s *Segment) looks() *look {
	l, sums := &s.look, &s.Sums
	if l.current {
		return l
	}
	for i, first := range lookBins {
		rootShares(l.histograms[i][:], sums[first:])
	}
	rootShares(l.clusters[:], sums[clusterBins:])
	var variance [3]float32
	l.colour, variance = sums.opponents()
	l.spread = sqrt(variance[0])
	l.ridges = sums[ridgeSum] / sums[pixelSum]
	l.direction = sums.ridgeDirection()
	l.size = log2(sums[pixelSum])
	_, l.y = sums.Centre()
	l.current = true
	return l
}

// rootShares fills dst with the square roots of the shares of the first bins.
func rootShares(dst, bins []float32) {
	total := float32(1e-6)
	bins = bins[:len(dst)]
	for _, v := range bins {
		total += v
	}
	for i, v := range bins {
		dst[i] = sqrt(v / total)
	}
}

func hellinger(p, q []float32) float32 {
	overlap := float32(0)
	for i, v := range p {
		overlap += v * q[i]
	}
	return sqrt(1 - overlap)
}

// CompareCount is the number of values that Compare appends.
const CompareCount = lookHistograms + borderSumCount + 17

// Compare appends the evidence on whether a border's two sides are one thing: its edges,
// and how the sides differ in colour, texture, shared ridge clusters and size.
func (g *Graph) Compare(dst []float32, border *Border) []float32 {
	small, large := &g.Segments[border.A], &g.Segments[border.B]
	if small.Sums.Pixels() > large.Sums.Pixels() {
		small, large = large, small
	}
	a, b, length := small.looks(), large.looks(), border.Length()
	for i := range a.histograms {
		dst = append(dst, hellinger(a.histograms[i][:], b.histograms[i][:]))
	}
	dst = append(dst, log2(length))
	for _, sum := range border.sums[levelSum:] {
		dst = append(dst, sum/length)
	}
	for i := range a.colour {
		dst = append(dst, sqrt(abs(a.colour[i]-b.colour[i])))
	}
	return append(dst,
		hellinger(a.clusters[:], b.clusters[:]), a.ridges, b.ridges,
		a.direction[0]*b.direction[0]+a.direction[1]*b.direction[1],
		a.size, b.size, length/small.Outline, length/sqrt(small.Sums.Pixels()),
		a.spread, b.spread, a.colour[0], b.colour[0], a.y, a.y-b.y,
	)
}
