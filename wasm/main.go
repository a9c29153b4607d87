//go:build js && wasm

// Command wasm is Descry's engine for the browser. It defines these global functions:
//
//	descryHandle              answers at once, over no library: see [glue.Direct] and [engine.Engine.Handle]
//	descryWeights(name, file) gives a recogniser its weights
//	descryOpen(backing)       returns functions over a library, each of which returns a promise
package main

import (
	"bufio"
	"errors"
	"syscall/js"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/wasm/glue"
)

func main() {
	js.Global().Set("descryHandle", glue.Direct(engine.New(new(engine.Memory)).Handle))
	js.Global().Set("descryWeights", js.FuncOf(func(_ js.Value, args []js.Value) any {
		annotate.UseWeights(photo.Recogniser(args[0].String()), glue.Bytes(args[1]))
		return nil
	}))
	js.Global().Set("descryOpen", js.FuncOf(func(_ js.Value, args []js.Value) any { return open(&store{Value: args[0]}) }))
	select {}
}

func open(s *store) map[string]any {
	e := engine.New(s)
	e.UsePlugins(s.installedPlugins)
	return map[string]any{
		"handle":  glue.Promising(e.Handle),
		"unsaved": glue.Task(func([]js.Value) (any, error) { return e.Unsaved(), nil }),
		"loadIndex": glue.Task(func(args []js.Value) (any, error) {
			return nil, e.LoadIndex(glue.Bytes(args[0]))
		}),
		"loadPagedIndex": glue.Task(func(args []js.Value) (any, error) {
			return nil, e.LoadPagedIndex(args[0].Int(), s.indexPage)
		}),
		"saveIndex": glue.Task(func([]js.Value) (any, error) {
			// The module's memory never shrinks, so the index leaves it in pieces.
			var saved pieces
			buffered := bufio.NewWriterSize(&saved, 1<<20)
			err := errors.Join(e.SaveIndex(buffered), buffered.Flush())
			return []any(saved), err
		}),
	}
}

type pieces []any

func (p *pieces) Write(data []byte) (int, error) {
	*p = append(*p, glue.Array(data))
	return len(data), nil
}
