package oquel_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/oquel"
)

func compiled(t *testing.T, text string) *oquel.Query {
	t.Helper()
	query, err := oquel.Compile(text, ontology.Builtin())
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return query
}

func TestFormAndTreeSayWhatTheTextDoes(t *testing.T) {
	for _, reading := range cases(t, "readings.txt") {
		query := compiled(t, reading[0])
		if text, err := query.Form().Text(ontology.Builtin()); text != query.Canonical {
			t.Errorf("the form of %q gives %q, %v", query.Canonical, text, err)
		}
		var visit func(b oquel.Branch, path []int)
		visit = func(b oquel.Branch, path []int) {
			if text, err := query.Grafted(oquel.Graft{Path: path, Action: "replace", Text: b.Text}); text != query.Canonical {
				t.Errorf("%q, with %q in its own place, gives %q, %v", query.Canonical, b.Text, text, err)
			}
			for i, branch := range b.Branches {
				visit(branch, append(path, i))
			}
		}
		visit(query.Tree(), nil)
	}
}

func TestFormFillsItsFields(t *testing.T) {
	got := compiled(t, "two red cars in the centre next to trees, no people").Form().Rows
	want := []oquel.Row{
		{Amount: "2", Colour: "red", Subject: "cars", Place: "centre", Relation: "next to", Object: "trees"},
		{Negated: true, Subject: "people"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEveryChoiceOfAFormCompiles(t *testing.T) {
	for op, fill := range map[oquel.Op]func(*oquel.Row, string){
		oquel.Amount:   func(r *oquel.Row, word string) { r.Amount = word },
		oquel.Colour:   func(r *oquel.Row, word string) { r.Colour = word },
		oquel.Texture:  func(r *oquel.Row, word string) { r.Texture = word },
		oquel.Place:    func(r *oquel.Row, word string) { r.Place = word },
		oquel.Relation: func(r *oquel.Row, word string) { r.Relation, r.Object = word, "tree" },
	} {
		if len(oquel.Choices(op)) == 0 {
			t.Errorf("%s has no choices", op)
		}
		for _, word := range oquel.Choices(op) {
			form := oquel.Form{Join: oquel.And, Rows: []oquel.Row{{Subject: "car"}}}
			fill(&form.Rows[0], word)
			if text, err := form.Text(ontology.Builtin()); err != nil || !reflect.DeepEqual(compiled(t, text).Form(), form) {
				t.Errorf("%s gives %q, %v", word, text, err)
			}
		}
	}
}

func TestGrafts(t *testing.T) {
	query := compiled(t, "red car above water and no people")
	for want, graft := range map[string]oquel.Graft{
		"red car below water and no people":           {Path: []int{0}, Action: "choose", Text: "below"},
		"(red car above water) or no people":          {Action: "choose", Text: "or"},
		"red car above water and people":              {Path: []int{1}, Action: "negate"},
		"red car above water":                         {Path: []int{1, 0}, Action: "remove"},
		"car above water and no people":               {Path: []int{0, 0, 1}, Action: "remove"},
		"red areas above water and no people":         {Path: []int{0, 0, 0}, Action: "remove"},
		"red or blue car above water and no people":   {Path: []int{0, 0, 1}, Action: "or", Text: "blue"},
		"red car above (water or sand) and no people": {Path: []int{0, 1}, Action: "or", Text: "sand"},
		"error: is not a colour":                      {Path: []int{0, 0, 1}, Action: "replace", Text: "dog"},
		"error: no such branch":                       {Path: []int{2}, Action: "remove"},
		"error: not one of the branch's choices":      {Path: []int{0}, Action: "choose", Text: "red"},
	} {
		got, err := query.Grafted(graft)
		if cause, fails := strings.CutPrefix(want, "error: "); fails && (err == nil || !strings.Contains(err.Error(), cause)) || !fails && got != want {
			t.Errorf("%+v: got %q, %v, want %q", graft, got, err, want)
		}
	}
}
