package metadata

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// A Format is a kind of image file.
type Format string

// The formats that Descry reads.
const (
	JPEG Format = "JPEG"
	PNG  Format = "PNG"
	GIF  Format = "GIF"
	WebP Format = "WebP"
	TIFF Format = "TIFF"
	BMP  Format = "BMP"
	HEIC Format = "HEIC"
	AVIF Format = "AVIF"
)

// ErrNotPhoto is the cause given for a file in none of the formats.
var ErrNotPhoto = errors.New("not a JPEG, PNG, WebP, GIF, TIFF, BMP, HEIC or AVIF photo")

var signatures = []struct {
	offset int
	text   string
	format Format
}{
	{0, "\xff\xd8\xff", JPEG},
	{0, "\x89PNG\r\n\x1a\n", PNG},
	{0, "GIF87a", GIF},
	{0, "GIF89a", GIF},
	{8, "WEBPVP8", WebP},
	{0, "II*\x00", TIFF},
	{0, "MM\x00*", TIFF},
	{0, "II+\x00", TIFF},
	{0, "MM\x00+", TIFF},
}

// SniffLength is how much of a file's start [Sniff] needs.
const SniffLength = 128

// Sniff tells a file's format by its first bytes, whatever its name. It returns "" for any other file.
func Sniff(head []byte) Format {
	at := func(offset int, text string) bool {
		return bytes.HasPrefix(head[min(offset, len(head)):], []byte(text))
	}
	for _, s := range signatures {
		if at(s.offset, s.text) {
			return s.format
		}
	}
	// Text may start with BM too, but has no zeros where a bitmap gives its header's length.
	if at(0, "BM") && at(15, "\x00\x00\x00") {
		return BMP
	}
	if !at(4, "ftyp") {
		return ""
	}
	end := min(uint64(binary.BigEndian.Uint32(head)), uint64(len(head)))
	for brand := range slices.Chunk(head[:end], 4) {
		switch string(brand) {
		case "avif", "avis":
			return AVIF
		case "heic", "heix", "hevc", "hevx":
			return HEIC
		}
	}
	return ""
}
