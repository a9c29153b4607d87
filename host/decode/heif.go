package decode

import (
	"encoding/binary"
	"iter"
)

// A box is a part of a HEIC or AVIF file (ISO 23008-12).
type box struct {
	kind string
	body []byte
}

// A cursor reads big-endian numbers, and zeros past its end.
type cursor []byte

func (c *cursor) take(n int) []byte {
	taken := (*c)[:min(n, len(*c))]
	*c = (*c)[len(taken):]
	return taken
}

func number(digits []byte) (value int) {
	for _, digit := range digits {
		value = value<<8 | int(digit)
	}
	return value
}

// header reads a full box's version and flags, and returns the width in bytes of the item ids in it.
func (c *cursor) header() (idWidth, flags int) {
	version := number(c.take(1))
	return 2 + 2*min(version, 1), number(c.take(3))
}

func boxes(data []byte) (found []box) {
	for len(data) >= 8 {
		size := uint64(binary.BigEndian.Uint32(data))
		if size < 8 || size > uint64(len(data)) {
			break
		}
		found, data = append(found, box{string(data[4:8]), data[8:size]}), data[size:]
	}
	return found
}

func child(data []byte, kind string) cursor {
	for _, b := range boxes(data) {
		if b.kind == kind {
			return b.body
		}
	}
	return nil
}

// primaryProperties yields the main image's properties in order, each with the bytes that link it to the image.
func primaryProperties(file []byte) iter.Seq2[box, []byte] {
	meta := child(file, "meta")
	meta.header()
	pointer, container := child(meta, "pitm"), child(meta, "iprp")
	idWidth, _ := pointer.header()
	primary, properties, links := number(pointer.take(idWidth)), boxes(child(container, "ipco")), child(container, "ipma")
	return func(yield func(box, []byte) bool) {
		idWidth, flags := links.header()
		for links.take(4); len(links) > 0; {
			item := number(links.take(idWidth))
			for range number(links.take(1)) {
				link := links.take(1 + flags&1)
				// The top bit marks an essential property.
				index := number(link) &^ (0x80 << (8 * (flags & 1)))
				if item == primary && index >= 1 && index <= len(properties) && !yield(properties[index-1], link) {
					return
				}
			}
		}
	}
}
