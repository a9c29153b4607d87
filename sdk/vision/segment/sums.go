package segment

import "math"

// The layout of Sums. Positions and channels run from -½ to ½, which keeps variances precise.
const (
	pixelSum           = 0
	positionSums       = pixelSum + 1           // x, y, xx, yy, xy
	colourSums         = positionSums + 5       // r, g, b, rr, gg, bb, rg, rb, gb
	slopeSums          = colourSums + 9         // grey times x, and times y
	frameSums          = slopeSums + 2          // pixels on the left, top, right and bottom edge
	ridgeSum           = frameSums + 4          // pixels on a ridge
	ridgeDirectionSums = ridgeSum + 1           // see ridgeFeature.direction
	clusterBins        = ridgeDirectionSums + 2 // ridge pixels by feature cluster
	greyBins           = clusterBins + clusterCount
	redGreenBins       = greyBins + binCount
	blueYellowBins     = redGreenBins + binCount
	hueBins            = blueYellowBins + binCount // coloured pixels only
	textureBins        = hueBins + binCount        // for each scale, the four histograms below
	sumCount           = textureBins + scaleCount*textureSize

	binCount      = 8
	strengthBins  = 0
	directionBins = strengthBins + binCount // weighted by strength
	curvatureBins = directionBins + binCount
	patternBins   = curvatureBins + binCount // how many neighbours are brighter
	textureSize   = patternBins + binCount
)

// Sums measure a set of pixels in a way that adds up when sets are joined.
type Sums [sumCount]float32

// Pixels is the size of the set.
func (s *Sums) Pixels() float32 { return s[pixelSum] }

// Centre is the centre of gravity, in fractions of the photo.
func (s *Sums) Centre() (x, y float32) {
	return s[positionSums]/s[pixelSum] + 0.5, s[positionSums+1]/s[pixelSum] + 0.5
}

// Add adds the other set's pixels, each counted weight times.
func (s *Sums) Add(other *Sums, weight float32) {
	for i := range s {
		s[i] += weight * other[i]
	}
}

// binTable maps a value, offset to be an index, to the number of limits that it reaches.
func binTable(offset int, limits [binCount - 1]int) (table [512]uint8) {
	for i := range table {
		for _, limit := range limits {
			table[i] += uint8(bit(i-offset >= limit))
		}
	}
	return table
}

// Bins are narrow near zero, where most pixels of real photos lie.
var (
	redGreenBin   = binTable(255, [...]int{-28, -12, -4, 3, 10, 24, 55})
	blueYellowBin = binTable(255, [...]int{-60, -32, -15, -5, 4, 16, 42})
	strengthBin   = binTable(0, [...]int{3, 7, 13, 24, 44, 80, 150})
	curvatureBin  = binTable(255, [...]int{-45, -16, -5, 0, 5, 16, 45})
)

func (g *Graph) measure(scales [scaleCount]*scale) {
	g.measureColours(scales[0])
	for level, s := range scales {
		g.measureTexture(s, level)
	}
}

func (g *Graph) measureColours(s *scale) {
	const leastChroma = 12
	for y := range s.height {
		cells, row := g.cells[s.at(0, y):][:s.width], s.sharp[s.at(0, y):][:s.width]
		for left := 0; left < len(cells); {
			sums, run := &g.Segments[cells[left]].Sums, span{y: y, left: left}
			for run.right = left; run.right < len(cells) && cells[run.right] == cells[left]; run.right++ {
				r, gr, b := row[run.right].rgb()
				redGreen, blueYellow := r-gr, b-(r+gr)>>1
				sums[greyBins+(r+2*gr+b)>>7&7]++
				sums[redGreenBins+int(redGreenBin[(redGreen+255)&511]&7)]++
				sums[blueYellowBins+int(blueYellowBin[(blueYellow+255)&511]&7)]++
				sums[hueBins+int(octant(redGreen, blueYellow)&7)] += float32(bit(redGreen*redGreen+blueYellow*blueYellow > leastChroma*leastChroma))
				run.add(r-128, gr-128, b-128)
			}
			run.addTo(sums, s.grid)
			left = run.right
		}
	}
}

// A span sums one run of a cell's pixels in integers, which is quicker and exact.
type span struct {
	y, left, right int
	colour         [9]int32
	greyByX        int32
}

func (p *span) add(r, g, b int32) {
	c := &p.colour
	c[0], c[1], c[2] = c[0]+r, c[1]+g, c[2]+b
	c[3], c[4], c[5] = c[3]+r*r, c[4]+g*g, c[5]+b*b
	c[6], c[7], c[8] = c[6]+r*g, c[7]+r*b, c[8]+g*b
	p.greyByX += (r + g + b) * int32(p.right)
}

func (p *span) addTo(sums *Sums, g grid) {
	n, perColumn := float32(p.right-p.left), 1/float32(g.width)
	x, y := float32(p.left+p.right)/2*perColumn-0.5, (float32(p.y)+0.5)/float32(g.height)-0.5
	sums[pixelSum] += n
	for i, v := range [5]float32{x, y, x*x + n*n*perColumn*perColumn/12, y * y, x * y} {
		sums[positionSums+i] += n * v
	}
	for i, v := range p.colour {
		sums[colourSums+i] += float32(v) * [2]float32{1. / 255, 1. / 255 / 255}[bit(i >= 3)]
	}
	grey := float32(p.colour[0]+p.colour[1]+p.colour[2]) / 765
	sums[slopeSums] += float32(p.greyByX)/765*perColumn + grey*(perColumn/2-0.5)
	sums[slopeSums+1] += grey * y
	sums[frameSums] += float32(bit(p.left == 0))
	sums[frameSums+1] += n * float32(bit(p.y == 0))
	sums[frameSums+2] += float32(bit(p.right == g.width))
	sums[frameSums+3] += n * float32(bit(p.y == g.height-1))
}

// measureTexture samples the finest scale on a chessboard, and every pixel of the others.
func (g *Graph) measureTexture(s *scale, level int) {
	const brighter = 3
	step := 1 + bit(level == 0)
	weight := float32(step << (2 * level))
	for y := range s.height {
		over, here, under := rows(s.grid, s.grey, y)
		cells := g.cells[g.at(0, min(y<<level+level, g.height-1)):][:g.width]
		for x := y % step; x < s.width; x += step {
			i := s.at(x, y)
			bins := (*[textureSize]float32)(g.Segments[cells[min(x<<level+level, g.width-1)]].Sums[textureBins+level*textureSize:])
			strength, limit := s.strength[i], int(here[x+1])+brighter
			pattern := bit(int(over[x]) > limit) + bit(int(over[x+1]) > limit) + bit(int(over[x+2]) > limit) + bit(int(here[x]) > limit) +
				bit(int(here[x+2]) > limit) + bit(int(under[x]) > limit) + bit(int(under[x+1]) > limit) + bit(int(under[x+2]) > limit)
			bins[strengthBins+strengthBin[min(int(strength), 511)]&7] += weight
			bins[directionBins+s.direction[i]&7] += weight * min(strength/weakEdge, 1)
			bins[curvatureBins+curvatureBin[min(max(s.laplacian(i)+255, 0), 511)]&7] += weight
			bins[patternBins+min(pattern, 7)] += weight
		}
	}
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(max(v, 0)))) }

// log2 is within 0.09 of the logarithm, and the same on every platform.
func log2(v float32) float32 { return float32(math.Float32bits(v))/(1<<23) - 127 }
