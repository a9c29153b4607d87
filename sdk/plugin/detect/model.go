package detect

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/manifest"
	"github.com/descry-project/descry/sdk/vision/raster"
)

// window is the part of a photo that a model sees.
func window(m *manifest.Model, size image.Point) plugin.Box {
	if !m.Crop {
		return plugin.Box{0, 0, 1, 1}
	}
	wider := float32(size.X*m.Height) / float32(size.Y*m.Width)
	x, y := min(1/wider, 1)/2, min(wider, 1)/2
	return plugin.Box{0.5 - x, 0.5 - y, 0.5 + x, 0.5 + y}
}

func modelInput(m *manifest.Model, pixels *image.RGBA) plugin.Tensor {
	fitted := raster.Resize(raster.Crop(pixels, window(m, pixels.Rect.Size())), image.Pt(m.Width, m.Height))
	count := m.Width * m.Height
	values := make([]float32, 3*count)
	for channel := range 3 {
		mean, deviation := m.Mean[channel], cmp.Or(m.Deviation[channel], 1)
		for p := range count {
			values[channel*count+p] = (float32(fitted.Pix[4*p+channel])/255 - mean) / deviation
		}
	}
	return plugin.FloatTensor(m.Input, []int64{1, 3, int64(m.Height), int64(m.Width)}, values)
}

func modelDetection(m *manifest.Model, outputs []plugin.Tensor, size image.Point) (d plugin.Detection, err error) {
	values, err := output(outputs, m.Scores)
	if err != nil {
		return d, err
	}
	if m.Boxes == "" {
		d.Scenes, err = conceptScores(m, values)
		return d, err
	}
	boxes, err := output(outputs, m.Boxes)
	if err != nil || len(boxes) == 0 {
		return d, err
	}
	if len(boxes)%4 != 0 || len(values)%(len(boxes)/4) != 0 {
		return d, fmt.Errorf("its model gave %d scores and %d box values, which are not one row for each box", len(values), len(boxes))
	}
	classes, seen := len(values)/(len(boxes)/4), window(m, size)
	for i := range len(boxes) / 4 {
		scores, err := conceptScores(m, values[i*classes:(i+1)*classes])
		if err != nil {
			return d, err
		}
		best := slices.MaxFunc(slices.Sorted(maps.Keys(scores)), func(a, b string) int { return cmp.Compare(scores[a], scores[b]) })
		if box := placed(boxes[4*i:], seen); box[0] < box[2] && box[1] < box[3] && scores[best] >= faint {
			d.Regions = append(d.Regions, plugin.NewRegion{Concept: best, Score: scores[best], Box: box})
		}
	}
	d.Regions = distinct(d.Regions)
	return d, nil
}

func output(outputs []plugin.Tensor, name string) ([]float32, error) {
	i := slices.IndexFunc(outputs, func(t plugin.Tensor) bool { return t.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("its model has no output %.80q", name)
	}
	if len(outputs[i].Data) > MaxReplySize {
		return nil, ErrFlood
	}
	return outputs[i].Floats()
}

// conceptScores sums a concept's classes where they are rivals, and otherwise takes the best.
func conceptScores(m *manifest.Model, values []float32) (map[string]float32, error) {
	activate(m.Activation, values)
	scores := make(map[string]float32, len(m.Labels))
	for concept, classes := range m.Labels {
		if last := slices.Max(classes); last >= len(values) {
			return nil, fmt.Errorf("its model has %d classes, and %s is class %d", len(values), concept, last)
		}
		score := values[classes[0]]
		for _, class := range classes[1:] {
			if m.Activation == "softmax" {
				score = min(score+values[class], 1)
			} else {
				score = max(score, values[class])
			}
		}
		scores[concept] = score
	}
	return scores, nil
}

func activate(activation string, values []float32) {
	exp := func(x float32) float32 { return float32(math.Exp(float64(x))) }
	switch {
	case activation == "sigmoid":
		for i, value := range values {
			values[i] = 1 / (1 + exp(-value))
		}
	case activation == "softmax" && len(values) > 0:
		var sum float32
		peak := slices.Max(values)
		for i, value := range values {
			values[i] = exp(value - peak)
			sum += values[i]
		}
		for i := range values {
			values[i] /= sum
		}
	}
}

// placed turns a centre and a size within a window into a box in the photo.
func placed(centred []float32, window plugin.Box) (box plugin.Box) {
	for side := range box {
		axis, towards := side%2, float32(side/2)-0.5
		at := min(max(centred[axis]+towards*centred[2+axis], 0), 1)
		box[side] = min(window[axis]+at*(window[2+axis]-window[axis]), 1)
	}
	return box
}

// distinct keeps the best of the boxes that mostly overlap: non-maximum suppression.
func distinct(regions []plugin.NewRegion) (kept []plugin.NewRegion) {
	const sameThing = 0.5
	slices.SortStableFunc(regions, func(a, b plugin.NewRegion) int { return cmp.Compare(b.Score, a.Score) })
	for _, region := range regions {
		repeats := func(k plugin.NewRegion) bool {
			return k.Concept == region.Concept && photo.Box(k.Box).Overlap(photo.Box(region.Box)) > sameThing
		}
		if len(kept) < MaxNewRegions && !slices.ContainsFunc(kept, repeats) {
			kept = append(kept, region)
		}
	}
	return kept
}
