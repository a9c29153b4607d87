package search

// A shelf is a list of byte strings: those that were opened, which stay where they lie, and those added since.
type shelf struct {
	// ends holds the offset in data past each opened entry, in eight bytes.
	ends, data []byte
	added      [][]byte
	fetch      Fetcher
}

func (s *shelf) count() uint32 { return uint32(len(s.ends)/8 + len(s.added)) }

func (s *shelf) add(entry []byte) { s.added = append(s.added, entry) }

func (s *shelf) at(n uint32) []byte {
	i := int(n)
	if opened := len(s.ends) / 8; i >= opened {
		return s.added[i-opened]
	}
	s.fetch.need(s.ends[8*max(i-1, 0) : 8*(i+1)])
	var start uint64
	if i > 0 {
		start = order.Uint64(s.ends[8*(i-1):])
	}
	end := order.Uint64(s.ends[8*i:])
	return s.fetch.need(s.data[start:end:end])
}
