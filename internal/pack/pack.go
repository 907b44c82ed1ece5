// Package pack writes what goes with a paper: a ZIP file of a study's plan, records and report, with its study file
// and the sources of its plug-ins. Unpacked, it is a folder of results like any other.
//
// It is built afresh from the plan and the records, so nothing else that lies in the folder can slip into it.
package pack

import (
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/wholefile"
	"github.com/swarmbench/swarmbench/reports"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// Options say what more to pack.
type Options struct {
	// Centers keeps the answers on the user's own data. A centre can be one of its rows.
	Centers bool
}

// Contents says what was packed.
type Contents struct {
	Files []File
	// Notices say, in sentences, what was left out and what the user should check.
	Notices []string
}

// A File is one entry of the archive, with its unpacked size.
type File struct {
	Name string
	Size int64
}

func (c *Contents) noticef(format string, args ...any) {
	c.Notices = append(c.Notices, fmt.Sprintf(format, args...))
}

// Write packs the folder of results dir into the file archive. Relative paths in the plan start from the current
// folder, as they do for a run.
func Write(archive, dir string, o Options) (*Contents, error) {
	res, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	contents := &Contents{}
	done, planned := res.Progress()
	if done < planned {
		contents.noticef("The study is unfinished: it has %d of its %d trials.", done, planned)
	}
	sources, err := findSources(&res.Manifest, dir, contents)
	if err != nil {
		return nil, err
	}
	withholdData(res, o, contents)
	paths := newRewriter(&res.Manifest, sources, dir)
	paths.rewriteResults(res)

	staging, err := os.MkdirTemp("", "swarmbench-pack")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(staging)
	if err := store.Write(staging, res); err != nil {
		return nil, err
	}
	if err := stageTuning(staging, dir, paths, o, contents); err != nil {
		return nil, err
	}
	if err := stageReport(staging, formatsIn(dir)); err != nil {
		return nil, err
	}
	if err := sources.stage(staging, paths, contents); err != nil {
		return nil, err
	}
	err = wholefile.Write(archive, func(w io.Writer) error { return contents.zip(w, staging) })
	return contents, err
}

// withholdData removes whatever may repeat a row of the user's own data.
func withholdData(res *model.Results, o Options, contents *Contents) {
	var withheld []string
	for _, in := range res.Instances {
		if isOwn(in) {
			withheld = append(withheld, filepath.Base(in.Label))
		}
	}
	for _, cell := range res.Cells() {
		if !isOwn(cell.Instance) {
			continue
		}
		for i := range cell.Records {
			record := &cell.Records[i]
			if !o.Centers {
				record.SetSolution(nil)
			}
			if record.Failure != nil {
				record.Failure.Message = "(left out, since it may quote the data)"
			}
		}
	}
	switch {
	case withheld == nil:
	case o.Centers:
		contents.noticef("Your own data is not packed, but the centres found on it are, and a centre can be a row: %s.",
			strings.Join(withheld, ", "))
	default:
		contents.noticef("Your own data is not packed, nor are the centres found on it, since a centre can be a row: "+
			"%s. To pack the centres, add --centers.", strings.Join(withheld, ", "))
	}
}

// formatsIn returns Markdown, and the other formats in which a folder has a report.
func formatsIn(dir string) []doc.Format {
	formats := []doc.Format{doc.Markdown}
	if isFile(filepath.Join(dir, "report.html")) {
		formats = append(formats, doc.HTML)
	}
	if isFile(filepath.Join(dir, "report.tex")) {
		formats = append(formats, doc.LaTeX)
	}
	return formats
}

// stageTuning adds the trials that chose the methods' parameters, if the study has any.
func stageTuning(staging, dir string, paths *rewriter, o Options, contents *Contents) error {
	dir = filepath.Join(dir, store.TuningDir)
	if !isFile(filepath.Join(dir, "study.json")) {
		return nil
	}
	res, err := store.Open(dir)
	if err != nil {
		return err
	}
	withholdData(res, o, contents)
	paths.addPlan(&res.Manifest)
	paths.rewriteResults(res)
	return store.Write(filepath.Join(staging, store.TuningDir), res)
}

// stageReport reports on the folder as its reader will find it.
func stageReport(staging string, formats []doc.Format) error {
	staged, err := store.Open(staging)
	if err != nil {
		return fmt.Errorf("the packed study does not read back: %w", err)
	}
	report, err := reports.New(staged, reports.Options{})
	if err != nil {
		return err
	}
	_, err = report.Write(staging, formats...)
	return err
}

// zip writes the files of a folder, apart from its locks.
func (c *Contents) zip(w io.Writer, dir string) error {
	archive := zip.NewWriter(w)
	folder := os.DirFS(dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".lock") {
			return err
		}
		return c.add(archive, folder, name)
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

func (c *Contents) add(archive *zip.Writer, folder fs.FS, name string) error {
	file, err := folder.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()}
	header.SetMode(info.Mode())
	entry, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	c.Files = append(c.Files, File{Name: name, Size: info.Size()})
	_, err = io.Copy(entry, file)
	return err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
