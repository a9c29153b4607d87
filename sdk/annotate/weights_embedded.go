//go:build !looseweights

package annotate

import _ "embed"

var (
	//go:embed weights/classic.json
	classicFile []byte
	//go:embed weights/deep.json
	deepFile []byte
)
