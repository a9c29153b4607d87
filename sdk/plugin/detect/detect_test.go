package detect_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/detect"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

// newJob shows a detector of gizmos and widgets a photo of sky over grass.
func newJob(model *manifest.Model) detect.Job {
	p := manifest.Plugin{SHA256: "abc", Manifest: manifest.Manifest{
		Name: "probe", Kind: manifest.Wasm, Model: model, Concepts: []ontology.Concept{{ID: "gizmo"}, {ID: "widgetry"}},
	}}
	set, _ := manifest.NewSet([]manifest.Plugin{p})
	record := &photo.Record{
		Mask:    photo.Mask{Width: 8, Height: 8, Runs: []int32{1, 32, 2, 32}},
		Regions: []photo.Region{{Labels: []photo.Label{{Concept: "sky", Score: 0.9}}}, {Labels: []photo.Label{{Concept: "grass", Score: 0.8}}}},
	}
	record.Measure()
	return detect.Job{Set: set, Plugin: p, Record: record}
}

func ExampleFindings_Apply() {
	job := newJob(nil)
	diagonal := &plugin.Shape{Width: 2, Height: 2, Runs: []int{0, 1, 2, 1}}
	reply := plugin.Reply{Detection: plugin.Detection{Regions: []plugin.NewRegion{{Concept: "gizmo", Score: 1, Box: plugin.Box{0, 0.5, 1, 1}, Shape: diagonal}}}}
	finding, _ := job.Finding(reply, image.Pt(8, 8))
	detect.Findings{"probe": finding}.Apply(job.Set, job.Record)
	for _, region := range job.Record.Regions {
		fmt.Println(region.Labels, region.Area)
	}
	// Output:
	// [{sky 0.9}] 0.5
	// [{grass 0.8}] 0.25
	// [{gizmo 0.999}] 0.25
}

func TestTheRequestHoldsPixelsRegionsAndLabels(t *testing.T) {
	pixels := image.NewRGBA(image.Rect(0, 0, 3, 2))
	copy(pixels.Pix[12:], []byte{1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255})
	request, err := newJob(nil).Request(pixels)
	if err != nil {
		t.Fatal(err)
	}
	got, _ := request.Encode()
	want := `{"contract":1,"request":{"detect":{"width":3,"height":2,"regions":[{"id":1,"area":0.5,"box":[0,0,1,0.5],"labels":{"sky":0.9}},` +
		`{"id":2,"area":0.5,"box":[0,0.5,1,1],"labels":{"grass":0.8}}],"scenes":{}},` +
		`"tensors":[{"name":"pixels","element":"uint8","shape":[2,3,3]},{"name":"mask","element":"uint16","shape":[2,3]}]}}` + "\n" +
		strings.Repeat("\x00", 9) + "\x01\x02\x03\x04\x05\x06\x07\x08\x09" + "\x01\x00\x01\x00\x01\x00\x02\x00\x02\x00\x02\x00"
	if string(got) != want {
		t.Errorf("got %q", got)
	}
}

func TestWhateverPassesTheCheckLeavesASoundRecord(t *testing.T) {
	fraction := rapid.OneOf(rapid.Float32Range(0, 1), rapid.Float32Range(0, 1), rapid.SampledFrom([]float32{0, 1, 1, -1, 2, float32(math.NaN())}))
	region := rapid.Custom(func(t *rapid.T) plugin.NewRegion {
		sides := rapid.SliceOfN(fraction, 4, 4).Draw(t, "sides")
		slices.Sort(sides)
		r := plugin.NewRegion{Concept: "gizmo", Score: fraction.Draw(t, "score"), Box: plugin.Box(sides)}
		if rapid.Bool().Draw(t, "shaped") {
			r.Shape = &plugin.Shape{Width: 2, Height: 1, Runs: rapid.SliceOfN(rapid.IntRange(-1, 2), 1, 3).Draw(t, "runs")}
		}
		return r
	})
	rapid.Check(t, func(t *rapid.T) {
		job := newJob(nil)
		finding, err := job.Finding(plugin.Reply{Detection: plugin.Detection{
			Labels:  []plugin.RegionLabel{{Region: rapid.IntRange(1, 3).Draw(t, "region"), Concept: "widgetry", Score: fraction.Draw(t, "score")}},
			Regions: rapid.SliceOfN(region, 0, 3).Draw(t, "regions"),
		}}, image.Pt(8, 8))
		if err != nil {
			return
		}
		detect.Findings{"probe": finding}.Apply(job.Set, job.Record)
		if _, err := job.Record.MarshalBinary(); err != nil || len(job.Record.Mask.Pixels()) != 64 {
			t.Fatal(job.Record, err)
		}
		for _, r := range job.Record.Regions {
			for _, label := range slices.Concat(r.Labels, r.Taught, job.Record.Concepts) {
				if !(label.Score > 0 && label.Score < 1 && r.Area > 0) {
					t.Fatalf("%+v", r)
				}
			}
		}
	})
}

func TestAModelsBoxesBecomeDistinctRegions(t *testing.T) {
	job := newJob(&manifest.Model{
		Width: 4, Height: 4, Crop: true, Scores: "logits", Boxes: "boxes", Activation: "softmax",
		Labels: map[string][]int{"gizmo": {0, 1}, "widgetry": {2}},
	})
	reply := plugin.Reply{Tensors: []plugin.Tensor{
		plugin.FloatTensor("logits", nil, []float32{9, 9, -9, 0, 1, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 9}),
		plugin.FloatTensor("boxes", nil, []float32{0.5, 0.5, 1, 0.5, 0.5, 0.5, 0.9, 0.5, 0, 0, 1, 1, 0.5, 0.5, 0.1, 0.1}),
	}}
	finding, err := job.Finding(reply, image.Pt(200, 100))
	var got string
	for _, r := range finding.Regions {
		got += fmt.Sprintf("%s %.2f %v; ", r.Concept, r.Score, r.Box)
	}
	if err != nil || got != "gizmo 1.00 [0.25 0.25 0.75 0.75]; widgetry 1.00 [0.25 0 0.5 0.5]; " {
		t.Errorf("got %s%v", got, err)
	}
	job.Plugin.Model.Labels["gizmo"] = []int{4}
	if _, err := job.Finding(reply, image.Pt(200, 100)); err == nil || !strings.Contains(err.Error(), "has 4 classes") {
		t.Errorf("got %v", err)
	}
}

func TestAGuidedDetectorSkipsUnlikelyPhotos(t *testing.T) {
	job := newJob(nil)
	job.Plugin.Concepts, job.Record.Recogniser = []ontology.Concept{{ID: "plains_zebra", Parents: []string{"zebra"}}}, photo.Deep
	if job.Set, _ = manifest.NewSet([]manifest.Plugin{job.Plugin}); job.Skipped() != nil {
		t.Error("a detector that never asked to be guided was skipped")
	}
	job.Record.Concepts = []photo.Label{{Concept: "sofa", Score: 0.9}, {Concept: "wall", Score: 0.9}}
	if job.Plugin.Guided = true; job.Skipped() == nil || len((detect.Findings{"probe": *job.Skipped()}).Lacking(job.Set)) > 0 {
		t.Error("a photo with no sign of a zebra is still waiting for the detector")
	}
	job.Record.Concepts = []photo.Label{{Concept: "zebra", Score: 0.1}}
	if request, err := job.Request(image.NewRGBA(image.Rect(0, 0, 8, 8))); job.Skipped() != nil || err != nil || request.Detect.Zone == nil {
		t.Errorf("a photo that may show a zebra was skipped, or has no zone: %v", err)
	}
}
