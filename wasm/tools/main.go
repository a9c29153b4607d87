//go:build js && wasm

// Command tools holds what the browser seldom needs, so that the engine stays small. The app loads it on demand.
// Like the engine, it defines the global function descryHandle: see [glue.Direct].
package main

import (
	"fmt"
	"strings"
	"syscall/js"

	"github.com/descry-project/descry/sdk/ontology/mine"
	ontology "github.com/descry-project/descry/sdk/ontology/tools"
	plugins "github.com/descry-project/descry/sdk/plugin/tools"
	"github.com/descry-project/descry/wasm/glue"
)

// families holds a handler for each first part of a method's name. It gets the rest: "ontology.ask" reaches it as "ask".
var families = map[string]glue.Handler{
	"plugin":   plugins.Handle,
	"ontology": ontology.Handle,
	"mine":     new(mine.Session).Handle,
}

func handle(method string, request []byte, buffers [][]byte) ([]byte, [][]byte, error) {
	family, rest, _ := strings.Cut(method, ".")
	if handler, known := families[family]; known {
		return handler(rest, request, buffers)
	}
	return nil, nil, fmt.Errorf("there is no tool %.40q", method)
}

func main() {
	js.Global().Set("descryHandle", glue.Direct(handle))
	select {}
}
