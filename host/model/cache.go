package model

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/descry-project/descry/host/internal/atomicfile"
)

// keepFor spares the graph of another release that is still in use.
const keepFor = 7 * 24 * time.Hour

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

// prune removes old files whose names have a prefix, and abandoned writes. Each
// can be made again, and one that stays does no harm, so errors are ignored.
func prune(folder, prefix string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) && !strings.HasPrefix(entry.Name(), atomicfile.Prefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
