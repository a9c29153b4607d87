//go:build unix

package plugins_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/host/indexer"
	"github.com/descry-project/descry/host/internal/corpus"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/host/plugins/project"
	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/host/plugins/supervisor"
	"github.com/descry-project/descry/host/walk"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin/manifest"
	"github.com/descry-project/descry/sdk/plugin/onnx"
)

// A trial is a library of plain pictures, named by their widths, indexed under one plugin.
type trial struct {
	notices []string
	// tamed names the pictures that the plugin labelled.
	tamed []string
}

func indexWith(t *testing.T, folder string, shade func(width int) uint8, widths ...int) (result trial) {
	t.Helper()
	install(t, folder)
	photos := t.TempDir()
	for _, width := range widths {
		picture := image.NewGray(image.Rect(0, 0, width, 16))
		picture.Pix = bytes.Repeat([]byte{shade(width)}, len(picture.Pix))
		var encoded bytes.Buffer
		check(t, errors.Join(png.Encode(&encoded, picture), os.WriteFile(filepath.Join(photos, fmt.Sprint(width, ".png")), encoded.Bytes(), 0o600)))
	}
	var mutex sync.Mutex
	a, err := analyser.New(photo.Classic, func(line string) {
		mutex.Lock()
		defer mutex.Unlock()
		result.notices = append(result.notices, strings.ReplaceAll(line, photos+"/", ""))
	})
	check(t, err)
	l, err := library.Create(t.TempDir())
	check(t, err)
	defer l.Close()
	x := indexer.Indexer{Library: l, Analyser: a, Progress: func(int, int) {}, Skipped: func(s walk.Skip) { t.Error(s) }}
	tally, err := x.Run(t.Context(), []string{photos})
	a.Close()
	check(t, err)
	if _, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); !errors.Is(err, syscall.ECHILD) {
		t.Error("a process was left behind")
	}
	found, err := l.Engine().Search(engine.SearchRequest{Query: "tamed"})
	check(t, err)
	if tally.Analysed != len(widths) || found.Searched != len(widths) || len(found.Warnings) > 0 {
		t.Errorf("the library is not whole: %+v, %d searched, %q", tally, found.Searched, found.Warnings)
	}
	for _, hit := range found.Hits {
		result.tamed = append(result.tamed, filepath.Base(hit.Paths[0]))
	}
	slices.Sort(result.tamed)
	return result
}

func grey(int) uint8 { return 128 }

func (r trial) expect(t *testing.T, plugin string, causes map[int]string) {
	t.Helper()
	for width, cause := range causes {
		want := regexp.MustCompile(fmt.Sprintf(`^Plugin %q failed on %d.png: .*%s`, plugin, width, cause))
		if !slices.ContainsFunc(r.notices, want.MatchString) {
			t.Errorf("no notice matches %s in\n%s", want, strings.Join(r.notices, "\n"))
		}
	}
	if !slices.Equal(r.tamed, []string{"100.png", "110.png"}) || len(r.notices) != len(causes) {
		t.Errorf("labelled %v, with the notices %q", r.tamed, r.notices)
	}
}

// overTemplate writes the files of a folder of testdata over a new project, which brings the kit.
func overTemplate(t *testing.T, name string, kind manifest.Kind, language string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), name)
	_, err := project.Create(folder, kind, language)
	check(t, err)
	sources, _ := filepath.Glob(filepath.Join("testdata", name, "*"))
	for _, source := range sources {
		content, err := os.ReadFile(source)
		check(t, errors.Join(err, os.WriteFile(filepath.Join(folder, filepath.Base(source)), content, 0o600)))
	}
	return folder
}

func TestAnUnrulyModuleCostsOnlyItsOwnLabels(t *testing.T) {
	folder := overTemplate(t, "unruly-wasm", manifest.Wasm, "c")
	indexWith(t, folder, grey, 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110).expect(t, "unruly-wasm", map[int]string{
		101: "no answer in 3s", 102: "out of memory at 256 MiB", 103: "crashed: .*unreachable", 104: "over the limit of 1 MiB", 105: "malformed",
		106: "region 9999, which does not exist", 107: "crashed: .*stack overflow", 108: `"person", which is not one of its own`, 109: "over the limit of 1 MiB",
	})
}

func TestRecursionWithNoLoopMeetsTheDeadline(t *testing.T) {
	folder := overTemplate(t, "unruly-wasm", manifest.Wasm, "c")
	edit(t, folder, `"seconds": 3`, `"seconds": 1`)
	indexWith(t, folder, grey, 99, 100, 110).expect(t, "unruly-wasm", map[int]string{99: "no answer in 1s"})
}

func TestAnUnrulyProgramCostsOnlyItsOwnLabels(t *testing.T) {
	folder := overTemplate(t, "unruly-native", manifest.Native, "go")
	indexWith(t, folder, grey, 100, 101, 102, 103, 104, 105, 106, 107, 110).expect(t, "unruly-native", map[int]string{
		101: "no answer in 3s", 102: "crashed", 103: "crashed", 104: "over the limit of 1 MiB", 105: "NaN",
		106: "region 9999, which does not exist", 107: "panic: on purpose",
	})
}

func TestAnUnrulyModelCostsOnlyItsOwnLabels(t *testing.T) {
	runtime, _ := filepath.Abs(cmp.Or(os.Getenv("DESCRY_RUNTIME"), "../../bin"))
	t.Setenv("DESCRY_RUNTIME", runtime)
	_, err := supervisor.FindRuntime()
	corpus.Require(t, err)

	// It multiplies matrices whose side grows with the picture's brightness, and takes a root that a dim one makes NaN.
	var g onnx.Graph
	light := g.OpWith("ReduceMax", []onnx.Attribute{onnx.Int("keepdims", 0)}, g.Input("pixels", onnx.Float32, "1", "3", "32", "32"))
	side := g.OpWith("Cast", []onnx.Attribute{onnx.Int("to", int(onnx.Int64))}, g.Op("Add", g.Op("Mul", g.Op("Floor", light), g.Floats([]float32{4000, 4000})), g.Floats([]float32{1})))
	matrix := g.Op("Expand", g.Op("Sub", light, light), side)
	for range 400 {
		matrix = g.Op("MatMul", matrix, matrix)
	}
	root := g.Op("Sqrt", g.Op("Mul", light, g.Op("Sub", light, g.Floats([]float32{0.25}))))
	g.Output("logits", g.Op("Add", g.Op("ReduceMax", matrix), root), "1", "1")
	folder := overTemplate(t, "unruly-model", manifest.ONNX, "go")
	edit(t, folder, `verdant`, `tamed`, `"file"`, `"seconds": 2, "file"`)
	check(t, os.WriteFile(filepath.Join(folder, "model.onnx"), g.Encode("unruly"), 0o600))

	shade := func(width int) uint8 { return cmp.Or(map[int]uint8{101: 255, 105: 30}[width], 128) }
	indexWith(t, folder, shade, 100, 101, 105, 110).expect(t, "unruly-model", map[int]string{101: "no answer in 2s", 105: "NaN"})
}

func TestAPluginThatKeepsFailingIsSetAside(t *testing.T) {
	folder := overTemplate(t, "broken", manifest.Wasm, "c")
	edit(t, folder, "contrasty", "tamed")
	widths := make([]int, 40)
	for i := range widths {
		widths[i] = 1 + i
	}
	// It answers with the template's word, which its manifest no longer has.
	notices := indexWith(t, folder, grey, widths...).notices
	want := []string{`Plugin "broken" keeps failing, and is set aside until the next run.`, `Plugin "broken" failed on 24 photos in all.`}
	if len(notices) != 12 || !slices.Equal(notices[10:], want) {
		t.Errorf("got the notices\n%s", strings.Join(notices, "\n"))
	}
}

func TestAChangedPackageIsNotRun(t *testing.T) {
	p := install(t, overTemplate(t, "pinned", manifest.Wasm, "c"))
	paths, _ := filepath.Glob(filepath.Join(registry.Default().Folder(p.Plugin), "*.descry-plugin"))
	content, err := os.ReadFile(paths[0])
	check(t, errors.Join(err, os.WriteFile(paths[0], append(content, 0), 0o600)))
	var notices []string
	a, err := analyser.New(photo.Classic, func(line string) { notices = append(notices, line) })
	check(t, err)
	defer a.Close()
	sample := project.Samples()[1]
	if found := a.Detectors.Run(t.Context(), sample.Name, sample.Pixels, sample.Record, nil); len(found) > 0 || !strings.Contains(fmt.Sprint(notices), `"pinned" cannot run: its package has changed`) {
		t.Errorf("got %v and %q", found, notices)
	}
}

// edit replaces text in a project's manifest.
func edit(t *testing.T, folder string, pairs ...string) {
	t.Helper()
	path := filepath.Join(folder, manifest.FileName)
	text, err := os.ReadFile(path)
	check(t, errors.Join(err, os.WriteFile(path, []byte(strings.NewReplacer(pairs...).Replace(string(text))), 0o600)))
}
