package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/descry-project/descry/host/overlay"
	"github.com/descry-project/descry/host/walk"
)

type overlayOption struct {
	Overlay string `placeholder:"OUT" help:"Draw the labelled regions to a .png or .jpg file or, for several photos, into a folder."`
}

// overlayPaths gives each photo an overlay of its own, though photos in different folders may share a name.
func (o overlayOption) overlayPaths(photos []walk.File) (map[string]string, error) {
	paths := map[string]string{}
	if o.Overlay == "" || len(photos) == 0 {
		return paths, nil
	}
	if overlay.IsPicture(o.Overlay) {
		if len(photos) > 1 {
			return nil, fmt.Errorf("there are %d photos, so --overlay must name a folder", len(photos))
		}
		paths[photos[0].Path] = o.Overlay
		return paths, overlay.CheckPath(o.Overlay)
	}
	taken := map[string]bool{}
	for _, file := range photos {
		stem := strings.TrimSuffix(filepath.Base(file.Path), filepath.Ext(file.Path))
		name := stem + ".regions.png"
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d.regions.png", stem, n)
		}
		taken[strings.ToLower(name)], paths[file.Path] = true, filepath.Join(o.Overlay, name)
	}
	return paths, os.MkdirAll(o.Overlay, 0o755)
}
