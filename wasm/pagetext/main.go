//go:build js && wasm

// Command pagetext reads saved pages and sidecars in a browser. It is apart from the other tools, which need none of
// its character sets. Like the engine, it defines the global function descryHandle: see [glue.Direct].
package main

import (
	"syscall/js"

	"github.com/descry-project/descry/sdk/pagetext/sources"
	"github.com/descry-project/descry/wasm/glue"
)

func main() {
	js.Global().Set("descryHandle", glue.Direct(sources.Handle))
	select {}
}
