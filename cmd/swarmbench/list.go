package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/param"
)

type listCmd struct {
	Kind string `arg:"" name:"algorithms|objectives|measures|datasets|studies" help:"What to list."`
	Name string `arg:"" optional:"" help:"One of them, to see it in full."`
}

func (*listCmd) Help() string {
	return `With a name, it gives a method's parameters and source, a data set's credit, or a study's file.

Examples:

    swarmbench list algorithms
    swarmbench list algorithms pso-km
    swarmbench list objectives
    swarmbench list datasets
    swarmbench list studies default > mine.toml`
}

func (cmd *listCmd) Run(_ context.Context, c *console) error {
	lists := map[string]func(io.Writer) error{
		"algorithms": cmd.algorithms, "objectives": cmd.objectives, "measures": cmd.measures,
		"datasets": cmd.datasets, "studies": cmd.studies,
	}
	list, ok := lists[strings.ToLower(cmd.Kind)]
	if !ok {
		return usageErrorf("cannot list %q; %s", cmd.Kind, param.Remedy(cmd.Kind, slices.Sorted(maps.Keys(lists))))
	}
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	if err := list(table); err != nil {
		return err
	}
	return table.Flush()
}

func (cmd *listCmd) algorithms(w io.Writer) error {
	if cmd.Name != "" {
		methods, err := bench.ParseBuiltin(context.Background(), cmd.Name)
		for i, m := range methods {
			if i > 0 {
				fmt.Fprintln(w)
			}
			printMethod(w, m)
		}
		return err
	}
	for _, listing := range bench.Builtins() {
		fmt.Fprintf(w, "%s\tSOURCE\tMETHOD AND DEFAULTS\n", strings.ToUpper(listing.Task))
		for _, m := range listing.Methods {
			info := m.Info()
			fmt.Fprintf(w, "%s\t%s\t%s\n", info.Name, info.Source, info.Summary)
			if defaults := defaultsOf(m.Parameters()); defaults != "" {
				fmt.Fprintf(w, "\t\t  %s\n", defaults)
			}
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, "Every clustering method also takes polish=true, and a budget of its own, such as budget=own.")
	fmt.Fprintln(w, "For one in full: swarmbench list algorithms NAME")
	return nil
}

// defaultsOf writes parameters as options, without the one that all methods have.
func defaultsOf(parameters []algorithms.Parameter) string {
	var options []string
	for _, p := range parameters {
		if p.Name != "polish" {
			options = append(options, p.Name+"="+p.Value)
		}
	}
	return strings.Join(options, " ")
}

func (cmd *listCmd) objectives(w io.Writer) error {
	fmt.Fprintln(w, "NAME\tDEFAULTS\tDESCENT\tTITLE\tCOST OF THE CENTRES")
	var names []string
	for _, f := range algorithms.ObjectiveFunctions() {
		names = append(names, f.Info().Name)
	}
	if cmd.Name != "" {
		names = []string{cmd.Name}
	}
	for _, name := range names {
		o, err := algorithms.ParseObjective(name)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n",
			o.Name(), defaultsOf(o.Parameters()), choose(o.HasDescent(), "yes", "no"), o.Info().Title, o.Info().Formula)
	}
	return nil
}

func (cmd *listCmd) measures(w io.Writer) error {
	var names, tables []string
	for _, listing := range bench.Builtins() {
		var rows []string
		for _, m := range listing.Measures {
			names = append(names, m.Name)
			if cmd.Name == "" || strings.EqualFold(m.Name, cmd.Name) {
				rows = append(rows, measureRow(m))
			}
		}
		if rows != nil {
			heading := strings.ToUpper(listing.Task) + "\tBETTER\tSCORED\tTITLE\n"
			tables = append(tables, heading+strings.Join(rows, ""))
		}
	}
	if tables == nil {
		return fmt.Errorf("there is no measure %q; %s", cmd.Name, param.Remedy(cmd.Name, distinct.Of(names)))
	}
	fmt.Fprint(w, strings.Join(tables, "\n"))
	return nil
}

func measureRow(m model.Measure) string {
	scored := choose(m.OnRequest, "on request", choose(m.NeedsClasses, "with classes", "always"))
	return fmt.Sprintf("%s\t%s\t%s\t%s\n", m.Name, choose(m.HigherIsBetter, "higher", "lower"), scored, m.Title)
}

func choose(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}

func printMethod(w io.Writer, m bench.Builtin) {
	info := m.Info()
	fmt.Fprintf(w, "%s: %s\n\n", info.Name, info.Summary)
	minimised := choose(info.Objective == algorithms.Contest, "the objective of the study", info.Objective)
	printFields(w, "Minimises", minimised, "Source", string(info.Source), "Notes", info.Notes,
		"Citation", info.Citation, "Revision", fmt.Sprint(info.Revision))
	if len(m.Parameters()) > 0 {
		fmt.Fprintln(w, "\nPARAMETER\tVALUE\tRANGE\tTUNED OVER\tMEANING")
	}
	for _, p := range m.Parameters() {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n", p.Name, p.Value, p.Range(), p.Tune, p.Help)
	}
}

// printFields prints names and values in turn, leaving out those that are empty.
func printFields(w io.Writer, fields ...string) {
	for pair := range slices.Chunk(fields, 2) {
		if pair[1] != "" {
			fmt.Fprintf(w, "%s:\t%s\n", pair[0], pair[1])
		}
	}
}

func (cmd *listCmd) datasets(w io.Writer) error {
	loader := datasets.NewLoader()
	origin := func(e datasets.Entry) string {
		if !loader.Available(e.Name) {
			return "not fetched"
		}
		return fmt.Sprint(e.Origin)
	}
	if cmd.Name == "" {
		fmt.Fprintln(w, "NAME\tROWS\tCOLUMNS\tK\tORIGIN\tCONTENT")
		for _, e := range datasets.Catalog() {
			fmt.Fprintf(w, "%s\t%d\t%d\t%s\t%s\t%s\n", e.Name, e.N, e.D, countOrDash(e.K), origin(e), e.Summary)
		}
		return nil
	}
	var names []string
	for _, e := range datasets.Catalog() {
		names = append(names, e.Name)
		if strings.EqualFold(e.Name, cmd.Name) {
			fmt.Fprintf(w, "%s: %s\n\n", e.Name, e.Summary)
			printFields(w, "Size", fmt.Sprintf("%d rows, %d columns", e.N, e.D), "k", countOrDash(e.K),
				"Origin", origin(e), "Credit", e.Credit)
			return nil
		}
	}
	return fmt.Errorf("there is no built-in data set %q; %s", cmd.Name, param.Remedy(cmd.Name, names))
}

func countOrDash(n int) string {
	if n == 0 {
		return "-"
	}
	return fmt.Sprint(n)
}

func (cmd *listCmd) studies(w io.Writer) error {
	if cmd.Name != "" {
		text, err := study.Source(cmd.Name)
		fmt.Fprintf(w, "%s", text)
		return err
	}
	fmt.Fprintln(w, "NAME\tTITLE")
	for _, name := range study.Builtins() {
		s, err := study.Load(name)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s\t%s\n", name, s.Title)
	}
	return nil
}
