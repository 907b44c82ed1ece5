package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"
)

type discretizeCmd struct {
	Data  string `arg:"" help:"A data set (see \"list datasets\"), a file, or - for standard input, with any options."`
	Alg   string `placeholder:"A" xor:"source" help:"The method, with any options (default: min-cuts)."`
	Seed  uint64 `default:"1" placeholder:"S" help:"The seed (default: 1)."`
	Apply string `placeholder:"FILE" xor:"source" help:"Use saved cuts. The data then needs no classes."`
	JSON  bool   `help:"Print JSON in place of the summary."`
	Out   string `placeholder:"FILE" help:"Write the discretised table as CSV; - is standard output."`
	Save  string `placeholder:"FILE" help:"Write the cuts as JSON, for --apply; - is standard output."`
}

func (*discretizeCmd) Help() string {
	return `Finds few thresholds that tell the classes apart as well as the values did.
γ is the share of rows whose intervals settle their class.

Intervals are numbered from 0. A value on a cut falls in the interval below it,
and one beyond all cuts in the first or the last.

Examples:

    swarmbench discretize iris
    swarmbench discretize plants.csv:class=species --out intervals.csv --save cuts.json
    swarmbench discretize new-plants.csv --apply cuts.json --out -
    swarmbench discretize glass --alg mpso:swarm=50 --seed 2 --json

It reads the files that "cluster" reads, with the same options.`
}

func (cmd *discretizeCmd) Run(ctx context.Context, c *console) error {
	if err := checkOutputs("--json, --out and --save", cmd.JSON, cmd.paths()); err != nil {
		return err
	}
	method, err := discretize.Parse(cmp.Or(cmd.Alg, discretize.Default))
	if err != nil {
		return err
	}
	in, err := cmd.load(ctx, c)
	if err != nil {
		return err
	}
	var result *discretized
	if cmd.Apply != "" {
		result, err = applyCuts(in, cmd.Apply)
	} else {
		result, err = learnCuts(ctx, in, method, cmd.Seed)
	}
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; nothing was written")
	}
	if err != nil {
		return err
	}
	err = writeMain(c, cmd.JSON, cmd.paths(), result.writeJSON, result.summary())
	return errors.Join(err, writeTo(c, cmd.Out, result.writeTable), writeTo(c, cmd.Save, result.Write))
}

func (cmd *discretizeCmd) paths() []string { return []string{cmd.Out, cmd.Save} }

// load reads the data in its own units, and makes sure that no input will be overwritten.
func (cmd *discretizeCmd) load(ctx context.Context, c *console) (*datasets.Instance, error) {
	name, options := param.Split(cmd.Data)
	unscaled := slices.DeleteFunc(slices.Clone(options), func(o param.Option) bool { return o.Key == "scale" })
	if len(unscaled) < len(options) {
		c.notice("Cuts depend only on the order of the values, so scale= is left out and they are in the data's own units.")
	}
	in, err := newLoader(c).Load(ctx, param.Join(name, unscaled))
	if err != nil {
		return nil, err
	}
	c.notices(in.Notes)
	inputs := *in
	inputs.Files = append(slices.Clip(in.Files), cmd.Apply)
	return in, spareInput(&inputs, cmd.paths())
}

// namesOf returns the names that the data itself gives its columns.
func namesOf(in *datasets.Instance) []string {
	if in.Unnamed {
		return nil
	}
	return in.Columns
}

func learnCuts(ctx context.Context, in *datasets.Instance, m discretize.Method, seed uint64) (*discretized, error) {
	if err := in.NeedClasses(); err != nil {
		return nil, err
	}
	start := time.Now()
	classes, _ := in.EveryClass()
	table, err := discretize.NewTable(in.Data, classes)
	if err != nil {
		return nil, err
	}
	cuts, err := m.Learn(ctx, table, seed)
	if err != nil {
		return nil, err
	}
	d := newDiscretized(in, in.Data, discretize.Scheme{Attributes: namesOf(in), Cuts: cuts})
	d.search = &search{Algorithm: m.Label(), Seed: seed, Seconds: time.Since(start).Seconds()}
	return d, d.measure(table)
}

func applyCuts(in *datasets.Instance, path string) (*discretized, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; --apply takes a file that --save wrote", err)
	}
	defer f.Close()
	scheme, err := discretize.ReadScheme(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; --apply takes a file that --save wrote", path, err)
	}
	x, err := scheme.Select(in.Data, namesOf(in))
	if err != nil {
		return nil, fmt.Errorf("%s does not fit %s: %w; add or rename columns, or choose them with columns= and class=",
			path, in.Label, err)
	}
	d := newDiscretized(in, x, scheme)
	if in.Classes == nil {
		return d, nil
	}
	classes, _ := in.EveryClass()
	table, err := discretize.NewTable(x, classes)
	if err != nil {
		return nil, err
	}
	return d, d.measure(table)
}
