package decode

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/autometa"
	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"github.com/descry-project/descry/sdk/metadata"
)

// A view says how a file's stored pixels are meant to be shown.
type view struct {
	// aperture is the body of a clap box.
	aperture []byte
	// turns are EXIF orientations, applied in order.
	turns   []int
	profile []byte
	// videoRange marks YCbCr whose luma runs from 16 to 235, which the decoders pass on as if it were JPEG's.
	videoRange bool
}

// readView ignores what is damaged, as photo viewers do. It also returns the bytes for the decoder.
func readView(file []byte, info metadata.Info) (view, []byte) {
	v := view{videoRange: info.Format == metadata.WebP}
	if info.Format != metadata.HEIC && info.Format != metadata.AVIF {
		if headers, _, err := autometa.Load(bytes.NewReader(file)); err == nil && headers != nil {
			v.profile, _ = headers.ICCProfileData()
		}
		v.turns = []int{info.Orientation}
		return v, file
	}
	// One decoder would apply the transforms and the other would not. Unlinked, they are applied once, and to few pixels.
	plain := bytes.Clone(file)
	for property, link := range primaryProperties(plain) {
		if len(property.body) > 0 && v.take(property.kind, property.body) {
			clear(link)
		}
	}
	// Where both say how to turn the photo, EXIF only repeats the container. AVIF forbids its use.
	if len(v.turns) == 0 && info.Format == metadata.HEIC {
		v.turns = []int{info.Orientation}
	}
	return v, plain
}

// take notes a property of a HEIC or AVIF image, and reports whether it is a transform.
func (v *view) take(kind string, body []byte) bool {
	switch kind {
	case "clap":
		v.aperture = body
	case "irot":
		v.turns = append(v.turns, [4]int{1, 8, 3, 6}[body[0]&3])
	case "imir":
		v.turns = append(v.turns, [2]int{4, 2}[body[0]&1])
	case "colr":
		if bytes.HasPrefix(body, []byte("prof")) || bytes.HasPrefix(body, []byte("rICC")) {
			v.profile = body[4:]
		} else if bytes.HasPrefix(body, []byte("nclx")) {
			v.videoRange = body[len(body)-1]&0x80 == 0
		}
		return false
	default:
		return false
	}
	return true
}

// crop reads the aperture, which is four fractions: width, height, and the centre's offsets (ISO 14496-12).
func (v view) crop(stored image.Rectangle) image.Rectangle {
	var fractions [4][2]int32
	if _, err := binary.Decode(v.aperture, binary.BigEndian, &fractions); err != nil {
		return stored
	}
	value := func(i int) float64 { return float64(fractions[i][0]) / float64(max(fractions[i][1], 1)) }
	corner := image.Pt(int((float64(stored.Dx())-value(0))/2+value(2)), int((float64(stored.Dy())-value(1))/2+value(3)))
	return image.Rectangle{corner, corner.Add(image.Pt(int(value(0)), int(value(1))))}.Intersect(stored)
}

// widenRange stretches video-range YCbCr in place (ITU-R BT.601).
func widenRange(img image.Image) {
	planes, ok := img.(*image.YCbCr)
	if translucent, hasAlpha := img.(*image.NYCbCrA); hasAlpha {
		planes = &translucent.YCbCr
	} else if !ok {
		return
	}
	stretch := func(plane []byte, from, to, span float64) {
		var table [256]byte
		for value := range table {
			table[value] = byte(min(max((float64(value)-from)*255/span+to+0.5, 0), 255))
		}
		for i, value := range plane {
			plane[i] = table[value]
		}
	}
	stretch(planes.Y, 16, 0, 219)
	stretch(planes.Cb, 128, 128, 224)
	stretch(planes.Cr, 128, 128, 224)
}

// toSRGB takes the pixels for sRGB where the profile is missing or does not fit them.
func (v view) toSRGB(img image.Image) image.Image {
	profile, err := icc.NewProfileReader(bytes.NewReader(v.profile)).ReadProfile()
	if err != nil {
		return img
	}
	converted, err := imaging.ConvertToSRGB(profile, imaging.Relative, true, img)
	if err != nil {
		return img
	}
	return converted
}

// transposed is the first of the EXIF orientations that swap width and height.
const transposed = 5

var turns = map[int]func(image.Image) image.Image{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
	5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

func turn(img *image.RGBA, orientation int) *image.RGBA {
	if apply := turns[orientation]; apply != nil {
		turned := apply(img)
		return flatten(turned, turned.Bounds())
	}
	return img
}
