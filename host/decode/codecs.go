package decode

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"image/png"
	"io"
	"sync"

	"github.com/gen2brain/avif"
	"github.com/gen2brain/heic"
	"github.com/hhrutter/tiff"
	"github.com/kovidgoyal/imaging/jpeg"
	"github.com/kovidgoyal/imaging/webp"
	"github.com/sergeymakinen/go-bmp"

	"github.com/descry-project/descry/sdk/metadata"
)

type codec struct {
	size   func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

var codecs = map[metadata.Format]codec{
	metadata.JPEG: {jpeg.DecodeConfig, decodeJPEG},
	metadata.PNG:  {png.DecodeConfig, png.Decode},
	metadata.GIF:  {gif.DecodeConfig, gif.Decode},
	metadata.WebP: {webp.DecodeConfig, firstWebPFrame},
	metadata.TIFF: {tiff.DecodeConfig, tiff.Decode},
	metadata.BMP:  {bmp.DecodeConfig, bmp.Decode},
	metadata.HEIC: {heic.DecodeConfig, heic.Decode},
	metadata.AVIF: {avif.DecodeConfig, avif.Decode},
}

// decodeJPEG starts from the standard Huffman tables, which stills from video cameras leave out. A file's own replace them.
func decodeJPEG(r io.Reader) (image.Image, error) {
	const startOfImage = 2
	return jpeg.Decode(io.MultiReader(io.LimitReader(r, startOfImage), bytes.NewReader(standardTables()), r))
}

// standardTables takes the segment from Go's encoder, which writes those of the JPEG standard's annex K.
var standardTables = sync.OnceValue(func() []byte {
	// Encoding to memory cannot fail.
	file, _ := JPEG(image.NewRGBA(image.Rect(0, 0, 1, 1)), 100)
	const marker = "\xff\xc4"
	_, segment, _ := bytes.Cut(file, []byte(marker))
	return append([]byte(marker), segment[:binary.BigEndian.Uint16(segment)]...)
})

func firstWebPFrame(r io.Reader) (image.Image, error) {
	file, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	const flags, animated = 20, 0x02
	if len(file) <= flags || string(file[12:16]) != "VP8X" || file[flags]&animated == 0 {
		return webp.Decode(bytes.NewReader(file))
	}
	animation, err := webp.DecodeAnimated(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return animation.Frames[0].Frame, nil
}
