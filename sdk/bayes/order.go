package bayes

import (
	"math/bits"
	"slices"
)

// A set holds variables, a bit for each.
type set []uint64

func (s set) add(v int)    { s[v/64] |= 1 << (v % 64) }
func (s set) remove(v int) { s[v/64] &^= 1 << (v % 64) }

func (s set) appendTo(members []int) []int {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			members = append(members, 64*i+bits.TrailingZeros64(word))
		}
	}
	return members
}

// eliminationOrder orders the factors' variables, all but kept, by always taking
// the one that leaves the smallest factor (min-weight; Kjærulff 1990).
func (n *Network) eliminationOrder(factors []factor, kept int) ([]int, error) {
	words := (len(n.sizes) + 63) / 64
	matrix := make(set, (len(n.sizes)+1)*words)
	neighbours := func(v int) set { return matrix[v*words:][:words] }
	present := neighbours(len(n.sizes))
	for _, f := range factors {
		for _, v := range f.variables {
			present.add(v)
			for _, other := range f.variables {
				neighbours(v).add(other)
			}
		}
	}
	order := slices.DeleteFunc(present.appendTo(make([]int, 0, len(n.sizes))), func(v int) bool { return v == kept })

	weights := make([]float64, len(n.sizes))
	var clique, scratch []int
	weigh := func(v int) {
		neighbours(v).remove(v)
		scratch = neighbours(v).appendTo(scratch[:0])
		weights[v] = n.combinations(scratch)
	}
	for _, v := range order {
		weigh(v)
	}
	for i := range order {
		for j := i + 1; j < len(order); j++ {
			if weights[order[j]] < weights[order[i]] {
				order[i], order[j] = order[j], order[i]
			}
		}
		v := order[i]
		if weights[v] > MaxProducts {
			return nil, ErrTooDense
		}
		clique = neighbours(v).appendTo(clique[:0])
		for _, other := range clique {
			for w, word := range neighbours(v) {
				neighbours(other)[w] |= word
			}
			neighbours(other).remove(v)
			weigh(other)
		}
	}
	return order, nil
}
