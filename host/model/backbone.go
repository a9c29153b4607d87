package model

import "github.com/descry-project/descry/host/model/vit"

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
	}
}
