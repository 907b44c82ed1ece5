package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	shellBlock   = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")
	relativeLink = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

// eachPage visits the README and the other pages of the manual.
func eachPage(t *testing.T, visit func(t *testing.T, path, text string)) {
	t.Helper()
	for _, pattern := range []string{"../../*.md", "../../docs/*.md", "../../reports/results/*.md"} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Run(strings.TrimPrefix(path, "../../"), func(t *testing.T) { visit(t, path, string(text)) })
		}
	}
}

// A page's sh blocks run in order, offline, in an empty folder.
func TestCommandsInTheManual(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		t.Parallel()
		var script strings.Builder
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			script.WriteString(block[1])
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-exc", script.String())
		cmd.Dir = t.TempDir()
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir, "SWARMBENCH_OFFLINE=1"}
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
	})
}

func TestLinksInTheManual(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, link := range relativeLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Error(err)
			}
		}
	})
}
