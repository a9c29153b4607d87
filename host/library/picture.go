package library

import (
	"context"
	"database/sql"
	"errors"
	"image"

	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/sdk/engine"
)

// Thumbnail returns a small JPEG of a photo, which outlasts its file.
func (l *Library) Thumbnail(id string) (jpeg []byte, err error) {
	err = l.db.QueryRow("SELECT thumbnail FROM analyses WHERE photo = ?", id).Scan(&jpeg)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, engine.ErrNoPhoto
	}
	return jpeg, err
}

// Picture returns a photo with a long side of at most side pixels: from a file that
// still holds it or, where none does, from its thumbnail.
func (l *Library) Picture(ctx context.Context, id string, side int) (*image.RGBA, error) {
	content, err := l.Thumbnail(id)
	original, originalErr := l.Original(id)
	if err := errors.Join(err, originalErr); err != nil {
		return nil, err
	}
	if original != nil {
		content = original
	}
	decoded, err := decode.File(ctx, content, side)
	if err != nil {
		return nil, err
	}
	return decoded.Image, nil
}

// Original returns the content of a file that still holds a photo, or nil.
func (l *Library) Original(id string) ([]byte, error) {
	paths, err := l.Paths(id)
	for _, path := range paths {
		if content, err := decode.ReadFile(path); err == nil && ID(content) == id {
			return content, nil
		}
	}
	return nil, err
}
