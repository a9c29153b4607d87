package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/host/annotations"
	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/host/walk"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/exchange"
	"github.com/descry-project/descry/sdk/ontology/match"
	"github.com/descry-project/descry/sdk/photo"
)

// populate lists every source before it analyses any photo, and analyses each photo once.
func (o *matchOptions) populate(ctx context.Context, out *terminal) ([]match.Source, error) {
	var sources []match.Source
	var paths []string
	records := map[string]*photo.Record{}
	for _, given := range o.Sources {
		var source match.Source
		var err error
		if kind, library, found := strings.Cut(given, ":"); found && match.LibrarySources[kind] != nil {
			err = libraryOption{cmp.Or(library, o.Library)}.withSession(out, func(s session) (err error) {
				source, err = librarySource(s, kind, records)
				return err
			})
		} else if source, err = diskSource(out, given); err == nil {
			for _, instance := range source.Instances {
				paths = append(paths, instance.ID)
			}
		}
		if err != nil {
			return nil, err
		}
		for base, n := source.Name, 2; slices.ContainsFunc(sources, func(s match.Source) bool { return s.Name == source.Name }); n++ {
			source.Name = fmt.Sprint(base, " ", n)
		}
		sources = append(sources, source)
	}
	if err := o.analyse(ctx, out, slices.Compact(slices.Sorted(slices.Values(paths))), records); err != nil {
		return nil, err
	}
	for i := range sources {
		sources[i].Populate(records)
	}
	return sources, nil
}

// librarySource adds its photos' records to those given.
func librarySource(s session, kind string, records map[string]*photo.Record) (match.Source, error) {
	var files []match.File
	for offset, total := 0, 1; offset < total; offset += engine.MaxPage {
		page, err := s.Instances(engine.InstancesRequest{Offset: offset, Limit: engine.MaxPage})
		if err != nil {
			return match.Source{}, err
		}
		total = page.Total
		for _, p := range page.Photos {
			files = append(files, match.File{ID: p.ID, Path: p.Path, Keywords: p.Keywords})
		}
	}
	source := match.LibrarySources[kind](kind, files)
	source.Instances = match.Sample(source.Instances, match.MaxInstances)
	for instances := range slices.Chunk(source.Instances, engine.MaxPage) {
		var request engine.InstancesRequest
		for _, instance := range instances {
			request.IDs = append(request.IDs, instance.ID)
		}
		page, err := s.Instances(request)
		for _, p := range page.Photos {
			records[p.ID] = new(photo.Record)
			err = errors.Join(err, records[p.ID].UnmarshalBinary(p.Record))
		}
		if err != nil {
			return source, err
		}
	}
	return source, nil
}

// diskSource gives each instance its path as its id.
func diskSource(out *terminal, path string) (source match.Source, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return source, err
	}
	whole, _ := filepath.Abs(path)
	name, extension := filepath.Base(whole), strings.ToLower(filepath.Ext(path))
	if !info.IsDir() {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	switch {
	case info.IsDir() && !annotations.IsSet(path):
		source = match.FromFolders(name, filesUnder(path))
	case info.IsDir() || extension == ".json":
		photos, err := annotations.Read(path)
		if err != nil {
			return source, err
		}
		source = match.FromAnnotations(name, photos)
	default:
		if source, err = tableSource(out, name, path); err != nil {
			return source, fmt.Errorf("%s: %w", path, err)
		}
	}
	source.Instances = match.Sample(source.Instances, match.MaxInstances)
	return source, nil
}

// tableSource looks for the photos in the table's folder, and below it.
func tableSource(out *terminal, name, path string) (match.Source, error) {
	const maxSize = 64 << 20
	text, err := readUpTo(path, maxSize+1)
	if err == nil && len(text) > maxSize {
		err = fmt.Errorf("it is over the limit of %d MB", maxSize>>20)
	}
	var photos []exchange.Photo
	if err == nil {
		photos, err = exchange.ReadKeywordTable(text)
	}
	if err != nil {
		return match.Source{}, err
	}
	source := match.FromAnnotations(name, photos)
	if missing := source.Locate(filesUnder(filepath.Dir(path))); len(missing) > 0 {
		out.note("%s: left out %s that fit no file beside it, or several: %s", path, count(len(missing), "name"), strings.Join(abridge(missing, 3), ", "))
	}
	return source, nil
}

func filesUnder(folder string) (files []match.File) {
	for _, file := range walk.Paths(folder).Files {
		files = append(files, match.File{ID: file.Path, Path: file.Path})
	}
	return files
}

// analyse uses the recogniser that made the records already held, since scores of two cannot be compared.
func (o *matchOptions) analyse(ctx context.Context, out *terminal, paths []string, records map[string]*photo.Record) error {
	if len(paths) == 0 {
		return nil
	}
	for _, record := range records {
		o.Recogniser = cmp.Or(o.Recogniser, &record.Recogniser)
	}
	a, err := o.analyser(out.notice)
	if err != nil {
		return err
	}
	defer a.Close()
	type result struct {
		record *photo.Record
		err    error
	}
	progress, done, skips := out.progress("photos"), 0, skipList{out: out}
	for r := range analyser.Parallel(ctx, paths, func(ctx context.Context, path string) (r result) {
		var content []byte
		if content, r.err = decode.ReadFile(path); r.err == nil {
			r.record, _, r.err = a.File(ctx, content)
		}
		return r
	}) {
		if errors.Is(r.err, analyser.ErrNoDeep) {
			return r.err
		}
		if r.err != nil {
			skips.add(walk.Failure(paths[done], r.err))
		} else {
			records[paths[done]] = r.record
		}
		done++
		progress(done, len(paths))
	}
	skips.finish()
	return ctx.Err()
}
