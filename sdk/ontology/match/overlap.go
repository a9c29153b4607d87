package match

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/graph/community"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/spatial/kdtree"
	"gonum.org/v1/gonum/stat"

	"github.com/descry-project/descry/sdk/learn"
)

// A Graph is the weighted intersection graph: which sources hold the same kinds of photo.
type Graph struct {
	// Nodes follow [Comparison.Vocabularies].
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
	// Modules are the groups of sources that overlap most, by Louvain's method.
	Modules [][]int `json:"modules"`

	// near[a][b] marks the instances of a that are close to one of b.
	near [][][]bool
}

// A Node is a source.
type Node struct {
	// Order counts its edges, and Strength sums their weights.
	Order    int     `json:"order"`
	Strength float64 `json:"strength"`
	// Importance is the mean of the two, as a share of the most that they could be.
	Importance float64 `json:"importance"`
}

// An Edge joins two sources that share instances.
type Edge struct {
	From int `json:"from"`
	To   int `json:"to"`
	// Shared counts the photos of either that are close to one of the other, and Weight is their share of all.
	Shared int     `json:"shared"`
	Weight float64 `json:"weight"`
}

// Overlap finds the shared instances.
func (c *Comparison) Overlap() (*Graph, error) {
	points, err := c.reduced()
	if err != nil {
		return nil, err
	}
	trees := make([]*kdtree.Tree, len(points))
	for s := range points {
		trees[s] = kdtree.New(slices.Clone(points[s]), false)
	}
	// The trees give squared distances.
	reach := typicalGap(points, trees) * c.options.Radius * c.options.Radius
	g := &Graph{Nodes: make([]Node, len(points)), Edges: []Edge{}, near: make([][][]bool, len(points))}
	for a := range points {
		for b, tree := range trees {
			near := make([]bool, len(points[a]))
			for i, point := range points[a] {
				if a != b {
					_, distance := tree.Nearest(point)
					near[i] = distance <= reach
				}
			}
			g.near[a] = append(g.near[a], near)
		}
	}
	g.connect()
	return g, nil
}

// reduced projects the instances on a few principal components, since a kd-tree is no use in hundreds of dimensions.
func (c *Comparison) reduced() ([]kdtree.Points, error) {
	const dimensions, mostVariables = 10, 300
	width := min(len(c.space.variables), mostVariables)
	pca, err := learn.FitPCA(c.space.pooled(width), min(dimensions, width), 0)
	if err != nil {
		return nil, err
	}
	project, points := pca.Runner(), make([]kdtree.Points, len(c.space.rows))
	for s, rows := range c.space.rows {
		for i := range rows.Rows() {
			var point kdtree.Point
			for _, x := range project(rows.Row(i)[:width]) {
				point = append(point, float64(x))
			}
			points[s] = append(points[s], point)
		}
	}
	return points, nil
}

// typicalGap is the median squared distance from an instance to the next in its own source.
func typicalGap(points []kdtree.Points, trees []*kdtree.Tree) float64 {
	var gaps []float64
	for s, tree := range trees {
		for _, point := range points[s] {
			two := kdtree.NewNKeeper(2)
			tree.NearestSet(two, point)
			gaps = append(gaps, math.Max(two.Heap[0].Dist, two.Heap[len(two.Heap)-1].Dist))
		}
	}
	slices.Sort(gaps)
	return stat.Quantile(0.5, stat.Empirical, gaps, nil)
}

func (g *Graph) connect() {
	weighted := simple.NewWeightedUndirectedGraph(0, 0)
	for b := range g.Nodes {
		weighted.AddNode(simple.Node(b))
		for a := range b {
			both := slices.Concat(g.near[a][b], g.near[b][a])
			total := len(both)
			shared := len(slices.DeleteFunc(both, func(near bool) bool { return !near }))
			if shared == 0 {
				continue
			}
			edge := Edge{a, b, shared, float64(shared) / float64(total)}
			g.Edges = append(g.Edges, edge)
			weighted.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(a), T: simple.Node(b), W: edge.Weight})
			for _, node := range []*Node{&g.Nodes[a], &g.Nodes[b]} {
				node.Order, node.Strength = node.Order+1, node.Strength+edge.Weight
				node.Importance = (float64(node.Order) + node.Strength) / float64(2*(len(g.Nodes)-1))
			}
		}
	}
	// Under the usual resolution of 1, sources that overlap evenly would be split at random.
	const resolution = 0.75
	for _, members := range community.Modularize(weighted, resolution, rand.NewPCG(1, 1)).Communities() {
		var module []int
		for _, member := range members {
			module = append(module, int(member.ID()))
		}
		if slices.Sort(module); len(module) > 0 {
			g.Modules = append(g.Modules, module)
		}
	}
	slices.SortFunc(g.Modules, func(a, b []int) int { return cmp.Compare(a[0], b[0]) })
}
