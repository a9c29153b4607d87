package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/descry-project/descry/host/internal/corpus"
	"github.com/descry-project/descry/host/plugins/supervisor"
)

func TestPluginWords(t *testing.T) { runScripts(t, "plugins/words") }

// TestPluginProjects builds real plugins, so its scripts get this machine's toolchains and their caches.
func TestPluginProjects(t *testing.T) {
	_, err := exec.LookPath("clang")
	corpus.Require(t, err)
	runtime, _ := filepath.Abs(cmp.Or(os.Getenv("DESCRY_RUNTIME"), "../../../bin"))
	t.Setenv("DESCRY_RUNTIME", runtime)
	_, err = supervisor.FindRuntime()
	corpus.Require(t, err)
	source, _ := filepath.Abs("../../..")
	variables := []string{"DATA=" + corpus.Path(t, ""), "DESCRY_RUNTIME=" + runtime, "SOURCE=" + source}
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOFLAGS", "GOTOOLCHAIN"} {
		value, err := exec.Command("go", "env", name).Output()
		if err != nil {
			t.Fatal(err)
		}
		variables = append(variables, name+"="+strings.TrimSpace(string(value)))
	}
	for _, name := range []string{"HF_ENDPOINT", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"} {
		variables = append(variables, name+"="+os.Getenv(name))
	}
	runScripts(t, "plugins/projects", variables...)
}
