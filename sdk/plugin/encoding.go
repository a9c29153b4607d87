package plugin

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// A message is one line of JSON, then the data of each tensor that it lists, in
// order. Any language can read that, and pixels are not inflated into text.
type message struct {
	Contract int           `json:"contract"`
	Request  *Request      `json:"request,omitempty"`
	Reply    *Reply        `json:"reply,omitempty"`
	Failure  ReportedError `json:"failure,omitempty"`
}

// Call is the host's half of an exchange. It encodes the request, has send carry
// it to the plugin, and decodes the answer. A plugin's own error is a [ReportedError].
func Call(request Request, send func(encoded []byte) ([]byte, error)) (Reply, error) {
	encoded, err := request.Encode()
	if err != nil {
		return Reply{}, err
	}
	if encoded, err = send(encoded); err != nil {
		return Reply{}, err
	}
	return DecodeReply(encoded)
}

// Encode returns the message that carries the request.
func (r Request) Encode() ([]byte, error) { return message{Request: &r}.encode() }

// DecodeReply reads a plugin's answer. A plugin's own error is a [ReportedError].
func DecodeReply(encoded []byte) (Reply, error) {
	answer, err := decode(encoded)
	switch {
	case err != nil:
		return Reply{}, err
	case answer.Failure != "":
		return Reply{}, answer.Failure
	case answer.Reply == nil:
		return Reply{}, errors.New("the plugin's answer holds no reply")
	}
	return *answer.Reply, nil
}

// Answer is the plugin's half: it gives the encoded reply to an encoded request,
// or else the encoded failure.
func Answer(ctx context.Context, handler Handler, encoded []byte) ([]byte, error) {
	reply, err := answer(ctx, handler, encoded)
	if err != nil {
		return message{Failure: ReportedError(err.Error())}.encode()
	}
	return reply, nil
}

func answer(ctx context.Context, handler Handler, encoded []byte) ([]byte, error) {
	question, err := decode(encoded)
	if err != nil {
		return nil, err
	}
	if question.Request == nil {
		return nil, errors.New("the message holds no request")
	}
	reply, err := handler.Handle(ctx, *question.Request)
	if err != nil {
		return nil, err
	}
	return message{Reply: &reply}.encode()
}

func (m message) tensors() []Tensor {
	switch {
	case m.Reply != nil:
		return m.Reply.Tensors
	case m.Request != nil:
		return m.Request.Tensors
	}
	return nil
}

func (m message) encode() ([]byte, error) {
	m.Contract = Contract
	header, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	parts := [][]byte{header, {'\n'}}
	total := len(header) + 1
	for _, tensor := range m.tensors() {
		size, err := tensor.size()
		if err != nil {
			return nil, err
		}
		if size != len(tensor.Data) {
			return nil, fmt.Errorf("tensor %q has %d bytes, and its shape %v calls for %d", tensor.Name, len(tensor.Data), tensor.Shape, size)
		}
		if total += size; total > MaxMessageSize {
			return nil, errTooLarge
		}
		parts = append(parts, tensor.Data)
	}
	return bytes.Join(parts, nil), nil
}

var errTooLarge = fmt.Errorf("the message is over the limit of %d bytes", MaxMessageSize)

// decode returns a message whose tensors share memory with encoded.
func decode(encoded []byte) (message, error) {
	if len(encoded) > MaxMessageSize {
		return message{}, errTooLarge
	}
	header, data, _ := bytes.Cut(encoded, []byte{'\n'})
	var m message
	err := json.Unmarshal(header, &m)
	// Another version's fields may well have other types, so this comes first.
	if m.Contract != Contract && (err == nil || m.Contract != 0) {
		return message{}, fmt.Errorf("the message follows version %d of the plugin contract, not version %d", m.Contract, Contract)
	}
	if err != nil {
		return message{}, fmt.Errorf("the message is malformed: %w", err)
	}
	tensors := m.tensors()
	for i, tensor := range tensors {
		size, err := tensor.size()
		if err != nil {
			return message{}, err
		}
		if size > len(data) {
			return message{}, fmt.Errorf("the message ends inside tensor %q", tensor.Name)
		}
		tensors[i].Data, data = data[:size:size], data[size:]
	}
	if len(data) > 0 {
		return message{}, fmt.Errorf("the message has %d bytes after its last tensor", len(data))
	}
	return m, nil
}
