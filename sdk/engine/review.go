package engine

import (
	"fmt"

	"github.com/descry-project/descry/sdk/search"
)

// A ReviewRequest asks for the labels that most need a person's word.
type ReviewRequest struct {
	// Concept is any word. It narrows the queue to that concept's kinds.
	Concept string `json:"concept"`
	Limit   int    `json:"limit"`
}

// A ReviewReply holds the head of the queue, least certain first, and the length of all of it.
type ReviewReply struct {
	Doubts []search.Doubt `json:"doubts"`
	Total  int            `json:"total"`
}

// Review lists the labels that are nearest to even odds.
func (e *Engine) Review(request ReviewRequest) (ReviewReply, error) {
	if request.Limit < 0 || request.Limit > MaxPage {
		return ReviewReply{}, fmt.Errorf("ask for 0 to %d labels at a time", MaxPage)
	}
	return serve(e, func() (_ ReviewReply, err error) {
		var concept string
		if request.Concept != "" {
			if concept, err = e.knownConcept(request.Concept); err != nil {
				return ReviewReply{}, err
			}
		}
		doubts, total, err := e.index.Doubts(concept, request.Limit)
		return ReviewReply{orEmpty(doubts), total}, err
	})
}
