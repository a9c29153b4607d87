package overlay

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/photo"
)

// signature ends every overlay, after the image's own end, where decoders ignore it.
// It lets a later overlay replace this one and never a photo.
const signature = "\nDescry overlay\n"

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsPicture reports whether a path has an extension that [Write] knows.
func IsPicture(path string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg"}, extension(path))
}

// CheckPath refuses a path that holds anything but an earlier overlay or an empty file.
func CheckPath(path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil || size == 0 {
		return err
	}
	end := make([]byte, len(signature))
	if _, err := file.ReadAt(end, size-int64(len(end))); err != nil || string(end) != signature {
		return fmt.Errorf("will not overwrite %s: it is not an overlay", path)
	}
	return nil
}

// Write saves the overlay as a PNG or a JPEG, by the path's extension.
func Write(path string, picture image.Image, record *photo.Record) (err error) {
	var out bytes.Buffer
	if drawn := Draw(picture, record); extension(path) == ".png" {
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, drawn)
	} else {
		err = jpeg.Encode(&out, drawn, &jpeg.Options{Quality: 90})
	}
	if err := errors.Join(err, CheckPath(path), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(path, append(out.Bytes(), signature...), 0o644)
}
