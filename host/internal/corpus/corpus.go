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
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("the test data is missing: %v", err)
		}
		t.Skipf("the test data is missing: %v", err)
	}
	return path
}
