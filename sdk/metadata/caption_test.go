package metadata

import (
	"testing"

	"github.com/bep/imagemeta"
)

func TestCaptions(t *testing.T) {
	for exif, want := range map[string]string{"OLYMPUS DIGITAL CAMERA   ": "", "   ": "", "IMG_1.JPG": "", "A dog\r\nasleep\x00": "A dog asleep"} {
		found := tags{{imagemeta.EXIF, "ImageDescription"}: exif, {imagemeta.XMP, "Title"}: []string{want}}
		if caption, title := found.captions(); caption != want || title != "" {
			t.Errorf("%q gave the caption %q and the title %q", exif, caption, title)
		}
	}
}
