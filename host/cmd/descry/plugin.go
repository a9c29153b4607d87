package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/descry-project/descry/host/indexer"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/host/plugins"
	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/sdk/plugin/archive"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

type pluginCommand struct {
	New    pluginNewCommand    `cmd:"" help:"Start a plugin from a working template."`
	Test   pluginTestCommand   `cmd:"" help:"Build a plugin, and check it against the contract."`
	Pack   pluginPackCommand   `cmd:"" help:"Build a plugin, and write its package."`
	Add    pluginAddCommand    `cmd:"" help:"Install or upgrade a plugin, and run it over the library."`
	List   pluginListCommand   `cmd:"" help:"List the installed plugins."`
	Remove pluginRemoveCommand `cmd:"" help:"Uninstall a plugin. Its labels go, and your edits stay."`
}

type pluginAddCommand struct {
	File   string `arg:"" help:"A package, as written by 'descry plugin pack'."`
	SHA256 string `name:"sha256" placeholder:"HEX" help:"Refuse the package unless it has this SHA-256."`
	Trust  bool   `aliases:"yes" short:"y" help:"Install a native plugin without being asked."`
	libraryOption
}

func (*pluginAddCommand) Help() string {
	return `Plugins are installed for you, and serve all your libraries. Any other library catches up at its next "descry index".

Example:

    descry plugin add quality.descry-plugin`
}

func (c *pluginAddCommand) Run(ctx context.Context, out *terminal) error {
	p, packed, err := readPackage(c.File)
	if err != nil {
		return err
	}
	if c.SHA256 != "" && !strings.EqualFold(c.SHA256, p.SHA256) {
		return fmt.Errorf("plugin %q was not installed: its SHA-256 is %s", p.Name, p.SHA256)
	}
	if p.Kind == manifest.Native && !c.trusts(ctx, out, p.Plugin) {
		return fmt.Errorf("plugin %q was not installed; --trust agrees without being asked", p.Name)
	}
	if err := plugins.Install(ctx, registry.Default(), p, packed); err != nil {
		return err
	}
	out.note("Installed %s %s, with SHA-256 %s.", p.Name, p.Version, p.SHA256)
	return c.withAnyLibrary(out, func(s session) error { return s.detect(ctx, out) })
}

func readPackage(path string) (*archive.Package, []byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, nil, err
	case !info.Mode().IsRegular():
		return nil, nil, fmt.Errorf("%s is not a package file: `descry plugin pack` makes one from a project", path)
	case info.Size() > archive.MaxSize:
		return nil, nil, fmt.Errorf("%s is over the limit of %d MiB", path, archive.MaxSize>>20)
	}
	packed, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	p, err := archive.Open(packed)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, packed, nil
}

func (c *pluginAddCommand) trusts(ctx context.Context, out *terminal, p manifest.Plugin) bool {
	out.note("%q is a native plugin, and is fully trusted: it can read, change and send anything that you can, photos included.", p.Name)
	if c.Trust {
		return true
	}
	out.note("Install it? [y/N]")
	answer := make(chan string, 1)
	go func() {
		// With no line to read, the answer is no.
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case line := <-answer:
		return line == "y" || line == "yes"
	case <-ctx.Done():
		return false
	}
}

// withAnyLibrary does nothing where there is no library yet.
func (o libraryOption) withAnyLibrary(out *terminal, job func(session) error) error {
	err := o.withSession(out, func(s session) error { return errors.Join(job(s), s.Sync()) })
	if !errors.Is(err, library.ErrMissing) {
		return err
	}
	if o.Library != "" {
		out.note("There is no library at %s yet.", o.Library)
	}
	return nil
}

// detect runs the detectors that have yet to see the library's photos.
func (s session) detect(ctx context.Context, out *terminal) error {
	detectors := plugins.Open(registry.Default(), out.notice)
	defer detectors.Close()
	ids, err := s.library.Undetected(detectors.Set)
	if err != nil || len(ids) == 0 {
		return err
	}
	labelled, err := indexer.Detect(ctx, s.library, detectors, ids, out.progress("photos"))
	out.note("Labelled %d of %s.", labelled, count(len(ids), "photo"))
	return err
}

type pluginListCommand struct {
	jsonOption
}

func (c *pluginListCommand) Run(out *terminal) error {
	installed, err := registry.Default().List()
	if err != nil {
		return err
	}
	if len(installed) == 0 {
		out.note("No plugins are installed.")
	}
	set, faults := manifest.NewSet(installed)
	for _, fault := range faults {
		out.note("Plugin %q is not in use: %v.", fault.Plugin, fault.Cause)
	}
	slices.SortFunc(installed, func(a, b manifest.Plugin) int { return strings.Compare(a.Name, b.Name) })
	for _, p := range installed {
		summary := set.Summary(p)
		if c.JSON {
			err = errors.Join(err, out.printJSON(summary))
			continue
		}
		out.print("%s %s (%s)  %s", p.Name, p.Version, p.Kind, p.Description)
		out.print("  words: %s", strings.Join(summary.Words, ", "))
		out.print("  sha256: %s", p.SHA256)
	}
	return err
}

type pluginRemoveCommand struct {
	Name string `arg:""`
	libraryOption
}

func (c *pluginRemoveCommand) Run(out *terminal) error {
	if err := registry.Default().Remove(c.Name); err != nil {
		return err
	}
	out.note("Removed %s.", c.Name)
	return c.withAnyLibrary(out, func(s session) error { return s.library.DropFindings(c.Name) })
}
