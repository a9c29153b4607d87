package decode

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/host/internal/corpus"
	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/metadata"
)

func sample(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(corpus.Path(t, "formats/photos"), name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func mustDecode(t *testing.T, content []byte, side int) *Photo {
	t.Helper()
	decoded, err := File(t.Context(), content, side)
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func encodePNG(t *testing.T, img image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// difference is the mean difference of two pictures' channels.
func difference(a, b *image.RGBA) float64 {
	if a.Rect != b.Rect {
		return math.Inf(1)
	}
	var sum float64
	for i := range a.Pix {
		sum += math.Abs(float64(a.Pix[i]) - float64(b.Pix[i]))
	}
	return sum / float64(len(a.Pix)*3/4)
}

// beyondTheDecoders are the kinds of file that docs/formats.md lists as unread. They must be refused by name.
var beyondTheDecoders = []string{
	"avif/plum-blossom-small.profile0.8bpc.yuv420.alpha-full.avif", "heic/RGB_10__29x100.heif",
	"jpeg/jpg-cmyk-2.jpg", "jpeg/non-interleaved-mcu.jpg", "tiff/hopper_bigtiff.tif",
}

func TestEveryFormatGivesItsSizeDateAndPosition(t *testing.T) {
	for _, line := range strings.Split(strings.TrimSpace(string(sample(t, "expected.tsv"))), "\n")[1:] {
		row := strings.Split(line, "\t")
		t.Run(row[0], func(t *testing.T) {
			t.Parallel()
			decoded, err := File(t.Context(), sample(t, row[0]), 64)
			if err != nil && slices.Contains(beyondTheDecoders, row[0]) && strings.Contains(err.Error(), "of a kind that Descry cannot decode") {
				return
			} else if err != nil {
				t.Fatal(err)
			}
			if size := fmt.Sprint(decoded.Width, decoded.Height); size != row[1]+" "+row[2] {
				t.Errorf("size %s, want %s", size, row[1:3])
			}
			if taken := strings.NewReplacer("-", ":", "T", " ").Replace(decoded.Facts.Taken); row[5] != "-" && taken != row[5] {
				t.Errorf("taken %q, want %q", taken, row[5])
			}
			position := "- -"
			if decoded.Facts.Latitude != nil {
				position = fmt.Sprint(*decoded.Facts.Latitude, *decoded.Facts.Longitude)
			}
			if row[6] != "-" && position != row[6]+" "+row[7] {
				t.Errorf("position %s, want %s", position, row[6:8])
			}
			if !decoded.Image.Opaque() {
				t.Error("the pixels are not opaque")
			}
		})
	}
}

func TestEmbeddedKeywordsAreText(t *testing.T) {
	var expected map[string]struct{ Subject, HierarchicalSubject any }
	if err := json.Unmarshal(sample(t, "xmp-expected.json"), &expected); err != nil {
		t.Fatal(err)
	}
	checked := 0
	for name, want := range expected {
		if strings.HasSuffix(name, ".xmp") {
			continue
		}
		flat, _ := want.Subject.([]any)
		nested, _ := want.HierarchicalSubject.([]any)
		got := mustDecode(t, sample(t, name), 8).Facts.Keywords
		for _, keyword := range slices.Concat(flat, nested) {
			if checked++; !slices.Contains(got, fmt.Sprint(keyword)) {
				t.Errorf("%s: %q is not among %q", name, keyword, got)
			}
		}
	}
	if checked == 0 {
		t.Error("no keyword was checked")
	}
}

func TestTurnedPhotosComeOutUpright(t *testing.T) {
	pairs := [][2]string{{"avif/kimono.avif", "avif/kimono.rotate90.avif"}, {"avif/kimono.avif", "avif/kimono.mirror-horizontal.avif"}}
	for orientation := 2; orientation <= 8; orientation++ {
		pairs = append(pairs, [2]string{"orientation/Landscape_1.jpg", fmt.Sprintf("orientation/Landscape_%d.jpg", orientation)})
	}
	for _, pair := range pairs {
		if d := difference(mustDecode(t, sample(t, pair[0]), 48).Image, mustDecode(t, sample(t, pair[1]), 48).Image); d > 2 {
			t.Errorf("%s differs from %s by %.1f", pair[1], pair[0], d)
		}
	}
}

func TestAHEICTurnedByEXIFAloneIsTurned(t *testing.T) {
	const orientationTag = "\x01\x12\x00\x03\x00\x00\x00\x01\x00"
	upright := sample(t, "heic/samplefilehub.heif")
	sideways := bytes.Replace(upright, []byte(orientationTag+"\x01"), []byte(orientationTag+"\x06"), 1)
	if d := difference(mustDecode(t, sideways, 48).Image, turn(mustDecode(t, upright, 48).Image, 6)); d != 0 {
		t.Errorf("they differ by %.1f", d)
	}
}

func FuzzContainer(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x47meta\x00\x00\x00\x00" + "\x00\x00\x00\x0epitm\x00\x00\x00\x00\x00\x01" + "\x00\x00\x00\x2diprp" +
		"\x00\x00\x00\x11ipco\x00\x00\x00\x09irot\x03" + "\x00\x00\x00\x14ipma\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x01\x81"))
	f.Fuzz(func(t *testing.T, file []byte) {
		stored := image.Rect(0, 0, 64, 64)
		if v, plain := readView(file, metadata.Info{Format: metadata.AVIF}); len(plain) != len(file) || !v.crop(stored).In(stored) {
			t.Errorf("got %d bytes and the crop %v", len(plain), v.crop(stored))
		}
	})
}

func TestColourProfilesAreConvertedToSRGB(t *testing.T) {
	// The means are Little CMS's, through Pillow.
	for name, want := range map[string]color.RGBA{
		"colour/chameleon_lime.jpg": {169, 168, 92, 255},
		"jpeg/ycck.jpg":             {121, 126, 115, 255},
	} {
		picture := mustDecode(t, sample(t, name), 448).Image
		mean := shrink(picture, picture.Rect, 1)
		if difference(mean, &image.RGBA{Pix: []byte{want.R, want.G, want.B, 255}, Rect: mean.Rect}) > 2 {
			t.Errorf("%s: mean %v, want %v", name, mean.Pix, want)
		}
	}
}

func TestLossyWebPKeepsItsContrast(t *testing.T) {
	if d := difference(mustDecode(t, sample(t, "webp/video-001.lossy.webp"), 16).Image, mustDecode(t, sample(t, "bmp/video-001.bmp"), 16).Image); d > 2 {
		t.Errorf("it differs from its original by %.1f", d)
	}
}

func TestTransparencyIsFlattenedOntoWhite(t *testing.T) {
	picture := &image.NRGBA{Pix: []byte{0, 0, 0, 0, 255, 0, 0, 128}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	if got := mustDecode(t, encodePNG(t, picture), 448).Image.Pix; !bytes.Equal(got, []byte{255, 255, 255, 255, 255, 127, 127, 255}) {
		t.Errorf("got %v", got)
	}
}

func TestBadFilesNameTheirCause(t *testing.T) {
	whole := encodePNG(t, image.NewGray(image.Rect(0, 0, 50, 50)))
	panorama := bytes.Clone(whole)
	binary.BigEndian.PutUint64(panorama[16:], 90_000<<32|9_000)
	binary.BigEndian.PutUint32(panorama[29:], crc32.ChecksumIEEE(panorama[12:29]))
	for want, content := range map[string][]byte{
		"the file is empty":          nil,
		metadata.ErrNotPhoto.Error(): []byte("BMW service history"),
		"the PNG file is cut short":  whole[:20],
		"the photo is 90000×9000 pixels, and the limit is 300 megapixels": panorama,
	} {
		if _, err := File(t.Context(), content, 448); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestShrinkingPlanesEqualsShrinkingPixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bounds := image.Rect(0, 0, rapid.IntRange(1, 40).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"))
		planes := image.NewYCbCr(bounds, image.YCbCrSubsampleRatio(rapid.IntRange(0, 5).Draw(t, "ratio")))
		for _, plane := range [][]byte{planes.Y, planes.Cb, planes.Cr} {
			// Within this range no colour is clipped, so averaging and converting commute.
			copy(plane, rapid.SliceOfN(rapid.ByteRange(100, 156), len(plane), len(plane)).Draw(t, "plane"))
		}
		pixels, side := shrink(planes, bounds, 40), rapid.IntRange(1, 50).Draw(t, "side")
		if d := difference(shrink(planes, bounds, side), shrink(pixels, bounds, side)); d > 2 {
			t.Errorf("they differ by %.1f", d)
		}
	})
}

func TestChromaIsInterpolatedAsBrowsersDo(t *testing.T) {
	planes := image.NewYCbCr(image.Rect(0, 0, 4, 1), image.YCbCrSubsampleRatio420)
	planes.Cb = []byte{100, 200}
	if got := resizePlanes(planes, planes.Rect, planes.Rect.Size()).Cb; !bytes.Equal(got, []byte{100, 125, 175, 200}) {
		t.Errorf("got %v", got)
	}
}

func TestAPNGShrinksAsInTheBrowsersEngine(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 640, 481))
	for i := range picture.Pix {
		if picture.Pix[i] = byte(i * i >> 3); i%4 == 3 {
			picture.Pix[i] = 255
		}
	}
	if d := difference(mustDecode(t, encodePNG(t, picture), annotate.WorkingSide).Image, annotate.Shrink(picture)); d != 0 {
		t.Errorf("they differ by %g", d)
	}
}

func BenchmarkCameraJPEG(b *testing.B) {
	content, err := os.ReadFile(corpus.Path(b, "formats/photos/large/IMG_20180725_163423.jpg"))
	for b.Loop() && err == nil {
		_, err = File(b.Context(), content, 448)
	}
	if err != nil {
		b.Fatal(err)
	}
}
