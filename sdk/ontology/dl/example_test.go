package dl_test

import (
	"fmt"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
)

func Example() {
	near := dl.Role{Name: "near"}
	m := dl.NewModel(fuzzy.Product, 3)
	m.Link(near, 0, 1, 0.5)
	m.Link(near, 0, 2, 1)
	m.Set("Boat", 1, 0.8)
	m.Set("Boat", 2, 0.6)
	for _, e := range []*dl.Expr{dl.Some(near, dl.Atom("Boat")), dl.AtLeast(2, near, dl.Atom("Boat"))} {
		fmt.Println(e, m.Degree(e, 0))
	}
	// Output:
	// (some near Boat) 0.6
	// (at-least 2 near Boat) 0.24
}
