package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/param"
)

type labelsCmd struct {
	Dir   string `arg:"" help:"A folder of results."`
	Alg   string `placeholder:"A" help:"The method, if the study has several."`
	Data  string `placeholder:"X" help:"The instance, if the study has several."`
	Group string `placeholder:"NAME" help:"The group, if not the first that has the method and the instance."`
	Trial *int   `name:"run" placeholder:"N" help:"The run, counting from 1 (default: the one with the lowest cost)."`
	Out   string `short:"o" default:"-" placeholder:"FILE" help:"Write to a file, and not to standard output."`
}

func (*labelsCmd) Help() string {
	return `Writes CSV with a line for each row of the data: its number from 1, and its cluster from 0.
These are the labels that the trial was scored by. It needs the data, and runs no method.

Examples:

    swarmbench labels results/default --alg pso-km --data iris
    swarmbench labels results/default --alg khm --data wine --run 7 --out labels.csv`
}

func (cmd *labelsCmd) Run(ctx context.Context, c *console) error {
	if err := checkOutputs("--out", false, []string{cmd.Out}); err != nil {
		return err
	}
	res, err := store.Open(cmd.Dir)
	if err != nil {
		return err
	}
	cell, err := cmd.findCell(res)
	if err != nil {
		return usageError{err}
	}
	record, err := cmd.findRecord(res, cell)
	if err != nil {
		return err
	}
	set, labels, err := bench.Labels(ctx, bench.Environment{Stdin: c.stdin, Notify: c.notice}, cell.Instance, record)
	if err != nil {
		return err
	}
	if err := spareInput(set, []string{cmd.Out}); err != nil {
		return err
	}
	c.noticef("Run %d of %s.", record.Run, cell)
	return writeTo(c, cmd.Out, func(w io.Writer) error { return writeLabels(w, set, labels) })
}

func (cmd *labelsCmd) findCell(res *model.Results) (*model.Cell, error) {
	if m := res.FindMethod(cmd.Alg); m != nil {
		cmd.Alg = m.Label
	}
	cells := res.Cells()
	if cmd.Group != "" {
		groups, err := narrow(res.Groups, "--group", cmd.Group, func(g *model.Group) string { return g.Name })
		if err != nil {
			return nil, err
		}
		cells = groups[0].Cells
	}
	cells, err := narrow(cells, "--alg", cmd.Alg, func(c *model.Cell) string { return c.Method.Label })
	if err != nil {
		return nil, err
	}
	cells, err = narrow(cells, "--data", cmd.Data, func(c *model.Cell) string { return c.Instance.Label })
	if err != nil {
		return nil, err
	}
	return cells[0], nil
}

// narrow keeps the items whose label a flag names. The flag may leave out the
// label's options, or be absent, where only one label then fits.
func narrow[T any](items []T, flag, wanted string, labelOf func(T) string) ([]T, error) {
	labels := distinct.By(items, labelOf)
	isOther := func(label string) bool { return !strings.EqualFold(label, wanted) }
	fitting := slices.DeleteFunc(slices.Clone(labels), isOther)
	if len(fitting) == 0 {
		fitting = slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
			name, _ := param.Split(label)
			return wanted != "" && !strings.EqualFold(name, wanted)
		})
	}
	switch len(fitting) {
	case 0:
		return nil, fmt.Errorf("%s: the study has no trials of %q; %s", flag, wanted, param.Remedy(wanted, labels))
	case 1:
		return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return labelOf(item) != fitting[0] }), nil
	}
	return nil, fmt.Errorf("name one with %s: %s", flag, strings.Join(fitting, ", "))
}

func (cmd *labelsCmd) findRecord(res *model.Results, cell *model.Cell) (*model.Record, error) {
	if cmd.Trial != nil {
		i := slices.IndexFunc(cell.Records, func(r model.Record) bool { return r.Run == *cmd.Trial })
		if i < 0 {
			return nil, fmt.Errorf("%s has no run %d; of its runs from 1 to %d, %d are done",
				cell, *cmd.Trial, cell.Runs, len(cell.Records))
		}
		return &cell.Records[i], nil
	}
	cost, _ := res.Task.Measure(res.Task.Traced)
	var best *model.Record
	for i := range cell.Records {
		r := &cell.Records[i]
		if r.OK() && (best == nil || cost.Of(r) < cost.Of(best)) {
			best = r
		}
	}
	if best == nil {
		return nil, fmt.Errorf("no run of %s has an answer", cell)
	}
	return best, nil
}

// writeLabels leaves the cluster of a dropped row empty, so that lines match the input's rows.
func writeLabels(w io.Writer, set *datasets.Instance, labels []int) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "row,cluster")
	for row, at := range set.InputRows() {
		cluster := ""
		if at >= 0 {
			cluster = strconv.Itoa(labels[at])
		}
		fmt.Fprintf(out, "%d,%s\n", row+1, cluster)
	}
	return out.Flush()
}
