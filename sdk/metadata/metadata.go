// Package metadata reads what an image file says about its photo, without decoding
// the pixels: its format, size, orientation, date, position, keywords and caption.
package metadata

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/bep/imagemeta"

	"github.com/descry-project/descry/sdk/photo"
)

// Limits on one file. Past them it is refused before it is decoded.
const (
	MaxPixels = 300_000_000
	MaxBytes  = 1 << 30
)

// Info is what a file's headers hold.
type Info struct {
	Format Format `json:"format"`
	// Width and Height are the size before Orientation is applied, or 0 where only a decoder can tell.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Orientation is EXIF's, from 1 to 8. The container of a HEIC or AVIF may overrule it.
	Orientation int         `json:"orientation"`
	Facts       photo.Facts `json:"facts"`
}

var containers = map[Format]imagemeta.ImageFormat{
	JPEG: imagemeta.JPEG, PNG: imagemeta.PNG, GIF: imagemeta.GIF, WebP: imagemeta.WebP,
	TIFF: imagemeta.TIFF, HEIC: imagemeta.HEIF, AVIF: imagemeta.AVIF,
}

// Read returns a file's EXIF, IPTC and XMP facts. It fails only for a file that is no
// photo or is too large: damaged metadata costs those facts, and not the photo.
func Read(file []byte) (Info, error) {
	if len(file) == 0 {
		return Info{}, errors.New("the file is empty")
	}
	info := Info{Format: Sniff(file), Orientation: 1}
	if info.Format == "" {
		return info, ErrNotPhoto
	}
	found := tags{}
	// One pass for each source, so that a fault in one does not hide the others.
	for _, source := range []imagemeta.Source{imagemeta.CONFIG, imagemeta.EXIF, imagemeta.XMP, imagemeta.IPTC} {
		options := imagemeta.Options{R: bytes.NewReader(file), ImageFormat: containers[info.Format], Sources: source, HandleTag: found.add}
		if source == imagemeta.EXIF && info.Format == WebP {
			// Many programs keep JPEG's prefix in a WebP's EXIF chunk, which imagemeta does not expect.
			if _, exif, prefixed := bytes.Cut(file, []byte("Exif\x00\x00")); prefixed {
				options.R, options.ImageFormat = bytes.NewReader(exif), imagemeta.TIFF
			}
		}
		result, _ := imagemeta.Decode(options)
		if source == imagemeta.CONFIG {
			info.Width, info.Height = result.ImageConfig.Width, result.ImageConfig.Height
		}
	}
	if turn, ok := found[tag{imagemeta.EXIF, "Orientation"}].(uint16); ok && turn >= 1 && turn <= 8 {
		info.Orientation = int(turn)
	}
	info.Facts = photo.Facts{Taken: found.taken(), Keywords: found.keywords()}
	info.Facts.Latitude, info.Facts.Longitude = found.position()
	info.Facts.Caption, info.Facts.Title = found.captions()
	return info, CheckSize(info.Width, info.Height)
}

// CheckSize refuses a photo of more than [MaxPixels].
func CheckSize(width, height int) error {
	if float64(width)*float64(height) > MaxPixels {
		return fmt.Errorf("the photo is %d×%d pixels, and the limit is %d megapixels", width, height, MaxPixels/1_000_000)
	}
	return nil
}

type tag struct {
	source imagemeta.Source
	name   string
}

type tags map[tag]any

// add keeps the first of each tag, since later ones describe thumbnails.
func (t tags) add(info imagemeta.TagInfo) error {
	// The interoperability tags share their numbers with the GPS tags, and come under their names.
	if key := (tag{info.Source, info.Tag}); t[key] == nil && !strings.Contains(info.Namespace, "Interop") {
		t[key] = info.Value
	}
	return nil
}

func (t tags) texts(source imagemeta.Source, name string) []string {
	switch value := t[tag{source, name}].(type) {
	case string:
		return []string{value}
	case []string:
		return value
	}
	return nil
}

// taken leaves out EXIF's DateTime, which is when the file was last changed.
func (t tags) taken() string {
	for _, text := range slices.Concat(
		t.texts(imagemeta.EXIF, "DateTimeOriginal"), t.texts(imagemeta.XMP, "DateTimeOriginal"), t.texts(imagemeta.XMP, "DateCreated"),
		t.texts(imagemeta.EXIF, "CreateDate"), t.texts(imagemeta.XMP, "CreateDate"), t.texts(imagemeta.IPTC, "DateCreated"),
	) {
		for _, layout := range []string{"2006:01:02 15:04:05", takenLayout, "2006-01-02T15:04", "2006:01:02", time.DateOnly} {
			if when, err := time.Parse(layout, text[:min(len(text), len(layout))]); err == nil {
				return when.Format(takenLayout)
			}
		}
	}
	return ""
}

const takenLayout = "2006-01-02T15:04:05"

func (t tags) position() (latitude, longitude *float64) {
	for _, source := range []imagemeta.Source{imagemeta.EXIF, imagemeta.XMP} {
		north, hasNorth := t.coordinate(source, "GPSLatitude", "S", 90)
		east, hasEast := t.coordinate(source, "GPSLongitude", "W", 180)
		// Cameras without a fix write zeros.
		if hasNorth && hasEast && (north != 0 || east != 0) {
			return &north, &east
		}
	}
	return nil, nil
}

func (t tags) coordinate(source imagemeta.Source, name, negative string, limit float64) (float64, bool) {
	degrees, ok := t[tag{source, name}].(float64)
	if t[tag{source, name + "Ref"}] == negative {
		degrees = -math.Abs(degrees)
	}
	return math.Round(degrees*1e6) / 1e6, ok && math.Abs(degrees) <= limit
}

// keywords joins the levels of a hierarchical keyword with |, as Lightroom does.
func (t tags) keywords() []string {
	keywords := slices.Concat(t.texts(imagemeta.XMP, "Subject"), t.texts(imagemeta.XMP, "HierarchicalSubject"))
	if len(keywords) == 0 {
		// IPTC's copies are cut short and often in an unstated encoding.
		keywords = slices.Clone(t.texts(imagemeta.IPTC, "Keywords"))
	}
	for _, path := range t.texts(imagemeta.XMP, "TagsList") {
		keywords = append(keywords, strings.ReplaceAll(path, "/", "|"))
	}
	for i, keyword := range keywords {
		keywords[i] = strings.TrimSpace(strings.ToValidUTF8(keyword, "\ufffd"))
	}
	slices.Sort(keywords)
	return slices.DeleteFunc(slices.Compact(keywords), func(keyword string) bool { return keyword == "" })
}
