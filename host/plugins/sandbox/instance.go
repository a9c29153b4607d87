package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/sys"

	"github.com/descry-project/descry/sdk/plugin/detect"
)

// An instance is one running copy of a module, with its three streams.
type instance struct {
	memory         *memory
	module         api.Module
	handle         api.Function
	input          bytes.Reader
	output, errors stream
}

// A stream stops the module when it writes too much.
type stream struct {
	written []byte
	stop    context.CancelCauseFunc
}

func (s *stream) Write(data []byte) (int, error) {
	if len(s.written)+len(data) > detect.MaxReplySize {
		s.stop(detect.ErrFlood)
		return 0, detect.ErrFlood
	}
	s.written = append(s.written, data...)
	return len(data), nil
}

func (i *instance) exchange(ctx context.Context, s *Sandbox, request []byte) ([]byte, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	i.input.Reset(request)
	i.output, i.errors = stream{stop: stop}, stream{stop: stop}
	err := i.call(ctx, s, len(request))
	if exit, ok := errors.AsType[*sys.ExitError](err); ok && exit.ExitCode() == 0 && !s.isReactor {
		err = nil
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("it crashed: %.300s", cmp.Or(firstLine(string(i.errors.written)), firstLine(err.Error())))
	}
	return i.output.written, nil
}

func (i *instance) call(ctx context.Context, s *Sandbox, size int) (err error) {
	if i.module == nil {
		config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").WithStdin(&i.input).WithStdout(&i.output).WithStderr(&i.errors)
		if i.module, err = s.runtime.InstantiateModule(experimental.WithMemoryAllocator(ctx, i.memory), s.module, config); err != nil {
			return err
		}
		i.handle = i.module.ExportedFunction(handleExport)
	}
	if s.isReactor {
		_, err = i.handle.Call(ctx, uint64(size))
	} else {
		_, err = i.module.ExportedFunction(commandExport).Call(ctx)
	}
	return err
}

func (i *instance) end() {
	if i.module != nil {
		// It holds only memory.
		_ = i.module.Close(context.Background())
	}
	i.module = nil
}

func (i *instance) close() {
	i.end()
	// It fails only for what was never mapped.
	_ = i.memory.reserved.Unmap()
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}
