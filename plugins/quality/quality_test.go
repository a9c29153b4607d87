package main

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"image/jpeg"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/plugintest"
)

func says(t *testing.T, photo *plugin.Photo, concept string) bool {
	t.Helper()
	found, err := plugintest.Detect(detector, photo)
	if err != nil {
		t.Fatal(err)
	}
	return found.Scenes[concept] >= 0.5
}

func TestOnlyAStraightSlopingSeaIsTilted(t *testing.T) {
	slope := func(degrees float64) func(x float64) float64 {
		return func(x float64) float64 { return x * math.Tan(degrees*math.Pi/180) }
	}
	for name, c := range map[string]struct {
		below string
		line  func(x float64) float64
		want  bool
	}{
		"level": {"sea", slope(0.3), false}, "falling": {"sea", slope(3), true}, "rising": {"sea", slope(-5), true},
		"a hillside": {"grass", slope(5), false}, "a wave": {"sea", func(x float64) float64 { return x/10 + 20*math.Sin(x/20) }, false},
	} {
		photo := plugintest.Paint(400, 300, func(int, int) color.Color { return color.Black }, "blue_sky", c.below)
		for p := range 400 * 300 {
			binary.LittleEndian.PutUint16(photo.Mask[2*p:], uint16(1+min(max(int(float64(p/400-150)-c.line(float64(p%400))), 0), 1)))
		}
		if got := says(t, photo, "tilted_horizon"); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

// spoil returns a copy of a photo in which each byte is a function of its place.
func spoil(photo *plugin.Photo, value func(pixels []byte, i int) int) *plugin.Photo {
	spoilt := *photo
	spoilt.Pixels = slices.Clone(photo.Pixels)
	for i := range spoilt.Pixels {
		spoilt.Pixels[i] = byte(min(value(photo.Pixels, i), 255))
	}
	return &spoilt
}

var faults = map[string]func(pixels []byte, i int) int{
	"blurry": func(pixels []byte, i int) (sum int) {
		for step := range 9 {
			sum += int(pixels[(i+3*step)%len(pixels)])
		}
		return sum / 9
	},
	"overexposed":     func(pixels []byte, i int) int { return 3 * int(pixels[i]) },
	"black_and_white": func(pixels []byte, i int) int { return int(pixels[i-i%3+1]) },
}

func TestSpoiltPhotosAreToldFromSoundOnes(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/data/scenes/test/images/*.jpg")
	if len(paths) == 0 && os.Getenv("CI") != "true" {
		t.Skip("needs the photos in ../shared/data")
	}
	const count = 90
	caught, accused := map[string]int{}, map[string]int{}
	for i := range count {
		content, err := os.ReadFile(paths[i*len(paths)/count])
		if err != nil {
			t.Fatal(err)
		}
		picture, err := jpeg.Decode(bytes.NewReader(content))
		if err != nil {
			t.Fatal(err)
		}
		photo := plugintest.From(picture)
		for concept, fault := range faults {
			if says(t, photo, concept) {
				accused[concept]++
			}
			if says(t, spoil(photo, fault), concept) {
				caught[concept]++
			}
		}
	}
	for concept := range faults {
		t.Logf("%s: %d of %d spoilt photos, and %d of the originals", concept, caught[concept], count, accused[concept])
		if caught[concept] < count*8/10 || accused[concept] > count/10 {
			t.Fail()
		}
	}
}
