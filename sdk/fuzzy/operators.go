// Package fuzzy holds the operators, quantifiers and spatial relations that
// queries are scored by. Each gives a degree from 0 to 1, and crosses one half
// where a person would change their answer from no to yes.
package fuzzy

import "math"

// Negligible is the degree under which evidence counts as none
// (the threshold of Town and Sinclair, section 5.3).
const Negligible = 1.0 / 256

// And is the minimum.
func And(a, b float32) float32 { return min(a, b) }

// Or is the maximum.
func Or(a, b float32) float32 { return max(a, b) }

// Not is the complement. Negligible evidence leaves it at 1.
func Not(a float32) float32 {
	if a < Negligible {
		return 1
	}
	return 1 - a
}

// Xor holds where one side does and the other does not.
func Xor(a, b float32) float32 { return Or(And(a, Not(b)), And(Not(a), b)) }

// Ramp runs straight from 0 at from to 1 at to, and is level beyond them.
// It falls where to is the smaller.
func Ramp(x, from, to float32) float32 { return min(max((x-from)/(to-from), 0), 1) }

// Step rises smoothly through one half at middle, and is 0.73 one width later.
// Unlike Ramp it never levels off, so near misses keep their order.
func Step(x, middle, width float32) float32 {
	return float32(1 / (1 + math.Exp(float64((middle-x)/width))))
}
