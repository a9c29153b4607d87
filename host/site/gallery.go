package site

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/descry-project/descry/host/internal/atomicfile"
)

// GalleryPath is where a gallery lies, relative to the site. All that is under it belongs to the site.
const GalleryPath = "gallery/"

// A GalleryFolder takes the files of a gallery, in a site that has been written.
type GalleryFolder struct {
	path    string
	current sync.Map
}

// NewGalleryFolder returns the gallery's folder in a site's.
func NewGalleryFolder(site string) *GalleryFolder {
	return &GalleryFolder{path: filepath.Join(site, GalleryPath)}
}

// Write replaces a file in one step, so that a later run can trust any that it finds.
func (g *GalleryFolder) Write(path string, content []byte) error {
	path = filepath.Join(g.path, path)
	g.current.Store(path, true)
	return atomicfile.Write(path, content, 0o644)
}

// Keep reports whether a file is there already, and if so spares it from [GalleryFolder.Sweep].
func (g *GalleryFolder) Keep(path string) bool {
	path = filepath.Join(g.path, path)
	g.current.Store(path, true)
	_, err := os.Stat(path)
	return err == nil
}

// Sweep removes every file that was neither written nor kept, so that a withdrawn photo does not stay public.
func (g *GalleryFolder) Sweep() error {
	return filepath.WalkDir(g.path, func(path string, entry fs.DirEntry, err error) error {
		if _, current := g.current.Load(path); err != nil || current || entry.IsDir() {
			return err
		}
		return os.Remove(path)
	})
}

// settleGallery removes an earlier site's gallery if the new site has none, and guards a folder of that name that is not the site's.
func settleGallery(root *os.Root, earlier, next manifest) error {
	if earlier.Gallery != "" && next.Gallery == "" {
		return root.RemoveAll(GalleryPath)
	}
	if _, err := root.Lstat(GalleryPath); err == nil && earlier.Gallery == "" && next.Gallery != "" {
		return errors.New("it holds a folder named gallery that is not Descry's")
	}
	return nil
}
