package indexer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/host/plugins"
	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/photo"
)

// Detect shows photos of a library to the detectors that have yet to see them, and
// returns how many gained findings. The recogniser does not run.
func Detect(ctx context.Context, l *library.Library, detectors *plugins.Detectors, ids map[string]bool, progress func(done, total int)) (labelled int, err error) {
	var (
		batch     []library.Sighting
		done      int
		committed = time.Now()
	)
	// A map's order varies, so the same few photos cannot get a plugin set aside at every run.
	for sighting := range analyser.Parallel(ctx, slices.Collect(maps.Keys(ids)), func(ctx context.Context, id string) library.Sighting {
		return sight(ctx, l, detectors, id)
	}) {
		if len(sighting.Findings) > 0 {
			batch = append(batch, sighting)
			labelled++
		}
		if len(batch) > 0 && time.Since(committed) > commitInterval {
			if err := l.AddFindings(batch); err != nil {
				return labelled, err
			}
			batch, committed = nil, time.Now()
		}
		done++
		progress(done, len(ids))
	}
	if len(batch) > 0 {
		err = l.AddFindings(batch)
	}
	if ctx.Err() != nil {
		err = errors.Join(err, fmt.Errorf("plugins were stopped after %d of %d photos; `descry index` resumes", done, len(ids)))
	}
	return labelled, err
}

// sight finds nothing in a photo that is damaged, which searching reports and indexing mends.
func sight(ctx context.Context, l *library.Library, detectors *plugins.Detectors, id string) library.Sighting {
	var record photo.Record
	stored, err := l.Photo(id)
	if err != nil || len(stored.Paths) == 0 || !detectors.Wants(stored.Findings) || record.UnmarshalBinary(stored.Record) != nil {
		return library.Sighting{}
	}
	pixels, err := l.Picture(ctx, id, annotate.WorkingSide)
	if err != nil {
		return library.Sighting{}
	}
	return library.Sighting{Photo: id, Record: stored.Record, Findings: detectors.Run(ctx, stored.Paths[0], pixels, &record, stored.Findings)}
}
