package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/compare/source"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/table"
	"github.com/swarmbench/swarmbench/reports"
)

type compareCmd struct {
	Paths []string `arg:"" name:"dir|file" help:"A table, Go benchmark text, a folder of results, or - for stdin."`

	readingFlags
	Objective string `placeholder:"O" help:"The values are costs of this objective: check them against proved bounds."`
	Relative  *bool  `negatable:"plain" help:"Differences across instances: plain, except for times and costs."`

	analysisFlags
	TestShare *float64 `placeholder:"SHARE" help:"Runs with one number share a split that holds out this share of rows."`

	Pool             bool `xor:"mode" help:"Join inputs with the same methods, instead of reading before and after."`
	FailOnRegression bool `xor:"mode" help:"Exit with 1 if the second input is significantly worse than the first."`

	JSON   bool     `help:"Print the analysis as JSON."`
	Out    string   `placeholder:"DIR" help:"Also write a report to this folder."`
	Format []string `placeholder:"md,html,latex" help:"Formats of that report, if not md."`
	printFlags
}

func (*compareCmd) Help() string {
	return `A table, as CSV or a workbook, is long, with columns such as algorithm, dataset, run and value; ` +
		`or wide, with a column for each method, data set or run; or one of several files with a method each. ` +
		`Two inputs with the same methods on the same data are compared as before and after. ` +
		`Other inputs are joined and ranked. In --map, + joins columns, and @header, @file and @row stand for ` +
		`the headings, the file's name and the order of the rows.

Examples:

    swarmbench compare scores.csv --higher-is-better --out report --format md,latex
    swarmbench compare all.xlsx:sheet=Final --alg GWO,WOA,ours --objective distance
    swarmbench compare log.csv --map algorithm=approach,value=f1 --where split=test
    swarmbench compare trials.csv --measure seconds --control kmeanspp --json
    go test -bench . -count 10 ./bench | swarmbench compare -
    swarmbench compare results/before results/after --fail-on-regression`
}

func (cmd *compareCmd) Run(ctx context.Context, c *console) error {
	if err := cmd.checkFlags(); err != nil {
		return err
	}
	return completeCommand(cmd.compare(ctx, c), c.args)
}

func (cmd *compareCmd) compare(ctx context.Context, c *console) error {
	inputs, err := cmd.read(ctx, c)
	if err != nil {
		return err
	}
	overlap := source.Overlap(inputs)
	switch {
	case cmd.Pool || overlap == "" && !cmd.FailOnRegression:
		return cmd.rank(c, inputs)
	case len(inputs) == 2:
		return cmd.beforeAfter(c, inputs[0], inputs[1])
	}
	return usageErrorf("%s; give two inputs for before and after, --pool to join their runs, "+
		"--map dataset=@file if each file is a data set, or --map algorithm=@file if each is a method", overlap)
}

func (cmd *compareCmd) read(ctx context.Context, c *console) ([]*source.Input, error) {
	options, err := cmd.sourceOptions()
	if err != nil {
		return nil, err
	}
	options.Stdin, options.Repeats, options.BeforeAfter = c.stdin, cmd.Pool, cmd.FailOnRegression
	if cmd.Objective != "" {
		options.HigherIsBetter = new(false)
	}
	inputs, err := source.Read(ctx, cmd.Paths, options)
	if err != nil {
		return nil, err
	}
	for _, in := range inputs {
		c.notices(in.Notes)
		if cmd.TestShare != nil && !in.Numbered {
			return nil, fmt.Errorf("%s does not number its runs, so --test-share cannot pair them; "+
				"add a column headed run, or --map run=@row if they are in one order", in.Path)
		}
		if cmd.Objective != "" {
			if err := in.SetObjective(cmd.Objective); err != nil {
				return nil, err
			}
		}
	}
	return inputs, nil
}

// checkBounds warns of the values that no clustering can have, and marks their methods in print.
func (cmd *compareCmd) checkBounds(c *console, in *source.Input) (warnings []compare.Warning) {
	if cmd.Objective == "" {
		return nil
	}
	findings, checked := in.Impossible(cmd.Objective)
	if checked == nil {
		c.noticef("No value was checked: no instance is named after a set of the catalogue with a proved bound for %s.",
			cmd.Objective)
	} else {
		c.noticef("Checked against proved lower bounds: %s.", table.Listed(checked))
	}
	note := compare.Footnote{Mark: "!"}
	for _, finding := range findings {
		warnings = append(warnings, compare.Warning{Kind: "impossible", Text: finding.Text})
		note.Methods = append(note.Methods, finding.Algorithm)
		note.Text = strings.TrimSpace(note.Text + " " + finding.Text)
	}
	if findings != nil {
		in.Options.Footnotes = append(in.Options.Footnotes, note)
	}
	return warnings
}

func (cmd *compareCmd) checkFlags() error {
	if err := cmd.check(); err != nil {
		return err
	}
	switch {
	case cmd.TestShare != nil && !(*cmd.TestShare > 0 && *cmd.TestShare < 1):
		return usageErrorf("--test-share is %v; give a number between 0 and 1, such as 0.3", *cmd.TestShare)
	case cmd.Objective != "" && cmd.HigherIsBetter != nil && *cmd.HigherIsBetter:
		return usageErrorf("an objective is minimised; leave out --higher-is-better or --objective")
	case cmd.FailOnRegression && len(cmd.Paths) != 2:
		return usageErrorf("--fail-on-regression takes two inputs: the results before, then those after")
	case cmd.Format != nil && cmd.Out == "":
		return usageErrorf("--format is that of the report; add --out DIR")
	case cmd.Format == nil:
		cmd.Format = []string{"md"}
	}
	if cmd.Objective != "" {
		objective, err := algorithms.ParseObjective(cmd.Objective)
		if err != nil {
			return usageError{err}
		}
		cmd.Objective = objective.String()
	}
	_, err := store.ReadManifest(cmd.Out)
	if cmd.Out != "" && err == nil {
		return usageErrorf("%s holds a study, whose own report would be replaced; choose another folder for --out", cmd.Out)
	}
	if _, err := cmd.print(); err != nil {
		return err
	}
	_, err = parseFormats(cmd.Format)
	return err
}

// options overrides what an input tells of itself by the flags.
func (cmd *compareCmd) options(o compare.Options) compare.Options {
	o.Level, o.Control = cmd.Level, cmp.Or(strings.TrimSpace(cmd.Control), o.Control)
	if cmd.AllPairs {
		o.Control = ""
	}
	if cmd.Relative != nil {
		o.Measure.Relative = *cmd.Relative
	}
	o.Equivalence = cmd.equivalence()
	if cmd.TestShare != nil {
		o.Paired = &compare.Splits{TestShare: *cmd.TestShare}
	}
	return o
}

func (cmd *compareCmd) rank(c *console, inputs []*source.Input) error {
	pool, err := source.Pool(inputs)
	if err != nil {
		return err
	}
	c.notices(pool.Notes)
	var names []string
	for _, in := range inputs {
		names = append(names, in.Path)
	}
	isRival := func(o compare.Observation) bool { return o.Algorithm != pool.Observations[0].Algorithm }
	if !slices.ContainsFunc(pool.Observations, isRival) {
		return fmt.Errorf("%s has results of only one method; add a second input to compare it with, "+
			"or say what names the methods: --map algorithm=COLUMN in a table, --by KEY in benchmarks",
			strings.Join(names, " with "))
	}
	impossible := cmd.checkBounds(c, pool)
	analysis, err := compare.Analyze(pool.Observations, cmd.options(pool.Options))
	if err != nil {
		return err
	}
	analysis.Warnings = append(impossible, analysis.Warnings...)
	for _, warning := range impossible {
		if !cmd.JSON { // which comes with every warning
			c.notice(warning.Text)
		}
	}
	newReport := func() (*reports.Report, error) {
		p, _ := cmd.print() // it has been checked
		return reports.NewComparison("Comparison of "+strings.Join(names, ", "), analysis, p)
	}
	return cmd.deliver(c, outcome{newReport: newReport, json: analysisJSON(analysis), warnings: analysis.Warnings})
}

func (cmd *compareCmd) beforeAfter(c *console, before, after *source.Input) error {
	if cmd.Control != "" || cmd.AllPairs || cmd.Rope != nil || !reflect.ValueOf(cmd.printFlags).IsZero() {
		return usageErrorf("--control, --all-pairs, --rope and the flags for print do not apply to before and after; " +
			"leave them out, or join the inputs with --pool")
	}
	budgets, err := source.Match(before, after)
	if err != nil {
		return err
	}
	impossible := append(cmd.checkBounds(c, before), cmd.checkBounds(c, after)...)
	changes, err := compare.BeforeAfter(before.Observations, after.Observations, cmd.options(before.Options))
	if err != nil {
		return err
	}
	changes.Warnings = append(impossible, changes.Warnings...)
	if budgets != "" {
		warning := compare.Warning{Kind: "budgets", Text: "The work differs: " + budgets + "."}
		changes.Warnings = append(changes.Warnings, warning)
	}
	newReport := func() (*reports.Report, error) { return reports.Changes(before.Path, after.Path, changes), nil }
	err = cmd.deliver(c, outcome{newReport: newReport, json: changesJSON(changes), warnings: changes.Warnings})
	regressions := changes.Count(compare.Before)
	switch {
	case err != nil || !cmd.FailOnRegression:
		return err
	case regressions > 0:
		return fmt.Errorf("%s from %s to %s", plural.Count(regressions, "significant regression"), before.Path, after.Path)
	case changes.Blind:
		return errors.New("with so few runs no regression could be significant, so this check would always pass; " +
			"make more runs")
	}
	return source.CheckFinished(before, after)
}

// An outcome is an analysis in the forms in which it can be delivered.
type outcome struct {
	newReport func() (*reports.Report, error)
	json      any
	warnings  []compare.Warning
}

// deliver writes the report if one is asked for, and prints its summary or the JSON.
func (cmd *compareCmd) deliver(c *console, o outcome) error {
	report, paths, err := cmd.writeReport(c, o)
	if err != nil {
		return err
	}
	if cmd.JSON {
		for _, warning := range o.warnings {
			c.notice(warning.Text)
		}
		for _, path := range paths {
			c.noticef("Wrote %s.", path)
		}
		return printIndentedJSON(c.stdout, o.json)
	}
	for _, notice := range report.Notices {
		c.noticef("%s", notice)
	}
	text := report.Summary()
	if len(paths) > 0 {
		text += "\n" + strings.Join(paths, "\n") + "\n"
	}
	_, err = io.WriteString(c.stdout, text)
	return err
}

// writeReport returns no report if none is needed.
func (cmd *compareCmd) writeReport(c *console, o outcome) (report *reports.Report, paths []string, err error) {
	if cmd.JSON && cmd.Out == "" {
		return nil, nil, nil
	}
	report, err = o.newReport()
	if errors.As(err, new(reports.OptionError)) {
		return nil, nil, usageError{err}
	}
	if err != nil || cmd.Out == "" {
		return report, nil, err
	}
	formats, _ := parseFormats(cmd.Format) // they have been checked
	report.Notify = c.notice
	paths, err = report.Write(cmd.Out, formats...)
	return report, paths, err
}
