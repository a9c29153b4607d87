//go:build js && wasm

// Command wasm is Descry's engine for the browser. It defines one global function,
//
//	descryHandle(method: string, request: string, buffers: Uint8Array[])
//
// which returns {reply: string, buffers: Uint8Array[]} or {error: string}. See [engine.Engine.Handle].
package main

import (
	"fmt"
	"syscall/js"

	"github.com/descry-project/descry/sdk/engine"
)

func main() {
	e := engine.New(new(engine.Memory))
	js.Global().Set("descryHandle", js.FuncOf(func(_ js.Value, args []js.Value) (result any) {
		// A panic would end the module, and every later request with it.
		defer func() {
			if cause := recover(); cause != nil {
				result = map[string]any{"error": fmt.Sprint("internal error: ", cause)}
			}
		}()
		reply, buffers, err := e.Handle(args[0].String(), []byte(args[1].String()), fromJS(args[2]))
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		return map[string]any{"reply": string(reply), "buffers": toJS(buffers)}
	}))
	select {}
}

func fromJS(arrays js.Value) [][]byte {
	buffers := make([][]byte, arrays.Length())
	for i := range buffers {
		array := arrays.Index(i)
		buffers[i] = make([]byte, array.Length())
		js.CopyBytesToGo(buffers[i], array)
	}
	return buffers
}

func toJS(buffers [][]byte) []any {
	arrays := make([]any, len(buffers))
	for i, buffer := range buffers {
		array := js.Global().Get("Uint8Array").New(len(buffer))
		js.CopyBytesToJS(array, buffer)
		arrays[i] = array
	}
	return arrays
}
