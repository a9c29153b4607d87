package main

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"image"
	"os"
	"path/filepath"

	"github.com/descry-project/descry/host/backbone"
	"github.com/descry-project/descry/host/model"
	"github.com/descry-project/descry/scripts/internal/batch"
	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/learn"
)

// tokenStep is the unit of a stored token. Two bytes a value halve the gigabytes that all views take.
const tokenStep = 1.0 / 512

// tokens are the backbone's answer for one view: the whole photo's token, then each patch's.
type tokens struct {
	grid image.Point
	raw  []byte
}

// A tokenStore runs the bare backbone, and keeps its answers by the pixels asked about.
type tokenStore struct {
	folder   string
	backbone *backbone.Backbone
}

func (t *trainer) openTokens() *tokenStore {
	bare := model.Backbone()
	bare.Options.Heads = nil
	path := batch.Must(bare.Install(context.Background(), model.Source{}))
	store := &tokenStore{filepath.Join(t.Cache, filepath.Base(path)+".tokens"), batch.Must(backbone.Open(context.Background(), path))}
	batch.Check(os.MkdirAll(store.folder, 0o750))
	return store
}

func (s *tokenStore) of(img *image.RGBA) tokens {
	input := annotate.BackboneInput(annotate.Shrink(img))
	sum := sha256.Sum256(input.Pixels)
	grid, path := image.Pt(input.Width, input.Height).Div(recognise.PatchSide), filepath.Join(s.folder, hex.EncodeToString(sum[:10]))
	raw, err := os.ReadFile(path)
	if err != nil || len(raw) != 2*(1+grid.X*grid.Y)*recognise.TokenSize {
		values := batch.Must(s.backbone.Run(context.Background(), input.Width, input.Height, input.Pixels))[recognise.TokensOutput]
		raw = make([]byte, 0, 2*len(values))
		for _, v := range values {
			raw = binary.LittleEndian.AppendUint16(raw, uint16(int16(min(max(v/tokenStep, -32767), 32767))))
		}
		batch.Check(os.WriteFile(path, raw, 0o600))
	}
	return tokens{grid, raw}
}

func (s *tokenStore) attach(views []*view) {
	batch.Map(views, func(_ int, v *view) bool {
		v.tokens = s.of(v.Image)
		v.inputsAt = func(dst []float32, x, y float32) []float32 {
			return v.tokens.append(dst, 1+cellAt(v.tokens.grid, x, y), 1)
		}
		return true
	})
}

func (t tokens) append(dst []float32, first, count int) []float32 {
	raw := t.raw[2*first*recognise.TokenSize:][:2*count*recognise.TokenSize]
	dst = append(dst, make([]float32, len(raw)/2)...)
	added := dst[len(dst)-len(raw)/2:]
	for i := range added {
		added[i] = float32(int16(binary.LittleEndian.Uint16(raw[2*i:]))) * tokenStep
	}
	return dst
}

func (t tokens) patches() learn.Matrix {
	return learn.Matrix{Columns: recognise.TokenSize, Data: t.append(nil, 1, t.grid.X*t.grid.Y)}
}

// outputs are what the graph would give with these heads in it.
func (t tokens) outputs(heads *recognise.Heads) map[string][]float32 {
	all := t.append(nil, 0, 1+t.grid.X*t.grid.Y)
	patches := learn.Matrix{Columns: recognise.TokenSize, Data: all[recognise.TokenSize:]}
	return map[string][]float32{
		recognise.TokensOutput:    all,
		recognise.LabelsOutput:    heads.Labels.Forward(patches, t.grid.X).Data,
		recognise.EmbeddingOutput: heads.Embedding.Forward(patches, t.grid.X).Data,
		recognise.BoxesOutput:     heads.Boxes.Forward(patches, t.grid.X).Data,
	}
}

// meanEmbedding is that of a region which fills the photo.
func (t tokens) meanEmbedding(embedder *learn.Network) []float32 {
	patches, mean := t.patches(), make([]float32, recognise.TokenSize)
	for row := range patches.Rows() {
		learn.AddScaled(mean, 1/float32(patches.Rows()), patches.Row(row))
	}
	return embedder.Runner()(mean)
}

// overview equals recognise.Deep.Overview, without running the other heads.
func (t tokens) overview(embedder *learn.Network) []float32 {
	return append(t.append(nil, 0, 1), t.meanEmbedding(embedder)[:recognise.LeadingSize]...)
}
