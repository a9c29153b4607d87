package bayes

import "slices"

// A factor is a function of some variables' states: a strided view of values.
type factor struct {
	variables, strides []int
	values             []float64
}

// unit is the constant 1.
var unit = factor{values: []float64{1}}

// view lays values out over variables, the last changing fastest. Variables
// with a known state, or only one, are fixed there with no copy; states may be nil.
func view(values []float64, variables, sizes, states []int) factor {
	axes := make([]int, 2*len(variables))
	f := factor{variables: axes[:0:len(variables)], strides: axes[len(variables):len(variables)], values: values}
	stride := 1
	for _, v := range slices.Backward(variables) {
		if states != nil && states[v] != unknown {
			f.values = f.values[states[v]*stride:]
		} else if sizes[v] > 1 {
			f.variables, f.strides = append(f.variables, v), append(f.strides, stride)
		}
		stride *= sizes[v]
	}
	return f
}

// stride is 0 for a variable that the factor does not depend on.
func (f *factor) stride(v int) int {
	if axis := slices.Index(f.variables, v); axis >= 0 {
		return f.strides[axis]
	}
	return 0
}

// at returns the value for a state of every variable of the network.
func (f *factor) at(states []int) float64 {
	offset := 0
	for axis, v := range f.variables {
		offset += states[v] * f.strides[axis]
	}
	return f.values[offset]
}

// An axis is a loop over one variable, with its stride in each of three factors.
type axis struct{ length, out, a, b int }

// accumulate adds a·b into out, summing over the variables that out lacks.
func accumulate(out, a, b *factor, sizes []int) {
	var buffer [24]axis
	axes := buffer[:0]
	for _, v := range out.variables {
		axes = appendAxis(axes, axis{sizes[v], out.stride(v), a.stride(v), b.stride(v)})
	}
	for _, v := range a.variables {
		if out.stride(v) == 0 {
			axes = appendAxis(axes, axis{sizes[v], 0, a.stride(v), b.stride(v)})
		}
	}
	for _, v := range b.variables {
		if out.stride(v) == 0 && a.stride(v) == 0 {
			axes = appendAxis(axes, axis{sizes[v], 0, 0, b.stride(v)})
		}
	}
	for len(axes) < 2 {
		axes = append(axes, axis{length: 1})
	}
	loop(axes, out.values, a.values, b.values)
}

// appendAxis keeps the two longest axes first, where loop runs them innermost.
func appendAxis(axes []axis, next axis) []axis {
	for i := range min(len(axes), 2) {
		if next.length > axes[i].length {
			axes[i], next = next, axes[i]
		}
	}
	return append(axes, next)
}

func loop(axes []axis, out, a, b []float64) {
	outer := axes[len(axes)-1]
	if len(axes) > 2 {
		for i := range outer.length {
			loop(axes[:len(axes)-1], out[i*outer.out:], a[i*outer.a:], b[i*outer.b:])
		}
		return
	}
	inner := axes[0]
	for i := range outer.length {
		o, x, y := i*outer.out, i*outer.a, i*outer.b
		for range inner.length {
			out[o] += a[x] * b[y]
			o, x, y = o+inner.out, x+inner.a, y+inner.b
		}
	}
}

func sum(values []float64) float64 {
	total := 0.0
	for _, value := range values {
		total += value
	}
	return total
}

// normalise scales values to sum to 1, unless all are 0, and returns their old sum.
func normalise(values []float64) float64 {
	total := sum(values)
	if total > 0 {
		for i := range values {
			values[i] /= total
		}
	}
	return total
}
