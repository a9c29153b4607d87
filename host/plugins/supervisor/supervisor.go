// Package supervisor keeps a native plugin running, and holds it to a deadline.
package supervisor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/native"
)

var (
	errClosed = errors.New("it has been closed")
	// ErrHung means that the plugin missed its deadline, and was ended.
	ErrHung = errors.New("it gave no answer")
)

// A Supervisor keeps one process of a plugin, which its callers share. It starts
// with the first request. It is a [plugin.Handler].
type Supervisor struct {
	Program string
	// Limit is the deadline of one attempt.
	Limit time.Duration
	// MaxReply is in bytes, and defaults to [plugin.MaxMessageSize].
	MaxReply int

	// turn is held shared by first attempts, and alone by second ones.
	turn sync.RWMutex

	mutex   sync.Mutex
	process *native.Process
	closed  bool
}

// Handle sends a request. A crash or a hang fails every request in flight, so each
// is tried again alone, and only the one at fault fails twice.
func (s *Supervisor) Handle(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	s.turn.RLock()
	reply, err := s.attempt(ctx, request)
	s.turn.RUnlock()
	if !errors.Is(err, native.ErrCrashed) && !errors.Is(err, ErrHung) {
		return reply, err
	}
	s.turn.Lock()
	defer s.turn.Unlock()
	return s.attempt(ctx, request)
}

func (s *Supervisor) attempt(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	if err := ctx.Err(); err != nil {
		return plugin.Reply{}, err
	}
	process, err := s.running()
	if err != nil {
		return plugin.Reply{}, err
	}
	limited, cancel := context.WithTimeout(ctx, s.Limit)
	defer cancel()
	reply, err := process.Call(limited, request, cmp.Or(s.MaxReply, plugin.MaxMessageSize))
	switch {
	case err == nil || ctx.Err() != nil:
	case errors.Is(err, context.DeadlineExceeded):
		s.discard(process)
		err = fmt.Errorf("%w in %v", ErrHung, s.Limit)
	case errors.Is(err, native.ErrCrashed):
		s.discard(process)
	default:
		// ONNX Runtime's messages can run over several lines.
		err = fmt.Errorf("%.300s", strings.Join(strings.Fields(err.Error()), " "))
	}
	return reply, err
}

// Start makes sure that the process is running.
func (s *Supervisor) Start() error {
	_, err := s.running()
	return err
}

func (s *Supervisor) running() (process *native.Process, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		return nil, errClosed
	}
	if s.process == nil {
		s.process, err = native.Start(s.Program)
	}
	return s.process, err
}

// discard ends a process, unless another caller has already done so.
func (s *Supervisor) discard(process *native.Process) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.process == process {
		process.Close()
		s.process = nil
	}
}

// Close ends the process, and waits for it.
func (s *Supervisor) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.process != nil {
		s.process.Close()
	}
	s.process, s.closed = nil, true
}
