package examples_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTutorialShowsTheGoExample(t *testing.T) {
	tutorial, err := os.ReadFile("../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"jump.go", "main.go", "jump_test.go"} {
		source, err := os.ReadFile(filepath.Join("go", name))
		if err != nil || !strings.Contains(string(tutorial), string(source)) {
			t.Errorf("the tutorial does not show go/%s as it is: %v", name, err)
		}
	}
}
