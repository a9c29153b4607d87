package backbone

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/descry-project/descry/host/model"
	"github.com/descry-project/descry/host/model/vit"
	"github.com/descry-project/descry/host/plugins/supervisor"
	"github.com/descry-project/descry/sdk/plugin/onnx/safetensors"
)

// The picture that scripts/backbone-fixtures gave to PyTorch.
const pictureWidth, pictureHeight = 70, 42

func picture() []byte {
	pixels := make([]byte, 3*pictureWidth*pictureHeight)
	for i := range pixels {
		y, x, colour := i/3/pictureWidth, i/3%pictureWidth, i%3
		pixels[i] = byte(x*(colour+1) + y*(3-colour) + 90*((x/20+y/15)%2))
	}
	return pixels
}

func tinyCLIP() vit.Description {
	d := vit.DINOv2Small()
	d.Name, d.Grid, d.Width, d.Hidden, d.Blocks, d.AttentionHeads = "tiny-clip", 4, 12, 24, 2, 3
	d.Epsilon, d.Activation, d.UnevenBlocks = 1e-5, vit.QuickGELU, []int{1}
	d.Names = vit.Names{
		ClassToken: "embeddings.class_embedding", Positions: "embeddings.position_embedding.weight",
		PatchProjection: "embeddings.patch_embedding", NoPatchBias: true,
		FirstNorm: "pre_layrnorm", FinalNorm: "post_layernorm",
		Block: "encoder.layers.%d.", AttentionNorm: "layer_norm1", PerceptronNorm: "layer_norm2",
		Query: "self_attn.q_proj", Key: "self_attn.k_proj", Value: "self_attn.v_proj", AttentionOutput: "self_attn.out_proj",
		Expand: "mlp.fc1", Contract: "mlp.fc2",
	}
	return d
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func skipOutsideCI(t *testing.T, reason ...any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason...)
	}
	t.Skip(reason...)
}

// builtRuntime is the folder of the real plugin. TestMain removes it.
var builtRuntime string

var buildRuntime = sync.OnceValues(func() ([]byte, error) {
	builtRuntime = must(os.MkdirTemp("", "descry-runtime"))
	return exec.Command("../../plugins/onnxruntime/build", builtRuntime).CombinedOutput()
})

func useRealRuntime(t *testing.T) {
	t.Helper()
	if output, err := buildRuntime(); err != nil {
		skipOutsideCI(t, "the runtime plugin could not be built: ", err, string(output))
	}
	t.Setenv("DESCRY_RUNTIME", builtRuntime)
}

func open(t *testing.T, graph string) *Backbone {
	t.Helper()
	b, err := Open(t.Context(), graph)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

func fixture(name string) *safetensors.File {
	return must(safetensors.Parse(must(os.ReadFile("testdata/" + name + ".safetensors"))))
}

func writeGraph(t *testing.T, contents []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "graph.onnx")
	if err := os.WriteFile(path, contents, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func runTiny(t *testing.T, options vit.Options) map[string][]float32 {
	t.Helper()
	useRealRuntime(t)
	b := open(t, writeGraph(t, must(vit.Build(tinyCLIP(), fixture("tiny-clip"), options))))
	return must(b.Run(t.Context(), pictureWidth, pictureHeight, picture()))
}

// expectClose bounds the length of the difference, as a share of want's length.
func expectClose(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d values, want %d", len(got), len(want))
	}
	var difference, length float64
	for i := range want {
		difference, length = math.Hypot(difference, float64(got[i]-want[i])), math.Hypot(length, float64(want[i]))
	}
	if !(difference <= tolerance*length) {
		t.Errorf("the relative error is %g, over %g", difference/length, tolerance)
	}
}

func TestDINOv2MatchesPyTorch(t *testing.T) {
	useRealRuntime(t)
	graph, err := model.Path()
	if err != nil {
		skipOutsideCI(t, err)
	}
	outputs := must(open(t, graph).Run(t.Context(), pictureWidth, pictureHeight, picture()))
	expectClose(t, outputs["tokens"], must(fixture("dinov2-answer").Floats("tokens")), 0.1)
}

func TestCLIPTowerMatchesPyTorch(t *testing.T) {
	for unquantised, tolerance := range map[bool]float64{true: 1e-5, false: 0.02} {
		outputs := runTiny(t, vit.Options{Float32: unquantised, Taps: []int{1}})
		for _, name := range []string{"tokens", "tokens_1"} {
			expectClose(t, outputs[name], must(fixture("tiny-clip").Floats(name)), tolerance)
		}
	}
}

func TestHeadsRunOverThePatchGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(count int) []float32 {
		values := make([]float32, count)
		for i := range values {
			values[i] = float32(random.NormFloat64())
		}
		return values
	}
	layer := func(in, out, kernel int, relu bool) vit.Layer {
		return vit.Layer{In: in, Out: out, Kernel: kernel, Weights: noise(kernel * kernel * in * out), Bias: noise(out), ReLU: relu}
	}
	heads := []vit.Head{
		{Output: "dense", Layers: []vit.Layer{layer(12, 5, 1, false)}},
		{Output: "mixed", Layers: []vit.Layer{layer(12, 7, 3, true), layer(7, 6, 1, true), layer(6, 2, 3, false)}},
	}
	outputs := runTiny(t, vit.Options{Heads: heads})
	for _, head := range heads {
		want := outputs["tokens"][12:]
		for _, layer := range head.Layers {
			want = applyLayer(layer, want, pictureWidth/patchSide, pictureHeight/patchSide)
		}
		expectClose(t, outputs[head.Output], want, 1e-5)
	}
}

func applyLayer(l vit.Layer, input []float32, columns, rows int) []float32 {
	output := make([]float32, rows*columns*l.Out)
	for i := range output {
		patch, out := i/l.Out, i%l.Out
		output[i] = l.Bias[out]
		for row := range l.Kernel * l.Kernel * l.In {
			y, x := patch/columns+row/l.In/l.Kernel-l.Kernel/2, patch%columns+row/l.In%l.Kernel-l.Kernel/2
			if x >= 0 && x < columns && y >= 0 && y < rows {
				output[i] += input[(y*columns+x)*l.In+row%l.In] * l.Weights[row*l.Out+out]
			}
		}
		if l.ReLU {
			output[i] = max(output[i], 0)
		}
	}
	return output
}

func expectUnavailable(t *testing.T, err error, cause string) {
	t.Helper()
	if !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %q, want one line of ErrUnavailable about %q", err, cause)
	}
}

func TestDamagedGraph(t *testing.T) {
	useRealRuntime(t)
	whole := must(vit.Build(tinyCLIP(), fixture("tiny-clip"), vit.Options{}))
	_, err := Open(t.Context(), writeGraph(t, whole[:len(whole)/2]))
	expectUnavailable(t, err, "graph.onnx")
}

func TestMissingLibrary(t *testing.T) {
	useRealRuntime(t)
	installRuntime(t, must(os.ReadFile(filepath.Join(builtRuntime, supervisor.RuntimeName))))
	_, err := Open(t.Context(), "unused")
	expectUnavailable(t, err, "libonnxruntime")
}
