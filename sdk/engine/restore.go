package engine

import (
	"errors"

	"github.com/descry-project/descry/sdk/plugin/manifest"
)

// An AddRequest puts photos into a [Memory], in place of any with the same ids.
// Send a stored vocabulary with the first batch, since a change to it has every photo indexed again.
type AddRequest struct {
	Photos     []Photo     `json:"photos"`
	Vocabulary *Vocabulary `json:"vocabulary"`
	// Plugins, unless nil, are all that are installed. They too belong with the first batch.
	Plugins []manifest.Plugin `json:"plugins"`
}

// An AddReply gives the cause for each photo that could not be added, by id. The others were.
type AddReply struct {
	Failures map[string]string `json:"failures"`
}

// A RemoveRequest takes photos out of a [Memory].
type RemoveRequest struct {
	IDs []string `json:"ids"`
}

var errNotMemory = errors.New("photos join and leave this library by indexing")

func (e *Engine) add(request AddRequest) (AddReply, error) {
	memory, ok := e.store.(*Memory)
	if !ok {
		return AddReply{}, errNotMemory
	}
	if request.Vocabulary != nil {
		if err := memory.UpdateVocabulary(func(v *Vocabulary) error {
			*v = *request.Vocabulary
			return v.Validate()
		}); err != nil {
			return AddReply{}, err
		}
	}
	if request.Plugins != nil {
		e.UsePlugins(func() ([]manifest.Plugin, error) { return request.Plugins, nil })
	}
	failures := map[string]string{}
	for _, p := range request.Photos {
		if err := memory.Put(p); err != nil {
			failures[p.ID] = err.Error()
		}
	}
	return serve(e, func() (AddReply, error) {
		for _, p := range request.Photos {
			if cause := e.state.Damaged[p.ID]; cause != "" {
				failures[p.ID] = cause
			}
		}
		return AddReply{failures}, nil
	})
}

func (e *Engine) remove(request RemoveRequest) (struct{}, error) {
	memory, ok := e.store.(*Memory)
	if !ok {
		return struct{}{}, errNotMemory
	}
	for _, id := range request.IDs {
		memory.Remove(id)
	}
	return struct{}{}, e.Sync()
}
