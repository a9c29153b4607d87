package segment

// Canny's hysteresis: an edge starts above the first strength and is followed down to the second.
const strongEdge, weakEdge = 70, 28

// edges marks the ridge lines of the colour change, by Canny's suppression and hysteresis.
func (s *scale) edges() []bool {
	across := [8]int{1, 1, s.stride + 1, s.stride, s.stride, s.stride, s.stride - 1, 1}
	crest, edge := make([]bool, s.size()), make([]bool, s.size())
	var open []int32
	for y := range s.height {
		for i := s.at(0, y); i < s.at(s.width, y); i++ {
			strength, step := s.strength[i], across[s.direction[i]&7]
			if strength < weakEdge || strength <= s.strength[i-step] || strength < s.strength[i+step] {
				continue
			}
			crest[i] = true
			if strength >= strongEdge {
				edge[i], open = true, append(open, int32(i))
			}
		}
	}
	around := s.around()
	for len(open) > 0 {
		i := int(open[len(open)-1])
		open = open[:len(open)-1]
		for _, step := range around {
			if j := i + step; crest[j] && !edge[j] {
				edge[j], open = true, append(open, int32(j))
			}
		}
	}
	return edge
}
