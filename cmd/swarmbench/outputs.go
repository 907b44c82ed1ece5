package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/wholefile"
)

// The path of an output is a file, toStdout, or empty if it is not wanted.
const toStdout = "-"

func filesAmong(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "" || path == toStdout })
}

// checkOutputs refuses paths that cannot be written, and two outputs to one place.
func checkOutputs(flags string, json bool, paths []string) error {
	first := slices.Index(paths, toStdout)
	if first >= 0 && (json || slices.Contains(paths[first+1:], toStdout)) {
		return usageErrorf("only one of %s can go to standard output; give the others a file", flags)
	}
	taken := map[string]bool{}
	for _, path := range filesAmong(paths) {
		extension := strings.ToLower(filepath.Ext(path))
		if slices.Contains([]string{".xlsx", ".xls", ".npz", ".arff"}, extension) {
			return usageErrorf("cannot write %s: no output has the format %s; for a table, name a .csv file", path, extension)
		}
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return fmt.Errorf("cannot write %s; make the folder %s first", path, filepath.Dir(path))
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder; name a file in it", path)
		}
		full, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		if taken[full] {
			return usageErrorf("two results would go to %s; give each a file of its own", path)
		}
		taken[full] = true
	}
	return nil
}

// spareInput refuses an output that would overwrite a file of the instance.
func spareInput(in *datasets.Instance, paths []string) error {
	for _, path := range filesAmong(paths) {
		if err := in.CheckOutput(path); err != nil {
			return err
		}
	}
	return nil
}

// writeMain prints JSON, or else the summary, which makes way for any other
// output to standard output.
func writeMain(c *console, json bool, paths []string, writeJSON func(io.Writer) error, summary string) error {
	if json {
		return writeJSON(c.stdout)
	}
	w := c.stdout
	if slices.Contains(paths, toStdout) {
		w = c.stderr
	}
	_, err := io.WriteString(w, summary)
	return err
}

// writeTo writes one output.
func writeTo(c *console, path string, write func(io.Writer) error) error {
	switch path {
	case "":
		return nil
	case toStdout:
		return write(c.stdout)
	}
	return wholefile.Write(path, write)
}
