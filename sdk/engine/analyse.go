package engine

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/photo"
)

// Pixels are a decoded photo: upright, opaque and in sRGB, at any scale.
type Pixels struct {
	Image *image.RGBA
	// Width and Height are the photo's full size, as displayed.
	Width, Height int
}

// BackboneInput is the deep recogniser's first step. The caller runs the model on it.
func (p Pixels) BackboneInput() annotate.Input {
	return annotate.BackboneInput(annotate.Shrink(p.Image))
}

// Analyse labels the pixels: with the deep recogniser where it is given the
// backbone's outputs, by name, and otherwise with the classic one.
func (p Pixels) Analyse(outputs map[string][]float32) (record *photo.Record, err error) {
	if working := annotate.Shrink(p.Image); len(outputs) == 0 {
		record = annotate.Classic(working)
	} else if record, err = annotate.Deep(working, outputs); err != nil {
		return nil, err
	}
	record.Width, record.Height = p.Width, p.Height
	return record, nil
}

// A PixelsRequest describes the buffers of "backboneInput" and "analyse". The first buffer
// is RGBA, as a canvas gives it. The others are little-endian float32, one for each output.
type PixelsRequest struct {
	// Width and Height are those of the first buffer.
	Width  int `json:"width"`
	Height int `json:"height"`
	// PhotoWidth and PhotoHeight are the photo's full size, where the buffer is smaller.
	PhotoWidth  int `json:"photoWidth"`
	PhotoHeight int `json:"photoHeight"`
	// Outputs names the backbone's outputs. With none, the classic recogniser runs.
	Outputs []string `json:"outputs"`
}

// A BackboneReply gives the size of the RGB buffer that comes with it.
type BackboneReply struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// An AnalyseReply holds a record, ready to store.
type AnalyseReply struct {
	Record     []byte           `json:"record"`
	Recogniser photo.Recogniser `json:"recogniser"`
	Model      string           `json:"model"`
}

func (r PixelsRequest) pixels(buffers [][]byte) (Pixels, error) {
	if len(buffers) != 1+len(r.Outputs) {
		return Pixels{}, errors.New("expected a buffer of pixels, and one for each output")
	}
	if r.Width < 1 || r.Height < 1 || float64(len(buffers[0])) != 4*float64(r.Width)*float64(r.Height) {
		return Pixels{}, fmt.Errorf("%d bytes are not %d×%d RGBA pixels", len(buffers[0]), r.Width, r.Height)
	}
	flat := image.NewRGBA(image.Rect(0, 0, r.Width, r.Height))
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, &image.NRGBA{Pix: buffers[0], Stride: flat.Stride, Rect: flat.Rect}, image.Point{}, draw.Over)
	return Pixels{flat, max(r.PhotoWidth, r.Width), max(r.PhotoHeight, r.Height)}, nil
}

func (r PixelsRequest) backboneInput(buffers [][]byte) (BackboneReply, [][]byte, error) {
	pixels, err := r.pixels(buffers)
	if err != nil {
		return BackboneReply{}, nil, err
	}
	input := pixels.BackboneInput()
	return BackboneReply{input.Width, input.Height}, [][]byte{input.Pixels}, nil
}

func (r PixelsRequest) analyse(buffers [][]byte) (AnalyseReply, [][]byte, error) {
	pixels, err := r.pixels(buffers)
	if err != nil {
		return AnalyseReply{}, nil, err
	}
	outputs := map[string][]float32{}
	for i, name := range r.Outputs {
		outputs[name] = make([]float32, len(buffers[1+i])/4)
		if _, err := binary.Decode(buffers[1+i], binary.LittleEndian, outputs[name]); err != nil {
			return AnalyseReply{}, nil, err
		}
	}
	record, err := pixels.Analyse(outputs)
	if err != nil {
		return AnalyseReply{}, nil, err
	}
	encoded, err := record.MarshalBinary()
	return AnalyseReply{encoded, record.Recogniser, record.Model}, nil, err
}
