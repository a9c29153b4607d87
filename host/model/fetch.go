package model

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/descry-project/descry/host/internal/atomicfile"
)

// A Pin identifies a published file exactly.
type Pin struct {
	// Repository and File locate it on Hugging Face.
	Repository, File string
	Size             int64
	SHA256           string
}

// A Source says where weights come from. The zero value downloads them from
// $HF_ENDPOINT, or else from huggingface.co.
type Source struct {
	// Folder, if set, holds the published file, and the network is not used.
	Folder string
	// Progress, if set, is told of the bytes downloaded.
	Progress func(done, total int64)
}

const lockRetryDelay = 200 * time.Millisecond

func (p Pin) path() (string, error) {
	return cachePath(p.SHA256 + filepath.Ext(p.File))
}

// read returns the cached file, verified.
func (p Pin) read() ([]byte, error) {
	path, err := p.path()
	if err != nil {
		return nil, err
	}
	contents, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, ErrNotInstalled
	case err != nil:
		return nil, err
	case !p.matches(contents):
		return nil, fmt.Errorf("%w: %s is damaged", ErrNotInstalled, path)
	}
	return contents, nil
}

func (p Pin) matches(contents []byte) bool {
	sum := sha256.Sum256(contents)
	return hex.EncodeToString(sum[:]) == p.SHA256
}

// fetch leaves a sound copy of the file in the cache.
func (p Pin) fetch(ctx context.Context, source Source) error {
	if _, err := p.read(); !errors.Is(err, ErrNotInstalled) {
		return err
	}
	path, err := p.path()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if source.Folder != "" {
		return p.copy(filepath.Join(source.Folder, p.File), path)
	}
	// Two processes must not append to one partial download.
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, lockRetryDelay); err != nil {
		return fmt.Errorf("waiting for another download of %s: %w", p.Repository, err)
	}
	defer lock.Close()
	if _, err := p.read(); !errors.Is(err, ErrNotInstalled) {
		return err
	}
	return p.download(ctx, path, source.Progress)
}

func (p Pin) copy(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return fmt.Errorf("reading the weights of %s: %w", p.Repository, err)
	}
	if info.Size() != p.Size {
		return fmt.Errorf("%s is not the file that %s published: it has %d bytes, not %d", from, p.Repository, info.Size(), p.Size)
	}
	contents, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if !p.matches(contents) {
		return fmt.Errorf("%s is not the file that %s published: its SHA-256 is not %s", from, p.Repository, p.SHA256)
	}
	return atomicfile.Write(to, contents, 0o644)
}
