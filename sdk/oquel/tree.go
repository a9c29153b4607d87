package oquel

import "slices"

// An Op is a kind of node in a query's tree.
type Op string

// Connectives join clauses, and also properties or places among themselves.
const (
	And Op = "and"
	Or  Op = "or"
	Xor Op = "xor"
	Not Op = "not"
)

// Clauses that pick out regions. Where there are arguments, the first is the subject.
const (
	Anything Op = "anything"
	Concept  Op = "concept"  // Word is a concept id. It may also stand as a property: wooden.
	Macro    Op = "macro"    // Word is a concept id, and the argument is its definition.
	With     Op = "with"     // The second argument is a property of the same regions.
	At       Op = "at"       // The second argument is a place.
	Size     Op = "size"     // Min and Max bound the share of the photo.
	Count    Op = "count"    // Min and Max bound the number of things.
	Amount   Op = "amount"   // Word is a quantifier.
	Extreme  Op = "extreme"  // Word is largest or smallest.
	Relation Op = "relation" // Word holds, or if Negated fails, from the subject to the second argument.
)

// Properties of a region, and places.
const (
	Colour  Op = "colour"  // Word is a colour or a tone.
	RGB     Op = "rgb"     // Values run from 0 to 255.
	HSV     Op = "hsv"     // Values are degrees, per cent and per cent.
	Texture Op = "texture" // Word is one of the eleven textures.
	Shape   Op = "shape"   // Word is one of the eleven shapes, round, large or small.
	Feature Op = "feature" // Min and Max bound the measure named by Word.
	Place   Op = "place"   // Word is a part of the photo.
)

// Facts about the file.
const (
	Taken     Op = "taken"     // Min and Max bound the date, as yyyymmdd.
	Month     Op = "month"     // Min is the month, of any year.
	Folder    Op = "folder"    // Word is the text to find, as for Named and Tagged.
	Named     Op = "named"     // The file's name.
	Tagged    Op = "tagged"    // A keyword.
	Geotagged Op = "geotagged" // The file has a position.
	Within    Op = "within"    // It is at most Max kilometres from the latitude and longitude in Values.
)

// Unbounded is the Max of a count with no upper limit.
const Unbounded = 1e6

// A Node is part of a query. Which fields it uses depends on its Op.
type Node struct {
	Op      Op        `json:"op"`
	Word    string    `json:"word,omitempty"`
	Plural  bool      `json:"plural,omitempty"`
	Negated bool      `json:"negated,omitempty"`
	Min     float64   `json:"min,omitempty"`
	Max     float64   `json:"max,omitempty"`
	Values  []float64 `json:"values,omitempty"`
	Args    []*Node   `json:"args,omitempty"`
	Span    Span      `json:"span"`
	// Via says how a clause that nobody typed came into the query. See [Bridges.Widen].
	Via string `json:"via,omitempty"`
}

// Equal reports whether two trees say the same, wherever in a text they came from.
func (n *Node) Equal(o *Node) bool {
	return n.Op == o.Op && n.Word == o.Word && n.Plural == o.Plural && n.Negated == o.Negated &&
		n.Min == o.Min && n.Max == o.Max && slices.Equal(n.Values, o.Values) && slices.EqualFunc(n.Args, o.Args, (*Node).Equal)
}

func (n *Node) size() int {
	count := 1
	for _, arg := range n.Args {
		count += arg.size()
	}
	return count
}

// over returns the node with these arguments, and a span that covers them too.
func (n Node) over(args ...*Node) *Node {
	n.Args = args
	for _, arg := range args {
		n.Span = n.Span.through(arg.Span)
	}
	return &n
}

// join connects nodes. Chains of and, and of or, are kept flat.
func join(op Op, nodes ...*Node) *Node {
	if len(nodes) == 1 {
		return nodes[0]
	}
	var args []*Node
	for i, n := range nodes {
		if n.Op == op && (op != Xor || i == 0) {
			args = append(args, n.Args...)
		} else {
			args = append(args, n)
		}
	}
	return Node{Op: op}.over(args...)
}
