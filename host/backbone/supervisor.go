package backbone

import (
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
	errHung   = errors.New("the plugin gave no answer")
)

// A supervisor keeps one process of a plugin, which its callers share.
type supervisor struct {
	program string
	// limit is the deadline of one attempt.
	limit time.Duration
	// turn is held shared by first attempts, and alone by second ones.
	turn sync.RWMutex

	mutex   sync.Mutex
	process *native.Process
	closed  bool
}

// handle sends a request. A crash or a hang fails every request in flight, so each
// is tried again alone, and only the one at fault fails twice.
func (s *supervisor) handle(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	s.turn.RLock()
	reply, err := s.attempt(ctx, request)
	s.turn.RUnlock()
	if !errors.Is(err, native.ErrCrashed) && !errors.Is(err, errHung) {
		return reply, err
	}
	s.turn.Lock()
	defer s.turn.Unlock()
	return s.attempt(ctx, request)
}

func (s *supervisor) attempt(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	if err := ctx.Err(); err != nil {
		return plugin.Reply{}, err
	}
	process, err := s.running()
	if err != nil {
		return plugin.Reply{}, err
	}
	limited, cancel := context.WithTimeout(ctx, s.limit)
	defer cancel()
	reply, err := process.Handle(limited, request)
	switch {
	case err == nil || ctx.Err() != nil:
	case errors.Is(err, context.DeadlineExceeded):
		s.discard(process)
		err = fmt.Errorf("%w in %v", errHung, s.limit)
	case errors.Is(err, native.ErrCrashed):
		s.discard(process)
	default:
		// ONNX Runtime's messages can run over several lines.
		err = errors.New(strings.Join(strings.Fields(err.Error()), " "))
	}
	return reply, err
}

func (s *supervisor) running() (process *native.Process, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		return nil, errClosed
	}
	if s.process == nil {
		s.process, err = native.Start(s.program)
	}
	return s.process, err
}

// discard ends a process, unless another caller has already done so.
func (s *supervisor) discard(process *native.Process) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.process == process {
		process.Close()
		s.process = nil
	}
}

func (s *supervisor) close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.process != nil {
		s.process.Close()
	}
	s.process, s.closed = nil, true
}
