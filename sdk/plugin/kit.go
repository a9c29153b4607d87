package plugin

import "embed"

// Kit holds the sources that a plugin's project carries with it, so that it builds without Descry's.
//
//go:embed plugin.go detect.go encoding.go tensor.go export_wasip1.go plugintest/plugintest.go
//go:embed native/process.go native/serve.go native/service.go c/descry.h
var Kit embed.FS
