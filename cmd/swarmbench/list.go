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
	"github.com/swarmbench/swarmbench/algorithms/discretize"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"
)

type listCmd struct {
	Kind string `arg:"" name:"algorithms|datasets|studies" help:"What to list."`
	Name string `arg:"" optional:"" help:"One of them, to see it in full."`
}

func (*listCmd) Help() string {
	return `With a name, it gives an algorithm's parameters and source, a data set's credit, or a study's file.

Examples:

    swarmbench list algorithms
    swarmbench list algorithms pso-km
    swarmbench list datasets
    swarmbench list studies default > mine.toml`
}

func (cmd *listCmd) Run(_ context.Context, c *console) error {
	lists := map[string]func(io.Writer) error{
		"algorithms": cmd.algorithms, "datasets": cmd.datasets, "studies": cmd.studies,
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

// A listedMethod is a method of either task.
type listedMethod interface {
	Info() algorithms.Info
	Parameters() []algorithms.Parameter
}

func (cmd *listCmd) algorithms(w io.Writer) error {
	if cmd.Name != "" {
		return cmd.algorithm(w)
	}
	row := func(m listedMethod) {
		var defaults []string
		for _, p := range m.Parameters() {
			if p.Name != "polish" {
				defaults = append(defaults, p.Name+"="+p.Value)
			}
		}
		info := m.Info()
		fmt.Fprintf(w, "%s\t%s\t%s\n", info.Name, info.Source, info.Summary)
		if len(defaults) > 0 {
			fmt.Fprintf(w, "\t\t  %s\n", strings.Join(defaults, " "))
		}
	}
	fmt.Fprintln(w, "CLUSTERING\tSOURCE\tMETHOD AND DEFAULTS")
	for _, a := range algorithms.All() {
		m, err := algorithms.Parse(a.Info().Name)
		if err != nil {
			return err
		}
		row(m)
	}
	fmt.Fprintln(w, "\nDISCRETIZATION\tSOURCE\tMETHOD AND DEFAULTS")
	for _, m := range discretize.All() {
		row(m)
	}
	fmt.Fprintln(w, "\nEvery clustering method also takes polish=true. For one in full: swarmbench list algorithms NAME")
	return nil
}

func (cmd *listCmd) algorithm(w io.Writer) error {
	if bench.TaskOf(cmd.Name) == study.Discretization {
		m, err := discretize.Parse(cmd.Name)
		if err == nil {
			printMethod(w, m)
		}
		return err
	}
	m, err := algorithms.Parse(cmd.Name)
	if err == nil {
		printMethod(w, m)
	}
	return err
}

func printMethod(w io.Writer, m listedMethod) {
	info := m.Info()
	fmt.Fprintf(w, "%s: %s\n\n", info.Name, info.Summary)
	printFields(w, "Minimises", info.Objective, "Source", string(info.Source), "Notes", info.Notes, "Citation", info.Citation,
		"Revision", fmt.Sprint(info.Revision))
	if len(m.Parameters()) > 0 {
		fmt.Fprintln(w, "\nPARAMETER\tVALUE\tRANGE\tMEANING")
	}
	for _, p := range m.Parameters() {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", p.Name, p.Value, p.Range(), p.Help)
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
		if names = append(names, e.Name); strings.EqualFold(e.Name, cmd.Name) {
			fmt.Fprintf(w, "%s: %s\n\n", e.Name, e.Summary)
			printFields(w, "Size", fmt.Sprintf("%d rows, %d columns", e.N, e.D), "k", countOrDash(e.K), "Origin", origin(e), "Credit", e.Credit)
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
