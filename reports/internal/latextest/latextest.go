// Package latextest compiles documents with pdflatex, for tests.
package latextest

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/swarmbench/swarmbench/reports/doc"
)

// Compile fails the test unless the document compiles and fits its pages'
// height. It returns what pdflatex printed.
func Compile(t *testing.T, d *doc.Document) string {
	t.Helper()
	dir := t.TempDir()
	if _, err := d.Write(dir, doc.LaTeX); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "report.tex")
	command.Dir = dir
	log, err := command.CombinedOutput()
	if err != nil || bytes.Contains(log, []byte(`Overfull \vbox`)) {
		t.Fatalf("pdflatex: %v\n%s", err, log[max(0, len(log)-3000):])
	}
	return string(log)
}
