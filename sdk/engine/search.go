package engine

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/oquel"
	"github.com/descry-project/descry/sdk/search"
)

// A SearchRequest asks by text, by example, by sketch, or by several at once.
type SearchRequest struct {
	Query    string           `json:"query"`
	Examples []search.Example `json:"examples"`
	Sketch   []search.Area    `json:"sketch"`
	// Limit is the most hits to return, or 0 for all.
	Limit int `json:"limit"`
	// MinScore is the lowest score to return. Nil means [search.DefaultMinScore].
	MinScore *float32 `json:"minScore"`
	// Explain gives every hit its explanation.
	Explain bool `json:"explain"`
}

// A SearchReply holds the hits, best first. In JSON, the fields of the results stand beside its own.
type SearchReply struct {
	// Reading is how the text was understood. Its notes must be shown.
	Reading *oquel.Query `json:"reading,omitempty"`
	*search.Results
	// Searched counts the photos in the index.
	Searched int `json:"searched"`
	// Warnings name the photos and definitions that could not be used.
	Warnings []string `json:"warnings,omitempty"`
}

// Search ranks the library. The error for a malformed query is an [*oquel.Diagnostic].
func (e *Engine) Search(request SearchRequest) (SearchReply, error) {
	return serve(e, func() (SearchReply, error) {
		compiled, err := e.compile(request)
		if err != nil {
			return SearchReply{}, err
		}
		results, err := e.index.Search(compiled)
		if err != nil {
			return SearchReply{}, err
		}
		results.Hits = orEmpty(results.Hits)
		warnings := slices.Concat(slices.Sorted(maps.Values(e.state.Damaged)), e.wordWarnings, e.plugins.warnings)
		return SearchReply{compiled.Query, results, e.index.Len(), warnings}, nil
	})
}

// An ExplainRequest asks why one photo scores as it does in a search.
type ExplainRequest struct {
	SearchRequest
	ID string `json:"id"`
}

// Explain gives each clause's degree for one photo, whether it matched or not.
func (e *Engine) Explain(request ExplainRequest) (*search.Clause, error) {
	return serve(e, func() (*search.Clause, error) {
		compiled, err := e.compile(request.SearchRequest)
		if err != nil {
			return nil, err
		}
		return e.index.Explain(compiled, request.ID)
	})
}

func (e *Engine) compile(request SearchRequest) (compiled search.Request, err error) {
	compiled = search.Request{
		Examples: request.Examples, Sketch: request.Sketch,
		Limit: request.Limit, MinScore: search.DefaultMinScore, Explain: request.Explain,
	}
	if request.MinScore != nil {
		compiled.MinScore = *request.MinScore
	}
	if compiled.Limit < 0 || !(compiled.MinScore >= 0 && compiled.MinScore <= 1) {
		return compiled, errors.New("the limit cannot be negative, and the lowest score must be from 0 to 1")
	}
	if strings.TrimSpace(request.Query) != "" || len(request.Examples)+len(request.Sketch) == 0 {
		if compiled.Query, err = oquel.Compile(request.Query, e.queryWords); err == nil {
			e.bridges.Widen(compiled.Query)
		}
	}
	return compiled, err
}

// A CompleteRequest holds a query being typed. Cursor counts code points.
type CompleteRequest struct {
	Query  string `json:"query"`
	Cursor int    `json:"cursor"`
}

// A CompleteReply is what a search box draws: the options at the cursor, and the class of each word.
type CompleteReply struct {
	Completion oquel.Completion `json:"completion"`
	Tokens     []oquel.Token    `json:"tokens"`
}

// Complete suggests how a query may go on.
func (e *Engine) Complete(request CompleteRequest) (CompleteReply, error) {
	return serve(e, func() (CompleteReply, error) {
		return CompleteReply{oquel.Complete(request.Query, request.Cursor, e.queryWords), orEmpty(oquel.Highlight(request.Query, e.queryWords))}, nil
	})
}

// A ConceptCount says how many photos show a concept.
type ConceptCount struct {
	Concept string `json:"concept"`
	Name    string `json:"name"`
	Photos  int    `json:"photos"`
}

// Concepts lists what the library holds, commonest first.
func (e *Engine) Concepts() ([]ConceptCount, error) {
	return serve(e, func() ([]ConceptCount, error) {
		counts := []ConceptCount{}
		for concept, photos := range e.index.Counts() {
			counts = append(counts, ConceptCount{concept, e.words.Name(concept), photos})
		}
		slices.SortFunc(counts, func(a, b ConceptCount) int { return cmp.Or(b.Photos-a.Photos, cmp.Compare(a.Concept, b.Concept)) })
		return counts, nil
	})
}
