package main

import (
	"context"
	"fmt"
	"io"

	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/table"
)

type mergeCmd struct {
	Dirs []string `arg:"" name:"dir" help:"The folders to join. The first decides the settings."`
	Out  string   `short:"o" required:"" placeholder:"DIR" help:"A new folder, or one with a part of the same study."`
}

func (*mergeCmd) Help() string {
	return `Joins folders that hold parts of one study: shards, more runs, or other methods or data
under the same settings.
It counts the trials that are missing, duplicated, conflicting or foreign.
A duplicate counts once, a foreign trial is left out, and with a conflict nothing is written.
A file from a folder's history stands for the study that the folder had then.

Examples:

    swarmbench merge laptop server --out results/all
    swarmbench merge shard-* --out results/all && swarmbench report results/all`
}

func (cmd *mergeCmd) Run(ctx context.Context, c *console) error {
	addCosts := func(res *model.Results) error { return bench.Score(ctx, bench.Environment{}, res, nil) }
	res, found, err := store.Merge(cmd.Out, cmd.Dirs, addCosts)
	if err != nil {
		if found != nil && len(found.Conflicts) > 0 {
			printCount(c.stdout, len(found.Conflicts), "conflicting, so nothing was merged", found.Conflicts)
		}
		return err
	}
	var gaps []string
	for _, cell := range res.DistinctCells() {
		if lacking := cell.Runs - len(cell.Records); lacking > 0 {
			gaps = append(gaps, fmt.Sprintf("%s lacks %d of %s", cell, lacking, plural.Count(cell.Runs, "run")))
		}
	}
	done, planned := res.Progress()
	printCount(c.stdout, done, "merged into "+cmd.Out, nil)
	printCount(c.stdout, planned-done, "missing", gaps)
	printCount(c.stdout, found.Duplicates, "duplicate, counted once", nil)
	printCount(c.stdout, 0, "conflicting", nil)
	printCount(c.stdout, res.Unused, "foreign, left out", found.Foreign)
	c.notices(res.Warnings())
	if done < planned {
		c.noticef("To run what is missing: %s", shellquote.Join("swarmbench", "run", cmd.Out))
	}
	return nil
}

// printCount prints a number of trials, and the first few details under it.
func printCount(w io.Writer, n int, what string, details []string) {
	const shown = 10
	fmt.Fprintf(w, "%8d %s\n", n, table.Printable(what))
	for _, detail := range details[:min(shown, len(details))] {
		fmt.Fprintf(w, "%8s   %s\n", "", table.Printable(detail))
	}
	if len(details) > shown {
		fmt.Fprintf(w, "%8s   and %d more\n", "", len(details)-shown)
	}
}
