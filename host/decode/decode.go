// Package decode turns a photo file into upright, opaque sRGB pixels of a chosen size.
package decode

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/descry-project/descry/sdk/metadata"
	"github.com/descry-project/descry/sdk/photo"
)

// A Photo is a decoded file.
type Photo struct {
	Image *image.RGBA
	// Width and Height are the full size, as displayed.
	Width, Height int
	Facts         photo.Facts
}

// pixelsInUse makes huge photos take turns, so that memory does not grow with the number of cores.
var pixelsInUse = semaphore.NewWeighted(metadata.MaxPixels)

// File decodes a file's bytes to a long side of at most side pixels. Transparency is
// flattened onto white, and an animation gives its first frame. It is safe for concurrent use.
func File(ctx context.Context, file []byte, side int) (decoded *Photo, err error) {
	info, err := metadata.Read(file)
	if err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			decoded, err = nil, unreadable(info.Format, fmt.Errorf("%v", cause))
		}
	}()
	codec := codecs[info.Format]
	view, file := readView(file, info)
	size, err := codec.size(bytes.NewReader(file))
	if err != nil {
		return nil, unreadable(info.Format, err)
	}
	if err := metadata.CheckSize(size.Width, size.Height); err != nil {
		return nil, err
	}
	pixels := int64(size.Width) * int64(size.Height)
	if err := pixelsInUse.Acquire(ctx, pixels); err != nil {
		return nil, err
	}
	defer pixelsInUse.Release(pixels)
	stored, err := codec.decode(bytes.NewReader(file))
	if err != nil {
		return nil, unreadable(info.Format, err)
	}
	if view.videoRange {
		widenRange(stored)
	}
	return finish(onCanvas(stored, size), view, side, info.Facts)
}

// onCanvas places an animation's first frame, which may cover only part of the picture.
func onCanvas(frame image.Image, size image.Config) image.Image {
	bounds := image.Rect(0, 0, size.Width, size.Height)
	if frame.Bounds() == bounds {
		return frame
	}
	canvas := image.NewRGBA(bounds)
	draw.Draw(canvas, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return canvas
}

// finish shrinks first, so that colour conversion and turning touch few pixels. Only CMYK cannot be shrunk as it is.
func finish(stored image.Image, v view, side int, facts photo.Facts) (*Photo, error) {
	crop := v.crop(stored.Bounds())
	if crop.Empty() {
		return nil, errors.New("the photo has no pixels")
	}
	decoded := &Photo{Width: crop.Dx(), Height: crop.Dy(), Facts: facts}
	var small *image.RGBA
	if _, inks := stored.(*image.CMYK); inks {
		small = shrink(v.toSRGB(stored), crop, side)
	} else {
		converted := v.toSRGB(shrink(stored, crop, side))
		small = flatten(converted, converted.Bounds())
	}
	for _, orientation := range v.turns {
		if small = turn(small, orientation); orientation >= transposed {
			decoded.Width, decoded.Height = decoded.Height, decoded.Width
		}
	}
	decoded.Image = small
	return decoded, nil
}

func unreadable(format metadata.Format, cause error) error {
	if errors.Is(cause, io.ErrUnexpectedEOF) || errors.Is(cause, io.EOF) {
		return fmt.Errorf("the %s file is cut short", format)
	}
	// A decoder that runs in WebAssembly adds its stack.
	summary, _, _ := strings.Cut(cause.Error(), "\n")
	return fmt.Errorf("the %s file is damaged, or of a kind that Descry cannot decode (%s)", format, summary)
}
