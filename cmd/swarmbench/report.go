package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/table"
	"github.com/swarmbench/swarmbench/reports"
	"github.com/swarmbench/swarmbench/reports/doc"
)

type reportCmd struct {
	Dirs    []string `arg:"" name:"dir" help:"A folder of results, or several that hold parts of one study."`
	Format  []string `default:"md" placeholder:"md,html,latex" help:"Formats to write."`
	Out     string   `short:"o" placeholder:"DIR" help:"Folder for the report, if not the first folder of results."`
	Measure string   `placeholder:"NAME" help:"Measure to lead with, such as cost, ari or seconds."`
	analysisFlags
	Alg  []string `placeholder:"A,B" help:"Report only these methods."`
	Data []string `placeholder:"X,Y" help:"Report only these instances."`
	printFlags
}

func (*reportCmd) Help() string {
	return `No trial is run again, and the same records always give the same report.

Examples:

    swarmbench report results/default --format md,html,latex
    swarmbench report results/default --measure ari --control kmeanspp --level 0.01
    swarmbench report results/default --alg pso-km,kmeanspp --rope 0.001 --out two-methods
    swarmbench report results/default --format latex --columns 2 --rename pso-km=PSO-KM`
}

func (cmd *reportCmd) Run(ctx context.Context, c *console) error {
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
	results, err := bench.Open(ctx, bench.Environment{Notify: c.notice}, []string{cmd.Measure}, cmd.Dirs...)
	if err != nil {
		return err
	}
	report, err := reports.New(results, options)
	if errors.As(err, new(reports.OptionError)) {
		return usageError{err}
	}
	if err != nil {
		return err
	}
	report.Notify = func(message string) { c.noticef("%s", message) }
	paths, err := report.Write(cmp.Or(cmd.Out, cmd.Dirs[0]), formats...)
	if err != nil {
		return err
	}
	for _, notice := range report.Notices {
		c.noticef("%s", notice)
	}
	fmt.Fprintln(c.stdout, report.Summary())
	for _, path := range paths {
		fmt.Fprintln(c.stdout, table.Printable(path))
	}
	return nil
}

func (cmd *reportCmd) options() (reports.Options, error) {
	if err := cmd.check(); err != nil {
		return reports.Options{}, err
	}
	printing, err := cmd.print()
	return reports.Options{
		Measure:     cmd.Measure,
		Level:       cmd.Level,
		Control:     cmd.Control,
		AllPairs:    cmd.AllPairs,
		Methods:     cmd.Alg,
		Instances:   cmd.Data,
		Equivalence: cmd.equivalence(),
		Print:       printing,
	}, err
}

// printFlags fit tables and figures to a paper, for report and for compare.
type printFlags struct {
	Rename     []string `placeholder:"FROM=TO" help:"Names for print, of methods and data sets."`
	Order      []string `placeholder:"A,B" help:"The methods that come first in every table and figure."`
	Digits     *int     `placeholder:"N" help:"Significant digits of every value."`
	Columns    *int     `placeholder:"1|2" help:"Lay tables and figures out for a paper with this many columns."`
	Monochrome bool     `help:"Draw figures in black and grey."`
	NoNotes    bool     `help:"Leave off the notes below the tables."`
}

func (f *printFlags) print() (reports.Print, error) {
	rename, err := study.ParseNames(f.Rename)
	if err != nil {
		return reports.Print{}, usageErrorf("--rename: %v", err)
	}
	p := reports.Print{Rename: rename, Order: f.Order, Monochrome: f.Monochrome, OmitNotes: f.NoNotes}
	if f.Digits != nil {
		p.Digits = *f.Digits
		if p.Digits < 1 {
			return p, usageErrorf("--digits is %d; give 1 or more", p.Digits)
		}
	}
	if f.Columns != nil {
		p.Columns = *f.Columns
		if p.Columns != 1 && p.Columns != 2 {
			return p, usageErrorf("--columns is %d; give 1 or 2", p.Columns)
		}
	}
	return p, nil
}

func parseFormats(names []string) ([]doc.Format, error) {
	if len(names) == 0 {
		names = []string{""}
	}
	formats := make([]doc.Format, len(names))
	for i, name := range names {
		format, err := doc.ParseFormat(name)
		if err != nil {
			return nil, usageError{err}
		}
		formats[i] = format
	}
	return formats, nil
}
