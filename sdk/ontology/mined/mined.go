// Package mined holds what annotated photos say about their concepts: a hierarchy, and the
// contextual and spatial roles of Bannour and Hudelot's Table 2. Package mine builds one.
//
// Concepts are numbered by their place in [Ontology.Nodes].
package mined

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"
)

// An Ontology is the counts from which every role's degree follows. It must not change after [Ontology.Roles].
type Ontology struct {
	// Nodes are the concepts that photos are annotated with, in order of id, and then the wider
	// ones, each after its kinds. The last is the root.
	Nodes  []Node `json:"nodes"`
	Leaves int    `json:"leaves"`
	// Sources are the sets of photos that were mined.
	Sources      []Source      `json:"sources"`
	Arrangements []Arrangement `json:"arrangements"`
}

// A Node is a concept of the hierarchy.
type Node struct {
	ID string `json:"id"`
	// Parent is -1 for the root.
	Parent int `json:"parent"`
}

// A Source is a set of photos, in all of which the same concepts were sought.
// It says nothing of the others: a set that boxes cars does not deny the road.
type Source struct {
	Sought      []int        `json:"sought"`
	Annotations []Annotation `json:"annotations"`
}

// An Annotation is all the concepts of a photo, in order, and how many photos have just these.
type Annotation struct {
	Concepts []int `json:"of"`
	Photos   int   `json:"n"`
}

// An Arrangement counts the photos in which one concept stands in each relation to a later one.
type Arrangement struct {
	Concepts [2]int             `json:"of"`
	Photos   [RelationCount]int `json:"n"`
}

// Find returns the number of a concept that photos are annotated with.
func (o *Ontology) Find(id string) (int, bool) {
	return slices.BinarySearchFunc(o.Nodes[:o.Leaves], id, func(n Node, id string) int { return strings.Compare(n.ID, id) })
}

// Ancestors returns the concepts above one, nearest first, without the root.
func (o *Ontology) Ancestors(concept int) (ancestors []int) {
	for at := o.Nodes[concept].Parent; at >= 0 && o.Nodes[at].Parent >= 0; at = o.Nodes[at].Parent {
		ancestors = append(ancestors, at)
	}
	return ancestors
}

// scripts/train writes this.
//
//go:embed shipped.json
var shippedFile []byte

// Shipped returns the roles of the ontology that was mined from the recognisers' training photos.
var Shipped = sync.OnceValue(func() *Roles {
	var o Ontology
	if err := json.Unmarshal(shippedFile, &o); err != nil {
		panic("mined: the embedded ontology is damaged: " + err.Error())
	}
	return o.Roles()
})
