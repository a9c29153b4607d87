package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/ontology"
)

const targetHelp = `A region is written after its photo: beach.jpg#3 by its number in 'descry show', beach.jpg#3+5 for several, ` +
	`beach.jpg#0.5,0.8 by a point (fractions across and down), or beach.jpg#dog by its present label.`

// viewFile finds a photo by its file's content or, where the file is away, by its path.
func (s session) viewFile(path string) (engine.View, error) {
	var id string
	if content, readErr := decode.ReadFile(path); readErr == nil {
		id = library.ID(content)
	} else {
		full, err := filepath.Abs(path)
		files, filesErr := s.library.Files(full)
		if err := errors.Join(err, filesErr); err != nil {
			return engine.View{}, err
		}
		if id = files[full].Photo; id == "" {
			return engine.View{}, readErr
		}
	}
	view, err := s.View(engine.PhotoRequest{ID: id})
	if errors.Is(err, engine.ErrNoPhoto) {
		err = fmt.Errorf("%s: %w; add it with `descry index`", path, err)
	}
	return view, err
}

// splitTarget parts PHOTO#REGION. A file's own name may hold a #.
func splitTarget(text string) (path, regions string) {
	mark := strings.LastIndex(text, "#")
	if _, err := os.Stat(text); err == nil || mark < 0 {
		return text, ""
	}
	return text[:mark], text[mark+1:]
}

func (s session) target(text string) (engine.Target, error) {
	path, regions := splitTarget(text)
	view, err := s.viewFile(path)
	if err != nil {
		return engine.Target{}, err
	}
	target := engine.Target{ID: view.ID}
	if path != text {
		target.Regions, err = pickRegions(view, regions)
	}
	return target, err
}

func (s session) targets(texts []string) (targets []engine.Target, err error) {
	targets = make([]engine.Target, len(texts))
	for i, text := range texts {
		if targets[i], err = s.target(text); err != nil {
			return nil, err
		}
	}
	return targets, nil
}

func pickRegions(view engine.View, text string) (ids []int, err error) {
	for part := range strings.SplitSeq(text, "+") {
		before := len(ids)
		if id, err := strconv.Atoi(part); err == nil && id >= 1 && id <= len(view.Regions) {
			ids = append(ids, id)
		} else if point, err := fractions(part, 2); err == nil {
			mask := view.Mask
			x, y := min(int(point[0]*float32(mask.Width)), mask.Width-1), min(int(point[1]*float32(mask.Height)), mask.Height-1)
			ids = append(ids, int(mask.Pixels()[y*mask.Width+x]))
		}
		for _, region := range view.Regions {
			if len(region.Labels) > 0 && ontology.Builtin().IsA(region.Labels[0].Concept, ontology.ID(part)) {
				ids = append(ids, region.ID)
			}
		}
		if len(ids) == before {
			return nil, fmt.Errorf("%s has no region %q: `descry show` lists its %s", view.Path, part, count(len(view.Regions), "region"))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// fractions reads n numbers from 0 to 1, separated by commas.
func fractions(text string, n int) (values []float32, err error) {
	for part := range strings.SplitSeq(text, ",") {
		value, err := strconv.ParseFloat(strings.TrimSpace(part), 32)
		if err != nil || !(value >= 0 && value <= 1) {
			return nil, fmt.Errorf("%q is not a number from 0 to 1", part)
		}
		values = append(values, float32(value))
	}
	if len(values) != n {
		return nil, fmt.Errorf("expected %d numbers, and not %d", n, len(values))
	}
	return values, nil
}
