package examples_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestManualShowsTheExamples(t *testing.T) {
	for page, examples := range map[string][]string{
		"go-method.md": {"go/jump.go", "go/main.go", "go/jump_test.go"},
		"tutorial.md":  {"python/gwo.py"},
		"plugins.md":   {"python/libraries/scipy_de.py"},
	} {
		text, err := os.ReadFile(filepath.Join("../docs", page))
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range examples {
			source, err := os.ReadFile(name)
			if err != nil || !strings.Contains(string(text), string(source)) {
				t.Errorf("%s does not show %s as it is: %v", page, name, err)
			}
		}
	}
}
