// Package corpus finds the real photos that tests use, in ../shared/data beside the repository.
package corpus

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the path of some data. Where it is absent the test is skipped, or fails if CI is "true".
func Path(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(here, "../../../../../shared/data", name)
	_, err := os.Stat(path)
	Require(t, err)
	return path
}

// Require treats an error as a missing prerequisite, in the way that [Path] does.
func Require(t testing.TB, missing error) {
	t.Helper()
	if missing != nil && os.Getenv("CI") == "true" {
		t.Fatalf("this test lacks something: %v", missing)
	} else if missing != nil {
		t.Skipf("this test lacks something: %v", missing)
	}
}
