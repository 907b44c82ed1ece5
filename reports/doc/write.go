package doc

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/wholefile"
)

// An EditedError says that a report was not written, because it would have
// replaced files that hold someone's own work.
type EditedError struct {
	Paths []string
}

func (e *EditedError) Error() string {
	const mostListed = 5
	n := len(e.Paths)
	listed := strings.Join(e.Paths[:min(n, mostListed)], ", ")
	if n > mostListed {
		listed += " and " + plural.Count(n-mostListed, "other file")
	}
	return fmt.Sprintf("the report was not written: %s %s edited by hand, or not written by swarmbench; "+
		"move or delete %s, or write the report to another folder with `swarmbench report --out`",
		listed, plural.Pick(n, "was", "were"), plural.Pick(n, "it", "them"))
}

// Write renders the document into a folder, and returns the path of each
// format's main file. It replaces an earlier report in those formats, with the
// figures and tables that belonged to it, each file whole or not at all.
//
// It never loses other work. If it would replace a file that was edited since it
// was written, or that is no part of a report, it writes nothing and returns an
// [*EditedError]. To tell, it keeps checksums in report.sha256. A report that has
// none may have been edited, so it is moved to the folder earlier-report.
func (d *Document) Write(dir string, formats ...Format) ([]string, error) {
	files, err := d.Render(formats...)
	if err != nil {
		return nil, err
	}
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	unchecked, err := f.uncheckedReport(formats)
	if err != nil {
		return nil, err
	}
	changed, err := f.changes(files, unchecked)
	if err != nil {
		return nil, err
	}
	if err := f.setAside(unchecked, files, d.Notify); err != nil {
		return nil, err
	}
	if err := f.replace(changed, files); err != nil {
		return nil, err
	}
	if err := f.removeStale(files, formats); err != nil {
		return nil, err
	}
	if err := f.saveChecksums(); err != nil {
		return nil, err
	}
	var paths []string
	for _, format := range formats {
		paths = append(paths, f.path(format.File()))
	}
	return slices.Compact(paths), nil
}

// checksumFile has the layout that sha256sum reads.
const checksumFile = "report.sha256"

// A folder is where a report goes. Its files go by their slash-separated names.
type folder struct {
	dir string
	// written has the checksum of each file as we wrote it. While a file is
	// being replaced it has two, so that an interruption looks like no edit.
	written map[string][]string
}

func openFolder(dir string) (*folder, error) {
	f := &folder{dir: dir, written: map[string][]string{}}
	list, _, err := f.read(checksumFile)
	for line := range strings.Lines(string(list)) {
		sum, name, ok := strings.Cut(strings.TrimSpace(line), "  ")
		if ok && filepath.IsLocal(name) {
			f.written[name] = append(f.written[name], sum)
		}
	}
	return f, err
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f *folder) read(name string) (content []byte, exists bool, err error) {
	content, err = os.ReadFile(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return content, err == nil, err
}

func (f *folder) write(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o755); err != nil {
		return err
	}
	return wholefile.WriteBytes(f.path(name), content)
}

func (f *folder) saveChecksums() error {
	var list []byte
	for _, name := range slices.Sorted(maps.Keys(f.written)) {
		for _, sum := range f.written[name] {
			list = fmt.Appendf(list, "%s  %s\n", sum, name)
		}
	}
	return f.write(checksumFile, list)
}

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// intact reports whether a file is as we wrote it, but for the line ends that
// Git gives it on Windows.
func (f *folder) intact(name string, content []byte) bool {
	unix := bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	return slices.Contains(f.written[name], checksum(content)) || slices.Contains(f.written[name], checksum(unix))
}

// changes lists the files that the folder lacks or has in another version, and
// refuses if one of those is someone's own. Those to be set aside are not.
func (f *folder) changes(files map[string][]byte, setAside []string) ([]string, error) {
	var changed, edited []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		old, _, err := f.read(name)
		switch {
		case err != nil:
			return nil, err
		case bytes.Equal(old, files[name]):
		case len(old) == 0 || f.intact(name, old) || slices.Contains(setAside, name):
			changed = append(changed, name)
		default:
			edited = append(edited, f.path(name))
		}
	}
	if edited != nil {
		return nil, &EditedError{Paths: edited}
	}
	return changed, nil
}

// replace writes the files that changed. The largest goes first, so that a limit
// on size stops it while the earlier report is still whole.
func (f *folder) replace(changed []string, files map[string][]byte) error {
	eitherVersion := &folder{dir: f.dir, written: maps.Clone(f.written)}
	for name, content := range files {
		sum := checksum(content)
		if !slices.Contains(f.written[name], sum) {
			eitherVersion.written[name] = append(slices.Clip(f.written[name]), sum)
		}
	}
	if err := eitherVersion.saveChecksums(); err != nil {
		return err
	}
	slices.SortStableFunc(changed, func(a, b string) int { return cmp.Compare(len(files[b]), len(files[a])) })
	for _, name := range changed {
		if err := f.write(name, files[name]); err != nil {
			_ = f.saveChecksums() // if this fails too, the list of either version still serves
			return err
		}
		f.written[name] = []string{checksum(files[name])}
	}
	for name, content := range files {
		f.written[name] = []string{checksum(content)}
	}
	return nil
}

// removeStale removes what only the earlier report had, unless it was edited.
func (f *folder) removeStale(files map[string][]byte, formats []Format) error {
	var stale []string
	for name := range f.written {
		if files[name] == nil && !f.neededByOtherFormat(name, formats) {
			stale = append(stale, name)
		}
	}
	for _, name := range stale {
		old, exists, err := f.read(name)
		if exists && f.intact(name, old) {
			err = os.Remove(f.path(name))
		}
		if err != nil {
			return err
		}
		delete(f.written, name)
	}
	return nil
}

// neededByOtherFormat reports whether a file belongs to a report in a format
// other than those being written.
func (f *folder) neededByOtherFormat(name string, formats []Format) bool {
	kept := func(format Format, evidence string) bool {
		return !slices.Contains(formats, format) && f.written[evidence] != nil
	}
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	switch extension {
	case ".md", ".svg":
		return kept(Markdown, name)
	case ".html":
		return kept(HTML, name)
	case ".tex", ".pdf":
		return kept(LaTeX, name)
	case ".csv":
		return kept(Markdown, stem+".svg") || kept(LaTeX, stem+".pdf")
	case ".bib":
		return kept(Markdown, Markdown.File()) || kept(LaTeX, LaTeX.File())
	default:
		return true
	}
}
