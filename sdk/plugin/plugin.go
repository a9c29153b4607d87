// Package plugin is the contract between Descry and its plugins: one request,
// one reply, and their encoding, whatever carries them. It needs only the standard library.
//
// A plugin's author writes a [Detector]. A WebAssembly plugin hands it to Export, and
// a native one to native.Serve. Package plugintest tries it on a picture.
//
// Within a version of the contract, fields and kinds of request are only added,
// and readers ignore the fields that they do not know.
package plugin

import (
	"context"
	"errors"
)

// Contract is the version of the contract. Messages of another are refused.
const Contract = 1

// MaxMessageSize is the limit, in bytes, on an encoded request or reply.
const MaxMessageSize = 256 << 20

// ErrUnsupported is a plugin's answer to a kind of request that it does not serve.
var ErrUnsupported = errors.New("the plugin does not serve this kind of request")

// A Request asks for one piece of work. One of its kinds is set.
type Request struct {
	// Detect asks a detector about one photo. Its pixels and mask are the Tensors.
	Detect *Detect `json:"detect,omitempty"`
	// Infer asks a runtime to run a model on Tensors.
	Infer *Infer `json:"infer,omitempty"`

	Tensors []Tensor `json:"tensors,omitempty"`
}

// Infer is the kind of request that runs a model. The reply holds all its outputs.
type Infer struct {
	// Model is the absolute path of an ONNX file. A runtime keeps it loaded, so
	// the file at a path must never change.
	Model string `json:"model"`
}

// A Reply is the result of a request.
type Reply struct {
	Detection
	Tensors []Tensor `json:"tensors,omitempty"`
}

// A Handler is the body of a plugin. Handle may be called concurrently.
type Handler interface {
	Handle(ctx context.Context, request Request) (Reply, error)
}

// A ReportedError is an error that a plugin reported, as against a fault in reaching
// it. Its text is the plugin's own.
type ReportedError string

func (e ReportedError) Error() string { return string(e) }
