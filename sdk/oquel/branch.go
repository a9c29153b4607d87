package oquel

import (
	"errors"
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/ontology"
)

// A Branch is a node as people see it, in the simplified syntax tree of Town and Sinclair.
type Branch struct {
	Op    Op     `json:"op"`
	Label string `json:"label"`
	// Text says all that is at and under the branch.
	Text string `json:"text"`
	// Word is the one of its Choices that it has now.
	Word     string   `json:"word,omitempty"`
	Choices  []string `json:"choices,omitempty"`
	Branches []Branch `json:"branches,omitempty"`
}

// Tree returns the query's tree. A macro is a leaf.
func (q *Query) Tree() Branch { return q.branch(q.Root, false) }

// describes reports whether a node's argument is a property or place of the regions, and so no clause.
func describes(n *Node, arg int) bool { return arg == 1 && (n.Op == With || n.Op == At) }

func (q *Query) branch(n *Node, property bool) Branch {
	b := Branch{Op: n.Op, Word: n.Word, Choices: Choices(n.Op)}
	if property {
		b.Text = printer{q.vocabulary, plain}.property(n)
	} else {
		b.Text = q.Print(n)
	}
	switch n.Op {
	case And, Or, Xor, Not:
		b.Label, b.Word = string(n.Op), string(n.Op)
	case With:
		b.Label = "which is"
	case At:
		b.Label = "where"
	case Size:
		b.Label = "size " + printRange(n, 1, 100, "%")
	case Count:
		b.Label = printRange(n, Unbounded, 1, "")
	case Amount, Extreme, Relation:
		b.Label = map[bool]string{true: "not "}[n.Negated] + n.Word
	default:
		b.Label = b.Text
		return b
	}
	for i, arg := range n.Args {
		b.Branches = append(b.Branches, q.branch(arg, property || describes(n, i)))
	}
	return b
}

// A Graft changes one branch of a tree.
type Graft struct {
	// Path gives the index of each branch on the way from the root.
	Path []int `json:"path"`
	// Action is choose (Text is one of the branch's choices), replace, and, or (Text is a query), negate or remove.
	Action string `json:"action"`
	Text   string `json:"text"`
}

// Grafted returns the canonical text of the query with one branch changed, or "" if none is left.
func (q *Query) Grafted(g Graft) (string, error) {
	root, err := g.apply(q.Root, g.Path, false, q.vocabulary)
	if err != nil || root == nil {
		return "", err
	}
	return Format(root, q.vocabulary)
}

// apply returns a changed copy of the node, or nil where it goes.
func (g Graft) apply(n *Node, path []int, property bool, vocabulary *ontology.Ontology) (*Node, error) {
	if len(path) == 0 {
		return g.change(*n, property, vocabulary)
	}
	i := path[0]
	if i < 0 || i >= len(n.Args) || n.Op == Macro {
		return nil, errors.New("the tree has no such branch")
	}
	arg, err := g.apply(n.Args[i], path[1:], property || describes(n, i), vocabulary)
	if err != nil {
		return nil, err
	}
	args := slices.Clone(n.Args)
	if args[i] = arg; arg != nil {
		return n.over(args...), nil
	}
	switch args = slices.Delete(args, i, i+1); {
	case len(args) == 0:
		return nil, nil
	case i == 0 && describes(n, 1):
		return n.over(&Node{Op: Anything}, args[0]), nil
	}
	return join(n.Op, args...), nil
}

func (g Graft) change(n Node, property bool, vocabulary *ontology.Ontology) (*Node, error) {
	switch g.Action {
	case "remove":
		return nil, nil
	case "negate":
		if n.Op == Not {
			return n.Args[0], nil
		}
		return Node{Op: Not}.over(&n), nil
	case "choose":
		if !slices.Contains(Choices(n.Op), g.Text) {
			return nil, fmt.Errorf("%.40q is not one of the branch's choices", g.Text)
		}
		if n.Word == "" {
			return join(Op(g.Text), n.Args...), nil
		}
		n.Word = g.Text
		return &n, nil
	case "replace":
		return g.scion(property, vocabulary)
	case string(And), string(Or):
		added, err := g.scion(property, vocabulary)
		if err != nil {
			return nil, err
		}
		return join(Op(g.Action), &n, added), nil
	}
	return nil, fmt.Errorf("unknown action %.40q: use choose, replace, and, or, negate or remove", g.Action)
}

// scion reads the graft's text as a clause, or as a property or place.
func (g Graft) scion(property bool, vocabulary *ontology.Ontology) (*Node, error) {
	if !property {
		return read(g.Text, vocabulary)
	}
	sense, _ := vocabulary.Lookup(g.Text)
	if c, _ := vocabulary.Concept(sense.Concept); !sense.Thesaurus && (sense.Adjective || c.Kind == ontology.Material) {
		return &Node{Op: Concept, Word: c.ID}, nil
	}
	// The grammar reads the rest only beside a noun.
	for _, text := range []string{"(" + g.Text + ") person", g.Text + " person", "person " + g.Text} {
		if n, err := read(text, vocabulary); err == nil && describes(n, 1) && len(n.Args[0].Args) == 0 {
			return n.Args[1], nil
		}
	}
	return nil, fmt.Errorf("%.60q is not a colour, texture, shape, material or place", g.Text)
}
