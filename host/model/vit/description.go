// Package vit writes a pre-norm vision transformer as an ONNX graph for ONNX
// Runtime, from a [Description] of it and its published weights.
//
// The graph takes "pixels", uint8 [height, width, 3], each side any multiple of
// the patch size. It gives "tokens", float32 [1 + patches, width]: the class
// token, then the patches row by row, after the final normalisation.
package vit

// A Description gives a transformer's dimensions and where its weights are.
type Description struct {
	Name string
	// Patch is the side of a patch in pixels, and Grid the side, in patches, of
	// the square that the position embeddings were trained on.
	Patch, Grid int
	// Width is the length of a token, and Hidden that of a block's perceptron.
	Width, Hidden          int
	Blocks, AttentionHeads int
	Epsilon                float32
	Activation             Activation
	// Mean and Deviation normalise red, green and blue, on a scale of 0 to 1.
	Mean, Deviation [3]float32
	// UnevenBlocks, counted from 1, have a few tokens far larger than the rest,
	// and are quantised token by token.
	UnevenBlocks []int
	Names        Names
}

// An Activation is the non-linearity in a block's perceptron.
type Activation int

// The activations.
const (
	GELU      Activation = iota
	QuickGELU            // x·sigmoid(1.702x), as in CLIP
)

// Names locates the weights. Layers are named without ".weight" or ".bias".
type Names struct {
	// ClassToken and Positions are whole tensor names.
	ClassToken, Positions string
	PatchProjection       string
	// NoPatchBias is set where the patch projection has no bias.
	NoPatchBias bool
	// FirstNorm, if any, comes before the first block.
	FirstNorm, FinalNorm string
	// Block is a format, such as "layer.%d.", that prefixes the names below.
	Block                                             string
	AttentionNorm, Query, Key, Value, AttentionOutput string
	PerceptronNorm, Expand, Contract                  string
	// AttentionScale and PerceptronScale, if any, are LayerScale tensors.
	AttentionScale, PerceptronScale string
}

// DINOv2Small describes facebook/dinov2-small.
func DINOv2Small() Description {
	return Description{
		Name:  "dinov2-small",
		Patch: 14, Grid: 37, Width: 384, Hidden: 1536, Blocks: 12, AttentionHeads: 6,
		Epsilon:      1e-6,
		Mean:         [3]float32{0.485, 0.456, 0.406},
		Deviation:    [3]float32{0.229, 0.224, 0.225},
		UnevenBlocks: []int{1, 2, 3},
		Names: Names{
			ClassToken:      "embeddings.cls_token",
			Positions:       "embeddings.position_embeddings",
			PatchProjection: "embeddings.patch_embeddings.projection",
			FinalNorm:       "layernorm",
			Block:           "encoder.layer.%d.",
			AttentionNorm:   "norm1",
			Query:           "attention.attention.query",
			Key:             "attention.attention.key",
			Value:           "attention.attention.value",
			AttentionOutput: "attention.output.dense",
			AttentionScale:  "layer_scale1.lambda1",
			PerceptronNorm:  "norm2",
			Expand:          "mlp.fc1",
			Contract:        "mlp.fc2",
			PerceptronScale: "layer_scale2.lambda1",
		},
	}
}
