package search

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/photo"
)

// An Example is a photo, or some of its regions, to find more or less of.
type Example struct {
	// ID names a photo in the index. Record gives one from outside instead.
	ID     string        `json:"id,omitempty"`
	Record *photo.Record `json:"-"`
	// Regions narrows the example to these ids.
	Regions []int `json:"regions,omitempty"`
	// Weight is negative for "less like this". 0 stands for 1.
	Weight float32 `json:"weight,omitempty"`
}

// MaxExamples is the most that a request may have.
const MaxExamples = 32

// comparedRegions is how many of an example's largest regions are matched.
const comparedRegions = 8

type example struct {
	row
	weight     float32
	embeddings [][]byte
	// regions are those to match, and whole is set where nobody picked them.
	regions []int
	whole   bool
	// pyramids holds the layout of each of its main names.
	pyramids map[int]photo.Pyramid
}

func (ix *Index) bindExamples(asked []Example) (*clause, error) {
	if len(asked) > MaxExamples {
		return nil, fmt.Errorf("there are %d examples; the limit is %d", len(asked), MaxExamples)
	}
	c := &clause{Node: &oquel.Node{Op: opExamples}, text: func() string { return "like the examples" }}
	for _, a := range asked {
		bound, err := ix.bindExample(a)
		if err != nil {
			return nil, err
		}
		c.examples = append(c.examples, bound)
	}
	return c, nil
}

func (ix *Index) bindExample(a Example) (example, error) {
	x := example{weight: cmp.Or(a.Weight, 1), whole: len(a.Regions) == 0, pyramids: map[int]photo.Pyramid{}}
	if !(math.Abs(float64(a.Weight)) <= 1e6) {
		return x, errors.New("an example's weight must be a number from -1000000 to 1000000")
	}
	if a.Record != nil {
		data, err := encodeRow(a.Record, nil, nil, func(label string) (uint16, error) { return ix.labels.number(label), nil })
		if err != nil {
			return x, fmt.Errorf("cannot use the example: %w", err)
		}
		x.row, x.embeddings = readRow(data), readEmbeddings(encodeEmbeddings(a.Record), nil)
	} else if n, present := ix.numbers()[a.ID]; present {
		x.row, x.embeddings = readRow(ix.rows.at(n)), readEmbeddings(ix.embeddings.at(n), nil)
	} else {
		return x, fmt.Errorf("the library has no photo %q to use as an example", a.ID)
	}
	count := len(x.embeddings) - 1
	for _, id := range a.Regions {
		if id < 1 || id > count {
			return x, fmt.Errorf("the example has no region %d", id)
		}
	}
	for i := range count {
		if x.whole || slices.Contains(a.Regions, i+1) {
			x.regions = append(x.regions, i)
		}
	}
	slices.SortStableFunc(x.regions, func(a, b int) int { return cmp.Compare(x.region(b).area(), x.region(a).area()) })
	x.regions = x.regions[:min(len(x.regions), comparedRegions)]
	for i := range x.names.count() {
		if label, region, score := x.names.at(i); score*x.region(region).area() >= 0.01 {
			x.pyramids[label] = x.pyramid(label)
		}
	}
	return x, nil
}

// resemble scores the weighted mean likeness to the good examples. A photo
// loses as it comes nearer to a bad example than to those.
func (e *evaluator) resemble(examples []example) group {
	e.vectors = readEmbeddings(e.index.embeddings.at(e.photo), e.vectors[:0])
	matched := e.perRegion()
	var sum, best, weights, heaviest float32
	for i := range examples {
		heaviest = max(heaviest, examples[i].weight)
	}
	for i := range examples {
		if x := &examples[i]; x.weight > 0 {
			likeness := e.likeness(x, matched)
			sum, weights, best = sum+x.weight*likeness, weights+x.weight, max(best, likeness*x.weight/heaviest)
		}
	}
	score, wanted := float32(1), float32(0.5)
	if weights > 0 {
		score = max(sum/weights, (sum/weights+best)/2)
		wanted = score
	}
	for i := range examples {
		if x := &examples[i]; x.weight < 0 {
			strength := min(-x.weight/cmp.Or(heaviest, 1), 1)
			score *= 1 - strength*fuzzy.Ramp(e.likeness(x, e.perRegion())-wanted, -0.3, 0.3)
		}
	}
	start := len(e.members)
	for i, degree := range matched {
		e.admitRegion(i, degree)
	}
	return group{score: min(score, 1), members: e.since(start)}
}

// likeness blends the two measures of Town and Sinclair, section 6.2, and the
// photos' embeddings where both have one. It raises the matched regions' degrees.
func (e *evaluator) likeness(x *example, matched []float32) float32 {
	regions := e.bestRegionMatch(x, matched)
	if !x.whole {
		return regions
	}
	likeness := regions
	if len(x.pyramids) > 0 {
		likeness = (regions + e.pyramidMatch(x)) / 2
	}
	if overall, both := alikeInEmbedding(x.embeddings[0], e.vectors[0]); both {
		// Whole photos differ more than regions do: those that look related blend to 0.37 and up.
		return float32(math.Pow(float64(likeness+overall)/2, 0.7))
	}
	return likeness
}

// bestRegionMatch is the mean, by area, of each example region's likeness to its best match.
func (e *evaluator) bestRegionMatch(x *example, matched []float32) float32 {
	var sum, total float32
	for _, i := range x.regions {
		own, named := x.region(i), e.sharedNames(x, i)
		var best float32
		var match int
		for j := range len(e.vectors) - 1 {
			other := e.region(j)
			look := alikeInColour(own.colour(), other.colour()) * alikeInRoughness(own.texture().Density, other.texture().Density)
			likeness := (look + named[j]) / 2
			if deep, both := alikeInEmbedding(x.embeddings[i+1], e.vectors[j+1]); both {
				likeness = 0.6*deep + 0.4*likeness
			}
			// A speck is a poor match for an expanse.
			if likeness *= 0.6 + 0.4*fuzzy.Ramp(other.area(), 0, own.area()/3+1e-6); likeness > best {
				best, match = likeness, j
			}
		}
		if best > 0 {
			matched[match] = max(matched[match], best)
		}
		sum, total = sum+best*own.area(), total+own.area()
	}
	return sum / max(total, 1e-6)
}

// sharedNames returns how much of the naming of one example region each region shares.
func (e *evaluator) sharedNames(x *example, region int) []float32 {
	shared := e.perRegion()
	var total float32
	for i := range x.names.count() {
		wanted, owner, own := x.names.at(i)
		if owner != region || own < 0.05 {
			continue
		}
		total += own
		for j := range e.names.count() {
			if label, other, score := e.names.at(j); label == wanted {
				shared[other] += min(own, score)
			}
		}
	}
	for i := range shared {
		shared[i] /= max(total, 1e-6)
	}
	return shared
}

// pyramidMatch is the histogram intersection of the names' layouts, with the three levels weighed alike.
func (e *evaluator) pyramidMatch(x *example) float32 {
	// Summed in whole units, so that the order of the map cannot change the result.
	var shared, total int
	overlap := func(own, other []float32) {
		for i, share := range own {
			shared += int(min(share, other[i]) * 1e6 / float32(len(own)))
			total += int(share * 1e6 / float32(len(own)))
		}
	}
	for label, own := range x.pyramids {
		other := e.pyramid(label)
		overlap([]float32{own.Whole}, []float32{other.Whole})
		overlap(own.Fifths[:], other.Fifths[:])
		overlap(own.Grid[:], other.Grid[:])
	}
	return float32(shared) / float32(max(total, 1))
}

func (r *row) pyramid(wanted int) photo.Pyramid {
	var grid photo.Grid
	for i := range r.names.count() {
		if label, region, score := r.names.at(i); label == wanted {
			r.eachCell(region, func(cell int, share float32) { grid[cell] += score * share })
		}
	}
	return grid.Pyramid()
}
