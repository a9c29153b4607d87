package search

import (
	"errors"
	"fmt"

	"github.com/descry-project/descry/sdk/oquel"
)

// DefaultMinScore is the cut-off at which a photo is likelier to fit than not.
const DefaultMinScore = 0.5

// A Request asks by text, by examples, by a sketch, or by any of them together: a photo must then fit each.
type Request struct {
	Query    *oquel.Query
	Examples []Example
	Sketch   []Area
	// Limit and MinScore are lifted by 0. A photo that scores 0 is never a hit.
	Limit    int
	MinScore float32
	// Explain gives each hit its Explanation.
	Explain bool
}

// Results are what a search found.
type Results struct {
	// Hits are best first, and ties are in the order of indexing.
	Hits []Hit `json:"hits"`
	// More is set where the limit cut off other hits.
	More bool `json:"more,omitempty"`
	// Failure is set where there are no hits.
	Failure *Failure `json:"failure,omitempty"`
}

// A Hit is a photo that fits.
type Hit struct {
	ID    string   `json:"id"`
	Paths []string `json:"paths"`
	Score float32  `json:"score"`
	// Aspect is the photo's width over its height.
	Aspect float32 `json:"aspect"`
	// Regions are the ids of those that earned the score.
	Regions     []int   `json:"regions"`
	Explanation *Clause `json:"explanation,omitempty"`
}

// Search returns the photos that best fit a request.
func (ix *Index) Search(r Request) (results *Results, err error) {
	if r.Limit < 0 || !(r.MinScore >= 0 && r.MinScore <= 1) {
		return nil, fmt.Errorf("the limit (%d) must be 0 or more, and the least score (%g) from 0 to 1", r.Limit, r.MinScore)
	}
	ix.mutex.RLock()
	defer ix.mutex.RUnlock()
	defer ix.reportDamage(&err)
	root, err := ix.bind(r)
	if err != nil {
		return nil, err
	}
	wanted := 0
	if r.Limit > 0 && r.Limit < ix.size() {
		wanted = r.Limit + 1
	}
	best := ix.top(root, wanted, r.MinScore)
	found := &Results{More: wanted > 0 && len(best) == wanted}
	if found.More {
		best = best[:r.Limit]
	}
	ix.files.prefetch(best)
	found.Hits = make([]Hit, len(best))
	e := &evaluator{index: ix}
	for i, photo := range best {
		e.load(photo.photo)
		file := fileEntry(ix.files.at(photo.photo))
		found.Hits[i] = Hit{ID: string(file.id()), Paths: file.paths(), Score: photo.score, Aspect: file.aspect(), Regions: e.shown(e.evaluate(root))}
		if r.Explain {
			found.Hits[i].Explanation = e.explanation(root)
		}
	}
	if len(best) == 0 {
		found.Failure = ix.failure(root, r.MinScore)
	}
	return found, nil
}

// bind joins the parts of a request into one clause.
func (ix *Index) bind(r Request) (*clause, error) {
	parts, err := ix.bindSketch(r.Sketch)
	if err != nil {
		return nil, err
	}
	if len(r.Examples) > 0 {
		examples, err := ix.bindExamples(r.Examples)
		if err != nil {
			return nil, err
		}
		parts = append(parts, examples)
	}
	if r.Query != nil {
		parts = append([]*clause{binder{ix, r.Query}.bind(r.Query.Root, false)}, parts...)
	}
	switch len(parts) {
	case 0:
		return nil, errors.New("a search needs a query, an example or a sketch")
	case 1:
		return parts[0], nil
	}
	return &clause{Node: &oquel.Node{Op: oquel.And}, args: parts, text: func() string { return "all of these" }}, nil
}
