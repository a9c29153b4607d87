//go:build looseweights

package annotate

var classicFile, deepFile []byte
