package evaluation

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Names finds a library's photos by the ends of their paths, with or without
// the extension: rex, rex.jpg and pets/rex.jpg all name /home/pets/rex.jpg.
type Names struct {
	ids map[string][]string
	// Photos counts the distinct photos.
	Photos int
}

// NewNames takes the photo id of each path.
func NewNames(files map[string]string) Names {
	names, photos := Names{ids: map[string][]string{}}, map[string]bool{}
	for file, id := range files {
		photos[id] = true
		for name, more := filepath.ToSlash(file), true; more; _, name, more = strings.Cut(name, "/") {
			for _, form := range []string{name, strings.TrimSuffix(name, path.Ext(name))} {
				// Two are enough to tell that a name is ambiguous.
				if ids := names.ids[form]; len(ids) < 2 && !slices.Contains(ids, id) {
					names.ids[form] = append(ids, id)
				}
			}
		}
	}
	names.Photos = len(photos)
	return names
}

func (n Names) find(name string) (string, error) {
	switch ids := n.ids[path.Clean(filepath.ToSlash(name))]; len(ids) {
	case 0:
		return "", fmt.Errorf("the library has no photo named %.200q", name)
	case 1:
		return ids[0], nil
	}
	return "", fmt.Errorf("several photos are named %.200q: give more of the path", name)
}
