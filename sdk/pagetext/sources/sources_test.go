package sources_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/pagetext"
	"github.com/descry-project/descry/sdk/pagetext/sources"
)

func ExampleRead() {
	page := `<figure><img src="trip_files/old%20town.jpg" alt="A tower"><figcaption>Dusk</figcaption></figure>`
	said, _ := sources.Read("saved/trip.html", []byte(page), nil)
	for _, passage := range said["saved/trip_files/old town.jpg"] {
		fmt.Println(passage.Source, passage.Text)
	}
	// Output:
	// alt A tower
	// figcaption Dusk
	// name old town
}

func summary(said map[string][]pagetext.Passage) string {
	var lines []string
	for _, path := range slices.Sorted(maps.Keys(said)) {
		for _, p := range said[path] {
			lines = append(lines, fmt.Sprintf("%s %s %s", path, p.Source, p.Text)+map[bool]string{true: " (foreign)"}[p.Foreign])
		}
	}
	return strings.Join(lines, "; ")
}

const xmp = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/">
<rdf:Description dc:title="Rex"><dc:description><rdf:Alt><rdf:li xml:lang="x-default">A dog</rdf:li><rdf:li xml:lang="de-DE">Ein Hund</rdf:li></rdf:Alt></dc:description></rdf:Description></rdf:RDF>`

var samples = []struct{ name, file, content, want string }{
	{"a neighbour's caption", "p.html", `<div><figure><img src=1.jpg></figure><figure><img src=2.jpg><figcaption>A cat</figcaption></figure></div>`, "2.jpg figcaption A cat"},
	{"one figure", "p.html", `<figure><img src=1.jpg><img src=2.jpg><figcaption>Cats</figcaption></figure>`, "1.jpg figcaption Cats; 2.jpg figcaption Cats"},
	{"text follows", "p.html", `<img src=1.jpg><p>A cat<p><img src=2.jpg></p><p>A dog`, "1.jpg block A cat; 2.jpg block A dog"},
	{"text leads", "p.html", `<h2>A cat</h2><img src=1.jpg><h2>A dog</h2><img src=2.jpg>`, "1.jpg block A cat; 2.jpg block A dog"},
	{"a class", "p.html", `<img src=1.jpg><p class=wp-caption-text>A c<b>a</b>t <span class=credit>Wood</span></p><img src=2.jpg>`, "1.jpg figcaption A cat"},
	{"cells", "p.html", `<table><tr><td><img src=1.jpg><br>A cat<td><img src=2.jpg><br>A dog</table>`, "1.jpg block A cat; 2.jpg block A dog"},
	{"a linked caption", "p.html", `<a href=story><img src=1.jpg></a><p><a href=story>A cat</a></p>`, "1.jpg block A cat"},
	{"menus", "p.html", `<div><nav>Dogs</nav><ul><li><a href=c>Cats</a></ul><img src=1.jpg><p class=main-menu>Pizza</p><script>bus</script></div>`, ""},
	{"sizes", "p.html", `<a href=1.jpg><img src="data:," data-src="2.jpg?v=1" srcset="t\3.jpg 2x" title=Sea></a>`, "1.jpg title Sea; 2.jpg title Sea; t/3.jpg title Sea"},
	{"the network", "p.html", `<img src=//host/1.jpg alt=Sea><img src=https://host/2.jpg alt=Sea><img src=file:///3.jpg alt=Sea>`, ""},
	{"camera names", "p.html", `<img src=IMG_1234.jpg alt=IMG_1234.JPG title=image><img src=icon.png width=16 alt=Cat>`, ""},
	{"a declared encoding", "p.htm", "<html lang=pl><meta charset=windows-1250><img src=1.jpg alt='\xa3\xf3d\x9f'>", "1.jpg alt Łódź (foreign)"},
	{"XMP", "1.xmp", xmp, "1.jpg title Rex; 1.jpg caption A dog; 1.jpg caption Ein Hund (foreign)"},
	{"Takeout", "1.jpg.json", "\ufeff" + `{"title": "1.jpg", "description": "A dog"}`, "1.jpg caption A dog"},
	{"other JSON", "1.json", `[{"description": 1}]`, ""},
	{"UTF-16", "1.txt", "\xff\xfeA\x00\r\x00\n\x00d\x00o\x00g\x00", "1.jpg caption A dog"},
	{"boxes", "1.txt", "0 0.5 0.5 0.1 0.1\n", ""},
}

func TestRead(t *testing.T) {
	for _, c := range samples {
		if said, err := sources.Read(c.file, []byte(c.content), []string{"1.jpg"}); err != nil || summary(said) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, summary(said), err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range [][3]string{
		{"1.json", `{"description": `, "not valid JSON"},
		{"1.xmp", xmp[:200], "not valid XMP"},
		{"1.txt", "A\x00", "not text"},
		{"p.html", strings.Repeat(" ", sources.MaxBytes+1), "at most 16 MB"},
		{"p.html", strings.Repeat("<img>", sources.MaxImages+1), "limit is 10000"},
		{"p.html", strings.Repeat("<div>", 5000), "not a readable page"},
	} {
		if _, err := sources.Read(c[0], []byte(c[1]), nil); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %q", err, c[2])
		}
	}
}

func TestPlan(t *testing.T) {
	got := sources.Plan(
		strings.Fields("a.XMP a.jpg.supplemental-metadata.json notes.txt x/a.txt p.HTM a.mov"),
		strings.Fields("a.jpg a.heic b.jpg"),
	)
	want := map[string][]string{"a.XMP": {"a.heic", "a.jpg"}, "a.jpg.supplemental-metadata.json": {"a.jpg"}, "p.HTM": {}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range samples {
		f.Add(c.file, []byte(c.content))
	}
	f.Fuzz(func(t *testing.T, file string, content []byte) {
		said, _ := sources.Read(file, content, []string{"1.jpg"})
		for _, passages := range said {
			for _, p := range passages {
				if p.Text == "" || !utf8.ValidString(p.Text) || utf8.RuneCountInString(p.Text) > pagetext.MaxLength || p.Source.Impact() == 0 {
					t.Fatalf("%+v", p)
				}
			}
			pagetext.Terms(passages, ontology.Builtin())
		}
	})
}
