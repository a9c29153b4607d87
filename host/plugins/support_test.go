package plugins_test

import (
	"os/exec"
	"testing"

	"github.com/descry-project/descry/host/internal/corpus"
	"github.com/descry-project/descry/host/plugins"
	"github.com/descry-project/descry/host/plugins/project"
	"github.com/descry-project/descry/host/plugins/registry"
	"github.com/descry-project/descry/sdk/plugin/archive"
)

// install makes a project the only plugin that the test's user has.
func install(tb testing.TB, folder string) *archive.Package {
	tb.Helper()
	_, err := exec.LookPath("clang")
	corpus.Require(tb, err)
	tb.Setenv("DESCRY_PLUGINS", tb.TempDir())
	p, packed, err := project.Pack(tb.Context(), folder, tb.Output())
	check(tb, err)
	check(tb, plugins.Install(tb.Context(), registry.Default(), p, packed))
	return p
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
