//go:build app

package web

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var built embed.FS

func init() {
	// Sub fails only for a malformed name.
	App, _ = fs.Sub(built, "dist")
}
