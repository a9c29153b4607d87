package model

import (
	"github.com/descry-project/descry/host/model/vit"
	"github.com/descry-project/descry/sdk/annotate"
)

// Backbone is the deep recogniser's model: DINOv2-small in int8, with the heads
// that package annotate has trained on it.
func Backbone() Model {
	return Model{
		Weights: Pin{
			Repository: "facebook/dinov2-small",
			File:       "model.safetensors",
			Size:       88_249_960,
			SHA256:     "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
		},
		Description: vit.DINOv2Small(),
		Options:     vit.Options{Heads: trainedHeads()},
	}
}

func trainedHeads() []vit.Head {
	var heads []vit.Head
	for _, trained := range annotate.GraphHeads() {
		head := vit.Head{Output: trained.Output}
		for _, l := range trained.Layers {
			head.Layers = append(head.Layers, vit.Layer{In: l.In, Out: l.Out, Kernel: l.Kernel, Weights: l.Weights, Bias: l.Bias, ReLU: l.ReLU})
		}
		// Training starts from a graph that has no heads.
		if len(head.Layers) > 0 {
			heads = append(heads, head)
		}
	}
	return heads
}
