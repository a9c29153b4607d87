package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/metadata"
)

// An InspectRequest gives the path of the file in its buffer, from the folder that was added.
type InspectRequest struct {
	Name string `json:"name"`
}

// An InspectReply holds what a file's headers say. Any other file is refused with its cause.
type InspectReply struct {
	metadata.Info
	// Litter marks a hidden or system file, or a sidecar, which nobody meant to add.
	Litter bool `json:"litter,omitempty"`
}

func (r InspectRequest) inspect(buffers [][]byte) (reply InspectReply, _ [][]byte, err error) {
	_, cause := metadata.ByName(r.Name)
	switch {
	case slices.ContainsFunc(strings.Split(r.Name, "/"), metadata.IsLitter) || errors.Is(cause, metadata.ErrSidecar):
		reply.Litter = true
	case cause != nil:
		err = cause
	case len(buffers) != 1:
		err = errors.New("expected one buffer, holding the file")
	default:
		reply.Info, err = metadata.Read(buffers[0])
	}
	return reply, nil, err
}
