package plugin

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
)

// Detect is the kind of request that shows a photo to a detector. Its tensors are
// "pixels", uint8 [Height, Width, 3], and then "mask", uint16 [Height, Width].
type Detect struct {
	// Width and Height are those of the tensors. They open the message, so that a
	// plugin with no JSON parser can find them.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Regions[i] has the ID i+1.
	Regions []Region `json:"regions"`
	// Scenes holds the earlier scores for the photo as a whole, by concept.
	Scenes map[string]float32 `json:"scenes"`
	// Found holds the new regions of the plugins that this one requires.
	Found []NewRegion `json:"found,omitempty"`
	// Zone tells a guided detector where the centres of its finds are expected.
	Zone *Box `json:"zone,omitempty"`
}

// A Region is a part of the photo, as the recogniser cut it.
type Region struct {
	ID int `json:"id"`
	// Area is its share of the photo.
	Area float32 `json:"area"`
	Box  Box     `json:"box"`
	// Labels holds its earlier scores, by concept.
	Labels map[string]float32 `json:"labels"`
}

// A Box is left, top, right and bottom, as fractions of the photo.
type Box [4]float32

// A Detection is what a detector says of one photo. Every score is from 0 to 1, and
// every concept is one that the plugin's manifest brings.
type Detection struct {
	// Scenes scores the photo as a whole, by concept.
	Scenes  map[string]float32 `json:"scenes,omitempty"`
	Labels  []RegionLabel      `json:"labels,omitempty"`
	Regions []NewRegion        `json:"regions,omitempty"`
}

// A RegionLabel holds beside a region's name: a rusty car is still a car.
type RegionLabel struct {
	Region  int     `json:"region"`
	Concept string  `json:"concept"`
	Score   float32 `json:"score"`
}

// A NewRegion is cut out of the regions under it, if it scores 0.5 or more.
type NewRegion struct {
	Concept string  `json:"concept"`
	Score   float32 `json:"score"`
	Box     Box     `json:"box"`
	// Shape is stretched over the box. Without one, the region fills it.
	Shape *Shape `json:"shape,omitempty"`
}

// A Shape is a grid of cells, each inside or outside a region.
type Shape struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Runs counts cells row by row: outside, inside, outside and so on.
	Runs []int `json:"runs"`
}

// A Photo is what a detector sees: upright, in sRGB, and with a long side of at most 448.
type Photo struct {
	Detect
	// Pixels holds red, green and blue bytes, row by row.
	Pixels []byte
	// Mask holds each pixel's region id, in two bytes, little-endian.
	Mask []byte
}

// RGB returns the colour of a pixel.
func (p *Photo) RGB(x, y int) (red, green, blue uint8) {
	pixel := p.Pixels[3*(y*p.Width+x):]
	return pixel[0], pixel[1], pixel[2]
}

// RegionAt returns the id of the region that a pixel lies in.
func (p *Photo) RegionAt(x, y int) int {
	return int(binary.LittleEndian.Uint16(p.Mask[2*(y*p.Width+x):]))
}

// Request returns the request that carries the photo.
func (p *Photo) Request() Request {
	height, width := int64(p.Height), int64(p.Width)
	return Request{Detect: &p.Detect, Tensors: []Tensor{
		{Name: "pixels", Element: Uint8, Shape: []int64{height, width, 3}, Data: p.Pixels},
		{Name: "mask", Element: Uint16, Shape: []int64{height, width}, Data: p.Mask},
	}}
}

// A Detector labels photos. It is a [Handler], and must keep nothing of a photo once it returns.
type Detector func(*Photo) (Detection, error)

// Handle answers a [Detect] request. A panic fails that request alone.
func (d Detector) Handle(_ context.Context, request Request) (reply Reply, err error) {
	if request.Detect == nil {
		return Reply{}, ErrUnsupported
	}
	count, tensors := request.Detect.Width*request.Detect.Height, request.Tensors
	if len(tensors) < 2 || len(tensors[0].Data) != 3*count || len(tensors[1].Data) != 2*count {
		return Reply{}, errors.New("the request lacks its pixels or its mask")
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	reply.Detection, err = d(&Photo{*request.Detect, tensors[0].Data, tensors[1].Data})
	return reply, err
}
