package project

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"

	"github.com/descry-project/descry/host/plugins"
	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/archive"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

// A Sample is a picture at working size, with its record.
type Sample struct {
	Name   string
	Pixels *image.RGBA
	Record *photo.Record
}

// Samples returns an ordinary picture, and those on which detectors tend to divide by zero.
func Samples() []Sample {
	flat := func(shade uint8) func(x, y int) color.RGBA {
		return func(int, int) color.RGBA { return color.RGBA{shade, shade, shade, 255} }
	}
	meadow := func(x, y int) color.RGBA {
		if y < 150 {
			return color.RGBA{uint8(130 + y/2), uint8(190 + y/4), 250, 255}
		}
		grain := uint8((x*x*7 + y*y*13 + x*y) % 41)
		return color.RGBA{50 + grain, 120 + grain, 30, 255}
	}
	return []Sample{
		paint("a meadow", 448, 336, meadow), paint("a black picture", 48, 64, flat(0)), paint("a white picture", 64, 64, flat(255)),
		paint("one pixel", 1, 1, meadow), paint("one row", 448, 1, meadow), paint("one column", 1, 448, meadow),
	}
}

func paint(name string, width, height int, colour func(x, y int) color.RGBA) Sample {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			pixels.SetRGBA(x, y, colour(x, y))
		}
	}
	return Sample{name, pixels, annotate.Classic(pixels)}
}

// Check installs a package in a folder of its own, with what it requires from the user's, and shows
// it the samples. Each sound reply goes to report, and each fault to notice.
func Check(ctx context.Context, users registry.Registry, p *archive.Package, packed []byte, samples []Sample, report func(Sample, plugin.Detection), notice func(string)) error {
	folder, err := os.MkdirTemp("", "descry-plugin-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	scratch := registry.Registry(folder)
	if err := copyRequired(users, scratch, p.Plugin); err != nil {
		return err
	}
	if err := plugins.Install(ctx, scratch, p, packed); err != nil || p.Kind == manifest.Vocabulary {
		return err
	}
	detectors := plugins.Open(scratch, notice)
	defer detectors.Close()
	for _, sample := range samples {
		if finding, sound := detectors.Run(ctx, sample.Name, sample.Pixels, sample.Record, nil)[p.Name]; sound {
			report(sample, finding.Detection)
		}
	}
	if detectors.Failed() {
		return manifest.Fault{Plugin: p.Name, Cause: errors.New("it does not keep the contract")}
	}
	return ctx.Err()
}

func copyRequired(from, to registry.Registry, p manifest.Plugin) error {
	installed, err := from.List()
	if err != nil {
		return err
	}
	// Installing p tells of whatever is missing.
	set, _ := manifest.NewSet(slices.DeleteFunc(installed, func(other manifest.Plugin) bool { return other.Name == p.Name }))
	for _, required := range set.Needs(p.Manifest) {
		packed, err := from.Packed(required)
		if err == nil {
			err = to.Add(required, packed)
		}
		if err != nil {
			return fmt.Errorf("plugin %q: %w", required.Name, err)
		}
	}
	return nil
}
