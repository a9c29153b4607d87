// Package walk finds the photos under files and folders, and says why it passes over the rest.
package walk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/descry-project/descry/sdk/metadata"
)

// A File is a likely photo, with what tells whether it has changed.
type File struct {
	Path string
	Stamp
}

// A Stamp changes when a file does.
type Stamp struct {
	Size, Modified int64
	// Device identifies the drive, where the system says.
	Device int64
}

// A Skip is a file or folder that was passed over.
type Skip struct {
	Path  string `json:"path"`
	Cause string `json:"error"`
	// Fault is set where photos may have been missed, and not for litter or other kinds of file.
	Fault bool `json:"-"`
	// Litter is set for hidden and system files, and sidecars.
	Litter bool `json:"-"`
}

// Failure describes a file that could not be read.
func Failure(path string, err error) Skip {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return Skip{Path: path, Cause: err.Error(), Fault: true}
}

// Found is the result of a walk.
type Found struct {
	Files   []File
	Skipped []Skip
}

var (
	errRepeat  = errors.New("a folder that was already read")
	errSpecial = errors.New("not an ordinary file")
)

type walker struct {
	Found
	// entered holds the real paths of the folders walked, which stops loops.
	entered map[string]bool
	listed  map[string]bool
	links   []string
}

// Paths walks files and folders in name order, following links. A path given here is
// never taken for litter, and is a fault if it is no photo.
func Paths(roots ...string) Found {
	w := walker{entered: map[string]bool{}, listed: map[string]bool{}}
	for _, root := range roots {
		before := len(w.Skipped)
		w.follow(root)
		if len(w.Skipped) > before && w.Skipped[before].Path == root && w.Skipped[before].Cause != errRepeat.Error() {
			w.Skipped[before].Fault = true
		}
	}
	// Links come last, so that a folder is known by its own name where it can be.
	for len(w.links) > 0 {
		link := w.links[0]
		w.links = w.links[1:]
		w.follow(link)
	}
	return w.Found
}

func (w *walker) follow(path string) {
	info, err := os.Stat(path)
	if err != nil {
		w.Skipped = append(w.Skipped, Failure(path, err))
		return
	}
	if !info.IsDir() {
		w.file(path, info)
		return
	}
	resolved, err := filepath.Abs(path)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		w.Skipped = append(w.Skipped, Failure(path, err))
		return
	}
	w.folder(path, resolved)
}

func (w *walker) folder(path, resolved string) {
	if w.entered[resolved] {
		w.skip(path, errRepeat)
		return
	}
	w.entered[resolved] = true
	entries, err := os.ReadDir(path)
	if err != nil {
		w.Skipped = append(w.Skipped, Failure(path, err))
	}
	for _, entry := range entries {
		child := filepath.Join(path, entry.Name())
		switch {
		case metadata.IsLitter(entry.Name()):
			w.skip(child, metadata.ErrLitter)
		case entry.IsDir():
			w.folder(child, filepath.Join(resolved, entry.Name()))
		case entry.Type()&fs.ModeSymlink != 0:
			w.links = append(w.links, child)
		default:
			w.follow(child)
		}
	}
}

func (w *walker) file(path string, info fs.FileInfo) {
	if w.listed[path] {
		return
	}
	w.listed[path] = true
	known, cause := metadata.ByName(info.Name())
	if !info.Mode().IsRegular() {
		cause = errSpecial
	} else if !known && !startsLikePhoto(path) {
		cause = metadata.ErrNotPhoto
	}
	if cause != nil {
		w.skip(path, cause)
		return
	}
	w.Files = append(w.Files, File{path, Stamp{info.Size(), info.ModTime().UnixNano(), device(info)}})
}

func (w *walker) skip(path string, cause error) {
	w.Skipped = append(w.Skipped, Skip{Path: path, Cause: cause.Error(), Litter: errors.Is(cause, metadata.ErrLitter) || errors.Is(cause, metadata.ErrSidecar)})
}

// startsLikePhoto gives an unreadable file the benefit of the doubt, so that reading it reports the cause.
func startsLikePhoto(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, metadata.SniffLength))
	return err != nil || metadata.Sniff(head) != ""
}

// Unplugged reports whether a folder that held files of a device is missing or empty because that drive is away.
func Unplugged(folder string, formerDevice int64) bool {
	if !IsEmpty(folder) {
		return false
	}
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if info, err := os.Stat(folder); err == nil {
			return device(info) != formerDevice
		}
	}
	return true
}

// IsEmpty reports whether a path is a folder that lists nothing, or is no folder.
func IsEmpty(folder string) bool {
	entries, _ := os.ReadDir(folder)
	return len(entries) == 0
}
