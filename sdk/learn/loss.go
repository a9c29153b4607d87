package learn

import "math"

// Exp is e to the power x, within 0.001%, for x from -40 to 40, to which it clamps.
// Unlike math.Exp it gives the same bits natively and in WebAssembly.
func Exp(x float32) float32 {
	if x < -40 {
		x = -40
	} else if x > 40 {
		x = 40
	}
	x *= math.Log2E
	whole := int32(x+127.5) - 127
	r := (x - float32(whole)) * math.Ln2
	return math.Float32frombits(uint32(whole+127)<<23) * (1 + r*(1+r*(1./2+r*(1./6+r*(1./24+r*(1./120))))))
}

// Log is the natural logarithm, of no less than a millionth.
func Log(x float32) float32 { return float32(math.Log(float64(max(x, 1e-6)))) }

// Sigmoid turns a logit into a probability.
func Sigmoid(logit float32) float32 { return 1 / (1 + Exp(-logit)) }

// Logit is the inverse of Sigmoid.
func Logit(p float32) float32 { return Log(p) - Log(1-p) }

// Softmax turns logits into probabilities, in place.
func Softmax(logits []float32) {
	top, sum := logits[ArgMax(logits)], float32(0)
	for i, v := range logits {
		logits[i] = Exp(v - top)
		sum += logits[i]
	}
	for i := range logits {
		logits[i] /= sum
	}
}

// ArgMax returns the index of the first largest value.
func ArgMax(values []float32) int {
	best := 0
	for i, v := range values {
		if v > values[best] {
			best = i
		}
	}
	return best
}

// A Share says that part of an example is one of some classes, without saying which.
// So one classifier learns from a set that names "sky" and a set that names its kinds.
type Share struct {
	Classes []int
	Weight  float32
}

// Mass is the summed probability of the share's classes.
func (s Share) Mass(probabilities []float32) float32 {
	mass := float32(0)
	for _, class := range s.Classes {
		mass += probabilities[class]
	}
	return mass
}

// ShareGradient adds the gradient of -Σ weight × log(mass) by the logits, which it turns into probabilities.
func ShareGradient(logits, gradient []float32, shares []Share) {
	Softmax(logits)
	total := float32(0)
	for _, share := range shares {
		total += share.Weight
		pull := share.Weight / share.Mass(logits)
		for _, class := range share.Classes {
			gradient[class] -= pull * logits[class]
		}
	}
	AddScaled(gradient, total, logits)
}
