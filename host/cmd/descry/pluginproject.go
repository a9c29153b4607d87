package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/host/internal/atomicfile"
	"github.com/descry-project/descry/host/plugins/project"
	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/sdk/plugin"
	"github.com/descry-project/descry/sdk/plugin/archive"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

type pluginNewCommand struct {
	Name     string        `arg:"" help:"The folder to write, which also names the plugin."`
	Kind     manifest.Kind `required:"" enum:"vocabulary,wasm,model,native" placeholder:"vocabulary|wasm|model|native"`
	Language string        `enum:"go,c" default:"go" aliases:"lang" help:"For a wasm plugin: go or c."`
}

func (c *pluginNewCommand) Run(out *terminal) error {
	word, err := project.Create(c.Name, c.Kind, c.Language)
	if err == nil {
		out.note("Wrote %s, which brings the word %q. Next: descry plugin test %[1]s", c.Name, word)
	}
	return err
}

type pluginTestCommand struct {
	Dir    string   `arg:"" help:"The project's folder. Its build command is run."`
	Photos []string `arg:"" optional:"" name:"photo" help:"Photos of your own to show it too."`
	recogniserOption
}

func (c *pluginTestCommand) Run(ctx context.Context, out *terminal) error {
	p, packed, err := project.Pack(ctx, c.Dir, os.Stderr)
	if err != nil {
		return err
	}
	own, err := c.samples(ctx, out)
	if err != nil {
		return err
	}
	report := func(sample project.Sample, found plugin.Detection) {
		out.print("%s: %s", sample.Name, describeDetection(found))
	}
	if err := project.Check(ctx, registry.Default(), p, packed, append(project.Samples(), own...), report, out.notice); err != nil {
		return err
	}
	out.print("%s %s keeps the contract.", p.Name, p.Version)
	return nil
}

func (c *pluginTestCommand) samples(ctx context.Context, out *terminal) (samples []project.Sample, err error) {
	if len(c.Photos) == 0 {
		return nil, nil
	}
	analyser, err := c.analyser(out.notice)
	if err != nil {
		return nil, err
	}
	defer analyser.Close()
	for _, path := range c.Photos {
		content, err := decode.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", path, err)
		}
		record, decoded, err := analyser.File(ctx, content)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", path, err)
		}
		samples = append(samples, project.Sample{Name: path, Pixels: decoded.Image, Record: record})
	}
	return samples, nil
}

func describeDetection(found plugin.Detection) string {
	var parts []string
	for _, concept := range slices.Sorted(maps.Keys(found.Scenes)) {
		parts = append(parts, fmt.Sprintf("%s %.2f", concept, found.Scenes[concept]))
	}
	for _, label := range found.Labels {
		parts = append(parts, fmt.Sprintf("%s %.2f in region %d", label.Concept, label.Score, label.Region))
	}
	for _, region := range found.Regions {
		parts = append(parts, fmt.Sprintf("%s %.2f at %.2f", region.Concept, region.Score, region.Box))
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}

type pluginPackCommand struct {
	Dir string `arg:"" help:"The project's folder. Its build command is run."`
	Out string `short:"o" placeholder:"FILE" help:"The default is NAME.descry-plugin, in the working folder."`
}

func (c *pluginPackCommand) Run(ctx context.Context, out *terminal) error {
	p, packed, err := project.Pack(ctx, c.Dir, os.Stderr)
	if err != nil {
		return err
	}
	path := cmp.Or(c.Out, p.Name+archive.Extension)
	if err := atomicfile.Write(path, packed, 0o644); err != nil {
		return err
	}
	out.note("Packed %s %s, with SHA-256 %s.", p.Name, p.Version, p.SHA256)
	out.print("%s", path)
	return nil
}
