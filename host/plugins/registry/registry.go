// Package registry keeps the plugins that a user has installed. They lie in a folder of
// the user's own, never in a library, and only those that its index pins are ever loaded.
package registry

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/descry-project/descry/host/internal/atomicfile"
	"github.com/descry-project/descry/sdk/plugin/archive"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

const (
	indexName     = "installed.json"
	formatVersion = 1
)

// A Registry is the absolute path of a folder of installed plugins, which need not exist.
// The empty Registry holds none, and can take none.
type Registry string

type index struct {
	Version int               `json:"version"`
	Plugins []manifest.Plugin `json:"plugins"`
}

// Default returns $DESCRY_PLUGINS, or else a folder among the user's settings.
func Default() Registry {
	if folder := os.Getenv("DESCRY_PLUGINS"); folder != "" {
		return Registry(folder)
	}
	settings, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return Registry(filepath.Join(settings, "descry", "plugins"))
}

func (r Registry) path(names ...string) string {
	return filepath.Join(string(r), filepath.Join(names...))
}

// List returns the installed plugins.
func (r Registry) List() ([]manifest.Plugin, error) {
	if r == "" {
		return nil, nil
	}
	// A relative path would load whatever lies in the working folder.
	if !filepath.IsAbs(string(r)) {
		return nil, fmt.Errorf("DESCRY_PLUGINS must be an absolute path, not %q", r)
	}
	text, err := os.ReadFile(r.path(indexName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var stored index
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	if stored.Version > formatVersion {
		err = errors.New("a newer Descry wrote it")
	} else if slices.ContainsFunc(stored.Plugins, func(p manifest.Plugin) bool { return !archive.IsSum(p.SHA256) }) {
		err = errors.New("a plugin has no SHA-256")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the list of plugins, %s: %w", r.path(indexName), err)
	}
	return stored.Plugins, nil
}

// Add installs a package, in place of any plugin of the same name.
func (r Registry) Add(p manifest.Plugin, packed []byte) error {
	return r.update(func(installed []manifest.Plugin) ([]manifest.Plugin, error) {
		installed, err := archive.With(installed, p)
		if err == nil {
			err = atomicfile.Write(r.packagePath(p), packed, 0o600)
		}
		return installed, err
	})
}

// Remove uninstalls a plugin that no other requires.
func (r Registry) Remove(name string) error {
	return r.update(func(installed []manifest.Plugin) ([]manifest.Plugin, error) { return archive.Without(installed, name) })
}

// Create makes the folder, for its owner alone.
func (r Registry) Create() error {
	if !filepath.IsAbs(string(r)) {
		return errors.New("there is no folder for plugins: set DESCRY_PLUGINS to an absolute path")
	}
	return os.MkdirAll(string(r), 0o700)
}

func (r Registry) update(change func([]manifest.Plugin) ([]manifest.Plugin, error)) error {
	if err := r.Create(); err != nil {
		return err
	}
	lock := flock.New(r.path("lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	before, err := r.List()
	if err != nil {
		return err
	}
	after, err := change(before)
	if err != nil {
		return err
	}
	text, err := json.Marshal(index{formatVersion, after})
	if err == nil {
		err = atomicfile.Write(r.path(indexName), text, 0o600)
	}
	for _, old := range before {
		if err == nil && !slices.ContainsFunc(after, func(p manifest.Plugin) bool { return p.SHA256 == old.SHA256 }) {
			err = os.RemoveAll(r.Folder(old))
		}
	}
	return err
}

// Folder holds a plugin's package, and whatever is derived from it. It goes with the plugin.
func (r Registry) Folder(p manifest.Plugin) string { return r.path(p.SHA256) }

func (r Registry) packagePath(p manifest.Plugin) string {
	return r.path(p.SHA256, "package"+archive.Extension)
}

// Packed returns a plugin's package, which must still have the SHA-256 that it was installed with.
func (r Registry) Packed(p manifest.Plugin) ([]byte, error) {
	packed, err := os.ReadFile(r.packagePath(p))
	if err == nil && archive.Sum(packed) != p.SHA256 {
		err = errors.New("its package has changed since it was installed: add it again")
	}
	return packed, err
}

// Unpack puts a package's files on the disk, for what can only be run from there, and
// returns the path of the main one. A file that differs from the package's is replaced.
func (r Registry) Unpack(p *archive.Package) (string, error) {
	for name, content := range p.Contents {
		path := r.path(p.SHA256, "files", name)
		if present, err := os.ReadFile(path); err == nil && bytes.Equal(present, content) {
			continue
		}
		mode := fs.FileMode(0o600)
		if p.Kind == manifest.Native {
			mode = 0o700
		}
		if err := atomicfile.Write(path, content, mode); err != nil {
			return "", err
		}
	}
	return r.path(p.SHA256, "files", p.File), nil
}
