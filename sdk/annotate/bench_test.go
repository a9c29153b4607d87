package annotate

import (
	"image"
	"image/draw"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"

	"github.com/descry-project/descry/sdk/vision/segment"
)

func photos(b *testing.B) (all []*image.RGBA) {
	paths, _ := filepath.Glob("../../../shared/data/bsds/images/*.jpg")
	if len(paths) == 0 {
		b.Skip("the photos in ../shared/data are missing")
	}
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			b.Fatal(err)
		}
		decoded, err := jpeg.Decode(file)
		if file.Close(); err != nil {
			b.Fatal(err)
		}
		img := image.NewRGBA(decoded.Bounds())
		draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
		all = append(all, Shrink(img))
	}
	return all
}

func BenchmarkCells(b *testing.B) {
	all := photos(b)
	for i := 0; b.Loop(); i++ {
		segment.New(all[i%len(all)])
	}
}

func BenchmarkClassic(b *testing.B) {
	all := photos(b)
	for i := 0; b.Loop(); i++ {
		Classic(all[i%len(all)])
	}
}

func BenchmarkStages(b *testing.B) {
	m := classicModel()
	scene := m.Observe(photos(b)[0])
	m.Merge(scene)
	seen := m.Sight(scene, scene.Live())
	for b.Loop() {
		m.Stages.Run(seen)
	}
}
