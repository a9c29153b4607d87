// Package safetensors reads float32 weights from Hugging Face's safetensors
// format: a length, a JSON table of contents, then the raw tensors.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
)

const lengthSize = 8

// A File is a set of named tensors.
type File struct {
	entries map[string]entry
	data    []byte
}

type entry struct {
	Type    string    `json:"dtype"`
	Offsets [2]uint64 `json:"data_offsets"`
}

// Parse reads the table of contents. The File keeps contents.
func Parse(contents []byte) (*File, error) {
	if len(contents) < lengthSize {
		return nil, errors.New("the safetensors file is too short")
	}
	length, rest := binary.LittleEndian.Uint64(contents), contents[lengthSize:]
	if length > uint64(len(rest)) {
		return nil, errors.New("the safetensors header runs past the end of the file")
	}
	file := &File{data: rest[length:]}
	if err := json.Unmarshal(rest[:length], &file.entries); err != nil {
		return nil, fmt.Errorf("reading the safetensors header: %w", err)
	}
	return file, nil
}

// Floats returns a copy of the named tensor's values, in row-major order.
func (f *File) Floats(name string) ([]float32, error) {
	e, found := f.entries[name]
	start, end := e.Offsets[0], e.Offsets[1]
	switch {
	case !found:
		return nil, fmt.Errorf("the weights have no tensor %q", name)
	case e.Type != "F32":
		return nil, fmt.Errorf("tensor %q is %s, and only F32 is read", name, e.Type)
	case start > end || end > uint64(len(f.data)):
		return nil, fmt.Errorf("tensor %q lies outside the file", name)
	}
	raw := f.data[start:end]
	values := make([]float32, len(raw)/4)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return values, nil
}
