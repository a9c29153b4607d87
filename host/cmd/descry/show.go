package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/descry-project/descry/host/overlay"
	"github.com/descry-project/descry/host/walk"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

type showCommand struct {
	Photo string `arg:"" help:"A photo in the library."`
	libraryOption
	jsonOption
	overlayOption
}

func (*showCommand) Help() string {
	return `The regions' numbers are those that label, teach and search --like take.

Example:

    descry show beach.jpg --overlay regions.png`
}

func (c *showCommand) Run(ctx context.Context, out *terminal) error {
	return c.withSession(out, func(s session) error {
		view, err := s.viewFile(c.Photo)
		if err != nil {
			return err
		}
		overlays, err := c.overlayPaths([]walk.File{{Path: view.Path}})
		if err != nil {
			return err
		}
		if path := overlays[view.Path]; path != "" {
			picture, err := s.library.Picture(ctx, view.ID, overlay.Side)
			if err != nil {
				return err
			}
			if err := overlay.Write(path, picture, view.Record); err != nil {
				return err
			}
		}
		return out.printView(view, c.JSON)
	})
}

// shownScore is the least score of a label in a view meant for reading.
const shownScore = 0.5

func (t *terminal) printView(view engine.View, asJSON bool) error {
	if asJSON {
		return t.printJSON(view)
	}
	t.print("%s  %d×%d  %s", view.Path, view.Width, view.Height, strings.TrimSpace(string(view.Recogniser)+"  "+view.Taken))
	t.print("  %s", view.Description)
	t.print("  region  area  centre     labels")
	for _, region := range view.Regions {
		name := regionName(view, region)
		details := listLabels(slices.Concat(region.Taught, region.Materials, region.ColourNames))
		t.print("  %6d  %3.0f%%  %.2f,%.2f  %s", region.ID, 100*region.Area, region.Centre[0], region.Centre[1],
			strings.TrimSpace(fmt.Sprintf("%-20s  %s", name, details)))
	}
	if concepts := listLabels(view.Concepts); concepts != "" {
		t.print("  whole photo: %s", concepts)
	}
	if len(view.Faces) > 0 {
		t.print("  faces: %d", len(view.Faces))
	}
	if len(view.Keywords) > 0 {
		t.print("  keywords: %s", strings.Join(view.Keywords, "; "))
	}
	t.printText(view)
	for _, edit := range view.Edits {
		t.print("  edit: %s %s%s", edit.Verdict, edit.Concept, listRegions(edit.Regions))
	}
	return nil
}

func listLabels(labels []photo.Label) string {
	var shown []string
	for _, label := range labels {
		if label.Score >= shownScore {
			shown = append(shown, fmt.Sprintf("%s %.2f", label.Concept, label.Score))
		}
	}
	return strings.Join(shown, ", ")
}

func listRegions(regions []int) (text string) {
	for _, id := range regions {
		text += fmt.Sprintf(" #%d", id)
	}
	return text
}
