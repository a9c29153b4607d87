package sources

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/metadata"
)

// Handle answers the browser's requests, in JSON.
//
//	method  request          buffers   reply
//	plan    {files, photos}            as from [Plan]
//	read    {file, photos}   the file  as from [Read]
func Handle(method string, request []byte, buffers [][]byte) (reply []byte, replyBuffers [][]byte, err error) {
	var r struct {
		File          string
		Files, Photos []string
	}
	if err := json.Unmarshal(request, &r); err != nil {
		return nil, nil, fmt.Errorf("malformed request: %w", err)
	}
	var result any
	switch {
	case method == "plan":
		result = Plan(slices.DeleteFunc(r.Files, inLitter), r.Photos)
	case method == "read" && len(buffers) == 1:
		if result, err = Read(r.File, buffers[0], r.Photos); err != nil {
			return nil, nil, err
		}
	default:
		return nil, nil, fmt.Errorf("there is no method %.40q that takes %d buffers", method, len(buffers))
	}
	reply, err = json.Marshal(result)
	return reply, nil, err
}

func inLitter(file string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), metadata.IsLitter)
}
