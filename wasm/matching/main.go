//go:build js && wasm

// Command matching matches vocabularies in a browser. It is apart from the other tools, which need none of its
// linear algebra. Like the engine, it defines the global function descryHandle: see [glue.Direct].
package main

import (
	"syscall/js"

	"github.com/descry-project/descry/sdk/ontology/match/tools"
	"github.com/descry-project/descry/wasm/glue"
)

func main() {
	js.Global().Set("descryHandle", glue.Direct(new(tools.Session).Handle))
	select {}
}
