package site

import (
	"slices"

	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/sdk/plugin/archive"
	plugins "github.com/descry-project/descry/sdk/plugin/manifest"
)

// A Plugin is a package for the page to install.
type Plugin struct {
	Name    string `json:"name"`
	Path    string `json:"path"`
	SHA256  string `json:"sha256"`
	content []byte
}

// Portable returns the installed plugins that a browser can run, each after those that it
// requires, and the names of the rest: native plugins, and those that need one.
func Portable(r registry.Registry) (portable []Plugin, others []string, err error) {
	installed, err := r.List()
	if err != nil {
		return nil, nil, err
	}
	set, _ := plugins.NewSet(slices.DeleteFunc(slices.Clone(installed), func(p plugins.Plugin) bool { return p.Kind == plugins.Native }))
	for _, p := range set.Plugins() {
		content, err := r.Packed(p)
		if err != nil {
			return nil, nil, plugins.Fault{Plugin: p.Name, Cause: err}
		}
		// The name changes with the content, so that no cache can serve an old one.
		portable = append(portable, Plugin{p.Name, "plugins/" + p.Name + "." + p.SHA256[:12] + archive.Extension, p.SHA256, content})
	}
	for _, p := range installed {
		if _, fits := set.Plugin(p.Name); !fits {
			others = append(others, p.Name)
		}
	}
	return portable, others, nil
}
