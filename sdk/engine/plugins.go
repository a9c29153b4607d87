package engine

import (
	"strings"

	"github.com/descry-project/descry/sdk/plugin/manifest"
)

// UsePlugins says where to learn which plugins are installed. Every request asks anew.
// The engine takes up their words, and what their detectors have found; it runs none of them.
func (e *Engine) UsePlugins(list func() ([]manifest.Plugin, error)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.plugins.list = list
}

// installed is the engine's view of the plugins.
type installed struct {
	manifest.Set
	list func() ([]manifest.Plugin, error)
	// digest changes when they do.
	digest   string
	warnings []string
}

// refresh turns every fault into a warning, since no plugin may keep a library from being searched.
func (i *installed) refresh() {
	if i.list == nil {
		return
	}
	plugins, err := i.list()
	if err != nil {
		*i = installed{list: i.list, warnings: []string{err.Error()}}
		return
	}
	sums := make([]string, len(plugins))
	for n, p := range plugins {
		sums[n] = p.SHA256
	}
	digest := strings.Join(sums, " ")
	if digest == i.digest && digest != "" {
		return
	}
	set, faults := manifest.NewSet(plugins)
	*i = installed{Set: set, list: i.list, digest: digest}
	for _, fault := range faults {
		i.warnings = append(i.warnings, fault.Error()+", so it is not in use")
	}
}

func (e *Engine) readPlugins() {
	if e.plugins.refresh(); e.plugins.digest != e.state.Plugins {
		e.reset()
	}
}
