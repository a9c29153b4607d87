package detect

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

// A Job is one detector's look at one photo.
type Job struct {
	Set    manifest.Set
	Plugin manifest.Plugin
	// Record is as the recogniser made it. A detector never sees people's edits.
	Record *photo.Record
	// Earlier holds the findings so far.
	Earlier Findings
}

// ErrWaiting means that a detector cannot run, since one that it requires has not.
var ErrWaiting = errors.New("a plugin that it requires has not seen this photo")

// Request returns what to send, given the photo's pixels at working size. For a model
// it holds the input tensor alone, and the caller says which file to run.
func (j Job) Request(pixels *image.RGBA) (plugin.Request, error) {
	if j.Plugin.Model != nil {
		return plugin.Request{Tensors: []plugin.Tensor{modelInput(j.Plugin.Model, pixels)}}, nil
	}
	size := pixels.Rect.Size()
	shown := plugin.Photo{
		Detect: plugin.Detect{Width: size.X, Height: size.Y, Scenes: scoresOf(j.Record.Concepts)},
		Pixels: rgbOf(pixels), Mask: maskOf(j.Record.Mask, size),
	}
	shown.Zone, _ = j.advice()
	for i, r := range j.Record.Regions {
		box := plugin.Box{brief(r.Box[0]), brief(r.Box[1]), brief(r.Box[2]), brief(r.Box[3])}
		shown.Regions = append(shown.Regions, plugin.Region{ID: i + 1, Area: brief(r.Area), Box: box, Labels: scoresOf(slices.Concat(r.Materials, r.Names()))})
	}
	for _, source := range j.Set.Sources(j.Plugin) {
		finding := j.Earlier[source.Name]
		if finding.Stamp != j.Set.Stamp(source) || checkGeometry(finding.Detection, len(shown.Regions)) != nil {
			return plugin.Request{}, ErrWaiting
		}
		maps.Copy(shown.Scenes, finding.Scenes)
		for _, label := range finding.Labels {
			shown.Regions[label.Region-1].Labels[label.Concept] = label.Score
		}
		shown.Found = append(shown.Found, finding.Regions...)
	}
	return shown.Request(), nil
}

// Finding checks a detector's reply, or reads a model's outputs, for a photo of the size that was sent.
func (j Job) Finding(reply plugin.Reply, size image.Point) (finding Finding, err error) {
	if j.Plugin.Model != nil {
		if reply.Detection, err = modelDetection(j.Plugin.Model, reply.Tensors, size); err != nil {
			return Finding{}, err
		}
	}
	if finding.Detection, err = checked(reply.Detection, j.Plugin.Detects(), len(j.Record.Regions)); err != nil {
		return Finding{}, err
	}
	finding.Stamp = j.Set.Stamp(j.Plugin)
	return finding, nil
}

// Decode reads the bytes that a wasm or native detector answered with.
func Decode(answer []byte) (plugin.Reply, error) {
	switch {
	case len(answer) == 0:
		return plugin.Reply{}, errors.New("it gave no reply")
	case len(answer) > MaxReplySize:
		return plugin.Reply{}, ErrFlood
	}
	reply, err := plugin.DecodeReply(answer)
	if err != nil {
		// The text may be the plugin's own, and of any length.
		return reply, fmt.Errorf("%.300s", err.Error())
	}
	return reply, nil
}

// scoresOf keeps a request short, since a sandboxed plugin reads JSON slowly.
func scoresOf(labels []photo.Label) map[string]float32 {
	const worthSending = 0.1
	scores := map[string]float32{}
	for _, label := range labels {
		if label.Score >= worthSending {
			scores[label.Concept] = brief(label.Score)
		}
	}
	return scores
}

func brief(value float32) float32 { return float32(math.Round(float64(value)*1e3) / 1e3) }

func rgbOf(pixels *image.RGBA) []byte {
	size := pixels.Rect.Size()
	rgb := make([]byte, 3*size.X*size.Y)
	for y := range size.Y {
		from, to := pixels.Pix[y*pixels.Stride:][:4*size.X], rgb[3*y*size.X:][:3*size.X]
		// Two pixels at a time, with two bytes to spare that the next pair overwrites.
		for ; len(from) >= 8 && len(to) >= 8; from, to = from[8:], to[6:] {
			pair := binary.LittleEndian.Uint64(from)
			binary.LittleEndian.PutUint64(to, pair&0xffffff|pair>>32<<24)
		}
		for ; len(to) > 0; from, to = from[4:], to[3:] {
			copy(to[:3], from)
		}
	}
	return rgb
}

// maskOf stretches a mask to the size of the pixels.
func maskOf(mask photo.Mask, size image.Point) []byte {
	data := make([]byte, 2*size.X*size.Y)
	scaled := func(at, from, to int) int { return (at*to + from/2) / from }
	for span := range mask.Spans() {
		left, right := scaled(span.Left, mask.Width, size.X), scaled(span.Right, mask.Width, size.X)
		for y := scaled(span.Y, mask.Height, size.Y); y < scaled(span.Y+1, mask.Height, size.Y); y++ {
			fill(data[2*(y*size.X+left):2*(y*size.X+right)], uint16(span.Region))
		}
	}
	return data
}

func fill(row []byte, value uint16) {
	if len(row) == 0 {
		return
	}
	binary.LittleEndian.PutUint16(row, value)
	for done := 2; done < len(row); done *= 2 {
		copy(row[done:], row[:done])
	}
}
