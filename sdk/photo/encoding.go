package photo

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// Errors of [Record.UnmarshalBinary].
var (
	ErrDamaged = errors.New("the record is damaged")
	ErrNewer   = errors.New("the record was written by a newer Descry")
)

const (
	magic = "DSCR"
	// version changes only where an older reader would be misled. A new field is a new section.
	version = 1

	maxRecordBytes = 16 << 20
	maxRegions     = 4096
)

// sections lists what a record stores, by tag. A reader skips the tags that it does not
// know, and leaves zero the fields of those it does not find. Append only.
var sections = []func(*coder, *Record){
	func(c *coder, r *Record) {
		c.text((*string)(&r.Recogniser))
		c.text(&r.Model)
		c.whole(&r.Width)
		c.whole(&r.Height)
		for i := range r.Colours {
			c.bytes(r.Colours[i][:])
		}
		resize(c, &r.Regions, maxRegions)
	},
	func(c *coder, r *Record) { c.mask(&r.Mask) },
	func(c *coder, r *Record) {
		c.labels(&r.Concepts)
		for i := range r.Regions {
			region := &r.Regions[i]
			for _, list := range []*[]Label{&region.Labels, &region.Guesses, &region.Materials, &region.ColourNames, &region.Textures} {
				c.labels(list)
			}
			c.whole(&region.Instance)
		}
	},
	func(c *coder, r *Record) {
		for i := range r.Regions {
			colour, texture, shading := &r.Regions[i].Colour, &r.Regions[i].Texture, &r.Regions[i].Shading
			c.bytes(colour.Mean[:])
			for j := range colour.Covariance {
				c.fixed(1e5, &colour.Covariance[j])
			}
			c.fixed(1e3, &texture.Density, &texture.Orientation, &texture.Coherence)
			c.text(&shading.Kind)
			c.fixed(1e4, &shading.Slope[0], &shading.Slope[1], &shading.Curvature[0], &shading.Curvature[1])
		}
	},
	func(c *coder, r *Record) {
		resize(c, &r.Faces, maxRegions)
		for i := range r.Faces {
			face := &r.Faces[i]
			c.fixed(1e4, &face.Box[0], &face.Box[1], &face.Box[2], &face.Box[3], &face.Score)
		}
	},
	func(c *coder, r *Record) {
		c.embedding(&r.Embedding)
		for i := range r.Regions {
			c.embedding(&r.Regions[i].Embedding)
		}
	},
	func(c *coder, r *Record) {
		for i := range r.Regions {
			c.labels(&r.Regions[i].Taught)
		}
	},
	func(c *coder, r *Record) {
		c.revisions(&r.Revisions)
		for i := range r.Regions {
			c.revisions(&r.Regions[i].Revisions)
		}
	},
}

// MarshalBinary encodes the record in a few kilobytes. Scores keep four decimals, and
// descriptors three to five. Geometry and links are left out, since the mask implies them.
func (r *Record) MarshalBinary() ([]byte, error) {
	if err := r.validate(); err != nil {
		return nil, fmt.Errorf("cannot store the record: %w", err)
	}
	out := bytes.NewBuffer(append([]byte(magic), version))
	packer := zlib.NewWriter(out)
	for tag, section := range sections {
		var c coder
		section(&c, r)
		head := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(tag)), uint64(len(c.data)))
		// Flushing gives each section its own Huffman codes.
		_, err := packer.Write(append(head, c.data...))
		if err = errors.Join(err, packer.Flush()); err != nil {
			return nil, fmt.Errorf("cannot compress the record: %w", err)
		}
	}
	err := packer.Close()
	return out.Bytes(), err
}

// UnmarshalBinary decodes and checks a record of this or any earlier version.
func (r *Record) UnmarshalBinary(data []byte) error {
	packed, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok || len(packed) == 0 {
		return fmt.Errorf("%w: it has no header", ErrDamaged)
	}
	if packed[0] > version {
		return ErrNewer
	}
	var decoded Record
	if err := decoded.readSections(packed[1:]); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	decoded.Measure()
	*r = decoded
	return nil
}

func (r *Record) readSections(packed []byte) error {
	unpacker, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(unpacker, maxRecordBytes))
	if err != nil {
		return err
	}
	stream := coder{reading: true, data: data}
	for previous := -1; len(stream.data) > 0; {
		var tag, length int
		stream.whole(&tag)
		stream.whole(&length)
		body := coder{reading: true, data: stream.take(length)}
		if tag <= previous {
			return errors.New("its sections are out of order")
		}
		if previous = tag; tag < len(sections) {
			sections[tag](&body, r)
		}
		if stream.failed || body.failed {
			return fmt.Errorf("section %d is malformed", tag)
		}
	}
	return r.validate()
}

func (r *Record) validate() error {
	if len(r.Regions) > maxRegions {
		return fmt.Errorf("it has more than %d regions", maxRegions)
	}
	return r.Mask.validate(1, len(r.Regions))
}
