package bound_test

import (
	"encoding/json"
	"testing"

	"github.com/swarmbench/swarmbench/bound/certificate"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// throughJSON returns a copy, as a file would give it back.
func throughJSON(t *testing.T, c *certificate.Certificate) *certificate.Certificate {
	t.Helper()
	var read certificate.Certificate
	if err := json.Unmarshal(must(json.Marshal(c)), &read); err != nil {
		t.Fatal(err)
	}
	return &read
}
