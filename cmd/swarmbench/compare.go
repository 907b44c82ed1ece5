package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/compare/source"
	"github.com/swarmbench/swarmbench/reports"

	"github.com/swarmbench/swarmbench/bench/model"
)

type compareCmd struct {
	Paths []string `arg:"" name:"dir|file" help:"CSV, Go benchmark text or a folder of results; - is standard input."`

	Measure        string `placeholder:"NAME" help:"The column, benchmark unit or stored measure to compare."`
	HigherIsBetter *bool  `negatable:"lower-is-better" help:"Which values are better. Lower, unless the measure is known, as accuracy is."`
	Relative       *bool  `negatable:"plain" help:"Which differences to take across instances. Plain, except for times and sums of squares."`
	By             string `placeholder:"KEY" help:"The key in benchmark names that holds the algorithm, if not alg."`
	Group          string `placeholder:"NAME" help:"The group of a study to compare, by name or number."`
	Decimal        string `placeholder:"comma|point" help:"The decimal mark, for a table that could be read in both ways."`

	analysisFlags
	TestShare *float64 `placeholder:"SHARE" help:"Runs with the same number share a split that holds out this share of the rows. Uses the corrected resampled t test."`

	Pool             bool `xor:"mode" help:"Join inputs that have the same methods, instead of reading them as before and after."`
	FailOnRegression bool `xor:"mode" help:"Exit with 1 if the second input is significantly worse than the first."`

	JSON   bool     `help:"Print the analysis as JSON."`
	Out    string   `placeholder:"DIR" help:"Also write a report to this folder."`
	Format []string `placeholder:"md,html,latex" help:"Formats of that report, if not md."`
}

func (*compareCmd) Help() string {
	return `A CSV is long, with the header algorithm,dataset,value and an optional run, or wide, with a row for each data set and a column for each algorithm. Two inputs with the same methods on the same data are compared as before and after. Other inputs are joined and ranked.

Examples:

    swarmbench compare scores.csv --higher-is-better --out report --format md,latex
    swarmbench compare trials.csv --measure seconds --control kmeanspp --json
    go test -bench . -count 10 ./bench | swarmbench compare -
    swarmbench compare results/before results/after --fail-on-regression`
}

func (cmd *compareCmd) Run(_ context.Context, c *console) error {
	if err := cmd.checkFlags(); err != nil {
		return err
	}
	inputs, err := source.Read(cmd.Paths, source.Options{
		Measure: strings.TrimSpace(cmd.Measure), By: cmd.By, Group: cmd.Group, Decimal: cmd.decimalMark(), Stdin: c.stdin,
	})
	if err != nil {
		return err
	}
	for _, in := range inputs {
		for _, note := range in.Notes {
			c.noticef("%s", note)
		}
		if cmd.TestShare != nil && !in.Numbered {
			return fmt.Errorf("%s does not number its runs, so --test-share cannot pair them; add a column headed run", in.Path)
		}
	}
	switch overlap := source.Overlap(inputs); {
	case cmd.Pool || overlap == "" && !cmd.FailOnRegression:
		return cmd.rank(c, inputs)
	case len(inputs) == 2:
		return cmd.beforeAfter(c, inputs[0], inputs[1])
	default:
		return usageErrorf("%s; give two inputs for before and after, or --pool to join their runs", overlap)
	}
}

func (cmd *compareCmd) decimalMark() byte {
	return map[string]byte{"comma": ',', ",": ',', "point": '.', ".": '.'}[strings.ToLower(cmd.Decimal)]
}

func (cmd *compareCmd) checkFlags() error {
	if err := cmd.check(); err != nil {
		return err
	}
	switch {
	case cmd.TestShare != nil && !(*cmd.TestShare > 0 && *cmd.TestShare < 1):
		return usageErrorf("--test-share is %v; give a number between 0 and 1, such as 0.3", *cmd.TestShare)
	case cmd.Decimal != "" && cmd.decimalMark() == 0:
		return usageErrorf("--decimal is %q; give comma or point", cmd.Decimal)
	case cmd.FailOnRegression && len(cmd.Paths) != 2:
		return usageErrorf("--fail-on-regression takes two inputs: the results before, then those after")
	case cmd.Format != nil && cmd.Out == "":
		return usageErrorf("--format is that of the report; add --out DIR")
	case cmd.Format == nil:
		cmd.Format = []string{"md"}
	}
	if _, err := store.ReadManifest(cmd.Out); cmd.Out != "" && err == nil {
		return usageErrorf("%s holds a study, whose own report would be replaced; choose another folder for --out", cmd.Out)
	}
	_, err := parseFormats(cmd.Format)
	return err
}

// options overrides what an input tells of itself by the flags.
func (cmd *compareCmd) options(o compare.Options) compare.Options {
	o.Level, o.Control = cmd.Level, cmp.Or(strings.TrimSpace(cmd.Control), o.Control)
	if cmd.AllPairs {
		o.Control = ""
	}
	if cmd.HigherIsBetter != nil && *cmd.HigherIsBetter != o.Measure.HigherIsBetter {
		o.Measure.HigherIsBetter, o.Hits = *cmd.HigherIsBetter, false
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
	for _, note := range pool.Notes {
		c.noticef("%s", note)
	}
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = in.Path
	}
	first := pool.Observations[0].Algorithm
	if !slices.ContainsFunc(pool.Observations, func(o compare.Observation) bool { return o.Algorithm != first }) {
		return fmt.Errorf("%s has results of only one method; add a second input to compare it with, or name the benchmarks' key with --by", strings.Join(names, " with "))
	}
	analysis, err := compare.Analyze(pool.Observations, cmd.options(pool.Options))
	if err != nil {
		return err
	}
	return cmd.deliver(c, func() *reports.Report {
		return reports.Comparison("Comparison of "+strings.Join(names, ", "), analysis)
	},
		func() any { return analysisJSON(analysis) }, analysis.Warnings)
}

func (cmd *compareCmd) beforeAfter(c *console, before, after *source.Input) error {
	if cmd.Control != "" || cmd.AllPairs || cmd.Rope != nil {
		return usageErrorf("--control, --all-pairs and --rope do not apply to before and after; leave them out, or join the inputs with --pool")
	}
	budgets, err := source.Match(before, after)
	if err != nil {
		return err
	}
	changes, err := compare.BeforeAfter(before.Observations, after.Observations, cmd.options(before.Options))
	if err != nil {
		return err
	}
	if budgets != "" {
		changes.Warnings = append(changes.Warnings, compare.Warning{Kind: "budgets", Text: "The work differs: " + budgets + "."})
	}
	err = cmd.deliver(c, func() *reports.Report { return reports.Changes(before.Path, after.Path, changes) },
		func() any { return changesJSON(changes) }, changes.Warnings)
	switch regressions := changes.Count(compare.Before); {
	case err != nil || !cmd.FailOnRegression:
		return err
	case regressions > 0:
		return fmt.Errorf("%s from %s to %s", model.Count(regressions, "significant regression", "significant regressions"), before.Path, after.Path)
	case changes.Blind:
		return errors.New("with so few runs no regression could be significant, so this check would always pass; make more runs")
	}
	return nil
}

// deliver writes the report if one is asked for, and prints its summary or the JSON.
func (cmd *compareCmd) deliver(c *console, newReport func() *reports.Report, newJSON func() any, warnings []compare.Warning) error {
	var report *reports.Report
	var paths []string
	if cmd.Out != "" || !cmd.JSON {
		report = newReport()
	}
	if cmd.Out != "" {
		formats, err := parseFormats(cmd.Format)
		if err != nil {
			return err
		}
		if paths, err = report.Write(cmd.Out, formats...); err != nil {
			return err
		}
	}
	if cmd.JSON {
		for _, warning := range warnings {
			c.noticef("%s", warning.Text)
		}
		for _, path := range paths {
			c.noticef("Wrote %s.", path)
		}
		return printComparisonJSON(c.stdout, newJSON())
	}
	for _, notice := range report.Notices {
		c.noticef("%s", notice)
	}
	_, err := fmt.Fprint(c.stdout, report.Summary())
	if len(paths) > 0 && err == nil {
		_, err = fmt.Fprintf(c.stdout, "\n%s\n", strings.Join(paths, "\n"))
	}
	return err
}
