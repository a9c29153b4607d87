// Package indexer brings a library in step with folders of photos.
package indexer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/host/walk"
)

// An Indexer adds new and changed photos to a library, and takes deleted ones out of its results.
type Indexer struct {
	Library  *library.Library
	Analyser *analyser.Analyser
	// Prune takes missing files for deleted even where their drive may be unplugged, and erases their records.
	Prune bool
	// Progress is told of each file read. Skipped is told of each one passed over.
	Progress func(done, total int)
	Skipped  func(walk.Skip)
}

// A Tally counts what became of the files.
type Tally struct {
	Analysed int `json:"analysed"`
	// Relinked files were moved, copied or touched, and needed no analysis.
	Relinked  int `json:"relinked"`
	Unchanged int `json:"unchanged"`
	Removed   int `json:"removed"`
	// Offline files are missing, but kept, since their drive may be unplugged.
	Offline    int `json:"offline"`
	Unreadable int `json:"unreadable"`
	Skipped    int `json:"skipped"`
	// Text counts pages and sidecars.
	Text int `json:"text,omitempty"`
}

const (
	// commitInterval bounds the work that a kill can lose, and how far a search can lag.
	commitInterval   = 500 * time.Millisecond
	thumbnailQuality = 70
)

// Run indexes the files at and under absolute paths. What it has stored stays when it is
// stopped, so the next run resumes. A file that cannot be read is reported and costs only itself.
func (x *Indexer) Run(ctx context.Context, roots []string) (Tally, error) {
	var tally Tally
	work, deleted, err := x.plan(roots, &tally)
	if err != nil {
		return tally, err
	}
	behind, err := x.Library.Undetected(x.Analyser.Detectors.Set)
	if err != nil {
		return tally, err
	}
	if err := x.readAll(ctx, work, &tally); err != nil {
		return tally, err
	}
	if len(deleted) > 0 {
		// Files that moved have lost their old paths by now, and so are not counted.
		tally.Removed, err = x.Library.Remove(deleted)
	}
	if err == nil {
		// These were indexed before a plugin came, or the plugin failed on them.
		_, err = Detect(ctx, x.Library, x.Analyser.Detectors, behind, x.Progress)
	}
	if err == nil && x.Prune {
		err = x.Library.Prune()
	}
	return tally, err
}

func (x *Indexer) skip(skip walk.Skip, tally *Tally) {
	if skip.Fault {
		tally.Unreadable++
	} else {
		tally.Skipped++
	}
	x.Skipped(skip)
}

// An outcome is what reading one file came to.
type outcome struct {
	path     string
	updates  []library.Update
	analysed bool
	// failure costs this file, and fatal ends the run.
	failure, fatal error
}

func (x *Indexer) readAll(ctx context.Context, files []walk.File, tally *Tally) error {
	var (
		batch     []library.Update
		fatal     error
		done      int
		committed = time.Now()
	)
	x.Progress(0, len(files))
	for result := range analyser.Parallel(ctx, files, x.read) {
		if fatal = result.fatal; fatal != nil {
			break
		}
		switch {
		case result.failure != nil:
			x.skip(walk.Failure(result.path, result.failure), tally)
		case result.analysed:
			tally.Analysed++
		default:
			tally.Relinked++
		}
		if batch = append(batch, result.updates...); time.Since(committed) > commitInterval {
			if err := x.Library.Apply(batch); err != nil {
				return err
			}
			batch, committed = nil, time.Now()
		}
		done++
		x.Progress(done, len(files))
	}
	if len(batch) > 0 {
		fatal = errors.Join(fatal, x.Library.Apply(batch))
	}
	if fatal == nil && ctx.Err() != nil {
		return fmt.Errorf("stopped after %d of %d files; the same command resumes", done, len(files))
	}
	return fatal
}

func (x *Indexer) read(ctx context.Context, file walk.File) outcome {
	result := outcome{path: file.Path}
	content, err := decode.ReadFile(file.Path)
	if err != nil {
		result.failure = err
		return result
	}
	update := library.Update{File: file, Photo: library.ID(content)}
	maker, err := x.Library.Maker(update.Photo)
	copies, copiesErr := x.Library.Paths(update.Photo)
	if result.fatal = errors.Join(err, copiesErr); result.fatal != nil {
		return result
	}
	if x.Analyser.Outdates(maker.Recogniser, maker.Model) {
		update.Analysis, result.failure = x.analyse(ctx, file.Path, content)
	}
	if errors.Is(result.failure, analyser.ErrNoDeep) {
		result.fatal = result.failure
	}
	if result.failure != nil && maker.Model == "" {
		// Whatever photo this path held before, it holds it no more.
		update.Photo = ""
	}
	result.updates, result.analysed = append(vacated(copies), update), update.Analysis != nil
	return result
}

func (x *Indexer) analyse(ctx context.Context, path string, content []byte) (*library.Analysis, error) {
	record, decoded, err := x.Analyser.File(ctx, content)
	if err != nil {
		return nil, err
	}
	analysis := library.Analysis{Maker: library.Maker{Recogniser: record.Recogniser, Model: record.Model}, Facts: decoded.Facts}
	analysis.Findings = x.Analyser.Detectors.Run(ctx, path, decoded.Image, record, nil)
	if analysis.Record, err = record.MarshalBinary(); err != nil {
		return nil, err
	}
	if analysis.Thumbnail, err = decode.JPEG(decoded.Image, thumbnailQuality); err != nil {
		return nil, err
	}
	return &analysis, nil
}
