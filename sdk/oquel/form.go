package oquel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/ontology"
)

// A Form is a query as rows of fields, as in the form-based interface of Town and Sinclair.
// Every query has one, because what fits no other field stays in a row's subject.
type Form struct {
	// Join is And or Or.
	Join Op    `json:"join"`
	Rows []Row `json:"rows"`
}

// A Row is one clause. Subject and Object hold any query; the rest hold one of their [Choices], or nothing.
type Row struct {
	Negated  bool   `json:"negated"`
	Amount   string `json:"amount"`
	Colour   string `json:"colour"`
	Texture  string `json:"texture"`
	Subject  string `json:"subject"`
	Place    string `json:"place"`
	Relation string `json:"relation"`
	Object   string `json:"object"`
}

// Choices returns the words that a kind of node may have, in order. It is nil where the list is open.
func Choices(op Op) (words []string) {
	if op == And || op == Or || op == Xor {
		return []string{string(And), string(Or), string(Xor)}
	}
	if !slices.Contains([]Op{Amount, Extreme, Relation, Place, Colour, Texture, Shape}, op) {
		return nil
	}
	for _, k := range keywords() {
		if k.class == class(op) && k.word != "some" {
			words = append(words, strings.Replace(k.word, skinColour, "skin", 1))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// Form lays the query out in rows.
func (q *Query) Form() Form {
	form, clauses := Form{Join: And}, []*Node{q.Root}
	if q.Root.Op == And || q.Root.Op == Or {
		form.Join, clauses = q.Root.Op, q.Root.Args
	}
	for _, clause := range clauses {
		form.Rows = append(form.Rows, q.row(clause))
	}
	return form
}

// row peels a clause from the outside in.
func (q *Query) row(n *Node) (row Row) {
	if n.Op == Not {
		row.Negated, n = true, n.Args[0]
	}
	if n.Op == Relation && !n.Negated {
		row.Relation, row.Object, n = n.Word, q.Print(n.Args[1]), n.Args[0]
	}
	switch n.Op {
	case Amount:
		row.Amount, n = n.Word, n.Args[0]
	case Count:
		row.Amount, n = printRange(n, Unbounded, 1, ""), n.Args[0]
	default:
	}
	if n.Op == At && n.Args[1].Op == Place {
		row.Place, n = n.Args[1].Word, n.Args[0]
	}
	if n.Op == With {
		switch p := n.Args[1]; {
		case p.Op == Colour:
			row.Colour, n = p.Word, n.Args[0]
		case p.Op == Texture:
			row.Texture, n = p.Word, n.Args[0]
		case p.Op == And && len(p.Args) == 2 && p.Args[0].Op == Colour && p.Args[1].Op == Texture:
			row.Colour, row.Texture, n = p.Args[0].Word, p.Args[1].Word, n.Args[0]
		}
	}
	row.Subject = q.Print(n)
	return row
}

// Text returns the form's query in canonical form, or "" if no row asks for anything.
func (f Form) Text(vocabulary *ontology.Ontology) (string, error) {
	if f.Join != And && f.Join != Or {
		return "", fmt.Errorf("rows are joined by and or by or, and not by %.40q", f.Join)
	}
	var clauses []*Node
	for i, row := range f.Rows {
		if strings.TrimSpace(row.Subject+row.Colour+row.Texture) == "" {
			continue
		}
		clause, err := row.clause(vocabulary)
		if err != nil {
			// Its place is in a field, and not in any query.
			return "", fmt.Errorf("row %d: %s", i+1, err.Error())
		}
		clauses = append(clauses, clause)
	}
	if len(clauses) == 0 {
		return "", nil
	}
	return Format(join(f.Join, clauses...), vocabulary)
}

func (r Row) clause(vocabulary *ontology.Ontology) (n *Node, err error) {
	if n = (&Node{Op: Anything}); strings.TrimSpace(r.Subject) != "" {
		if n, err = read(r.Subject, vocabulary); err != nil {
			return nil, err
		}
	}
	properties := slices.DeleteFunc([]*Node{{Op: Colour, Word: r.Colour}, {Op: Texture, Word: r.Texture}}, func(p *Node) bool { return p.Word == "" })
	if len(properties) > 0 {
		n = Node{Op: With}.over(n, join(And, properties...))
	}
	if r.Place != "" {
		n = Node{Op: At}.over(n, &Node{Op: Place, Word: r.Place})
	}
	if r.Amount != "" {
		measure, err := read(r.Amount+" areas", vocabulary)
		if err != nil || measure.Op != Amount && measure.Op != Count {
			return nil, fmt.Errorf("%.40q is not an amount", r.Amount)
		}
		n = measure.over(n)
	}
	if r.Relation != "" && strings.TrimSpace(r.Object) != "" {
		object, err := read(r.Object, vocabulary)
		if err != nil {
			return nil, err
		}
		n = Node{Op: Relation, Word: r.Relation}.over(n, object)
	}
	if r.Negated {
		n = Node{Op: Not}.over(n)
	}
	return n, nil
}

func read(text string, vocabulary *ontology.Ontology) (*Node, error) {
	query, err := Compile(text, vocabulary)
	if err != nil {
		return nil, err
	}
	return query.Root, nil
}
