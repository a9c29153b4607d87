package manifest_test

import (
	"fmt"

	"github.com/descry-project/descry/sdk/plugin/manifest"
)

func Example() {
	m, err := manifest.Parse([]byte(`{"contract": 1, "name": "breeds", "version": "1.0.0", "kind": "wasm", "file": "breeds.wasm",
		"concepts": [{"id": "husky", "parents": ["dog"]}, {"id": "dog", "words": ["woofer"]}]}`))
	set, faults := manifest.NewSet([]manifest.Plugin{{Manifest: m}})
	fmt.Println(set.Detected(), set.Ontology().IsA("husky", "animal"), faults, err)
	// Output: [husky] true [] <nil>
}
