//go:build full

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommandsInTheManualThatNeedMoreThanGo(t *testing.T) {
	eachPage(t, func(t *testing.T, path, page string) {
		if !needsMoreThanGo(page) {
			return
		}
		t.Parallel()
		dir := followPage(t, page)
		if filepath.Base(path) == "tutorial.md" {
			checkPaper(t, filepath.Join(dir, "paper", "paper.pdf"))
		}
	})
}

func checkPaper(t *testing.T, path string) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "pdftotext", path, "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ToLower(strings.Join(strings.Fields(string(output)), " "))
	parts := []string{"ngwo", "worst", "mean rank", "96.54", "evaluations", "friedman", "fig. 2.", "mirjalili"}
	for _, want := range parts {
		if !strings.Contains(text, want) {
			t.Errorf("the paper lacks %q", want)
		}
	}
	if strings.Contains(text, "??") {
		t.Errorf("the paper refers to a table or figure that it lacks:\n%.500s", text)
	}
}
