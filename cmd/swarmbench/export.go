package main

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/export"
	"github.com/swarmbench/swarmbench/internal/param"

	"github.com/swarmbench/swarmbench/bench/model"
)

type exportCmd struct {
	Dirs   []string `arg:"" name:"dir" help:"A folder of results, or the folders of a study's shards."`
	Format string   `default:"csv" help:"csv, json or bench."`
}

func (*exportCmd) Help() string {
	return `Writes every trial to standard output, in a fixed order and at full precision. JSON adds the parameters, the solution, the trace and the provenance.

Examples:

    swarmbench export results/default > trials.csv
    swarmbench export results/default --format json
    swarmbench export results/default --format bench | benchstat -col /alg -`
}

func (cmd *exportCmd) Run(_ context.Context, c *console) error {
	formats := map[string]func(io.Writer, *model.Results) error{"csv": export.CSV, "json": export.JSON, "bench": export.Bench}
	write, ok := formats[strings.ToLower(cmd.Format)]
	if !ok {
		return usageErrorf("unknown format %q; %s", cmd.Format, param.Remedy(cmd.Format, slices.Sorted(maps.Keys(formats))))
	}
	res, err := store.Open(cmd.Dirs...)
	if err != nil {
		return err
	}
	c.notices(res.Warnings())
	return write(c.stdout, res)
}
