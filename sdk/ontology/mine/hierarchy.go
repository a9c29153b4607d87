package mine

import (
	"slices"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology/mined"
)

const (
	// visualShare is the weight of appearance against WordNet.
	visualShare = 0.5
	// sameLevel is how much tighter than its parent a group of the same name must be, to stay a concept of its own.
	sameLevel = 0.12
)

type leaf struct {
	id     string
	photos int
	look   []float32
}

// A group is a leaf, or the groups that were merged to make it.
type group struct {
	kinds     []*group
	leaves    []int
	path      []string
	tightness float32
}

// hierarchy merges the most similar groups until one is left, by the mean similarity of their leaves.
// It takes time in proportion to the cube of the leaves.
func hierarchy(leaves []leaf) []mined.Node {
	groups := make([]*group, len(leaves))
	for i, l := range leaves {
		groups[i] = &group{leaves: []int{i}, path: pathOf(l.id)}
	}
	similar := similarities(leaves, groups)
	for range len(leaves) - 1 {
		a, b := closest(groups, similar)
		share := float32(len(groups[b].leaves)) / float32(len(groups[a].leaves)+len(groups[b].leaves))
		groups[a], groups[b] = merge(groups[a], groups[b], similar.Row(a)[b]), nil
		for other := range groups {
			similar.Row(a)[other] += share * (similar.Row(b)[other] - similar.Row(a)[other])
			similar.Row(other)[a] = similar.Row(a)[other]
		}
	}
	root := groups[0]
	if root.kinds == nil {
		root = &group{kinds: []*group{root}, leaves: root.leaves, path: []string{widest}}
	}
	t := tree{leaves: leaves, taken: map[string]bool{}}
	for _, l := range leaves {
		t.nodes, t.taken[l.id] = append(t.nodes, mined.Node{ID: l.id}), true
	}
	t.nodes[t.number(root)].Parent = -1
	return t.nodes
}

// similarities blends WordNet's similarity with the cosine of the concepts' looks, less the mean look, where both have one.
func similarities(leaves []leaf, groups []*group) learn.Matrix {
	var all look
	for _, l := range leaves {
		all.add(l.look)
	}
	looks, centre := make([][]float32, len(leaves)), all.mean()
	for i, l := range leaves {
		if len(l.look) == len(centre) && len(centre) > 0 {
			looks[i] = slices.Clone(l.look)
			learn.AddScaled(looks[i], -1, centre)
			learn.Normalise(looks[i])
		}
	}
	similar := learn.NewMatrix(len(leaves), len(leaves))
	for a := range leaves {
		for b := range leaves {
			meaning := relatedness(groups[a].path, groups[b].path)
			if similar.Row(a)[b] = meaning; looks[a] != nil && looks[b] != nil {
				similar.Row(a)[b] += visualShare * ((1+learn.Dot(looks[a], looks[b]))/2 - meaning)
			}
		}
	}
	return similar
}

func closest(groups []*group, similar learn.Matrix) (first, second int) {
	best := float32(-1)
	for a := range groups {
		for b := a + 1; b < len(groups) && groups[a] != nil; b++ {
			if s := similar.Data[a*len(groups)+b]; groups[b] != nil && s > best {
				best, first, second = s, a, b
			}
		}
	}
	return first, second
}

// merge names the new group by the lowest common hypernym. A part with the same name hands over its kinds.
func merge(a, b *group, tightness float32) *group {
	merged := &group{leaves: slices.Concat(a.leaves, b.leaves), path: common(a.path, b.path), tightness: tightness}
	for _, part := range []*group{a, b} {
		if part.kinds != nil && len(part.path) == len(merged.path) && part.tightness-tightness < sameLevel {
			merged.kinds = append(merged.kinds, part.kinds...)
		} else {
			merged.kinds = append(merged.kinds, part)
		}
	}
	return merged
}

type tree struct {
	leaves []leaf
	nodes  []mined.Node
	taken  map[string]bool
}

// number adds a group's nodes, its own last. Where a wider group has taken its hypernym, its commonest leaf tells them apart.
func (t *tree) number(g *group) int {
	if g.kinds == nil {
		return g.leaves[0]
	}
	id := g.path[len(g.path)-1]
	typical := slices.MaxFunc(g.leaves, func(a, b int) int { return t.leaves[a].photos - t.leaves[b].photos })
	for t.taken[id] {
		id += "_like_" + t.leaves[typical].id
	}
	t.taken[id] = true
	var kinds []int
	for _, kind := range g.kinds {
		kinds = append(kinds, t.number(kind))
	}
	for _, kind := range kinds {
		t.nodes[kind].Parent = len(t.nodes)
	}
	t.nodes = append(t.nodes, mined.Node{ID: id})
	return len(t.nodes) - 1
}
