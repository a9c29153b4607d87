package photo

import (
	"encoding/binary"
	"math"
	"slices"
)

// A coder either writes the values it is shown or fills them in, so that one
// description of a section serves both ways. After a fault it reads zeros.
type coder struct {
	data    []byte
	reading bool
	failed  bool
	texts   []string
}

func (c *coder) require(sound bool) bool {
	if !sound {
		c.data, c.failed = nil, true
	}
	return !c.failed
}

func (c *coder) take(n int) (taken []byte) {
	if c.require(n <= len(c.data)) {
		taken, c.data = c.data[:n], c.data[n:]
	}
	return taken
}

func (c *coder) bytes(b []byte) {
	if c.reading {
		copy(b, c.take(len(b)))
	} else {
		c.data = append(c.data, b...)
	}
}

// whole codes a number from 0 to 2³¹-1.
func (c *coder) whole(v *int) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*v))
		return
	}
	value, n := binary.Uvarint(c.data)
	if *v = 0; c.require(n > 0 && value <= math.MaxInt32) {
		*v, c.data = int(value), c.data[n:]
	}
}

func (c *coder) signed(v int) int {
	zigzag := v<<1 ^ v>>31
	c.whole(&zigzag)
	return zigzag>>1 ^ -(zigzag & 1)
}

// fixed codes numbers as multiples of 1/scale. What is not a number becomes 0.
func (c *coder) fixed(scale float64, values ...*float32) {
	for _, v := range values {
		scaled := math.Round(float64(*v) * scale)
		if math.IsNaN(scaled) {
			scaled = 0
		}
		if coded := c.signed(int(min(max(scaled, -1e9), 1e9))); c.reading {
			*v = float32(float64(coded) / scale)
		}
	}
}

// text spells a string out at its first use in a section, and numbers it afterwards.
func (c *coder) text(s *string) {
	var number int
	if !c.reading {
		number = slices.Index(c.texts, *s) + 1
	}
	if c.whole(&number); number == 0 {
		spelt := []byte(*s)
		resize(c, &spelt, maxRecordBytes)
		c.bytes(spelt)
		c.texts = append(c.texts, string(spelt))
		number = len(c.texts)
	}
	if c.reading && c.require(number <= len(c.texts)) {
		*s = c.texts[number-1]
	}
}

// resize codes a list's length.
func resize[S ~[]E, E any](c *coder, list *S, limit int) {
	n := len(*list)
	if c.whole(&n); c.reading && c.require(n <= limit) {
		*list = make(S, n)
	}
}

func (c *coder) labels(list *[]Label) {
	resize(c, list, len(c.data))
	for i := range *list {
		label := &(*list)[i]
		c.text(&label.Concept)
		if c.fixed(1e4, &label.Score); c.reading {
			c.require(label.Score >= 0 && label.Score <= 1)
		}
	}
}

func (c *coder) embedding(e *Embedding) {
	resize(c, e, len(c.data))
	if !c.reading {
		for _, v := range *e {
			c.data = append(c.data, byte(v))
		}
		return
	}
	for i, b := range c.take(len(*e)) {
		(*e)[i] = int8(b)
	}
}

func (c *coder) revisions(list *[]Revision) {
	resize(c, list, len(c.data))
	for i := range *list {
		revision := &(*list)[i]
		c.text(&revision.Stage)
		c.text(&revision.Concept)
		c.fixed(1e2, &revision.Before, &revision.After)
		c.text(&revision.Because)
	}
}
