package shading_test

import (
	"fmt"
	"image"
	"image/color"

	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/vision/shading"
)

func ExampleDescribe() {
	const side = 90
	for _, brightness := range []func(x, y float64) float64{
		func(_, _ float64) float64 { return 0 },
		func(x, y float64) float64 { return x + y/2 },
		func(x, y float64) float64 { return x*x + y*y },
		func(x, y float64) float64 { return -x*x - y*y },
		func(x, _ float64) float64 { return -x * x },
		func(x, y float64) float64 { return (x + y) * (x + y) / 2 },
		func(x, y float64) float64 { return 2 * x * y },
	} {
		img := image.NewRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			img.Set(i%side, i/side, color.Gray{uint8(128 + 60*brightness(float64(i%side)*2/side-1, float64(i/side)*2/side-1))})
		}
		record := &photo.Record{Mask: photo.Mask{Width: side, Height: side, Runs: []int32{1, side * side}}, Regions: make([]photo.Region, 1)}
		record.Measure()
		shading.Describe(img, record)
		fmt.Print(record.Regions[0].Shading.Kind, " ")
	}
	// Output: flat slope bowl dome ridge fold saddle
}
