package photo

import (
	"fmt"
	"math"
	"slices"
)

// A Tool is a way of marking pixels.
type Tool string

// The tools.
const (
	// Brush marks all within Radius of the path through the points.
	Brush Tool = "brush"
	// Polygon marks what the points enclose, by the even-odd rule.
	Polygon Tool = "polygon"
	// Rectangle marks the box between two opposite corners.
	Rectangle Tool = "box"
	// Knife marks one side of the endless line through two points.
	Knife Tool = "knife"
)

// MaxPoints is the most that the drawings of one edit may have together.
const MaxPoints = 10000

// A Drawing is one mark on a photo. Its points are fractions of the photo, and may lie a little outside it.
type Drawing struct {
	Tool   Tool         `json:"tool"`
	Points [][2]float64 `json:"points"`
	// Radius is a brush's, as a fraction of the photo's longer side.
	Radius float64 `json:"radius,omitempty"`
}

func (d Drawing) validate() error {
	fewest, known := map[Tool]int{Brush: 1, Polygon: 3, Rectangle: 2, Knife: 2}[d.Tool]
	astray := func(p [2]float64) bool { return !(math.Abs(p[0]-0.5) <= 2 && math.Abs(p[1]-0.5) <= 2) }
	switch {
	case !known:
		return fmt.Errorf("unknown tool %.40q: use brush, polygon, box or knife", d.Tool)
	case len(d.Points) < fewest || fewest == 2 && len(d.Points) > 2:
		return fmt.Errorf("a %s needs %d points, and has %d", d.Tool, fewest, len(d.Points))
	case slices.ContainsFunc(d.Points, astray):
		return fmt.Errorf("a point of the %s lies far outside the photo: give fractions from 0 to 1", d.Tool)
	case d.Tool == Brush && !(d.Radius > 0 && d.Radius <= 0.25):
		return fmt.Errorf("a brush's radius must be over 0 and at most 0.25, and is %g", d.Radius)
	}
	return nil
}

// Draw returns the pixels whose centres lie under any of the drawings, as the area of an edit.
func (r *Record) Draw(drawings ...Drawing) (*Mask, error) {
	c, points := canvas{r.Mask.Width, r.Mask.Height, make([]int32, r.Mask.Width*r.Mask.Height)}, 0
	for _, d := range drawings {
		if err := d.validate(); err != nil {
			return nil, err
		}
		if points += len(d.Points); points > MaxPoints {
			return nil, fmt.Errorf("a drawing may have at most %d points", MaxPoints)
		}
		c.draw(d)
	}
	return new(NewMask(c.width, c.height, c.pixels)), nil
}

type point struct{ x, y float64 }

type canvas struct {
	width, height int
	pixels        []int32
}

func (c canvas) draw(d Drawing) {
	points := make([]point, len(d.Points))
	for i, p := range d.Points {
		points[i] = point{p[0] * float64(c.width), p[1] * float64(c.height)}
	}
	a, b := points[0], points[len(points)-1]
	switch d.Tool {
	case Brush:
		// Any thinner, and a stroke could pass between the pixels' centres.
		radius := max(d.Radius*float64(max(c.width, c.height)), math.Sqrt2/2)
		for i, to := range points {
			c.stroke(points[max(i-1, 0)], to, radius)
		}
	case Polygon:
		c.polygon(points)
	case Rectangle:
		c.polygon([]point{a, {b.x, a.y}, b, {a.x, b.y}})
	case Knife:
		c.mark(point{}, point{float64(c.width), float64(c.height)}, func(p point) bool {
			return (b.x-a.x)*(p.y-a.y) > (b.y-a.y)*(p.x-a.x)
		})
	}
}

// mark sets the pixels between two corners whose centres pass a test.
func (c canvas) mark(from, to point, inside func(point) bool) {
	for y := max(int(from.y), 0); y < min(int(to.y)+1, c.height); y++ {
		for x := max(int(from.x), 0); x < min(int(to.x)+1, c.width); x++ {
			if pixel := &c.pixels[y*c.width+x]; *pixel == 0 && inside(point{float64(x) + 0.5, float64(y) + 0.5}) {
				*pixel = 1
			}
		}
	}
}

func (c canvas) stroke(a, b point, radius float64) {
	dx, dy := b.x-a.x, b.y-a.y
	length := max(dx*dx+dy*dy, 1e-12)
	c.mark(point{min(a.x, b.x) - radius, min(a.y, b.y) - radius}, point{max(a.x, b.x) + radius, max(a.y, b.y) + radius}, func(p point) bool {
		along := min(max(((p.x-a.x)*dx+(p.y-a.y)*dy)/length, 0), 1)
		x, y := p.x-a.x-along*dx, p.y-a.y-along*dy
		return x*x+y*y <= radius*radius
	})
}

// polygon fills between pairs of crossings, row by row.
func (c canvas) polygon(corners []point) {
	var crossings []float64
	for y := range c.height {
		middle, a := float64(y)+0.5, corners[len(corners)-1]
		crossings = crossings[:0]
		for _, b := range corners {
			if (a.y <= middle) != (b.y <= middle) {
				crossings = append(crossings, a.x+(middle-a.y)/(b.y-a.y)*(b.x-a.x))
			}
			a = b
		}
		slices.Sort(crossings)
		for i := 0; i+1 < len(crossings); i += 2 {
			for x := max(int(math.Ceil(crossings[i]-0.5)), 0); x < min(int(math.Ceil(crossings[i+1]-0.5)), c.width); x++ {
				c.pixels[y*c.width+x] = 1
			}
		}
	}
}

// Combine returns the area of the pixels for which keep holds, given whether each is in this area and in the other.
func (m Mask) Combine(other *Mask, keep func(own, other bool) bool) *Mask {
	pixels := m.Pixels()
	for p, inside := range other.resample(m.Width, m.Height) {
		own := pixels[p] != 0
		if pixels[p] = 0; keep(own, inside) {
			pixels[p] = 1
		}
	}
	return new(NewMask(m.Width, m.Height, pixels))
}

// Empty reports whether an area holds no pixel.
func (m Mask) Empty() bool { return len(m.Runs) == 2 && m.Runs[0] == 0 }
