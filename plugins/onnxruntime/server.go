//go:build cgo

package main

import (
	"context"
	"sync"

	"github.com/descry-project/descry/sdk/plugin"
)

// A server runs models, and keeps each loaded for the life of the process.
type server struct {
	loadLibrary func() error

	mutex    sync.Mutex
	sessions map[string]*session
}

func newServer() *server {
	// Loading at the first request lets a failure reach the host as a reply.
	return &server{loadLibrary: sync.OnceValue(loadLibrary), sessions: map[string]*session{}}
}

func (s *server) Handle(_ context.Context, request plugin.Request) (plugin.Reply, error) {
	if request.Infer == nil {
		return plugin.Reply{}, plugin.ErrUnsupported
	}
	session, err := s.session(request.Infer.Model)
	if err != nil {
		return plugin.Reply{}, err
	}
	outputs, err := session.run(request.Tensors)
	return plugin.Reply{Tensors: outputs}, err
}

func (s *server) session(path string) (*session, error) {
	if err := s.loadLibrary(); err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.sessions[path] == nil {
		loaded, err := openSession(path)
		if err != nil {
			return nil, err
		}
		s.sessions[path] = loaded
	}
	return s.sessions[path], nil
}
