package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/reports"
	"github.com/swarmbench/swarmbench/reports/doc"
)

type reportCmd struct {
	Dirs    []string `arg:"" name:"dir" help:"A folder of results, or several that hold parts of one study."`
	Format  []string `default:"md" placeholder:"md,html,latex" help:"Formats to write."`
	Out     string   `placeholder:"DIR" help:"Folder for the report, if not the first folder of results."`
	Measure string   `placeholder:"NAME" help:"Measure to lead with, such as sse, khm, ari or seconds."`
	analysisFlags
	Alg  []string `placeholder:"A,B" help:"Report only these methods."`
	Data []string `placeholder:"X,Y" help:"Report only these instances."`
}

func (*reportCmd) Help() string {
	return `Nothing is run again, and the same records always give the same report.

Examples:

    swarmbench report results/default --format md,html,latex
    swarmbench report results/default --measure ari --control kmeanspp --level 0.01
    swarmbench report results/default --alg pso-km,kmeanspp --rope 0.001 --out two-methods`
}

func (cmd *reportCmd) Run(_ context.Context, c *console) error {
	formats, err := parseFormats(cmd.Format)
	if err != nil {
		return err
	}
	options, err := cmd.options()
	if err != nil {
		return err
	}
	// The records stay live throughout, and by default the heap would grow to twice their size.
	defer debug.SetGCPercent(debug.SetGCPercent(40))
	results, err := store.Open(cmd.Dirs...)
	if err != nil {
		return err
	}
	report, err := reports.New(results, options)
	if errors.As(err, new(reports.OptionError)) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	paths, err := report.Write(cmp.Or(cmd.Out, cmd.Dirs[0]), formats...)
	if err != nil {
		return err
	}
	for _, notice := range report.Notices {
		c.noticef("%s", notice)
	}
	fmt.Fprintln(c.stdout, report.Summary())
	for _, path := range paths {
		fmt.Fprintln(c.stdout, path)
	}
	return nil
}

func (cmd *reportCmd) options() (reports.Options, error) {
	return reports.Options{
		Measure: cmd.Measure, Methods: cmd.Alg, Instances: cmd.Data,
		Level: cmd.Level, Control: cmd.Control, AllPairs: cmd.AllPairs, Equivalence: cmd.equivalence(),
	}, cmd.check()
}

func parseFormats(names []string) ([]doc.Format, error) {
	if len(names) == 0 {
		names = []string{""}
	}
	formats := make([]doc.Format, len(names))
	for i, name := range names {
		var err error
		if formats[i], err = doc.ParseFormat(name); err != nil {
			return nil, usageError{err}
		}
	}
	return formats, nil
}
