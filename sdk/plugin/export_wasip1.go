package plugin

import (
	"context"
	"io"
	"os"
	"slices"
)

var (
	exported Handler
	// inbox is kept between requests, which spares the collector.
	inbox []byte
)

// Export makes a handler the body of a WebAssembly plugin. Call it from init, since
// a module built with -buildmode=c-shared never runs main.
func Export(handler Handler) { exported = handler }

// handle answers the request on standard input, which is size bytes long.
//
//go:wasmexport descry_handle
func handle(size int32) {
	if exported == nil {
		panic("the plugin did not call plugin.Export from init")
	}
	inbox = slices.Grow(inbox[:0], int(size))[:size]
	if _, err := io.ReadFull(os.Stdin, inbox); err != nil {
		panic(err)
	}
	answer, err := Answer(context.Background(), exported, inbox)
	if err == nil {
		_, err = os.Stdout.Write(answer)
	}
	if err != nil {
		panic(err)
	}
}
