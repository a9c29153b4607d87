package indexer

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/host/walk"
)

// plan sorts files, by their stamps alone, into those to read and those deleted.
func (x *Indexer) plan(roots []string, tally *Tally) (work []walk.File, deleted []string, err error) {
	walked := make(chan walk.Found, 1)
	go func() { walked <- walk.Paths(roots...) }()
	known := map[string]library.Known{}
	// away holds the paths under which a missing file may be on an unplugged drive.
	away := map[string]bool{}
	for _, root := range roots {
		files, err := x.Library.Files(root)
		if err != nil {
			return nil, nil, err
		}
		maps.Copy(known, files)
		away[root] = walk.IsEmpty(root)
	}
	found := <-walked
	if err := x.indexText(roots, &found, known, tally); err != nil {
		return nil, nil, err
	}
	for _, skip := range found.Skipped {
		if !strings.HasPrefix(skip.Path, x.Library.Path()+"-") && skip.Path != x.Library.Path() {
			away[skip.Path] = skip.Fault
			x.skip(skip, tally)
		}
	}
	for _, file := range found.Files {
		before, seen := known[file.Path]
		delete(known, file.Path)
		// Drives are numbered anew when they are plugged in, so the device is not compared.
		if seen && before.Size == file.Size && before.Modified == file.Modified && !x.Analyser.Outdates(before.Recogniser, before.Model) {
			tally.Unchanged++
		} else {
			work = append(work, file)
		}
	}
	unplugged := map[string]bool{}
	for path, before := range known {
		folder := filepath.Dir(path)
		if _, asked := unplugged[folder]; !asked {
			unplugged[folder] = walk.Unplugged(folder, before.Device)
		}
		switch {
		case !isMissing(path):
			// The walk passes over it, but it was once named outright.
		case !x.Prune && (unplugged[folder] || under(away, path)):
			tally.Offline++
		default:
			deleted = append(deleted, path)
		}
	}
	return work, deleted, nil
}

func under(folders map[string]bool, path string) bool {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if folders[path] {
			return true
		}
	}
	return false
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// vacated drops the paths that a photo has moved away from.
func vacated(paths []string) (updates []library.Update) {
	for _, path := range paths {
		if isMissing(path) {
			updates = append(updates, library.Update{File: walk.File{Path: path}})
		}
	}
	return updates
}
