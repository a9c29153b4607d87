// Package tools holds the requests that read, write and question ontology files.
//
// They are apart from the engine so that a browser loads them only when they are wanted.
// They keep no state: an imported ontology is plain data, which the engine stores.
package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/descry-project/descry/sdk/fuzzy"
	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/formats"
)

// JSON is the syntax of the plain data itself, which is what a plugin's manifest holds.
const JSON formats.Syntax = "json"

// Handle answers a request in JSON, as the engine does.
//
//	method  request        buffers   reply
//	import  ImportRequest  the file  ImportReply
//	export  ExportRequest            ExportReply, and a buffer with the file
//	ask     AskRequest     the file  []Answer
func Handle(method string, request []byte, buffers [][]byte) (reply []byte, replyBuffers [][]byte, err error) {
	var result any
	switch {
	case method == "export":
		result, err = with(request, func(r ExportRequest) (any, error) {
			exported, err := Export(r)
			replyBuffers = [][]byte{exported.File}
			return exported, err
		})
	case method != "import" && method != "ask":
		err = fmt.Errorf("there is no method %.40q", method)
	case len(buffers) != 1:
		err = errors.New("the request needs one buffer, with the file")
	case method == "import":
		result, err = with(request, func(r ImportRequest) (any, error) { return Import(r, buffers[0]) })
	default:
		result, err = with(request, func(r AskRequest) (any, error) { return Ask(context.Background(), r, buffers[0]) })
	}
	if err != nil {
		return nil, nil, err
	}
	reply, err = json.Marshal(result)
	return reply, replyBuffers, err
}

func with[Request any](text []byte, answer func(Request) (any, error)) (any, error) {
	var request Request
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil {
		return nil, fmt.Errorf("malformed request: %w", err)
	}
	return answer(request)
}

// An ImportRequest comes with a file in any syntax that [formats.Read] knows.
type ImportRequest struct {
	// Logic, where set, replaces the file's.
	Logic fuzzy.Logic `json:"logic,omitempty"`
}

// An ImportReply holds an ontology that is ready to store.
type ImportReply struct {
	Syntax   formats.Syntax `json:"syntax"`
	Ontology *dl.Ontology   `json:"ontology"`
}

// Import reads a file into plain data.
func Import(request ImportRequest, file []byte) (ImportReply, error) {
	d, err := formats.Read(file)
	if err != nil {
		return ImportReply{}, err
	}
	if request.Logic != "" {
		d.Ontology.Logic = request.Logic
	}
	return ImportReply{d.Syntax, d.Ontology}, d.Ontology.Validate()
}

// An ExportRequest asks for an ontology as OWL 2.
type ExportRequest struct {
	Ontology dl.Ontology    `json:"ontology"`
	Syntax   formats.Syntax `json:"syntax"`
}

// An ExportReply holds the file, and says what it lacks.
type ExportReply struct {
	File []byte `json:"-"`
	// Omitted holds the axioms that OWL cannot express, and what was never read.
	Omitted []string `json:"omitted,omitempty"`
}

// Export writes an ontology.
func Export(request ExportRequest) (ExportReply, error) {
	if err := request.Ontology.Validate(); err != nil {
		return ExportReply{}, err
	}
	if request.Syntax == JSON {
		file, err := json.MarshalIndent(request.Ontology, "", " ")
		return ExportReply{File: file}, err
	}
	file, omitted, err := formats.Write(&request.Ontology, request.Syntax)
	reply := ExportReply{File: file}
	for _, axiom := range omitted {
		reply.Omitted = append(reply.Omitted, axiom.String())
	}
	reply.Omitted = append(reply.Omitted, request.Ontology.Unread...)
	return reply, err
}
