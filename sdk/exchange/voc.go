package exchange

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"golang.org/x/net/html/charset"
)

type vocFile struct {
	XMLName xml.Name `xml:"annotation"`
	File    string   `xml:"filename"`
	Width   float32  `xml:"size>width"`
	Height  float32  `xml:"size>height"`
	Objects []struct {
		Name      string  `xml:"name"`
		Difficult string  `xml:"difficult"`
		Left      float32 `xml:"bndbox>xmin"`
		Top       float32 `xml:"bndbox>ymin"`
		Right     float32 `xml:"bndbox>xmax"`
		Bottom    float32 `xml:"bndbox>ymax"`
	} `xml:"object"`
}

// ReadVOC reads the PASCAL VOC file of one photo, whose pixels count from 1. The parts of an object are left out.
func ReadVOC(text []byte) (Photo, error) {
	var file vocFile
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = charset.NewReaderLabel
	if err := decoder.Decode(&file); err != nil {
		return Photo{}, fmt.Errorf("this is not VOC's XML: %w", err)
	}
	p := Photo{File: strings.TrimSpace(file.File), Width: int(file.Width), Height: int(file.Height)}
	for _, o := range file.Objects {
		object := Object{Name: strings.TrimSpace(o.Name), Difficult: strings.TrimSpace(o.Difficult) == "1"}
		if err := p.add(object, o.Left-1, o.Top-1, o.Right, o.Bottom); err != nil {
			return Photo{}, err
		}
	}
	return p, nil
}
