package decode

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"

	"github.com/descry-project/descry/sdk/metadata"
)

// ReadFile returns a file's bytes, unless there are more than [metadata.MaxBytes].
func ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not an ordinary file", path)
	case info.Size() > metadata.MaxBytes:
		return nil, fmt.Errorf("the file is %d MiB, and the limit is %d MiB", info.Size()>>20, metadata.MaxBytes>>20)
	}
	return os.ReadFile(path)
}

// JPEG encodes pixels for any browser to show.
func JPEG(img image.Image, quality int) ([]byte, error) {
	var out bytes.Buffer
	err := jpeg.Encode(&out, img, &jpeg.Options{Quality: quality})
	return out.Bytes(), err
}
