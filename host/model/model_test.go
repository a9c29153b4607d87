package model_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/descry-project/descry/host/model"
	"github.com/descry-project/descry/host/model/vit"
)

// tiny returns a transformer with no blocks and its published file, and empties the cache.
func tiny(t *testing.T) (model.Model, []byte) {
	t.Helper()
	t.Setenv("DESCRY_CACHE", t.TempDir())
	published, err := os.ReadFile("../backbone/testdata/tiny-clip.safetensors")
	if err != nil {
		t.Fatal(err)
	}
	return model.Model{
		Weights: model.Pin{Repository: "maker/tiny", File: "model.safetensors", Size: int64(len(published)), SHA256: fmt.Sprintf("%x", sha256.Sum256(published))},
		Description: vit.Description{Name: "tiny", Patch: 14, Grid: 4, Width: 12, Deviation: [3]float32{1, 1, 1}, Names: vit.Names{
			ClassToken: "embeddings.class_embedding", Positions: "embeddings.position_embedding.weight",
			PatchProjection: "embeddings.patch_embedding", NoPatchBias: true, FinalNorm: "post_layernorm",
		}},
	}, published
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	t.Helper()
	routes := http.NewServeMux()
	routes.Handle("/maker/tiny/resolve/main/model.safetensors", handler)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	return server
}

func withRanges(contents []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(contents))
	}
}

func install(t *testing.T, m model.Model, source model.Source) string {
	t.Helper()
	path, err := m.Install(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func expectRefusal(t *testing.T, m model.Model, source model.Source, cause string) {
	t.Helper()
	if _, err := m.Install(t.Context(), source); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %q, want one line about %q", err, cause)
	}
	if path, err := m.Path(); path != "" || !errors.Is(err, model.ErrNotInstalled) {
		t.Errorf("Path gave %q, %v; want ErrNotInstalled", path, err)
	}
}

func TestNoNetwork(t *testing.T) {
	m, _ := tiny(t)
	serve(t, http.NotFound).Close()
	expectRefusal(t, m, model.Source{}, "cannot download maker/tiny")
}

func TestServerRefuses(t *testing.T) {
	m, _ := tiny(t)
	serve(t, http.NotFound)
	expectRefusal(t, m, model.Source{}, "404 Not Found")
}

func TestCorruptDownloadIsDiscarded(t *testing.T) {
	m, published := tiny(t)
	flipped := slices.Clone(published)
	flipped[len(flipped)/2] ^= 1
	for _, corrupt := range [][]byte{flipped, []byte("<p>Sign in to this network"), slices.Concat(flipped, flipped)} {
		serve(t, withRanges(corrupt))
		expectRefusal(t, m, model.Source{}, "corrupt")
	}
	serve(t, withRanges(published))
	install(t, m, model.Source{})
}

func TestInterruptedDownloadResumes(t *testing.T) {
	for _, honoursRanges := range []bool{true, false} {
		m, published := tiny(t)
		half := len(published) / 2
		serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(len(published)))
			_, _ = w.Write(published[:half])
		})
		expectRefusal(t, m, model.Source{}, "stopped at 50%")

		serve(t, func(w http.ResponseWriter, r *http.Request) {
			if got, want := r.Header.Get("Range"), fmt.Sprintf("bytes=%d-", half); got != want {
				t.Errorf("asked for the range %q, want %q", got, want)
			}
			if !honoursRanges {
				r.Header.Del("Range")
			}
			withRanges(published)(w, r)
		})
		var done, total int64
		install(t, m, model.Source{Progress: func(d, t int64) { done, total = d, t }})
		if done != m.Weights.Size || total != done {
			t.Errorf("progress ended at %d of %d, want %d", done, total, m.Weights.Size)
		}
	}
}

func TestConcurrentInstallsDownloadOnce(t *testing.T) {
	m, published := tiny(t)
	var downloads atomic.Int32
	serve(t, func(w http.ResponseWriter, r *http.Request) {
		downloads.Add(1)
		withRanges(published)(w, r)
	})
	var installers sync.WaitGroup
	for range 4 {
		installers.Go(func() {
			if _, err := m.Install(t.Context(), model.Source{}); err != nil {
				t.Error(err)
			}
		})
	}
	installers.Wait()
	if downloads.Load() != 1 {
		t.Errorf("downloaded %d times", downloads.Load())
	}
}

func write(t *testing.T, path string, contents []byte) {
	t.Helper()
	if err := os.WriteFile(path, contents, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestInstallFromAFolder(t *testing.T) {
	m, published := tiny(t)
	serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the network was used") })
	source := model.Source{Folder: t.TempDir()}
	file := filepath.Join(source.Folder, "model.safetensors")
	expectRefusal(t, m, source, file)
	write(t, file, []byte("a pointer to a large file"))
	expectRefusal(t, m, source, "has 25 bytes")
	write(t, file, make([]byte, len(published)))
	expectRefusal(t, m, source, "SHA-256")
	write(t, file, published)
	install(t, m, source)
}

func TestNewHeadsAreBuiltWithoutTheNetwork(t *testing.T) {
	m, published := tiny(t)
	server := serve(t, withRanges(published))
	old := install(t, m, model.Source{})
	server.Close()
	if err := os.Chtimes(old, time.Time{}, time.Now().AddDate(0, -1, 0)); err != nil {
		t.Fatal(err)
	}
	layer := vit.Layer{In: 12, Out: 1, Kernel: 1, Weights: make([]float32, 12), Bias: []float32{0}}
	m.Options.Heads = []vit.Head{{Output: "score", Layers: []vit.Layer{layer}}}
	var want []string
	for _, weight := range []float32{1, 2} {
		layer.Weights[5] = weight
		path, err := m.Path()
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, path)
	}
	slices.Sort(want)
	if got, _ := filepath.Glob(filepath.Join(filepath.Dir(old), "*.onnx")); !slices.Equal(got, want) {
		t.Errorf("the cache holds %v, want the two new graphs %v", got, want)
	}
}

func TestInstallMendsADamagedCache(t *testing.T) {
	m, published := tiny(t)
	serve(t, withRanges(published))
	graph := install(t, m, model.Source{})
	want, _ := os.ReadFile(graph)
	write(t, graph, nil)
	write(t, filepath.Join(filepath.Dir(graph), m.Weights.SHA256+".safetensors"), nil)
	if got, _ := os.ReadFile(install(t, m, model.Source{})); len(got) == 0 || !bytes.Equal(got, want) {
		t.Error("the graph was not restored")
	}
}
