package model

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	writingPrefix = ".writing-"
	// keepFor spares the graph of another release that is still in use.
	keepFor = 7 * 24 * time.Hour
)

// cachePath returns where a file of that name belongs.
func cachePath(name string) (string, error) {
	folder := os.Getenv("DESCRY_CACHE")
	if folder == "" {
		caches, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no cache folder, so set DESCRY_CACHE: %w", err)
		}
		folder = filepath.Join(caches, "descry")
	}
	return filepath.Abs(filepath.Join(folder, "models", name))
}

func writeAtomically(path string, contents []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), writingPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(contents)
	if err := errors.Join(err, file.Chmod(0o644), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// prune removes old files whose names have a prefix, and abandoned writes. Each
// can be made again, and one that stays does no harm, so errors are ignored.
func prune(folder, prefix string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) && !strings.HasPrefix(entry.Name(), writingPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
