package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestControlCharactersInANameNeverReachTheTerminal(t *testing.T) {
	const escape = "\x1b"
	dir := t.TempDir()
	file := filepath.Join(dir, "a"+escape+"[2Jb.csv")
	if err := os.WriteFile(file, []byte("x,name\n0,p\n1,q\n10,r\n11,s\n"), 0o600); err != nil {
		t.Skip("this system has no such names:", err)
	}
	out, merged := filepath.Join(dir, "out"+escape), filepath.Join(dir, "merged"+escape)
	study := []string{"run", "--alg", "kmeans,khm", "--data", file + ":k=2", "--runs", "2", "--budget", "9", "--out", out}
	for _, args := range [][]string{
		append(study, "--dry-run"),
		append(study, "--shard", "1/2"),
		study,
		{"report", out},
		{"compare", out},
		{"verify", out},
		{"export", out},
		{"merge", out, "--out", merged},
		{"labels", out, "--alg", "khm"},
		{"cluster", file, "-k", "2"},
		{"bound", file, "-k", "2"},
		{"run", "--data", file + ":k=9", "--out", out},
	} {
		var said bytes.Buffer
		code := run(args, nil, &said, &said)
		refused := strings.Contains(said.String(), "k is 9")
		if code != exitOK && !refused || strings.Contains(said.String(), escape) {
			t.Errorf("%s: exit code %d, and it said %q", args[0], code, lineWith(said.String(), escape))
		}
	}
}

// lineWith returns the first line that has a part, or else the whole text.
func lineWith(text, part string) string {
	for line := range strings.Lines(text) {
		if strings.Contains(line, part) {
			return line
		}
	}
	return text
}
