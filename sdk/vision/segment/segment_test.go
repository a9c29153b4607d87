package segment_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/segment"
)

func paint(width, height int, colour func(x, y int) color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetRGBA(i%width, i/width, colour(i%width, i/width))
	}
	return img
}

func byColour(g *segment.Graph) segment.Affinity {
	return func(border *segment.Border) float32 {
		a, b := g.Segments[border.A].Sums.Colour().Mean, g.Segments[border.B].Sums.Colour().Mean
		return -float32(math.Hypot(float64(a[0])-float64(b[0]), float64(a[1])-float64(b[1])))
	}
}

// The disc is as bright as its ground, so only the colour term of the edge detector can find it.
func Example() {
	g := segment.New(paint(320, 240, func(x, y int) color.RGBA {
		if math.Hypot(float64(x-160), float64(y-120)) < 70 {
			return color.RGBA{180, 80, 40, 255}
		}
		return color.RGBA{80, 180, 40, 255}
	}))
	g.Merge(byColour(g), -40, 1)
	for _, id := range g.Live() {
		if colour := g.Segments[id].Sums.Colour().Mean; colour[0] > colour[1] {
			fmt.Printf("%d regions; the disc is %v and fills %.3f", len(g.Live()), colour, g.Area(id))
		}
	}
	// Output: 2 regions; the disc is [180 80 40] and fills 0.200
}

func TestRidgesGiveTheDirectionOfStripes(t *testing.T) {
	for name, c := range map[string]struct {
		phase func(x, y int) int
		angle float64
	}{
		"level":   {func(_, y int) int { return y }, 0},
		"upright": {func(x, _ int) int { return x }, math.Pi / 2},
		"falling": {func(x, y int) int { return 999 + x - y }, math.Pi / 4},
	} {
		g := segment.New(paint(320, 240, func(x, y int) color.RGBA {
			grey := uint8(60 + 150*max(0, 1-c.phase(x, y)%7))
			return color.RGBA{grey, grey, grey, 255}
		}))
		g.Merge(byColour(g), -1000, 1)
		texture := g.Segments[g.Live()[0]].Sums.Texture()
		if math.Abs(math.Sin(float64(texture.Orientation)-c.angle)) > 0.1 || texture.Coherence < 0.8 || texture.Density < 0.3 {
			t.Errorf("%s stripes: %+v", name, texture)
		}
	}
}

// The graph is updated by sums as it merges. It must agree with measuring its mask afresh.
func TestMergedGraphMatchesItsMask(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		g := segment.New(paint(rapid.IntRange(1, 90).Draw(t, "width"), rapid.IntRange(1, 90).Draw(t, "height"), func(int, int) color.RGBA {
			return color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
		}))
		if live := g.Live(); len(live) > 2 {
			g.Join(live[0], live[len(live)-1])
		}
		keep := min(rapid.IntRange(1, 30).Draw(t, "keep"), len(g.Live()))
		g.Merge(byColour(g), -1000, keep)
		live := g.Live()
		if len(live) != keep {
			t.Fatalf("%d segments are left, want %d", len(live), keep)
		}
		record := photo.Record{Mask: g.Mask(live), Regions: make([]photo.Region, len(live))}
		record.Measure()
		outlines, neighbours := make([]int, len(live)), make([]int, len(live))
		for _, link := range record.Links {
			for _, id := range []int{link.A, link.B} {
				outlines[id-1] += link.Length
				neighbours[id-1]++
			}
		}
		for i, id := range live {
			s, region := &g.Segments[id], record.Regions[i]
			x, y := s.Sums.Centre()
			if g.Area(id) != region.Area || int(s.Outline) != outlines[i] || len(s.Borders) != neighbours[i] || math.Hypot(float64(x-region.Centre[0]), float64(y-region.Centre[1])) > 1e-3 {
				t.Fatalf("area %v, outline %v, %d borders, centre %v %v; the mask gives %+v, %d, %d", g.Area(id), s.Outline, len(s.Borders), x, y, region.Geometry, outlines[i], neighbours[i])
			}
			if len(s.Sums.Gist(nil)) != segment.GistCount || len(s.Sums.Layout(nil)) != segment.LayoutCount {
				t.Fatal("a description is not of its stated length")
			}
			for _, border := range s.Borders {
				if got := len(g.Compare(nil, border)); got != segment.CompareCount {
					t.Fatalf("Compare gave %d values", got)
				}
			}
		}
	})
}
