package engine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// halves makes a photo with sky on top, and below it a region whose embedding points along one axis.
func halves(id, below string, axis int) engine.Photo {
	embedding := func(axis int) photo.Embedding {
		e := make(photo.Embedding, 128)
		e[axis] = 127
		return e
	}
	record := photo.Record{
		Recogniser: photo.Deep, Model: annotate.Model(photo.Deep), Width: 10, Height: 20,
		Mask: photo.NewMask(1, 2, []int32{1, 2}), Embedding: embedding(0),
		Regions: []photo.Region{
			{Labels: []photo.Label{{Concept: "sky", Score: 0.9}}, Embedding: embedding(0)},
			{Labels: []photo.Label{{Concept: below, Score: 0.9}}, Embedding: embedding(axis)},
		},
	}
	return engine.Photo{ID: id, Paths: []string{id + ".jpg"}, Record: must(record.MarshalBinary())}
}

func stocked(photos ...engine.Photo) (*engine.Engine, *engine.Memory) {
	store := new(engine.Memory)
	for _, p := range photos {
		must(0, store.Put(p))
	}
	return engine.New(store), store
}

// found has a low cut-off, so that these tests do not turn on how taught concepts are calibrated.
func found(e *engine.Engine, query string) string {
	var ids []string
	for _, hit := range must(e.Search(engine.SearchRequest{Query: query, MinScore: new(float32(0.15))})).Hits {
		ids = append(ids, hit.ID)
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

func expect(t *testing.T, e *engine.Engine, query, want string) {
	t.Helper()
	if got := found(e, query); got != want {
		t.Errorf("%s: got %q, want %q", query, got, want)
	}
}

func lower(id string) engine.Target { return engine.Target{ID: id, Regions: []int{2}} }

// call sends a request as the browser does.
func call[Reply any](e *engine.Engine, method string, request any, buffers ...[]byte) (reply Reply) {
	text, _, err := e.Handle(method, must(json.Marshal(request)), buffers)
	must(0, err)
	must(0, json.Unmarshal(text, &reply))
	return reply
}

func Example() {
	e, _ := stocked(halves("coast", "sea", 1), halves("meadow", "sea", 2))
	fmt.Println(found(e, "sky above water"))

	_, _ = e.Label(engine.LabelRequest{Target: engine.Target{ID: "meadow", Regions: []int{2}}, Verdict: photo.Relabel, Concept: "grass"})
	fmt.Println(found(e, "sky above water"))
	// Output:
	// coast meadow
	// coast
}

func TestTeachingFindsLikeRegionsAndLearnsFromCorrections(t *testing.T) {
	e, store := stocked(halves("a", "dog", 1), halves("b", "dog", 1), halves("c", "dog", 1), halves("d", "dog", 2), halves("e", "dog", 2))
	must(e.Teach(engine.TeachRequest{Concept: "Rex", Examples: []engine.Target{lower("a"), lower("b")}}))
	expect(t, e, "rex below sky", "a b c")
	expect(t, e, "dog", "a b c d e")

	must(0, store.Put(halves("later", "dog", 1)))
	expect(t, e, "rex", "a b c later")

	must(e.Label(engine.LabelRequest{Target: lower("d"), Verdict: photo.Confirm, Concept: "rex"}))
	expect(t, e, "rex", "a b c d e later")
	must(e.Label(engine.LabelRequest{Target: lower("d"), Verdict: photo.Reject, Concept: "rex"}))
	expect(t, e, "rex", "a b c later")

	must(e.Forget(engine.ForgetRequest{Word: "Rex"}))
	expect(t, e, "rex", "a b")
}

func TestLessonsFollowANewAnalysis(t *testing.T) {
	e, store := stocked(halves("a", "dog", 1), halves("b", "dog", 1), halves("c", "dog", 2))
	change := must(e.Teach(engine.TeachRequest{Concept: "rex", Examples: []engine.Target{lower("a")}}))
	again := halves("a", "dog", 2)
	again.Edits = change.Edits["a"]
	must(0, store.Put(again))
	must(e.Relearn())
	expect(t, e, "rex", "a c")
}

func TestWhatTheBrowserStoresRestoresTheLibrary(t *testing.T) {
	photos := []engine.Photo{halves("a", "dog", 1), halves("b", "dog", 1), halves("c", "cat", 2)}
	e, _ := stocked(photos...)
	photos[0].Edits = call[engine.Change](e, "teach", engine.TeachRequest{Concept: "rex", Examples: []engine.Target{lower("a")}}).Edits["a"]
	vocabulary := call[engine.Change](e, "define", engine.Macro{Word: "my lot", Query: "rex or cat"}).Vocabulary

	restored, _ := stocked()
	broken := engine.Photo{ID: "broken", Paths: []string{"broken.jpg"}, Record: photos[0].Record[:20]}
	reply := call[engine.AddReply](restored, "add", engine.AddRequest{Photos: append(photos, broken), Vocabulary: &vocabulary})
	if len(reply.Failures) != 1 || !strings.Contains(reply.Failures["broken"], "damaged") {
		t.Errorf("failures: %v", reply.Failures)
	}
	expect(t, restored, "my lot", "a b c")

	call[struct{}](restored, "remove", engine.RemoveRequest{IDs: []string{"a", "broken"}})
	expect(t, restored, "my lot", "b c")
	page := call[engine.ListReply](restored, "list", engine.ListRequest{Offset: 1, Limit: 5})
	if page.Total != 2 || len(page.Photos) != 1 || !slices.Equal(page.Photos[0].Names, []string{"sky", "cat"}) {
		t.Errorf("page: %+v", page)
	}
}

func TestASavedIndexCatchesUp(t *testing.T) {
	e, store := stocked(halves("a", "dog", 1), halves("b", "dog", 1))
	var saved bytes.Buffer
	must(0, e.SaveIndex(&saved))
	store.Remove("a")
	must(0, store.Put(halves("c", "dog", 2)))

	later := engine.New(store)
	must(0, later.LoadIndex(saved.Bytes()))
	expect(t, later, "dog", "b c")
	if later.Unsaved() != 2 {
		t.Errorf("%d photos were indexed again, want 2", later.Unsaved())
	}

	backup, _ := stocked(halves("z", "dog", 1))
	must(0, backup.LoadIndex(saved.Bytes()))
	expect(t, backup, "dog", "z")
}

func TestTheSamePixelsGetTheSameRecordThroughJSON(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 40, 30))
	for i := range picture.Pix {
		picture.Pix[i] = [2][4]byte{{70, 130, 230, 255}, {50, 140, 40, 255}}[2*i/len(picture.Pix)][i%4]
	}
	e, _ := stocked()
	reply := call[engine.AnalyseReply](e, "analyse", engine.PixelsRequest{Width: 40, Height: 30, PhotoWidth: 400, PhotoHeight: 300}, picture.Pix)
	direct := must(engine.Pixels{Image: picture, Width: 400, Height: 300}.Analyse(nil))
	if !reflect.DeepEqual(reply.Record, must(direct.MarshalBinary())) {
		t.Error("the records differ")
	}
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	e, _ := stocked(halves("a", "dog", 1))
	for _, c := range []struct{ method, request, want string }{
		{"divine", `{}`, "no method"},
		{"search", `{"query":`, "malformed request"},
		{"analyse", `{"width": 2, "height": 2}`, "are not 2×2"},
		{"inspect", `{"name": "Trip/clip.MOV"}`, "video"},
		{"view", `{"id": "b"}`, "no such photo"},
		{"list", `{"offset": -1}`, "at a time"},
		{"label", `{"id": "a", "verdict": "confirm", "regions": [3]}`, "no region 3"},
		{"label", `{"id": "a", "verdict": "ponder", "regions": [1]}`, "unknown verdict"},
		{"teach", `{"concept": "rex"}`, "at least one example"},
		{"teach", `{"concept": "above", "examples": [{"id": "a", "regions": [1]}]}`, "part of the language"},
		{"label", `{"id": "a", "verdict": "relabel", "regions": [1], "concept": "left"}`, "part of the language"},
		{"add", `{"vocabulary": {"version": 2}}`, "newer Descry"},
	} {
		if _, _, err := e.Handle(c.method, []byte(c.request), [][]byte{{1, 2, 3}}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %s", c.method, c.request, err, c.want)
		}
	}
}
