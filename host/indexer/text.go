package indexer

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/host/walk"
	"github.com/descry-project/descry/sdk/metadata"
	"github.com/descry-project/descry/sdk/pagetext"
	"github.com/descry-project/descry/sdk/pagetext/sources"
)

// A textReader finds the pages and sidecars in a walk, and reads those that have changed.
type textReader struct {
	found *walk.Found
	// named holds the paths that the user gave, and stamps those of the library's text files.
	named  map[string]bool
	stamps map[string]string
	// scope ends the stamp of a page that leads outside those paths, so that a run with others reads it again.
	scope   string
	updates []library.TextFile
}

// indexText stores what has changed in pages and sidecars, and takes them out of the skipped files.
// A page that was named outright adds its images to the walk, and to the known files those that are.
func (x *Indexer) indexText(roots []string, found *walk.Found, known map[string]library.Known, tally *Tally) error {
	r := textReader{found: found, named: map[string]bool{}, stamps: map[string]string{}, scope: fmt.Sprint(" in ", crc32.ChecksumIEEE(fmt.Append(nil, roots)))}
	away := map[string]bool{}
	for _, root := range roots {
		stamps, err := x.Library.TextFiles(root)
		if err != nil {
			return err
		}
		maps.Copy(r.stamps, stamps)
		r.named[root], away[root] = true, len(stamps) > 0 && walk.IsEmpty(root)
	}
	var others []string
	for _, skip := range found.Skipped {
		if skip.Cause == metadata.ErrNotPhoto.Error() || skip.Cause == metadata.ErrSidecar.Error() {
			others = append(others, filepath.ToSlash(skip.Path))
		}
	}
	pages := sources.Plan(others, nil)
	walked := len(found.Files)
	r.readAll(pages)
	for _, image := range found.Files[walked:] {
		files, err := x.Library.Files(image.Path)
		if err != nil {
			return err
		}
		maps.Copy(known, files)
	}
	photos := make([]string, len(found.Files))
	for i, file := range found.Files {
		if photos[i] = filepath.ToSlash(file.Path); !under(r.named, filepath.Dir(file.Path)) {
			others = append(others, slices.DeleteFunc(sources.Sidecars(photos[i]), isNoFile)...)
		}
	}
	sidecars := sources.Plan(slices.DeleteFunc(others, sources.IsPage), photos)
	r.readAll(sidecars)
	tally.Text = len(pages) + len(sidecars)
	for path := range r.stamps {
		if isMissing(path) && (x.Prune || !under(away, path)) {
			r.updates = append(r.updates, library.TextFile{Path: path})
		}
	}
	if len(r.updates) == 0 {
		return nil
	}
	return x.Library.ApplyText(r.updates)
}

func isNoFile(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular()
}

func (r *textReader) readAll(plan map[string][]string) {
	r.found.Skipped = slices.DeleteFunc(r.found.Skipped, func(skip walk.Skip) bool { return plan[filepath.ToSlash(skip.Path)] != nil })
	for _, file := range slices.Sorted(maps.Keys(plan)) {
		path := filepath.FromSlash(file)
		if err := r.read(path, plan[file]); err != nil {
			// What it said before still stands.
			r.found.Skipped = append(r.found.Skipped, walk.Failure(path, err))
		}
		delete(r.stamps, path)
	}
}

func (r *textReader) read(path string, photos []string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	update := library.TextFile{Path: path, Stamp: fmt.Sprint(info.Size(), info.ModTime().UnixNano(), photos), Said: map[string][]pagetext.Passage{}}
	leads := r.named[path] && sources.IsPage(path)
	partial := update.Stamp + r.scope
	if !leads && (r.stamps[path] == update.Stamp || r.stamps[path] == partial) {
		return nil
	}
	content, err := readText(path)
	if err != nil {
		return err
	}
	said, err := sources.Read(filepath.ToSlash(path), content, photos)
	if err != nil {
		return err
	}
	for _, photo := range slices.Sorted(maps.Keys(said)) {
		target := filepath.FromSlash(photo)
		if under(r.named, target) || slices.Contains(photos, photo) || leads && r.follow(filepath.Dir(path), target) {
			update.Said[target] = said[photo]
		} else {
			update.Stamp = partial
		}
	}
	r.updates = append(r.updates, update)
	return nil
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, sources.MaxBytes+1))
	return content, errors.Join(err, file.Close())
}

// follow adds an image to the walk, unless its path or a link on it leaves the page's folder.
func (r *textReader) follow(folder, image string) bool {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return false
	}
	defer root.Close()
	relative, _ := filepath.Rel(folder, image)
	if info, err := root.Stat(relative); err != nil || !info.Mode().IsRegular() {
		return false
	}
	if !slices.ContainsFunc(r.found.Files, func(f walk.File) bool { return f.Path == image }) {
		r.found.Files = append(r.found.Files, walk.Paths(image).Files...)
	}
	return true
}
