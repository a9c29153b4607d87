package project

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/descry-project/descry/host/plugins"
	"github.com/descry-project/descry/sdk/plugin/archive"
	"github.com/descry-project/descry/sdk/plugin/manifest"
)

// Pack runs a project's build command, if it has one, and returns its package both checked and as bytes.
func Pack(ctx context.Context, folder string, log io.Writer) (*archive.Package, []byte, error) {
	read := func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(folder, name)) }
	text, err := read(manifest.FileName)
	if err != nil {
		return nil, nil, fmt.Errorf("%s is not a plugin's project: %w", folder, err)
	}
	m, err := manifest.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	if m.Build != nil {
		if err := build(ctx, *m.Build, folder, log); err != nil {
			return nil, nil, manifest.Fault{Plugin: m.Name, Cause: err}
		}
	}
	if m.Kind == manifest.Native && m.Platform == "" {
		m.Platform = plugins.Platform
	}
	packed, err := archive.Pack(m, read)
	if err != nil {
		return nil, nil, manifest.Fault{Plugin: m.Name, Cause: err}
	}
	opened, err := archive.Open(packed)
	return opened, packed, err
}

func build(ctx context.Context, b manifest.Build, folder string, log io.Writer) error {
	fmt.Fprintf(log, "Building with %q.\n", strings.Join(b.Command, " "))
	command := exec.CommandContext(ctx, b.Command[0], b.Command[1:]...)
	command.Dir, command.Stdout, command.Stderr = folder, log, log
	command.Env = command.Environ()
	for name, value := range b.Environment {
		command.Env = append(command.Env, name+"="+value)
	}
	if err := command.Run(); err != nil {
		return fmt.Errorf("its build failed: %w", err)
	}
	return nil
}
