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
	paths, pathsErr := l.Paths(id)
	if err := errors.Join(err, pathsErr); err != nil {
		return nil, err
	}
	for _, path := range paths {
		if original, err := decode.ReadFile(path); err == nil && ID(original) == id {
			content = original
			break
		}
	}
	decoded, err := decode.File(ctx, content, side)
	if err != nil {
		return nil, err
	}
	return decoded.Image, nil
}
