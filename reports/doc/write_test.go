package doc_test

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/reports/doc"
)

var allFormats = []doc.Format{doc.Markdown, doc.HTML, doc.LaTeX}

// A testFolder is a folder with helpers that fail the test on any error.
type testFolder struct {
	*testing.T
	dir string
}

func withReport(t *testing.T, name string) testFolder {
	t.Helper()
	f := testFolder{T: t, dir: t.TempDir()}
	f.report(name, allFormats...)
	return f
}

func (f testFolder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f testFolder) report(name string, formats ...doc.Format) {
	f.Helper()
	_, err := withName(name).Write(f.dir, formats...)
	f.must(err)
}

func (f testFolder) put(name, content string) {
	f.Helper()
	f.must(os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o644))
}

func (f testFolder) files() map[string]string {
	f.Helper()
	files, root := map[string]string{}, os.DirFS(f.dir)
	f.must(fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(root, name)
		files[name] = string(content)
		return err
	}))
	return files
}

func (f testFolder) wantFiles(want string) {
	f.Helper()
	got := strings.Join(slices.Sorted(maps.Keys(f.files())), " ")
	if got != want {
		f.Errorf("got %s\nwant %s", got, want)
	}
}

func TestWriteRemovesOnlyItsOwnStaleFiles(t *testing.T) {
	f := withReport(t, "old")
	f.put("figures/mine.svg", "mine")
	f.put("tables/old.tex", "edited")
	f.report("new", doc.Markdown)
	f.wantFiles("figures/mine.svg figures/new.csv figures/new.svg figures/old.csv figures/old.pdf figures/old.tex " +
		"report.html report.md report.sha256 report.tex tables/old.tex")
	f.report("new", doc.LaTeX)
	f.wantFiles("figures/mine.svg figures/new.csv figures/new.pdf figures/new.svg figures/new.tex " +
		"report.html report.md report.sha256 report.tex tables/new.tex tables/old.tex")
}

func TestWriteRefusesToReplaceAnEdit(t *testing.T) {
	for _, name := range []string{"report.md", "report.html", "tables/same.tex", "figures/same.csv", "figures/same.pdf"} {
		f := withReport(t, "same")
		f.put(name, f.files()[name]+"\nMy own words.")
		before := f.files()
		_, err := withName("Same").Write(f.dir, allFormats...)
		edited, ok := errors.AsType[*doc.EditedError](err)
		if !ok || !slices.Equal(edited.Paths, []string{filepath.Join(f.dir, name)}) {
			t.Errorf("editing %s: %v", name, err)
		}
		if !maps.Equal(before, f.files()) {
			t.Errorf("editing %s: the folder changed", name)
		}
		f.must(os.Remove(filepath.Join(f.dir, name))) // as the error advises
		f.report("Same", allFormats...)
	}
}

func TestWriteRefusesToReplaceAnotherFile(t *testing.T) {
	f := testFolder{T: t, dir: t.TempDir()}
	f.put("references.bib", "my library")
	d := doc.Document{References: []doc.Reference{{Key: "a", Type: "misc"}}}
	_, err := d.Write(f.dir, doc.LaTeX)
	if err == nil || !strings.Contains(err.Error(), "references.bib") {
		t.Errorf("got %v", err)
	}
	f.wantFiles("references.bib")
}

func TestWindowsLineEndsAreNoEdit(t *testing.T) {
	f := withReport(t, "old")
	for _, name := range []string{"report.md", "report.sha256"} {
		f.put(name, strings.ReplaceAll(f.files()[name], "\n", "\r\n"))
	}
	f.report("new", doc.Markdown)
}

func TestReportWithNoChecksumsIsKept(t *testing.T) {
	f := withReport(t, "old")
	f.must(os.Remove(filepath.Join(f.dir, "report.sha256")))
	edited := f.files()["report.md"] + "My own words."
	f.put("report.md", edited)

	d := withName("new")
	var heard string
	d.Notify = func(message string) { heard = message }
	_, err := d.Write(f.dir, doc.Markdown)
	f.must(err)
	files := f.files()
	if files["earlier-report/report.md"] != edited || files["earlier-report/figures/old.svg"] == "" {
		t.Error("the earlier report is lost")
	}
	if files["figures/old.svg"] != "" || !strings.Contains(files["report.md"], "# new") {
		t.Error("the earlier report is not replaced")
	}
	if !strings.Contains(heard, "earlier-report") {
		t.Errorf("heard %q", heard)
	}
	f.report("new", allFormats...)
}

func TestWriteGoesOnAfterAnInterruption(t *testing.T) {
	f := withReport(t, "same")
	// A link that leads nowhere reads as no file, and cannot be written.
	obstacle := filepath.Join(f.dir, "figures", "same.tex")
	f.must(os.Remove(obstacle))
	if os.Symlink(filepath.Join("no", "such", "folder"), obstacle) != nil {
		t.Skip("no symbolic links here")
	}
	if _, err := withName("Same").Write(f.dir, allFormats...); err == nil {
		t.Fatal("the write did not fail")
	}
	page, err := os.ReadFile(filepath.Join(f.dir, "report.html"))
	if err != nil || !bytes.Contains(page, []byte("Same")) {
		t.Fatal("the write failed before it replaced a file:", err)
	}
	f.must(os.Remove(obstacle))
	f.report("SAME", allFormats...)
}
