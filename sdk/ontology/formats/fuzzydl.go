package formats

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

// A form is a word, a quoted string or a bracketed list of fuzzyDL.
type form struct {
	word   string
	quoted bool
	// open is the bracket of a list, and 0 otherwise.
	open       byte
	items      []*form
	start, end int
}

// head returns a list's first word, in lower case.
func (f *form) head() string {
	if len(f.items) == 0 {
		return ""
	}
	return strings.ToLower(f.items[0].word)
}

func (f *form) walk(visit func(*form)) {
	visit(f)
	for _, item := range f.items {
		item.walk(visit)
	}
}

// A fuzzyReader follows the semantics of Bobillo and Straccia's fuzzyDL reasoner.
type fuzzyReader struct {
	scanner
	ontology *dl.Ontology
	queries  []dl.Query
	// The tables hold what has been defined, by name. features gives each one's type, or "" for a mere concrete role.
	features             map[string]string
	datatypes, modifiers map[string]*dl.Expr
	numbers              map[string]triangle
	constants            map[string]float64
	individuals          map[string]bool
	// variables says of each whether it is free of the range from 0 to 1.
	variables map[string]bool
	// ranks puts the strings in order, in a file that compares them.
	ranks []string
	// disputed says why no query can be answered.
	disputed string
}

func readFuzzyDL(text string) (*dl.Ontology, []dl.Query) {
	r := &fuzzyReader{
		scanner: scanner{text: text, commentMarks: "#%"}, ontology: &dl.Ontology{Logic: fuzzy.Lukasiewicz},
		features: map[string]string{}, datatypes: map[string]*dl.Expr{}, modifiers: map[string]*dl.Expr{}, numbers: map[string]triangle{},
		constants: map[string]float64{}, individuals: map[string]bool{}, variables: map[string]bool{},
	}
	file := new(form)
	for r.peek() != 0 {
		if r.peek() != '(' {
			r.unexpected("a statement in brackets")
		}
		file.items = append(file.items, r.form())
	}
	statements := slices.DeleteFunc(slices.Clone(file.items), r.definition)
	r.survey(file)
	for _, f := range statements {
		if r.at = f.start; strings.HasSuffix(f.head(), "?") {
			r.query(f)
		} else {
			r.statement(f)
		}
	}
	r.finish()
	return r.ontology, r.queries
}

func (r *fuzzyReader) form() *form {
	defer r.enter()()
	first := r.peek()
	f := &form{start: r.at}
	switch i := strings.IndexByte("([{", first); {
	case i >= 0:
		f.open = first
		for r.at++; !r.accept(")]}"[i : i+1]); {
			if r.peek() == 0 {
				r.at = f.start
				r.fail("nothing closes this %c", first)
			}
			if !r.accept(",") {
				f.items = append(f.items, r.form())
			}
		}
	case r.accept(`"`):
		f.word, f.quoted = r.until(`"`), true
	default:
		f.word = r.word(`()[]{},"`)
	}
	f.end = r.at
	return f
}

func (r *fuzzyReader) failAt(f *form, problem string) {
	r.at = f.start
	r.fail("%.60q %s", r.text[f.start:f.end], problem)
}

// args returns what follows a list's head, which must be from least to most items.
func (r *fuzzyReader) args(f *form, least, most int) []*form {
	if n := len(f.items) - 1; n < least || n > most {
		r.failAt(f, "has the wrong number of arguments")
	}
	return f.items[1:]
}

const anyNumber = math.MaxInt

func (r *fuzzyReader) name(f *form) string {
	if f.word == "" {
		r.failAt(f, "is not a name")
	}
	return f.word
}

func parseNumber(word string) (float64, bool) {
	x, err := strconv.ParseFloat(word, 64)
	return x, err == nil && !math.IsInf(x, 0) && !math.IsNaN(x)
}

func (r *fuzzyReader) number(f *form) float64 {
	x, ok := parseNumber(f.word)
	if !ok {
		if x, ok = r.constants[f.word]; !ok {
			r.failAt(f, "is not a number")
		}
	}
	return x
}

func (r *fuzzyReader) individual(f *form) string {
	r.individuals[r.name(f)] = true
	return f.word
}

func (r *fuzzyReader) role(f *form) dl.Role {
	_, data := r.features[r.name(f)]
	return dl.Role{Name: f.word, Data: data}
}

func (r *fuzzyReader) add(axioms ...dl.Axiom) {
	for _, a := range axioms {
		if err := a.Validate(); err != nil {
			r.fail("%v", err)
		}
		r.ontology.Axioms = append(r.ontology.Axioms, a)
	}
}

// survey finds the roles that lead to data values, and whether strings are compared.
func (r *fuzzyReader) survey(file *form) {
	var texts []string
	ordered := false
	file.walk(func(f *form) {
		if len(f.items) != 3 {
			return
		}
		switch head, role, filler := f.head(), f.items[1].word, f.items[2]; {
		case (head == "some" || head == "all" || head == "range") && r.concrete(filler):
			if _, declared := r.features[role]; !declared {
				r.features[role] = ""
			}
		case r.features[role] == "*string*" && (head == "=" || head == "<=" || head == ">="):
			texts, ordered = append(texts, filler.word), ordered || head != "="
		}
	})
	if ordered {
		r.ranks = slices.Compact(slices.Sorted(slices.Values(texts)))
	}
}

func (r *fuzzyReader) concrete(f *form) bool {
	if len(f.items) > 1 {
		return f.head() != "some" && f.head() != "all" && !slices.Contains([]string{"=", "<=", ">="}, f.head()) && r.concrete(f.items[len(f.items)-1])
	}
	return r.datatypes[f.word] != nil
}

func (r *fuzzyReader) finish() {
	// fuzzyDL takes different names for different individuals.
	if len(r.individuals) > 1 {
		r.add(dl.Axiom{Kind: dl.Different, Individuals: slices.Sorted(maps.Keys(r.individuals))})
	}
	for _, name := range slices.Sorted(maps.Keys(r.variables)) {
		if x := r.variable(name); !r.variables[name] {
			r.constrain(dl.Compare(x, ">=", dl.Bottom))
			r.constrain(dl.Compare(x, "<=", dl.Top))
		}
	}
	for i, q := range r.queries {
		if r.disputed != "" {
			r.queries[i] = dl.Query{Goal: dl.Unsupported, Text: q.Text, Why: r.disputed}
		}
	}
}

func (r *fuzzyReader) constrain(test *dl.Expr) { r.add(dl.Include(dl.Top, test)) }
