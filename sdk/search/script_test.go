package search_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/search"
)

// TestScripts runs the files in testdata, whose format testdata/README.md describes.
func TestScripts(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatal("no scripts", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) { runScript(t, must(os.ReadFile(file))) })
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type script struct {
	*testing.T
	ontology *ontology.Ontology
	index    *search.Index
	// sees is nil where the recogniser gives every concept that has no definition.
	sees []string
	// letters names each photo's regions, in order of id.
	letters map[string]string
}

func runScript(t *testing.T, text []byte) *script {
	s := &script{T: t, ontology: ontology.Builtin(), index: search.New(ontology.Builtin()), letters: map[string]string{}}
	var blocks [][]string
	for line := range strings.Lines(string(text)) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "" || trimmed[0] == '#':
		case line[0] == ' ':
			blocks[len(blocks)-1] = append(blocks[len(blocks)-1], trimmed)
		default:
			blocks = append(blocks, []string{trimmed})
		}
	}
	for _, block := range blocks {
		s.command(block[0], block[1:])
	}
	return s
}

func (s *script) command(head string, body []string) {
	verb, rest, _ := strings.Cut(head, " ")
	switch verb {
	case "photo":
		document, letters := drawPhoto(rest, body)
		s.letters[rest] = letters
		s.check(s.index.Put(document))
	case "remove":
		s.index.Remove(rest)
	case "sees":
		s.sees = strings.Fields(rest)
	case "define":
		word, query, _ := strings.Cut(rest, " = ")
		s.ontology = must(oquel.Define(s.ontology, word, query))
		s.check(s.index.SetOntology(s.ontology))
	case "kind":
		id, parent, _ := strings.Cut(rest, " of ")
		s.ontology = must(s.ontology.With(ontology.Concept{ID: id, Parents: []string{parent}}))
		s.check(s.index.SetOntology(s.ontology))
	case "query":
		s.query(rest, body)
	default:
		s.Fatalf("unknown command %q", head)
	}
}

func (s *script) check(err error) {
	if err != nil {
		s.Fatal(err)
	}
}

func (s *script) vocabulary() *ontology.Ontology {
	sees := s.sees
	for _, c := range ontology.Builtin().Concepts() {
		if s.sees == nil && c.Definition == "" && c.ID != "pool" {
			sees = append(sees, c.ID)
		}
	}
	return s.index.Vocabulary(sees)
}

// query checks each expectation on the index as it is, and again on its binary form with the canonical text.
func (s *script) query(text string, body []string) {
	request := search.Request{MinScore: search.DefaultMinScore, Explain: true}
	if text != "" {
		query, err := oquel.Compile(text, s.vocabulary())
		if err != nil {
			if want, expected := strings.CutPrefix(body[0], "error "); !expected || !strings.Contains(err.Error(), want) {
				s.Errorf("%s: %v", text, err)
			}
			return
		}
		request.Query = query
	}
	body = slices.DeleteFunc(body, func(line string) bool { return s.ask(&request, line) })
	if len(body) == 0 {
		s.Fatalf("%s: nothing is expected", text)
	}
	results := must(s.index.Search(request))
	for _, line := range body {
		verb, want, _ := strings.Cut(line, " ")
		if got, ok := s.expect(verb, want, request, results); !ok {
			s.Errorf("%s: want %s, got %s", text, line, got)
		}
	}
	var saved bytes.Buffer
	must(s.index.WriteTo(&saved))
	if text != "" {
		request.Query = must(oquel.Compile(request.Query.Canonical, s.vocabulary()))
	}
	if again := must(must(search.Open(saved.Bytes(), s.ontology)).Search(request)); ranking(again) != ranking(results) {
		s.Errorf("%s: found %s, but %s once saved and reprinted", text, ranking(results), ranking(again))
	}
}

func (s *script) ask(request *search.Request, line string) bool {
	switch f := strings.Fields(line); f[0] {
	case "example":
		example := search.Example{ID: f[1], Weight: number(f[2])}
		for _, letter := range f[3:] {
			example.Regions = append(example.Regions, strings.Index(s.letters[f[1]], letter)+1)
		}
		request.Examples = append(request.Examples, example)
	case "sketch":
		request.Sketch = append(request.Sketch, search.Area{Concept: f[1], Box: box(f[2:])})
	default:
		return false
	}
	return true
}

func (s *script) expect(verb, want string, request search.Request, results *search.Results) (got string, ok bool) {
	f := strings.Fields(want)
	explain := func(id string) *search.Clause { return must(s.index.Explain(request, id)) }
	switch verb {
	case "finds":
		var ids []string
		for _, hit := range results.Hits {
			ids = append(ids, hit.ID)
		}
		return ranking(results), slices.Equal(slices.Sorted(slices.Values(ids)), slices.Sorted(slices.Values(f)))
	case "ranks":
		ok = true
		for i, id := range f {
			got += fmt.Sprintf("%s:%.3f ", id, explain(id).Score)
			ok = ok && (i == 0 || explain(id).Score < explain(f[i-1]).Score)
		}
		return got, ok
	case "scores":
		score := explain(f[0]).Score
		return fmt.Sprint(score), max(score-number(f[1]), number(f[1])-score) <= 0.011
	case "shows":
		for _, id := range explain(f[0]).Regions {
			got += s.letters[f[0]][id-1 : id]
		}
		return got, got == strings.Join(f[1:], "")
	case "explains":
		got = explain(f[0]).String()
		return "\n" + got, strings.Contains(strings.Join(strings.Fields(got), " "), strings.Join(f[1:], " "))
	case "note":
		return fmt.Sprint(request.Query.Notes), slices.ContainsFunc(request.Query.Notes, func(n oquel.Note) bool { return strings.HasPrefix(n.Message, want) })
	case "fails":
		return fmt.Sprint(ranking(results), results.Failure), results.Failure != nil && strings.HasPrefix(results.Failure.Message, want)
	}
	return "a query that compiles", false
}

func ranking(results *search.Results) (text string) {
	for _, hit := range results.Hits {
		text += fmt.Sprintf("%s:%.3f ", hit.ID, hit.Score)
	}
	return text
}

func number(text string) float32 { return float32(must(strconv.ParseFloat(text, 32))) }

func box(f []string) photo.Box {
	return photo.Box{number(f[0]), number(f[1]), number(f[2]), number(f[3])}
}

func label(text string) photo.Label {
	concept, score, given := strings.Cut(text, ":")
	if !given {
		score = "0.99"
	}
	return photo.Label{Concept: concept, Score: number(score)}
}

// drawPhoto returns a document, and the letters of its regions.
func drawPhoto(id string, body []string) (search.Document, string) {
	d := search.Document{ID: id, Record: new(photo.Record)}
	var rows []string
	letters := ""
	for _, line := range body {
		switch f := strings.Fields(line); {
		case len(f) == 1:
			rows = append(rows, line)
		case len(f[0]) == 1:
			letters += f[0]
			d.Record.Regions = append(d.Record.Regions, drawRegion(f[1:]))
		default:
			describePhoto(&d, f[0], f[1:])
		}
	}
	if len(rows) == 0 {
		rows = []string{letters}
	}
	const side = 96
	ids := make([]int32, side*side)
	for i := range ids {
		row := rows[i/side*len(rows)/side]
		ids[i] = int32(strings.IndexByte(letters, row[i%side*len(row)/side]) + 1)
	}
	d.Record.Mask = photo.NewMask(side, side, ids)
	d.Record.Measure()
	return d, letters
}

func drawRegion(fields []string) (r photo.Region) {
	lists := map[string]*[]photo.Label{"material": &r.Materials, "colour": &r.ColourNames, "texture": &r.Textures, "taught": &r.Taught}
	for _, field := range fields {
		switch key, value, keyed := strings.Cut(field, "="); {
		case !keyed:
			r.Labels = append(r.Labels, label(field))
		case key == "instance":
			r.Instance = int(number(value))
		case key == "rgb":
			packed := must(strconv.ParseUint(value, 16, 24))
			r.Colour.Mean = photo.RGB{uint8(packed >> 16), uint8(packed >> 8), uint8(packed)}
		case key == "embedding":
			for part := range strings.SplitSeq(value, ",") {
				r.Embedding = append(r.Embedding, int8(number(part)))
			}
		default:
			*lists[key] = append(*lists[key], label(value))
		}
	}
	return r
}

func describePhoto(d *search.Document, key string, values []string) {
	var labels []photo.Label
	for _, value := range values {
		if key == "whole" || key == "inferred" {
			labels = append(labels, label(value))
		}
	}
	switch text := strings.Join(values, " "); key {
	case "whole":
		d.Record.Concepts = labels
	case "inferred":
		d.Inferred = append(d.Inferred, search.Inference{Concept: labels[0].Concept, Score: labels[0].Score, Because: labels[1:]})
	case "face":
		d.Record.Faces = append(d.Record.Faces, photo.Face{Box: box(values), Score: 0.95})
	case "path":
		d.Paths = append(d.Paths, text)
	case "keyword":
		d.Facts.Keywords = append(d.Facts.Keywords, text)
	case "taken":
		d.Facts.Taken = text
	case "position":
		d.Facts.Latitude, d.Facts.Longitude = new(float64(number(values[0]))), new(float64(number(values[1])))
	default:
		panic("unknown line: " + key)
	}
}
