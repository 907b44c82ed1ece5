package main

import (
	"errors"

	"github.com/swarmbench/swarmbench/cluster"
	"github.com/swarmbench/swarmbench/internal/figure"
)

// clusterOutputs say where the results of cluster go.
type clusterOutputs struct {
	JSON    bool   `help:"Print JSON in place of the summary."`
	Labels  string `placeholder:"FILE" help:"Write the cluster of each row as CSV; - is standard output."`
	Centers string `placeholder:"FILE" aliases:"centres" help:"Write the centres as CSV, in the input's units."`
	Picture string `placeholder:"FILE" help:"Draw the clusters, as .svg, .pdf or .png."`
	Curve   string `placeholder:"FILE" help:"With several k, draw the cost against k."`
}

func (o *clusterOutputs) paths() []string { return []string{o.Labels, o.Centers, o.Picture, o.Curve} }

// checkOutputs refuses, before any work, what could not be written after it.
func (o *clusterOutputs) checkOutputs(severalK bool) error {
	if o.Curve != "" && !severalK {
		return usageErrorf("--curve needs several values of k; add -k 2..10")
	}
	for _, path := range []string{o.Picture, o.Curve} {
		if path == "" {
			continue
		}
		if err := figure.CheckPath(path); err != nil {
			return usageError{err}
		}
	}
	return checkOutputs("--json, --labels and --centers", o.JSON, o.paths())
}

// write tries every output, so that one failure does not lose the others.
func (o *clusterOutputs) write(c *console, r *cluster.Result) error {
	err := writeMain(c, o.JSON, o.paths(), r.WriteJSON, r.Summary())
	err = errors.Join(err, writeTo(c, o.Labels, r.WriteLabels), writeTo(c, o.Centers, r.WriteCenters))
	if o.Picture != "" {
		err = errors.Join(err, r.Picture().Save(o.Picture))
	}
	if o.Curve != "" {
		err = errors.Join(err, r.Curve().Save(o.Curve))
	}
	return err
}
