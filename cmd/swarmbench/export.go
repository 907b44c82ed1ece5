package main

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/export"
	"github.com/swarmbench/swarmbench/internal/param"
)

type exportCmd struct {
	Dirs     []string `arg:"" name:"dir" help:"A folder of results, or the folders of a study's shards."`
	Format   string   `default:"csv" help:"csv, json or bench."`
	Group    string   `placeholder:"NAME" help:"Only the trials of one group, such as the contest in sse."`
	Measures []string `placeholder:"M,N" aliases:"measure" help:"Measures to add if trials lack them, such as dunn."`
}

func (*exportCmd) Help() string {
	return `Writes every trial to standard output, in a fixed order and at full precision.
JSON adds the parameters, the centres returned, the trace and the provenance.

Examples:

    swarmbench export results/default --group sse > trials.csv
    swarmbench export results/default --format json --measures silhouette,dunn
    swarmbench export results/default --format bench | benchstat -col /alg -`
}

var exportFormats = map[string]func(io.Writer, *model.Results) error{
	"csv":   export.CSV,
	"json":  export.JSON,
	"bench": export.Bench,
}

func (cmd *exportCmd) Run(ctx context.Context, c *console) error {
	write, ok := exportFormats[strings.ToLower(cmd.Format)]
	if !ok {
		known := slices.Sorted(maps.Keys(exportFormats))
		return usageErrorf("unknown format %q; %s", cmd.Format, param.Remedy(cmd.Format, known))
	}
	results, err := bench.Open(ctx, bench.Environment{Notify: c.notice}, cmd.Measures, cmd.Dirs...)
	if err != nil {
		return err
	}
	if err := cmd.checkMeasures(&results.Task); err != nil {
		return err
	}
	c.notices(results.Warnings())
	if err := cmd.chooseGroup(c, results); err != nil {
		return usageError{err}
	}
	return write(c.stdout, results)
}

// chooseGroup keeps the group that the flag names. Without the flag, it says if
// any trial will be written more than once.
func (cmd *exportCmd) chooseGroup(c *console, results *model.Results) (err error) {
	nameOf := func(g *model.Group) string { return g.Name }
	if cmd.Group != "" {
		results.Groups, err = narrow(results.Groups, "--group", cmd.Group, nameOf)
		return err
	}
	if len(results.DistinctCells()) < len(results.Cells()) {
		c.noticef("A trial that serves several groups is written once for each. For a single one, give --group: %s.",
			strings.Join(distinct.By(results.Groups, nameOf), "; "))
	}
	return nil
}

func (cmd *exportCmd) checkMeasures(task *model.Task) error {
	var known []string
	for _, m := range task.All() {
		known = append(known, m.Name)
	}
	for _, name := range cmd.Measures {
		if _, ok := task.Measure(name); !ok {
			return usageErrorf("unknown measure %q; %s", name, param.Remedy(name, known))
		}
	}
	return nil
}
