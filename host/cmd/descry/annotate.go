package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/host/overlay"
	"github.com/descry-project/descry/host/walk"
	"github.com/descry-project/descry/sdk/engine"
)

type annotateCommand struct {
	Paths []string `arg:"" name:"path" help:"Files or folders."`
	recogniserOption
	jsonOption
	overlayOption
}

func (*annotateCommand) Help() string {
	return `The exit code is 2 if any photo could not be read; the others are still labelled.

Examples:

    descry annotate beach.jpg --overlay regions.png
    descry annotate ~/Pictures --json > labels.jsonl`
}

type annotation struct {
	path string
	view engine.View
	err  error
}

func (c *annotateCommand) Run(ctx context.Context, out *terminal) error {
	found := walk.Paths(c.Paths...)
	overlays, err := c.overlayPaths(found.Files)
	if err != nil {
		return err
	}
	a, err := c.analyser(out.notice)
	if err != nil {
		return err
	}
	defer a.Close()
	var failed error
	skips := skipList{out: out}
	report := func(skip walk.Skip) {
		if skips.add(skip); skip.Fault {
			if failed = errReported; c.JSON {
				// A failure to print is reported when the results are flushed.
				_ = out.printJSON(skip)
			}
		}
	}
	for _, skip := range found.Skipped {
		report(skip)
	}
	skips.finish()
	if len(found.Files) == 0 && failed == nil {
		return errors.New("no photos were found")
	}
	for result := range analyser.Parallel(ctx, found.Files, func(ctx context.Context, file walk.File) annotation {
		view, err := annotateFile(ctx, a, file.Path, overlays[file.Path])
		return annotation{file.Path, view, err}
	}) {
		if errors.Is(result.err, analyser.ErrNoDeep) {
			return result.err
		} else if result.err != nil {
			report(walk.Failure(result.path, result.err))
		} else if err := errors.Join(out.printView(result.view, c.JSON), out.flush()); err != nil {
			return err
		}
	}
	return errors.Join(ctx.Err(), failed)
}

func annotateFile(ctx context.Context, a *analyser.Analyser, path, overlayPath string) (engine.View, error) {
	content, err := decode.ReadFile(path)
	if err != nil {
		return engine.View{}, err
	}
	record, decoded, err := a.File(ctx, content)
	if err != nil {
		return engine.View{}, err
	}
	a.Detectors.Run(ctx, path, decoded.Image, record, nil).Apply(a.Detectors.Set, record)
	if overlayPath != "" {
		large, err := decode.File(ctx, content, overlay.Side)
		if err == nil {
			err = overlay.Write(overlayPath, large.Image, record)
		}
		if err != nil {
			return engine.View{}, fmt.Errorf("its overlay was not written: %s", err.Error())
		}
	}
	return engine.NewView(path, decoded.Facts, record), nil
}
