package engine

import (
	"errors"
	"fmt"
)

// A RecordsRequest asks for a page of the library, in path order.
type RecordsRequest struct {
	Offset int `json:"offset"`
	Limit  int `json:"limit"`
}

// A RecordsReply holds encoded records, and the size of the library.
type RecordsReply struct {
	Records [][]byte `json:"records"`
	Total   int      `json:"total"`
}

// Records returns photos' records with taught concepts and edits applied, for mining. It leaves out those that are gone or damaged.
func (e *Engine) Records(request RecordsRequest) (RecordsReply, error) {
	if min(request.Offset, request.Limit) < 0 || request.Limit > MaxPage {
		return RecordsReply{}, fmt.Errorf("ask for 0 to %d photos at a time", MaxPage)
	}
	return serve(e, func() (RecordsReply, error) {
		ids, total, err := e.store.Page(request.Offset, request.Limit)
		if err != nil {
			return RecordsReply{}, err
		}
		reply := RecordsReply{[][]byte{}, total}
		for _, id := range ids {
			_, record, err := e.load(id)
			if errors.Is(err, ErrNoPhoto) || unreadable(err) {
				continue
			} else if err != nil {
				return RecordsReply{}, err
			}
			encoded, err := record.MarshalBinary()
			if err != nil {
				return RecordsReply{}, err
			}
			reply.Records = append(reply.Records, encoded)
		}
		return reply, nil
	})
}
