// Package gallery turns a library into the static files of a read-only, searchable gallery.
package gallery

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

const (
	previewSide    = 1600
	previewQuality = 82
)

// Options say what a gallery holds. The zero value is every photo, with nothing private.
type Options struct {
	// Only is a query that photos must fit.
	Only string
	// Positions keeps where photos were taken, Folders their folders below the one that all share, and Originals their files.
	Positions, Folders, Originals bool
}

// A Gallery is ready to be written.
type Gallery struct {
	library *library.Library
	options Options
	store   *engine.Memory
	index   []byte
	front   front
}

// front is gallery.json: all that the page needs before the first search.
type front struct {
	// Edition changes with the content, and keeps a browser from mixing files of two editions.
	Edition    string            `json:"edition"`
	IndexBytes int               `json:"indexBytes"`
	Revision   int64             `json:"revision"`
	Originals  bool              `json:"originals"`
	Vocabulary engine.Vocabulary `json:"vocabulary"`
	Plugins    []manifest.Plugin `json:"plugins"`
	// Answers holds the engine's replies to some empty requests, by method.
	Answers map[string]json.RawMessage `json:"answers"`
}

// New indexes a copy of the library that holds only what may be published. The engine is the library's own.
func New(l *library.Library, e *engine.Engine, plugins []manifest.Plugin, options Options) (*Gallery, error) {
	store, err := publicCopy(l, e, options)
	if err != nil {
		return nil, err
	}
	public := engine.New(store)
	public.UsePlugins(func() ([]manifest.Plugin, error) { return plugins, nil })
	var index bytes.Buffer
	if err := public.SaveIndex(&index); err != nil {
		return nil, err
	}
	sum := sha256.Sum256(index.Bytes())
	f := front{
		Edition: hex.EncodeToString(sum[:6]), IndexBytes: index.Len(), Originals: options.Originals,
		Plugins: append([]manifest.Plugin{}, plugins...), Answers: map[string]json.RawMessage{},
	}
	// A Memory has no errors to give.
	_, f.Revision, _ = store.Changes(0)
	f.Vocabulary, _ = store.Vocabulary()
	for _, method := range []string{"browse", "concepts", "suggest"} {
		if f.Answers[method], _, err = public.Handle(method, []byte("{}"), nil); err != nil {
			return nil, err
		}
	}
	return &Gallery{l, options, store, index.Bytes(), f}, nil
}

// Len returns the number of photos.
func (g *Gallery) Len() int {
	_, total, _ := g.store.Page(0, 0)
	return total
}

// A Folder takes a gallery's files, by slash-separated path. It is safe for concurrent use.
type Folder interface {
	Write(path string, content []byte) error
	// Keep reports whether an earlier gallery left a file, and if so keeps it.
	Keep(path string) bool
}

// Write writes every file. A picture that is there already is not made again.
func (g *Gallery) Write(ctx context.Context, folder Folder, progress func(done, total int)) error {
	ids, _, _ := g.store.Page(0, g.Len())
	done := 0
	for err := range analyser.Parallel(ctx, ids, func(ctx context.Context, id string) error { return g.writePhoto(ctx, folder, id) }) {
		if err != nil {
			return err
		}
		done++
		progress(done, len(ids))
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for page, content := range slices.Collect(slices.Chunk(g.index, engine.PageSize)) {
		if err := folder.Write(fmt.Sprintf("index/%s-%d.bin", g.front.Edition, page), content); err != nil {
			return err
		}
	}
	return writeJSON(folder, "gallery.json", g.front)
}

func (g *Gallery) writePhoto(ctx context.Context, folder Folder, id string) error {
	p, _ := g.store.Photo(id)
	thumbnail, err := g.library.Thumbnail(id)
	if err != nil {
		return err
	}
	if err := errors.Join(writeJSON(folder, "photos/"+id+".json", p), folder.Write("thumbnails/"+id+".jpg", thumbnail)); err != nil {
		return err
	}
	previewPath, originalPath := "previews/"+id+".jpg", "originals/"+id
	wantsPreview, wantsOriginal := !folder.Keep(previewPath), g.options.Originals && !folder.Keep(originalPath)
	if !wantsPreview && !wantsOriginal {
		return nil
	}
	original, err := g.library.Original(id)
	if err != nil || original == nil {
		return err
	}
	if wantsOriginal {
		if err := folder.Write(originalPath, original); err != nil {
			return err
		}
	}
	// Encoding the pixels afresh leaves all metadata behind.
	decoded, err := decode.File(ctx, original, previewSide)
	if err != nil {
		// A browser may have read a file that the host cannot. The page then shows its thumbnail.
		return ctx.Err()
	}
	preview, err := decode.JPEG(decoded.Image, previewQuality)
	if err != nil {
		return err
	}
	return folder.Write(previewPath, preview)
}

func writeJSON(folder Folder, path string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return folder.Write(path, text)
}
