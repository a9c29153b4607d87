package library

import (
	"bufio"
	"errors"
	"os"
	"path/filepath"

	"github.com/edsrzf/mmap-go"

	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/sdk/engine"
)

func (l *Library) indexPath() string { return l.path + "-index" }

// Engine returns an engine over the library, with the user's plugins. It starts from the saved search index where
// that is usable, which stays mapped into memory until the process ends.
func (l *Library) Engine() *engine.Engine {
	e := engine.New(l)
	e.UsePlugins(registry.Default().List)
	file, err := os.Open(l.indexPath())
	if err != nil {
		return e
	}
	defer file.Close()
	if mapped, err := mmap.Map(file, mmap.RDONLY, 0); err == nil && e.LoadIndex(mapped) != nil {
		_ = mapped.Unmap()
	}
	return e
}

// SaveIndex replaces the saved search index in one step, so that readers see the old or the new.
func (l *Library) SaveIndex(e *engine.Engine) error {
	file, err := os.CreateTemp(filepath.Dir(l.path), filepath.Base(l.indexPath())+"-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	buffered := bufio.NewWriter(file)
	if err := errors.Join(e.SaveIndex(buffered), buffered.Flush(), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), l.indexPath())
}
