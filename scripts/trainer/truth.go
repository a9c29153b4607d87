package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/descry-project/descry/scripts/internal/dataset"
	"github.com/descry-project/descry/sdk/annotate/recognise"
	"github.com/descry-project/descry/sdk/learn"
)

// A truth says what the labels allow at a point. Either part may be empty.
type truth struct{ names, materials []learn.Share }

// An oracle reads sets that label in different ways into one model's classes.
type oracle struct {
	*recognise.Core
	// classes holds the class of each of the model's names, and implied the materials that each name allows.
	classes, implied map[string][]int
	kinds            map[string][]learn.Share
	// unboxed is what may lie where the teacher boxed nothing.
	unboxed []int
}

func newOracle(core *recognise.Core) *oracle {
	o := &oracle{Core: core, classes: map[string][]int{}, implied: map[string][]int{}, kinds: map[string][]learn.Share{}}
	var foreground []int
	for i, name := range core.Names {
		o.classes[name] = []int{i}
		if !core.Countable[i] || name == "table" {
			o.unboxed = append(o.unboxed, i)
		}
		foreground = append(foreground, i)
	}
	for label, words := range usualKinds {
		usual, all := indices(core.Names, words), indices(core.Names, words+" "+rareKinds[label])
		o.kinds[label] = []learn.Share{{Classes: usual, Weight: 0.3}, {Classes: all, Weight: 0.7}}
		if strings.HasPrefix(label, "stanford") {
			foreground = slices.DeleteFunc(foreground, func(i int) bool { return slices.Contains(all, i) })
		}
	}
	o.kinds["stanford foreground"] = one(foreground)
	for names, words := range impliedMaterials {
		for name := range strings.FieldsSeq(names) {
			o.implied[name] = indices(core.Materials, words)
		}
	}
	return o
}

// indices finds words among classes, with the last class standing in for the missing.
func indices(classes []string, words string) (found []int) {
	for word := range strings.FieldsSeq(words) {
		if i := (slices.Index(classes, word) + len(classes)) % len(classes); !slices.Contains(found, i) {
			found = append(found, i)
		}
	}
	return found
}

func one(classes []int) []learn.Share {
	if len(classes) == 0 {
		return nil
	}
	return []learn.Share{{Classes: classes, Weight: 1}}
}

func (o *oracle) class(name string) []int {
	if class, known := o.classes[name]; known {
		return class
	}
	return o.classes[""]
}

func (o *oracle) at(e *dataset.Example, x, y float32) truth {
	if e.Set == "materials" {
		// The label holds at the centre.
		if max(x-0.5, 0.5-x, y-0.5, 0.5-y) > 0.2 {
			return truth{}
		}
		return truth{o.kinds["materials "+e.Class], one(indices(o.Materials, strings.Replace(e.Class, "fabric", "cloth", 1)))}
	}
	var region dataset.Region
	if number := e.RegionAt(x, y); number < len(e.Regions) {
		region = e.Regions[number]
	}
	switch {
	case region.Name == "" && e.Map != nil:
		return truth{names: o.boxed(e, x, y, nil)}
	case region.Name == "":
		return truth{names: o.boxed(e, x, y, o.unboxed)}
	case e.Set == "people":
		return truth{o.kinds["people "+region.Name], one(indices(o.Materials, region.Name))}
	case e.Set == "stanford":
		names := o.kinds["stanford "+region.Name]
		if region.Name == "foreground" {
			names = slices.Concat(o.boxed(e, x, y, nil), names)
		}
		return truth{names, one(o.implied[region.Name])}
	}
	t := truth{o.kinds["scenes "+region.Name], one(o.implied[region.Name])}
	if t.names == nil {
		t.names = one(o.class(region.Name))
	}
	if region.Material != "" || t.materials == nil {
		t.materials = one(indices(o.Materials, cmp.Or(region.Material, "-")))
	}
	return t
}

// boxed reads the boxes over a point. The middle of a box is its object, or a
// smaller one in front. Towards its corners it may as well be the background.
func (o *oracle) boxed(e *dataset.Example, x, y float32, background []int) []learn.Share {
	var over []int
	var front *dataset.Box
	var pull float32
	for i := range e.Boxes {
		box := &e.Boxes[i]
		if box.Name == "face" || !box.Box.Contains(x, y) {
			continue
		}
		over = append(over, o.class(box.Name)...)
		if middle := min(1.5*(1-offCentre(box, x, y)), 0.9); !box.Doubtful && middle > 0 && (front == nil || box.Box.Area() < front.Box.Area()) {
			front, pull = box, middle
		}
	}
	if over == nil {
		return one(background)
	}
	slices.Sort(over)
	over = slices.Compact(over)
	var shares []learn.Share
	if front != nil {
		shares = []learn.Share{{Classes: o.class(front.Name), Weight: 0.4 * pull}, {Classes: over, Weight: 0.6 * pull}}
	}
	if background != nil {
		either := slices.Clone(background)
		for _, class := range over {
			if !slices.Contains(background, class) {
				either = append(either, class)
			}
		}
		shares = append(shares, learn.Share{Classes: either, Weight: 1 - pull})
	}
	return shares
}

// offCentre is 0 at the centre of a box, and 1 on the ellipse that touches its sides.
func offCentre(box *dataset.Box, x, y float32) float32 {
	b := box.Box
	dx, dy := (2*x-b[0]-b[2])/(b[2]-b[0]), (2*y-b[1]-b[3])/(b[3]-b[1])
	return root(dx*dx + dy*dy)
}
