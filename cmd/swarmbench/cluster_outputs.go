package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/swarmbench/swarmbench/cluster"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/reports/figure"
)

// clusterOutputs say where the results of cluster go.
type clusterOutputs struct {
	JSON    bool   `help:"Print JSON in place of the summary."`
	Labels  string `placeholder:"FILE" help:"Write the cluster of each row of the input as CSV; - is standard output."`
	Centers string `placeholder:"FILE" aliases:"centres" help:"Write the centres as CSV, in the input's units; - is standard output."`
	Picture string `placeholder:"FILE" help:"Draw the clusters, as .svg, .pdf or .png."`
	Curve   string `placeholder:"FILE" help:"With several k, draw the sum of squares against k."`
}

const toStdout = "-"

func (o *clusterOutputs) files() []string {
	return slices.DeleteFunc([]string{o.Labels, o.Centers, o.Picture, o.Curve}, func(path string) bool { return path == "" || path == toStdout })
}

// checkOutputs refuses, before any work, what could not be written after it.
func (o *clusterOutputs) checkOutputs(severalK bool) error {
	if o.Curve != "" && !severalK {
		return usageErrorf("--curve needs several values of k; add -k 2..10")
	}
	if o.Labels == toStdout && o.Centers == toStdout || o.JSON && (o.Labels == toStdout || o.Centers == toStdout) {
		return usageErrorf("only one of --json, --labels and --centers can go to standard output; give the others a file")
	}
	for _, path := range []string{o.Picture, o.Curve} {
		if err := figure.CheckPath(path); path != "" && err != nil {
			return usageError{err}
		}
	}
	return checkFiles(o.files()...)
}

// checkFiles refuses paths that cannot be written, and two of one file.
func checkFiles(paths ...string) error {
	taken := map[string]bool{}
	for _, path := range paths {
		if path == "" || path == toStdout {
			continue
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

func (o *clusterOutputs) spareInput(in *datasets.Instance) error {
	for _, path := range o.files() {
		if err := in.CheckOutput(path); err != nil {
			return err
		}
	}
	return nil
}

// write tries every output, so that one failure does not lose the others.
func (o *clusterOutputs) write(c *console, r *cluster.Result) error {
	var err error
	switch {
	case o.JSON:
		err = r.WriteJSON(c.stdout)
	case o.Labels == toStdout || o.Centers == toStdout:
		fmt.Fprint(c.stderr, r.Summary())
	default:
		_, err = fmt.Fprint(c.stdout, r.Summary())
	}
	err = errors.Join(err, writeTo(c, o.Labels, r.WriteLabels), writeTo(c, o.Centers, r.WriteCenters))
	if o.Picture != "" {
		err = errors.Join(err, r.Picture().Save(o.Picture))
	}
	if o.Curve != "" {
		err = errors.Join(err, r.Curve().Save(o.Curve))
	}
	return err
}

// writeTo writes to a file, to standard output, or, without a path, nowhere.
func writeTo(c *console, path string, write func(io.Writer) error) error {
	switch path {
	case "":
		return nil
	case toStdout:
		return write(c.stdout)
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o666)
}
