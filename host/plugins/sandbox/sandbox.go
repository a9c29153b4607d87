// Package sandbox runs a WebAssembly plugin on wazero. The module gets its request on standard
// input and answers on standard output. It has no files, network, environment or true clock.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/archive"
	"github.com/descry-project/descry/sdk/plugin/detect"
)

// A reactor exports handleExport, and one copy serves many photos. A command is started anew for each.
const (
	handleExport  = "descry_handle"
	commandExport = "_start"
	pageSize      = 64 << 10
)

// ErrHung means that the module missed its deadline, and was ended.
var ErrHung = errors.New("it gave no answer")

// A Sandbox is a compiled module. It is a [plugin.Handler], and runs a copy for each concurrent request.
type Sandbox struct {
	cache     wazero.CompilationCache
	runtime   wazero.Runtime
	module    wazero.CompiledModule
	isReactor bool
	limit     time.Duration

	mutex sync.Mutex
	idle  []*instance
}

// Open compiles a module that has been through [archive.Confine]. Its machine code is kept in the cache folder.
func Open(ctx context.Context, module []byte, cacheFolder string, limit time.Duration) (*Sandbox, error) {
	cache, err := wazero.NewCompilationCacheWithDir(cacheFolder)
	if err != nil {
		return nil, err
	}
	config := wazero.NewRuntimeConfig().WithCompilationCache(cache).WithCloseOnContextDone(true).
		WithMemoryLimitPages(archive.MaxMemory / pageSize).WithDebugInfoEnabled(false)
	s := &Sandbox{cache: cache, runtime: wazero.NewRuntimeWithConfig(ctx, config), limit: limit}
	if err := s.compile(ctx, module); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Sandbox) compile(ctx context.Context, module []byte) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its module does not compile: %v", cause)
		}
	}()
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, s.runtime); err != nil {
		return err
	}
	if s.module, err = s.runtime.CompileModule(ctx, module); err != nil {
		return fmt.Errorf("its module does not compile: %.300s", err.Error())
	}
	exports := s.module.ExportedFunctions()
	if s.isReactor = exports[handleExport] != nil; !s.isReactor && exports[commandExport] == nil {
		return fmt.Errorf("its module exports neither %s nor %s", handleExport, commandExport)
	}
	return nil
}

// Handle sends a request. A copy that fails is thrown away, so no fault outlasts its photo.
func (s *Sandbox) Handle(ctx context.Context, request plugin.Request) (plugin.Reply, error) {
	encoded, err := request.Encode()
	if err != nil {
		return plugin.Reply{}, err
	}
	limited, cancel := context.WithTimeoutCause(ctx, s.limit, fmt.Errorf("%w in %v", ErrHung, s.limit))
	defer cancel()
	running, err := s.take()
	if err != nil {
		return plugin.Reply{}, err
	}
	answer, err := running.exchange(limited, s, encoded)
	if err != nil {
		running.close()
		return plugin.Reply{}, err
	}
	if !s.isReactor {
		running.end()
		running.memory.wipe()
	}
	s.mutex.Lock()
	s.idle = append(s.idle, running)
	s.mutex.Unlock()
	return detect.Decode(answer)
}

func (s *Sandbox) take() (*instance, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	last := len(s.idle) - 1
	if last < 0 {
		memory, err := newMemory()
		return &instance{memory: memory}, err
	}
	taken := s.idle[last]
	s.idle = s.idle[:last]
	return taken, nil
}

// Close frees the module and its copies. No request may be under way.
func (s *Sandbox) Close() {
	for _, idle := range s.idle {
		idle.close()
	}
	// Both hold only memory.
	_ = s.runtime.Close(context.Background())
	_ = s.cache.Close(context.Background())
}
