package scene

import (
	_ "embed"
	"encoding/json"
	"hash/crc32"
	"slices"
	"sync"
)

// scripts/scenes writes this file.
//
//go:embed networks.json
var builtinNetworks []byte

// Builtin returns the networks that Descry ships with. What they point to must not be changed.
func Builtin() []Network { return slices.Clone(builtin()) }

// BuiltinDigest changes when the built-in networks do, so that a saved index can tell that it is stale.
func BuiltinDigest() uint32 { return crc32.ChecksumIEEE(builtinNetworks) }

var builtin = sync.OnceValue(func() (networks []Network) {
	if err := json.Unmarshal(builtinNetworks, &networks); err != nil {
		panic("scene: networks.json: " + err.Error())
	}
	return networks
})
