package photo

import "math"

// A Box is left, top, right and bottom.
type Box [4]float32

// Area is the share of the photo inside the box.
func (b Box) Area() float32 { return max(b[2]-b[0], 0) * max(b[3]-b[1], 0) }

// Intersect returns the part that two boxes share.
func (b Box) Intersect(o Box) Box {
	return Box{max(b[0], o[0]), max(b[1], o[1]), min(b[2], o[2]), min(b[3], o[3])}
}

// Overlap is the intersection over the union.
func (b Box) Overlap(o Box) float32 {
	shared := b.Intersect(o).Area()
	if shared == 0 {
		return 0
	}
	return shared / (b.Area() + o.Area() - shared)
}

// Contains reports whether a point lies in the box.
func (b Box) Contains(x, y float32) bool { return x >= b[0] && x < b[2] && y >= b[1] && y < b[3] }

// Geometry is what the mask alone says about a region.
type Geometry struct {
	Area   float32    `json:"area"`
	Centre [2]float32 `json:"centre"`
	Box    Box        `json:"box"`
	// Perimeter counts the pixel sides on the region's outline, the frame's included.
	Perimeter int `json:"perimeter"`
	// Frame is the share of the photo's left, top, right and bottom edge that the region holds.
	Frame [4]float32 `json:"frame"`
	Shape Shape      `json:"shape"`
}

// Shape summarises a region's outline by its second moments.
type Shape struct {
	// Elongation is 1 - minor axis / major axis: 0 for a disc, near 1 for a line.
	Elongation float32 `json:"elongation"`
	// Orientation is the major axis, in radians from 0 (horizontal) to π, clockwise.
	Orientation float32 `json:"orientation"`
	// Compactness is 16 area / perimeter²: 1 for a square, near 0 for a ragged shape.
	Compactness float32 `json:"compactness"`
	// Fill is the area over that of the rectangle with the same moments: 1 for a rectangle.
	Fill float32 `json:"fill"`
}

// Measure derives each region's geometry, and the region graph, from the mask.
// Every id in the mask must have a region. It takes time in proportion to the pixels.
func (r *Record) Measure() {
	sums := make([]moments, len(r.Regions))
	for span := range r.Mask.Spans() {
		sums[span.Region-1].add(span, r.Mask)
	}
	r.Links = links(r.Mask)
	for _, link := range r.Links {
		sums[link.A-1].outline += link.Length
		sums[link.B-1].outline += link.Length
	}
	for i := range r.Regions {
		r.Regions[i].ID = i + 1
		r.Regions[i].Geometry = sums[i].geometry(r.Mask)
	}
}

type moments struct {
	count, x, y, xx, yy, xy float64
	box, frame              [4]int
	outline                 int
}

func (m *moments) add(s Span, mask Mask) {
	if m.count == 0 {
		m.box = [4]int{s.Left, s.Y, s.Right, s.Y + 1}
	}
	m.box = [4]int{min(m.box[0], s.Left), m.box[1], max(m.box[2], s.Right), s.Y + 1}
	n, x, y := float64(s.Right-s.Left), float64(s.Left+s.Right)/2, float64(s.Y)+0.5
	m.count += n
	m.x += n * x
	m.y += n * y
	m.xx += n * (x*x + n*n/12)
	m.yy += n * (y*y + 1.0/12)
	m.xy += n * x * y
	if s.Left == 0 {
		m.frame[0]++
	}
	if s.Y == 0 {
		m.frame[1] += s.Right - s.Left
	}
	if s.Right == mask.Width {
		m.frame[2]++
	}
	if s.Y == mask.Height-1 {
		m.frame[3] += s.Right - s.Left
	}
}

func (m *moments) geometry(mask Mask) Geometry {
	if m.count == 0 {
		return Geometry{}
	}
	size := [2]float32{float32(mask.Width), float32(mask.Height)}
	x, y := m.x/m.count, m.y/m.count
	g := Geometry{
		Area:      float32(m.count) / (size[0] * size[1]),
		Centre:    [2]float32{float32(x) / size[0], float32(y) / size[1]},
		Perimeter: m.outline,
	}
	for side := range 4 {
		g.Box[side] = float32(m.box[side]) / size[side%2]
		g.Frame[side] = float32(m.frame[side]) / size[1-side%2]
		g.Perimeter += m.frame[side]
	}
	xx, yy, xy := m.xx/m.count-x*x, m.yy/m.count-y*y, m.xy/m.count-x*y
	spread := math.Hypot((xx-yy)/2, xy)
	major, minor := math.Sqrt((xx+yy)/2+spread), math.Sqrt((xx+yy)/2-spread)
	g.Shape = Shape{
		Elongation:  float32(1 - minor/major),
		Orientation: float32(math.Mod(math.Atan2(2*xy, xx-yy)/2+math.Pi, math.Pi)),
		Compactness: float32(16 * m.count / float64(g.Perimeter) / float64(g.Perimeter)),
		Fill:        float32(min(m.count/(12*major*minor), 1)),
	}
	return g
}
