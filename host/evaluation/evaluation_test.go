package evaluation

import (
	"bytes"
	"encoding/xml"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var settings = Settings{MinScore: 0.5, Depth: 3}

func TestFiguresWorkedByHand(t *testing.T) {
	f := settings.Measure([]Result{{0.9, Relevant}, {0.8, Decoy}, {0.6, Relevant}, {0.5, Irrelevant}, {0, Relevant}, {0, Decoy}})
	for name, pair := range map[string][2]float64{
		"precision":   {*f.Precision, 2.0 / 4},
		"recall":      {*f.Recall, 2.0 / 3},
		"AP":          {*f.AveragePrecision, (1 + 2.0/3 + 3.0/6) / 3},
		"rank":        {*f.Rank, (0 + 2 + 4.5 - 3) / (6 * 3)},
		"NDCG":        {*f.NDCG, (1 + 0.5) / (1 + 1/math.Log2(3) + 0.5)},
		"arrangement": {*f.Arrangement, (2 + 1 + 0.5) / 6},
		"curve at 0":  {f.Curve[0], 1},
		"curve at ½":  {f.Curve[CurveSteps/2], 2.0 / 3},
		"curve at 1":  {f.Curve[CurveSteps], 0.5},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestAQueryWithNothingToFindCostsOnlyPrecision(t *testing.T) {
	perfect, absent := settings.Measure([]Result{{1, Relevant}, {0, Irrelevant}}), settings.Measure([]Result{{0.7, Irrelevant}})
	if absent.Recall != nil || absent.AveragePrecision != nil || absent.Rank != nil {
		t.Errorf("got %+v, want no recall, AP or rank", absent)
	}
	if sum := Summarise([]Figures{perfect, absent}); *sum.Precision != 0.5 || *sum.Recall != 1 || *sum.AveragePrecision != 1 || *sum.Rank != 0 || sum.Curve[CurveSteps] != 1 {
		t.Errorf("got %+v", sum)
	}
}

func TestTheOrderOfTiesChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		results := rapid.SliceOf(rapid.Custom(func(t *rapid.T) Result {
			return Result{float32(rapid.IntRange(0, 3).Draw(t, "score")) / 3, Answer(rapid.IntRange(0, 2).Draw(t, "answer"))}
		})).Draw(t, "results")
		shuffled := rapid.Permutation(slices.Clone(results)).Draw(t, "shuffled")
		if a, b := settings.Measure(results), settings.Measure(shuffled); !reflect.DeepEqual(a, b) {
			t.Fatalf("%+v, and then %+v", a, b)
		}
	})
}

func TestReadingQueries(t *testing.T) {
	queries, err := ReadQueries([]byte("\ufeff\r\n" + `{"query": "dog", "relevant": []}` + "\r\n\r\n" + "{\"query\": \"cat\",\n\"relevant\": [\"a\"]}"))
	if err != nil || len(queries) != 2 || queries[0].Line != 2 || queries[1].Line != 4 || queries[1].Text != "cat" {
		t.Errorf("got %+v, %v", queries, err)
	}
	for file, want := range map[string]string{
		" \n":                      "no queries",
		`{"query": "dog"}`:         `line 1 has no list of "relevant"`,
		"\n" + `{"unsur": []}`:     `line 2: json: unknown field "unsur"`,
		`{"relevant": []}` + "\n{": "line 2: unexpected EOF",
	} {
		if _, err := ReadQueries([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestNames(t *testing.T) {
	names := NewNames(map[string]string{"/p/2019/a.jpg": "1", "/p/2020/a.jpg": "2", "/p/b.1.png": "3", "/p/copy/b.1.png": "3"})
	for name, want := range map[string]string{"2019/a": "1", "./2020/a.jpg": "2", "/p/2020/a.jpg": "2", "b.1": "3", "a": "", "b": "", "019/a": "", "": ""} {
		if got, err := names.find(name); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", name, got, err, want)
		}
	}
	if names.Photos != 3 {
		t.Errorf("counted %d photos, want 3", names.Photos)
	}
}

func TestAKindStaysTextInThePlot(t *testing.T) {
	const name = `<b>R&D</b>`
	var svg struct {
		Texts []string   `xml:"text"`
		Lines []struct{} `xml:"polyline"`
	}
	plot := Plot([]Series{{name, settings.Measure([]Result{{1, Relevant}})}, {"absent", settings.Measure(nil)}})
	if err := xml.NewDecoder(bytes.NewReader(plot)).Decode(&svg); err != nil || len(svg.Lines) != 1 || !slices.Contains(svg.Texts, name+" (AP 1.00)") {
		t.Errorf("got %+v, %v", svg, err)
	}
}
