// Package backup moves a whole library in and out of one file, which the browser app also reads and writes.
package backup

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

const (
	maxLineBytes = 64 << 20
	batchSize    = 200
)

// A Tally counts the photos that were carried, and gives the cause for each that was not.
type Tally struct {
	Photos   int
	Failures []error
}

// Write writes a backup of the library.
func Write(ctx context.Context, w io.Writer, l *library.Library) (tally Tally, err error) {
	header, err := engine.New(l).BackupHeader()
	if err != nil {
		return tally, err
	}
	ids, err := l.Kept()
	if err != nil {
		return tally, err
	}
	// Thumbnails are compressed already, and Huffman codes alone undo what base64 adds.
	zipped, _ := gzip.NewWriterLevel(w, gzip.HuffmanOnly)
	lines := json.NewEncoder(zipped)
	if err := lines.Encode(header); err != nil {
		return tally, err
	}
	for _, id := range ids {
		p, err := l.Photo(id)
		if errors.Is(err, photo.ErrDamaged) || errors.Is(err, engine.ErrNoPhoto) {
			tally.Failures = append(tally.Failures, err)
			continue
		}
		thumbnail, thumbnailErr := l.Thumbnail(id)
		if err := errors.Join(err, thumbnailErr, ctx.Err()); err != nil {
			return tally, err
		}
		if err := lines.Encode(engine.BackupPhoto{Photo: p, Thumbnail: thumbnail}); err != nil {
			return tally, err
		}
		tally.Photos++
	}
	return tally, zipped.Close()
}

// Restore adds a backup to the library, which loses nothing. If the file is cut short, what came before the cut is kept.
func Restore(ctx context.Context, r io.Reader, l *library.Library) (tally Tally, err error) {
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return tally, engine.ErrNotBackup
	}
	lines, e := bufio.NewScanner(unzipped), engine.New(l)
	lines.Buffer(nil, maxLineBytes)
	lines.Scan()
	if err := e.RestoreHeader(lines.Bytes()); err != nil {
		return tally, err
	}
	var batch []engine.RestoredPhoto
	for more := true; more; {
		if more = lines.Scan() && ctx.Err() == nil; more {
			if restored, err := e.RestorePhoto(lines.Bytes()); err != nil {
				tally.Failures = append(tally.Failures, err)
			} else {
				batch = append(batch, restored)
			}
		}
		if !more || len(batch) == batchSize {
			if err := l.Restore(batch); err != nil {
				return tally, err
			}
			tally.Photos, batch = tally.Photos+len(batch), nil
		}
	}
	if err := lines.Err(); err != nil {
		return tally, fmt.Errorf("it is damaged or cut short after %d photos: %w", tally.Photos, err)
	}
	return tally, ctx.Err()
}
