// Package plugintest tries a detector on a picture, in an ordinary Go test.
package plugintest

import (
	"context"
	"encoding/binary"
	"image"
	"image/color"

	"github.com/descry-project/descry/sdk/plugin"
)

// Paint makes a photo from a function of each pixel. Its regions are bands of equal
// height, from the top, one for each of the names, which are their labels.
func Paint(width, height int, colour func(x, y int) color.Color, names ...string) *plugin.Photo {
	if len(names) == 0 {
		names = []string{"wall"}
	}
	photo := &plugin.Photo{Detect: plugin.Detect{Width: width, Height: height, Scenes: map[string]float32{}}}
	share := 1 / float32(len(names))
	for i, name := range names {
		box := plugin.Box{0, float32(i) * share, 1, float32(i+1) * share}
		photo.Regions = append(photo.Regions, plugin.Region{ID: i + 1, Area: share, Box: box, Labels: map[string]float32{name: 0.9}})
	}
	for y := range height {
		for x := range width {
			red, green, blue, _ := colour(x, y).RGBA()
			photo.Pixels = append(photo.Pixels, byte(red>>8), byte(green>>8), byte(blue>>8))
			photo.Mask = binary.LittleEndian.AppendUint16(photo.Mask, uint16(1+y*len(names)/height))
		}
	}
	return photo
}

// From is like [Paint], for a decoded picture.
func From(picture image.Image, names ...string) *plugin.Photo {
	bounds := picture.Bounds()
	return Paint(bounds.Dx(), bounds.Dy(), func(x, y int) color.Color { return picture.At(bounds.Min.X+x, bounds.Min.Y+y) }, names...)
}

// Detect shows a photo to a handler, through the encoding that Descry uses.
func Detect(handler plugin.Handler, photo *plugin.Photo) (plugin.Detection, error) {
	reply, err := plugin.Call(photo.Request(), func(request []byte) ([]byte, error) {
		return plugin.Answer(context.Background(), handler, request)
	})
	return reply.Detection, err
}
