package match_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/exchange"
	"github.com/descry-project/descry/sdk/ontology/alignment"
	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/ontology/match"
	"github.com/descry-project/descry/sdk/photo"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var looks = []string{"dog", "cat", "bus", "sea", "pizza", "bed", "snow", "kite", "rock", "road", "tree", "sand"}

// source makes twelve photos for each entry, "name:look", in which that look stands out from faint others.
func source(name string, entries ...string) match.Source {
	random, s := rand.New(rand.NewPCG(uint64(len(name)), uint64(name[0]))), match.Source{Name: name}
	for _, entry := range entries {
		word, look, _ := strings.Cut(entry, ":")
		for i := range 12 {
			record := &photo.Record{Recogniser: photo.Deep}
			region := photo.Region{Labels: []photo.Label{{Concept: look, Score: 0.9}}, Geometry: photo.Geometry{Area: 0.5}}
			for _, other := range looks {
				score := random.Float32() / 20
				if other == look {
					score += 0.9
				}
				record.Concepts, region.Embedding = append(record.Concepts, photo.Label{Concept: other, Score: score}), append(region.Embedding, int8(100*score))
			}
			record.Regions = []photo.Region{region}
			s.Instances = append(s.Instances, match.Instance{ID: fmt.Sprint(word, i), Record: record, Concepts: map[string]float32{word: 1}})
		}
	}
	return s
}

func french() match.Source { return source("french", "chien:dog", "chat:cat", "car:bus", "mer:sea") }

func german() match.Source {
	return source("german", "Hund:dog", "Katze:cat", "Bus:bus", "Meer:sea", "Bett:bed")
}

func pairs(links []alignment.Link) string {
	var all []string
	for _, link := range links {
		all = append(all, link.From.Name+"="+link.To.Name)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func Example() {
	comparison, _ := match.Compare([]match.Source{french(), german()}, match.Options{HideNames: true})
	fmt.Println(pairs(comparison.Match(0, 1).Links))
	// Output: car=Bus chat=Katze chien=Hund mer=Meer
}

func TestEveryMethodPairsByLooks(t *testing.T) {
	// These are the same photos, under names that sort in the same order.
	renamed := source("frisia", "c:dog", "b:cat", "a:bus", "d:sea")
	for _, representation := range match.Representations {
		for _, measure := range match.Measures {
			c := must(match.Compare([]match.Source{french(), renamed}, match.Options{Representation: representation, Measure: measure, HideNames: true, Threshold: 0.01}))
			s := c.Match(0, 1).Similarity
			for i, row := range s {
				if slices.Max(row) != row[i] || slices.Min(row) == row[i] {
					t.Errorf("%s, %s: row %d is %.2f", representation, measure, i, row)
				}
			}
		}
	}
}

func TestNamesAddEvidenceOnlyWhenShown(t *testing.T) {
	swapped := []match.Source{source("one", "dog:dog", "cat:cat", "x:bus"), source("other", "cats:dog", "dogs:cat", "y:bus")}
	hidden := must(match.Compare(swapped, match.Options{HideNames: true})).Match(0, 1)
	shown := must(match.Compare(swapped, match.Options{})).Match(0, 1)
	if got := pairs(shown.Links); got != "cat=dogs dog=cats x=y" || shown.Similarity[0][0] <= hidden.Similarity[0][0] || shown.Similarity[2][2] != hidden.Similarity[2][2] {
		t.Errorf("got %s, with %.2f shown and %.2f hidden", got, shown.Similarity, hidden.Similarity)
	}
	renamed := []match.Source{source("one", "b:dog", "a:cat", "c:bus"), source("other", "d:dog", "e:cat", "f:bus")}
	for _, representation := range match.Representations {
		options := match.Options{HideNames: true, Representation: representation}
		if a, b := must(match.Compare(swapped, options)).Match(0, 1), must(match.Compare(renamed, options)).Match(0, 1); !reflect.DeepEqual(a.Similarity, b.Similarity) {
			t.Errorf("%s reads hidden names", representation)
		}
	}
}

func groups(m *match.Merged) string {
	var all []string
	for _, group := range m.Groups {
		var names []string
		for _, term := range group.Terms {
			names = append(names, term.Name)
		}
		text := strings.Join(names, "=")
		for _, parent := range group.Parents {
			text += "<" + m.Groups[parent].Terms[0].Name
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

func TestMerge(t *testing.T) {
	a, b := french(), german()
	a.Parents, b.Parents = map[string][]string{"chien": {"animal"}, "chat": {"animal"}}, map[string][]string{"Hund": {"Tier"}, "Katze": {"Tier"}}
	c := must(match.Compare([]match.Source{a, b}, match.Options{HideNames: true}))
	if animal := c.Vocabularies[0].Concepts[0]; animal.Name != "animal" || animal.Photos != 24 {
		t.Errorf("inherited %+v", animal)
	}
	merged := c.Merge([]alignment.Link{{From: alignment.Term{Source: "french", Name: "mer"}, To: alignment.Term{Source: "german", Name: "Meer"}, Verdict: alignment.Rejected}})
	if got, want := groups(merged), "Bett Bus=car Hund=chien<Tier Katze=chat<Tier Meer Tier=animal mer"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	file, _, err := formats.Write(merged.Ontology(), formats.Turtle)
	if read := must(formats.Read(must(file, err))).Ontology; len(read.Axioms) != 6 {
		t.Errorf("wrote %s", file)
	}
}

func TestModulesAndTheMinimalOntology(t *testing.T) {
	c := must(match.Compare([]match.Source{
		french(), source("alps", "Schnee:snow", "Drachen:kite"), german(), source("north", "lumi:snow", "leija:kite"), source("menu", "p:pizza", "t:tree"),
	}, match.Options{HideNames: true, Radius: 2}))
	g := must(c.Overlap())
	if want := [][]int{{0, 2}, {1, 3}, {4}}; !reflect.DeepEqual(g.Modules, want) || len(g.Edges) != 2 {
		t.Fatalf("got %+v", g)
	}
	// No French photo shows a bed.
	if e := g.Edges[0]; e.Shared != 96 || e.Weight != 96./108 || g.Nodes[4].Importance != 0 || g.Nodes[1].Importance != 0.25 {
		t.Errorf("got %+v", g)
	}
	if got, want := groups(must(c.Minimal(nil))), "car=Bus chat=Katze chien=Hund mer=Meer Drachen=leija Schnee=lumi"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRefusals(t *testing.T) {
	classic := german()
	classic.Instances[3].Record.Recogniser = photo.Classic
	for want, sources := range map[string][]match.Source{
		"2 to 16": {french()}, "two sources": {french(), french()}, "no labelled": {french(), {Name: "empty"}},
		"index them all": {french(), classic}, "no concept": {french(), source("dogs", "dog:dog")},
	} {
		if _, err := match.Compare(sources, match.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestListing(t *testing.T) {
	files := []match.File{{ID: "1", Path: "/p/pets/dogs/a.jpg", Keywords: []string{"Pets|Rex", "!"}}, {ID: "2", Path: `\p\sea\a.jpg`}, {ID: "3", Path: "/p/B.png"}}
	describe := func(s match.Source) (text string) {
		for _, instance := range s.Instances {
			text += fmt.Sprint(instance.ID, instance.Concepts, " ")
		}
		return text + fmt.Sprint(s.Parents)
	}
	table := match.FromAnnotations("table", must(exchange.ReadKeywordTable([]byte("\ufeffMy photos\r\n\r\nKeywords;File\r\n\"polar bear, ice\";b\r\nx;old/sea/A.jpg\r\ny;a.jpg\r\n"))))
	if missing := table.Locate(files); !slices.Equal(missing, []string{"a.jpg"}) {
		t.Errorf("missed %v", missing)
	}
	for want, s := range map[string]match.Source{
		"1map[dogs:1] 2map[sea:1] map[dogs:[pets]]": match.FromFolders("", files),
		"1map[Rex:1] map[Rex:[Pets]]":               match.FromKeywords("", files),
		"3map[ice:1 polar bear:1] 2map[x:1] map[]":  table,
	} {
		if got := describe(s); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
