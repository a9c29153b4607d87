package oquel_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
)

// cases reads lines of "query => outcome".
func cases(t testing.TB, file string) (pairs [][2]string) {
	text, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if query, outcome, found := strings.Cut(line, " => "); found {
			pairs = append(pairs, [2]string{strings.TrimSpace(query), strings.TrimSpace(outcome)})
		}
	}
	return pairs
}

func TestReadings(t *testing.T) {
	for _, c := range cases(t, "readings.txt") {
		query, err := oquel.Compile(c[0], ontology.Builtin())
		if err != nil {
			t.Errorf("%s: %v", c[0], err)
		} else if query.Canonical != c[1] {
			t.Errorf("%s\n read as %s\n    want %s", c[0], query.Canonical, c[1])
		}
		checkQuery(t, c[0])
	}
}

func TestDiagnostics(t *testing.T) {
	for _, c := range cases(t, "faults.txt") {
		_, err := oquel.Compile(c[0], ontology.Builtin())
		d, refused := errors.AsType[*oquel.Diagnostic](err)
		if !refused {
			t.Errorf("%s was accepted", c[0])
		} else if got := fmt.Sprintf("%s «%s» %v", d.Code, string([]rune(c[0])[d.Start:][:d.Length]), d); !strings.HasPrefix(got, c[1]) {
			t.Errorf("%s\n gave %s\n want %s", c[0], got, c[1])
		}
	}
}

type failer interface{ Fatalf(string, ...any) }

// checkQuery holds for any text at all.
func checkQuery(t failer, text string) {
	vocabulary, length := ontology.Builtin(), utf8.RuneCountInString(text)
	inText := func(s oquel.Span) {
		if s.Start < 0 || s.Length < 0 || s.Start+s.Length > length {
			t.Fatalf("%q: the span %v is outside it", text, s)
		}
	}
	for _, token := range oquel.Highlight(text, vocabulary) {
		inText(token.Span)
	}
	query, err := oquel.Compile(text, vocabulary)
	if d, refused := errors.AsType[*oquel.Diagnostic](err); refused {
		inText(d.Span)
		d.Caret(text)
		return
	}
	inText(query.Root.Span)
	again, err := oquel.Compile(query.Canonical, vocabulary)
	if d, refused := errors.AsType[*oquel.Diagnostic](err); refused && d.Code == oquel.Limit {
		return // The canonical form may be longer.
	}
	if err != nil || !again.Root.Equal(query.Root) || again.Canonical != query.Canonical {
		t.Fatalf("%q prints as %q, which reads as %+v, %v", text, query.Canonical, again, err)
	}
}

func FuzzCompile(f *testing.F) {
	for _, c := range append(cases(f, "readings.txt"), cases(f, "faults.txt")...) {
		f.Add(c[0], uint16(len(c[0])/2))
	}
	f.Fuzz(func(t *testing.T, text string, cursor uint16) {
		checkQuery(t, text)
		if c := oquel.Complete(text, int(cursor), ontology.Builtin()); c.Length < 0 || c.Start+c.Length > utf8.RuneCountInString(text) {
			t.Fatalf("%q: completion at %d replaces %v", text, cursor, c.Span)
		}
	})
}

func TestAnyRunOfWordsIsRefusedOrPrintsBack(t *testing.T) {
	words := strings.Split(`sky|sky|dogs|car|wall|brick|orange|areas|kitchen|aquarium|crowd|puppy|blue|red|dark|bright|lined|wooden|sandy|large|#f00|`+
		`and|and|or|or|xor|,|no|not|not|(|(|)|)|above|surrounded by|in|on|near|at the top|on the left|in the background|`+
		`two|at least 3|a lot of|largest|size at least 10%|20%|hue at least 30|taken in 2019|tagged "a""b"|which is|made of`, "|")
	rapid.Check(t, func(t *rapid.T) {
		for range 40 {
			checkQuery(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 9).Draw(t, "words"), " "))
		}
	})
}

func TestEveryWordOfTheOntologyIsSearchable(t *testing.T) {
	var ids []string
	for _, c := range ontology.Builtin().Concepts() {
		ids = append(ids, c.ID)
	}
	vocabulary := ontology.Builtin().Seeing(ids)
	for word, sense := range vocabulary.Words() {
		query, err := oquel.Compile(word, vocabulary)
		if err != nil || query.Root.Op != oquel.Concept || query.Root.Word != sense.Concept {
			t.Errorf("%s means %s, but reads as %+v, %v", word, sense.Concept, query, err)
		}
	}
}

func TestQueriesOfThePublicSetsCompile(t *testing.T) {
	files, _ := filepath.Glob("../../../shared/data/*/test/queries.jsonl")
	if len(files) == 0 && os.Getenv("CI") != "true" {
		t.Skip("the folder shared is not beside the repository")
	}
	compiled := 0
	for _, file := range files {
		text, err := os.ReadFile(file)
		for line := range bytes.Lines(text) {
			var asked struct{ Query string }
			err = errors.Join(err, json.Unmarshal(line, &asked))
			_, refusal := oquel.Compile(asked.Query, ontology.Builtin())
			err = errors.Join(err, refusal)
			compiled++
		}
		if err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
	if compiled == 0 {
		t.Error("no queries were found")
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("sky ", 1<<20), strings.Repeat("(", 900) + "sky" + strings.Repeat(")", 900),
		strings.Repeat("!", 1900) + "sky", "sky" + strings.Repeat(" above sea", 100), strings.Repeat("red tv ", 250),
	} {
		_, err := oquel.Compile(text, ontology.Builtin())
		if d, refused := errors.AsType[*oquel.Diagnostic](err); !refused || d.Code != oquel.Limit {
			t.Errorf("%.20s...: %v", text, err)
		}
	}
}

func TestMacros(t *testing.T) {
	vocabulary := ontology.Builtin()
	define := func(word, query string) error {
		wider, err := oquel.Define(vocabulary, word, query)
		if err == nil {
			vocabulary = wider
		}
		return err
	}
	for _, c := range [][3]string{
		{"Sea view", "sky above sea", ""},
		{"holiday", "sea view or snow", ""},
		{"sea view", "holiday and sky", "a word is defined through itself: sea view → holiday → sea view"},
		{"loop", "no loop", "a word is defined through itself: loop → loop"},
		{"sea view", "sky above water", ""},
		{"above", "sky", `"above" is part of the language`},
		{"dogs", "cat", `"dogs" already means dog`},
		{"?", "cat", "a macro needs a name"},
		{"odd", " ", `the definition of "odd" is empty`},
		{"odd", "skye", `"skye" is not a word`},
	} {
		if err := define(c[0], c[1]); (err == nil) != (c[2] == "") || err != nil && !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%s = %s: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
	query, err := oquel.Compile("holidays", vocabulary)
	if err != nil || query.Print(query.Root.Args[0].Args[0].Args[0]) != "sky above water" {
		t.Errorf("the new definition was not used: %+v, %v", query, err)
	}

	// Each doubles the last, so the thirtieth would have a billion parts.
	err = define("m0", "sky")
	for i := 1; i < 30 && err == nil; i++ {
		err = define(fmt.Sprint("m", i), fmt.Sprintf("m%d or m%[1]d", i-1))
	}
	if d, refused := errors.AsType[*oquel.Diagnostic](err); !refused || d.Code != oquel.Limit {
		t.Errorf("doubling macros: %v", err)
	}
}

func TestFormatPrintsAnEditedTree(t *testing.T) {
	for tree, want := range map[string]string{
		`{"op":"relation","word":"above","args":[{"op":"concept","word":"sky"},{"op":"concept","word":"sea"}]}`: "sky above sea",
		`{"op":"relation","word":"above","args":[{"op":"concept","word":"sky"}]}`:                               `a "relation" node needs 2 arguments and 0 values`,
		`{"op":"not","args":[null]}`:    "the tree has an empty node",
		`{"op":"concept","word":"zzz"}`: `"zzz" is not a word that Descry knows`,
	} {
		var root oquel.Node
		if err := json.Unmarshal([]byte(tree), &root); err != nil {
			t.Fatal(err)
		}
		got, err := oquel.Format(&root, ontology.Builtin())
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s gave %q", tree, got)
		}
	}
}

func TestComplete(t *testing.T) {
	vocabulary := ontology.Builtin().Seeing([]string{"sea", "blue_sky", "hot_dog", "bed", "dog", "waterfall"})
	for typed, want := range map[string]string{
		"wat^":             "water",
		"sky abo^":         "sky above",
		"sky a^ve water":   "sky and water",
		"be^":              "beach",
		"dog be^":          "dog behind",
		"hot d^":           "hot dog",
		"hot ^":            "hot dog",
		"dog next ^":       "dog next to",
		"sky in the bo^":   "sky in the bottom corners",
		"é, (blue s^) sea": "é, (blue sky) sea",
		"zeb^":             "",
		`tagged "wat^`:     "",
	} {
		before, after, _ := strings.Cut(typed, "^")
		text, got := []rune(before+after), ""
		if c := oquel.Complete(string(text), utf8.RuneCountInString(before), vocabulary); len(c.Options) > 0 {
			got = string(text[:c.Start]) + c.Options[0].Text + string(text[c.Start+c.Length:])
		}
		if got != want {
			t.Errorf("%s completes to %q, want %q", typed, got, want)
		}
	}
}

func TestHighlightSurvivesFaults(t *testing.T) {
	got := fmt.Sprint(oquel.Highlight("the red hot dog zzz above", ontology.Builtin()))
	if want := "[{{0 3} filler} {{4 3} property} {{8 7} concept} {{16 3} unknown} {{20 5} relation}]"; got != want {
		t.Errorf("got %s", got)
	}
}

func ExampleCompile() {
	query, _ := oquel.Compile("Photos of puppies on the lawn, without people", ontology.Builtin())
	fmt.Println(query.Canonical)
	fmt.Println(query.Notes[0].Message)

	const text = "sky above watter"
	_, err := oquel.Compile(text, ontology.Builtin())
	if d, refused := errors.AsType[*oquel.Diagnostic](err); refused {
		fmt.Println(d.Caret(text))
		fmt.Println(d)
	}
	// Output:
	// dogs on top of grass and no people
	// puppies: searched as dog
	// sky above watter
	//           ^^^^^^
	// "watter" is not a word that Descry knows; did you mean "water"?
}
