package segment

import (
	"image"
	"math"
)

const scaleCount = 3

// A pixel packs red, green and blue into 16-bit lanes, so that one addition sums all three.
type pixel uint64

const laneBytes = 0xff | 0xff<<16 | 0xff<<32

func (p pixel) rgb() (r, g, b int32) {
	return int32(uint16(p)), int32(uint16(p >> 16)), int32(uint16(p >> 32))
}

// A scale is the photo at one resolution, with its derivatives.
type scale struct {
	grid
	sharp, smooth []pixel
	grey          []uint8
	// strength is the square root of the paper's total change dT.
	strength []float32
	// direction is that of the greatest colour change, in eighths of a half turn.
	direction []uint8
}

func newScale(img *image.RGBA) *scale {
	s := &scale{grid: newGrid(img.Rect.Dx(), img.Rect.Dy())}
	s.sharp = make([]pixel, s.size())
	for y := range s.height {
		row := s.sharp[s.at(0, y):][:s.width]
		for x := range row {
			p := img.Pix[y*img.Stride+4*x:][:3]
			row[x] = pixel(p[0]) | pixel(p[1])<<16 | pixel(p[2])<<32
		}
	}
	s.derive()
	return s
}

func (s *scale) halve() *scale {
	half := &scale{grid: newGrid((s.width+1)/2, (s.height+1)/2)}
	half.sharp = make([]pixel, half.size())
	for y := range half.height {
		for x := range half.width {
			i := s.at(2*x, 2*y)
			half.sharp[half.at(x, y)] = (s.sharp[i] + s.sharp[i+1] + s.sharp[i+s.stride] + s.sharp[i+s.stride+1]) >> 2 & laneBytes
		}
	}
	half.derive()
	return half
}

// rows returns row y of a plane, with the rows over and under it. Index x+1 is column x.
func rows[T any](g grid, plane []T, y int) (over, level, under []T) {
	i := g.at(-1, y)
	return plane[i-g.stride:][:g.stride], plane[i:][:g.stride], plane[i+g.stride:][:g.stride]
}

func (s *scale) derive() {
	s.smooth, s.grey = make([]pixel, s.size()), make([]uint8, s.size())
	extend(s.grid, s.sharp)
	for y := range s.height {
		over, level, under := rows(s.grid, s.sharp, y)
		smooth, grey := s.smooth[s.at(-1, y):][:s.stride], s.grey[s.at(-1, y):][:s.stride]
		left, middle := over[0]+2*level[0]+under[0], over[1]+2*level[1]+under[1]
		for x := 1; x <= s.width; x++ {
			right := over[x+1] + 2*level[x+1] + under[x+1]
			smooth[x] = (left + 2*middle + right) >> 4 & laneBytes
			left, middle = middle, right
			r, g, b := level[x].rgb()
			grey[x] = uint8((r + 2*g + b) >> 2)
		}
	}
	extend(s.grid, s.smooth)
	extend(s.grid, s.grey)
	s.differentiate()
}

// differentiate applies equations 1 to 3. As printed, dC is a length added to
// squared lengths and would count for nothing, so it is squared like them.
func (s *scale) differentiate() {
	s.strength, s.direction = make([]float32, s.size()), make([]uint8, s.size())
	for y := range s.height {
		over, level, under := rows(s.grid, s.smooth, y)
		strength, direction := s.strength[s.at(-1, y):][:s.stride], s.direction[s.at(-1, y):][:s.stride]
		for x := 1; x <= s.width; x++ {
			rx, gx, bx := difference(level[x+1], level[x-1])
			ry, gy, by := difference(under[x], over[x])
			ix, iy := rx+gx+bx, ry+gy+by
			xx, yy, xy := rx*rx+gx*gx+bx*bx, ry*ry+gy*gy+by*by, rx*ry+gx*gy+bx*by
			intensity := ix*ix + iy*iy
			colour := 3*(xx+yy) - intensity // equals the six squared differences of equation 3
			strength[x] = float32(math.Sqrt(float64(intensity + 3*colour)))
			direction[x] = octant(xx-yy, 2*xy)
		}
	}
}

func difference(p, q pixel) (r, g, b int32) {
	pr, pg, pb := p.rgb()
	qr, qg, qb := q.rgb()
	return pr - qr, pg - qg, pb - qb
}

// octant returns the multiple of 45° nearest to the direction of (x, y), from 0 to 7.
func octant(x, y int32) uint8 {
	ax, ay := max(x, -x), max(y, -y)
	// 5/12 is tan 22.5°.
	turn := bit(12*ay > 5*ax) + bit(5*ay > 12*ax)
	return [12]uint8{0, 1, 2, 4, 3, 2, 0, 7, 6, 4, 5, 6}[turn+3*bit(x < 0)+6*bit(y < 0)]
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// laplacian is the second derivative of the grey image at pixel i.
func (s *scale) laplacian(i int) int32 {
	return int32(s.grey[i-1]) + int32(s.grey[i+1]) + int32(s.grey[i-s.stride]) + int32(s.grey[i+s.stride]) - 4*int32(s.grey[i])
}
