package photo

import (
	"errors"
	"fmt"
)

const maxMaskSide = 4096

// validate checks that the runs fill the frame, with ids in a range.
func (m Mask) validate(lowest, highest int) error {
	if min(m.Width, m.Height) < 1 || max(m.Width, m.Height) > maxMaskSide {
		return fmt.Errorf("a mask is %d×%d, but each side must be from 1 to %d", m.Width, m.Height, maxMaskSide)
	}
	left := m.Width * m.Height
	for i := 0; i+1 < len(m.Runs); i += 2 {
		if id := int(m.Runs[i]); id < lowest || id > highest || m.Runs[i+1] < 1 {
			return fmt.Errorf("a mask has a run of %d pixels of region %d", m.Runs[i+1], id)
		}
		left -= int(m.Runs[i+1])
	}
	if left != 0 || len(m.Runs)%2 != 0 {
		return errors.New("a mask's runs do not fill its frame")
	}
	return nil
}

// mask codes each span as its region, and its end relative to where that region ends in
// the row above. Outlines move little from row to row, so most spans pack into a few bits.
func (c *coder) mask(m *Mask) {
	c.whole(&m.Width)
	c.whole(&m.Height)
	var above, row []Span
	code := func(s Span) Span {
		c.whole(&s.Region)
		for len(above) > 0 && above[0].Right < s.Left {
			above = above[1:]
		}
		expected := s.Left
		for _, candidate := range above {
			if candidate.Region == s.Region {
				expected = candidate.Right
				break
			}
		}
		s.Right = expected + c.signed(s.Right-expected)
		if row = append(row, s); s.Right == m.Width {
			above, row = row, make([]Span, 0, len(row)+2)
		}
		return s
	}
	if !c.reading {
		for s := range m.Spans() {
			code(s)
		}
		return
	}
	c.require(max(m.Width, m.Height) <= maxMaskSide)
	for x, y := 0, 0; y < m.Height; {
		s := code(Span{Left: x})
		if !c.require(s.Right > x && s.Right <= m.Width) {
			return
		}
		if last := len(m.Runs) - 2; last >= 0 && int(m.Runs[last]) == s.Region {
			m.Runs[last+1] += int32(s.Right - x)
		} else {
			m.Runs = append(m.Runs, int32(s.Region), int32(s.Right-x))
		}
		if x = s.Right; x == m.Width {
			x, y = 0, y+1
		}
	}
}
