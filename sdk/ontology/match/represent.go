package match

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/descry-project/descry/sdk/learn"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/photo"
)

// A Representation is a way of turning a photo into a vector.
type Representation string

// The representations.
const (
	// Words is a bag of words, by inverse document frequency: the photo's labels and keywords unless
	// names are hidden, and those that the recogniser is sure of.
	Words Representation = "words"
	// Descriptors is a histogram of the regions' looks over a k-means codebook.
	Descriptors Representation = "descriptors"
	// Detectors holds the recogniser's score for each concept that it knows.
	Detectors Representation = "detectors"
)

// Representations lists them all.
var Representations = []Representation{Words, Descriptors, Detectors}

// A space holds every source's instances as rows over the same variables.
type space struct {
	variables []string
	rows      []learn.Matrix
}

// A bag is a sparse vector.
type bag map[string]float32

const maxVariables = 1000

func represent(sources []Source, options Options) (space, error) {
	describe := detectorResponses
	switch options.Representation {
	case Words:
		describe = func(i Instance) bag { return wordsOf(i, options.HideNames) }
	case Descriptors:
		book, err := fitCodebook(sources)
		if err != nil {
			return space{}, err
		}
		describe = book.histogram
	}
	bags, frequency, total := make([][]bag, len(sources)), map[string]int{}, 0
	for s, source := range sources {
		for _, instance := range source.Instances {
			b := describe(instance)
			bags[s], total = append(bags[s], b), total+1
			for variable := range b {
				frequency[variable]++
			}
		}
	}
	variables := slices.Sorted(maps.Keys(frequency))
	slices.SortStableFunc(variables, func(a, b string) int { return frequency[b] - frequency[a] })
	if variables = variables[:min(len(variables), maxVariables)]; len(variables) < 2 {
		return space{}, errors.New("the photos have too little in them to be told apart")
	}
	made := space{variables: variables}
	for s := range sources {
		rows := learn.NewMatrix(len(bags[s]), len(variables))
		for i, b := range bags[s] {
			for j, variable := range variables {
				if rows.Row(i)[j] = b[variable]; options.Representation == Words {
					rows.Row(i)[j] *= learn.Log(1 + float32(total)/float32(frequency[variable]))
				}
			}
			learn.Normalise(rows.Row(i))
		}
		made.rows = append(made.rows, rows)
	}
	made.balance()
	return made, nil
}

// balance narrows the gap between variables that vary much and little, so that "outdoor" does not drown "zebra".
// Full standardising would make as much of those that are only noise.
func (s space) balance() {
	_, spreads := centred(s.pooled(len(s.variables)))
	floor := 0.3 * stat.Mean(spreads, nil)
	if floor == 0 {
		return
	}
	for _, rows := range s.rows {
		for i := range rows.Rows() {
			for j, spread := range spreads {
				rows.Row(i)[j] /= root(root(float32(spread + floor)))
			}
			learn.Normalise(rows.Row(i))
		}
	}
}

// pooled returns all sources' rows, cut to the commonest variables.
func (s space) pooled(width int) (all learn.Matrix) {
	for _, rows := range s.rows {
		for i := range rows.Rows() {
			all.Append(rows.Row(i)[:width])
		}
	}
	return all
}

// detectorResponses takes roots, so that faint responses count too.
func detectorResponses(instance Instance) bag {
	const areaWeight = 0.3
	responses := bag{}
	for _, label := range instance.Record.Concepts {
		responses[label.Concept] = root(label.Score)
	}
	areas := bag{}
	for _, region := range instance.Record.Regions {
		for _, label := range region.Names() {
			areas[label.Concept] += label.Score * region.Area
		}
	}
	for concept, area := range areas {
		responses[concept] += areaWeight * root(area)
	}
	return responses
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// sure is the score from which a label counts as said.
const sure = 0.5

// recognised returns the labels that a record is sure of, with the share of the photo that each fills.
func recognised(record *photo.Record) bag {
	shares := bag{}
	for _, region := range record.Regions {
		for _, label := range slices.Concat(region.Labels, region.Taught) {
			if label.Score >= sure {
				shares[label.Concept] += region.Area
			}
		}
	}
	for _, label := range record.Concepts {
		if _, placed := shares[label.Concept]; !placed && label.Score >= sure {
			shares[label.Concept] = 1
		}
	}
	return shares
}

func wordsOf(instance Instance, hideNames bool) bag {
	words := bag{}
	for concept := range recognised(instance.Record) {
		words[concept] = 1
	}
	if !hideNames {
		for _, word := range slices.AppendSeq(slices.Clone(instance.Words), maps.Keys(instance.Concepts)) {
			words[ontology.ID(word)] = 1
		}
	}
	return words
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }
