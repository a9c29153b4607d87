// Package model keeps the deep recogniser's model in the user's cache: the
// published weights, pinned by SHA-256, and the ONNX graph built from them.
//
// Files appear atomically, so any number of processes may share a cache.
package model

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/descry-project/descry/host/model/safetensors"
	"github.com/descry-project/descry/host/model/vit"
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

// Install fetches the weights unless the cache has them, and returns [Model.Path].
func (m Model) Install(ctx context.Context, source Source) (string, error) {
	if err := m.Weights.fetch(ctx, source); err != nil {
		return "", err
	}
	return m.Path()
}

// Path returns the path of the graph, which is built from the cached weights if
// this version of it is not there yet.
func (m Model) Path() (string, error) {
	key := sha256.New()
	if err := json.NewEncoder(key).Encode([]any{vit.Version, m}); err != nil {
		return "", fmt.Errorf("describing the model: %w", err)
	}
	path, err := cachePath(fmt.Sprintf("%s-%x.onnx", m.Description.Name, key.Sum(nil)[:8]))
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return path, err
	}
	contents, err := m.Weights.read()
	if err != nil {
		return "", err
	}
	weights, err := safetensors.Parse(contents)
	if err != nil {
		return "", err
	}
	graph, err := vit.Build(m.Description, weights, m.Options)
	if err != nil {
		return "", err
	}
	return path, writeAtomically(path, graph)
}

// cachePath returns where a file of that name belongs.
func cachePath(name string) (string, error) {
	folder := os.Getenv("DESCRY_CACHE")
	if folder == "" {
		caches, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no cache folder, so set DESCRY_CACHE: %w", err)
		}
		folder = filepath.Join(caches, "descry")
	}
	return filepath.Abs(filepath.Join(folder, "models", name))
}

func writeAtomically(path string, contents []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".writing-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(contents)
	if err := errors.Join(err, file.Chmod(0o644), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
