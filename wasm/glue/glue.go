//go:build js && wasm

// Package glue carries requests and replies between JavaScript and a Go module.
package glue

import (
	"errors"
	"fmt"
	"syscall/js"
)

// A Handler answers a request in JSON. Pixels, tensors and files travel beside it, in buffers.
type Handler func(method string, request []byte, buffers [][]byte) (reply []byte, replyBuffers [][]byte, err error)

// Direct wraps a handler that never waits for JavaScript, as the function
//
//	(method: string, request: string, buffers: Uint8Array[]) => {reply: string, buffers: Uint8Array[]} | {error: string}
func Direct(handle Handler) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any { return answer(handle, args) })
}

// Promising is like [Direct], but its function returns a promise, so the handler may use [Await].
func Promising(handle Handler) js.Func {
	return Task(func(args []js.Value) (any, error) { return answer(handle, args), nil })
}

// Task wraps work that may use [Await], as a function that returns a promise.
func Task(work func(args []js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		start := js.FuncOf(func(_ js.Value, settle []js.Value) any {
			go func() {
				if result, err := work(args); err != nil {
					settle[1].Invoke(js.Global().Get("Error").New(err.Error()))
				} else {
					settle[0].Invoke(result)
				}
			}()
			return nil
		})
		defer start.Release()
		return js.Global().Get("Promise").New(start)
	})
}

func answer(handle Handler, args []js.Value) (result map[string]any) {
	// A panic would end the module, and every later request with it.
	defer func() {
		if cause := recover(); cause != nil {
			result = map[string]any{"error": fmt.Sprint("internal error: ", cause)}
		}
	}()
	buffers := make([][]byte, args[2].Length())
	for i := range buffers {
		buffers[i] = Bytes(args[2].Index(i))
	}
	reply, buffers, err := handle(args[0].String(), []byte(args[1].String()), buffers)
	if err != nil {
		return map[string]any{"error": err.Error()}
	}
	arrays := make([]any, len(buffers))
	for i, buffer := range buffers {
		arrays[i] = Array(buffer)
	}
	return map[string]any{"reply": string(reply), "buffers": arrays}
}

// Await blocks until a promise settles.
func Await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolved := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer resolved.Release()
	rejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(args[0].Get("message").String())
		close(settled)
		return nil
	})
	defer rejected.Release()
	promise.Call("then", resolved, rejected)
	<-settled
	return value, err
}

// Bytes copies a Uint8Array.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Array copies bytes into a Uint8Array.
func Array(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
