package photo

import "iter"

// A Mask gives each pixel a region, run-length encoded. It covers the whole
// upright photo, at a reduced size.
type Mask struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Runs alternates a region id and a length, row by row. A run may span rows.
	Runs []int32 `json:"runs"`
}

// A Span is a stretch of one row that lies in one region. Right is exclusive.
type Span struct{ Region, Y, Left, Right int }

// NewMask encodes a region id for each pixel.
func NewMask(width, height int, ids []int32) Mask {
	mask := Mask{Width: width, Height: height}
	for start := 0; start < len(ids); {
		end := start + 1
		for end < len(ids) && ids[end] == ids[start] {
			end++
		}
		mask.Runs = append(mask.Runs, ids[start], int32(end-start))
		start = end
	}
	return mask
}

// Pixels decodes the mask to a region id for each pixel.
func (m Mask) Pixels() []int32 {
	ids := make([]int32, 0, m.Width*m.Height)
	for i := 0; i+1 < len(m.Runs); i += 2 {
		for range m.Runs[i+1] {
			ids = append(ids, m.Runs[i])
		}
	}
	return ids
}

// Spans yields the runs in order, cut at the ends of rows.
func (m Mask) Spans() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		x, y := 0, 0
		for i := 0; i+1 < len(m.Runs); i += 2 {
			for left := int(m.Runs[i+1]); left > 0; {
				length := min(left, m.Width-x)
				if !yield(Span{int(m.Runs[i]), y, x, x + length}) {
					return
				}
				left -= length
				if x += length; x == m.Width {
					x, y = 0, y+1
				}
			}
		}
	}
}
