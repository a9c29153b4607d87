package face_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/face"
)

func ExampleConfirmer_Confirm() {
	img := image.NewRGBA(image.Rect(0, 0, 200, 100))
	draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{220, 170, 140, 255}), image.Point{}, draw.Src)
	for _, eye := range []image.Rectangle{image.Rect(25, 40, 40, 46), image.Rect(60, 40, 75, 46)} {
		draw.Draw(img, eye, image.Black, image.Point{}, draw.Src)
	}
	withEyes, blank := photo.Box{0, 0, 0.5, 1}, photo.Box{0.5, 0, 1, 1}
	confirmer := face.Confirmer{
		Eyes:  learn.Linear{Weights: face.EyeBand(img, withEyes), Bias: -1.5},
		Judge: learn.Linear{Bias: 3},
	}
	for _, candidate := range []face.Candidate{{Box: withEyes, Skin: 0.9}, {Box: withEyes}, {Box: blank, Skin: 0.9}} {
		fmt.Print(len(confirmer.Confirm(img, []face.Candidate{candidate})), " ")
	}
	// Output: 1 0 0
}
