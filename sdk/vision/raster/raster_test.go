package raster_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/vision/raster"
)

func ExampleFit() {
	fmt.Println(raster.Fit(image.Pt(4032, 3024), 448, 1), raster.Fit(image.Pt(9000, 10), 448, 16))
	// Output: (448,336) (448,16)
}

func size(t *rapid.T) image.Point {
	return image.Pt(rapid.IntRange(1, 60).Draw(t, "width"), rapid.IntRange(1, 60).Draw(t, "height"))
}

func TestResizeKeepsAFlatColourExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := color.RGBA{rapid.Uint8().Draw(t, "red"), 0, 255, 255}
		src := image.NewRGBA(image.Rectangle{Max: size(t)}.Add(image.Pt(3, -7)))
		draw.Draw(src, src.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		want := size(t)
		dst := raster.Resize(src, want)
		for i := range want.X * want.Y {
			if got := dst.RGBAAt(i%want.X, i/want.X); got != c {
				t.Fatalf("pixel %d is %v, want %v", i, got, c)
			}
		}
	})
}

func TestShrinkingToOnePixelGivesTheMean(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, sum := image.NewRGBA(image.Rectangle{Max: size(t)}), 0.0
		step := rapid.IntRange(1, 255).Draw(t, "step")
		for i := 0; i < len(src.Pix); i += 4 {
			src.Pix[i] = uint8(i * step / 4)
			sum += float64(src.Pix[i])
		}
		if got, want := float64(raster.Resize(src, image.Pt(1, 1)).Pix[0]), 4*sum/float64(len(src.Pix)); math.Abs(got-want) > 1 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestCropOfAnyBoxCanBeResized(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := image.NewRGBA(image.Rectangle{Max: size(t)})
		box := [4]float32(rapid.SliceOfN(rapid.Float32Range(-1, 2), 4, 4).Draw(t, "box"))
		if got := raster.Resize(raster.Crop(src, box), image.Pt(5, 4)).Rect; got != image.Rect(0, 0, 5, 4) {
			t.Fatal(got)
		}
	})
}
