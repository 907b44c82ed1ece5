// Package datasetstest loads data sets in tests, without the network.
package datasetstest

import (
	"errors"
	"os"
	"testing"

	"github.com/swarmbench/swarmbench/datasets"
)

// Load returns the instance of a spec. If it is a downloaded set that is not on
// this machine, the test is skipped, or fails if SWARMBENCH_REQUIRE_DATA is 1.
func Load(tb testing.TB, spec string) *datasets.Instance {
	tb.Helper()
	loader := datasets.NewLoader()
	loader.Offline = true
	in, err := loader.Load(tb.Context(), spec)
	if errors.Is(err, datasets.ErrUnavailable) && os.Getenv("SWARMBENCH_REQUIRE_DATA") != "1" {
		tb.Skip(err)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return in
}
