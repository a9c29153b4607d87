// Package model keeps the deep recogniser's model in the user's cache: the
// published weights, pinned by SHA-256, and the ONNX graph built from them.
//
// Files appear atomically, so any number of processes may share a cache.
package model

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/descry-project/descry/host/internal/atomicfile"
	"github.com/descry-project/descry/host/model/vit"
	"github.com/descry-project/descry/sdk/plugin/onnx/safetensors"
)

// ErrNotInstalled means that the cache lacks the weights, or holds a damaged
// copy. [Install] mends both.
var ErrNotInstalled = errors.New("the deep recogniser's model is not installed")

// A Model is a transformer, its weights and how its graph is to be built.
type Model struct {
	Weights     Pin
	Description vit.Description
	Options     vit.Options
}

// Install fetches the deep recogniser's weights unless the cache has them, and
// returns the path of its graph.
func Install(ctx context.Context, source Source) (string, error) {
	return Backbone().Install(ctx, source)
}

// Path returns the path of the deep recogniser's graph, with no use of the network.
func Path() (string, error) {
	return Backbone().Path()
}

// Install fetches the weights unless the cache has them, builds the graph afresh,
// and returns its path.
func (m Model) Install(ctx context.Context, source Source) (string, error) {
	if err := m.Weights.fetch(ctx, source); err != nil {
		return "", err
	}
	path, err := m.graphPath()
	if err != nil {
		return "", err
	}
	if err := m.build(path); err != nil {
		return "", err
	}
	return path, nil
}

// Path returns the path of the graph, which is built from the cached weights if
// this version of it is not there yet.
func (m Model) Path() (string, error) {
	path, err := m.graphPath()
	if err != nil {
		return "", err
	}
	if _, err = os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		err = m.build(path)
	}
	if err != nil {
		return "", err
	}
	return path, nil
}

// graphPath names the graph after everything that goes into it.
func (m Model) graphPath() (string, error) {
	key := sha256.New()
	fmt.Fprintln(key, vit.Version, m.Weights.SHA256, m.Description, m.Options.Float32, m.Options.Taps)
	for _, head := range m.Options.Heads {
		for _, layer := range head.Layers {
			fmt.Fprintln(key, head.Output, layer.In, layer.Out, layer.Kernel, layer.ReLU)
			if err := binary.Write(key, binary.LittleEndian, slices.Concat(layer.Weights, layer.Bias)); err != nil {
				return "", err
			}
		}
	}
	return cachePath(fmt.Sprintf("%s.%x.onnx", m.Description.Name, key.Sum(nil)[:8]))
}

func (m Model) build(path string) error {
	contents, err := m.Weights.read()
	if err != nil {
		return err
	}
	weights, err := safetensors.Parse(contents)
	if err != nil {
		return err
	}
	graph, err := vit.Build(m.Description, weights, m.Options)
	if err != nil {
		return err
	}
	prune(filepath.Dir(path), m.Description.Name+".")
	return atomicfile.Write(path, graph, 0o644)
}
