package reason_test

import (
	"flag"
	"os"
	"testing"
)

// TestMain fixes the seed of the property tests, unless a flag gives another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
