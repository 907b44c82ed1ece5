// Package source reads results for package compare: from long or wide tables,
// from Go benchmark text, and from swarmbench's own folders.
//
// [Read] gives an [Input] for each path. [Pool] joins inputs into one table,
// and [Match] checks that two can be set side by side as before and after.
// Nothing is guessed: what can be read in two ways is an error that lists the
// flags for each.
package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/table"
)

// Options say what to take from an input. The zero value suits most.
type Options struct {
	// Measure names a column, a benchmark unit or a stored measure.
	Measure string
	// HigherIsBetter, if set, overrides what the measure's name says, or supplies what it does not.
	HigherIsBetter *bool
	// Algorithms, if set, lists the only methods to read.
	Algorithms []string
	// Map gives the columns for some of the roles algorithm, dataset, run, value, seed and status.
	Map map[string]string
	// Where selects the rows of a table.
	Where []Condition
	// Succeeded and Failed add to the words that a column of status may hold.
	Succeeded, Failed []string
	// By is the key in benchmark names or configurations that holds the method, if not "alg".
	By string
	// Group selects one group of a study, by its name or its number from 1.
	Group string
	// Decimal is "point" or "comma", for tables that could be read in both ways.
	Decimal string
	// Repeats says that the inputs hold further runs of the same methods, and
	// BeforeAfter that they hold two revisions of them, as opposed to a method each.
	Repeats, BeforeAfter bool
	// Stdin is read for the path "-".
	Stdin io.Reader
}

// A Condition holds for the rows with a value in a column. Of several on one column, any may hold.
type Condition struct{ Column, Value string }

// An Input is the results in one file or folder.
type Input struct {
	// Path is fit to print.
	Path         string
	Observations []compare.Observation
	// Options hold what the input itself tells of its measure and its design.
	Options compare.Options
	// Groups names the groups that were read. If there are several, the name of
	// each instance ends with its group.
	Groups []string
	// Numbered says that the input itself numbers its runs.
	Numbered bool
	// Notes tell, in sentences, how it was read, and what was set aside.
	Notes []string

	// groupOf has the group of each observation, until one is selected.
	groupOf []string
	// anonymous says that the input is benchmarks that name no method, and so is one itself.
	anonymous bool
	// unfinished says that it is the output of a go test that did not get to its end.
	unfinished bool
	// stored says that it is a folder of results or its export, whose measures are certain.
	stored bool
	// undirected is the question which values are better, if nothing answers it.
	undirected error
	// lowest has the lowest value of each method on each instance as it is written, if the input is a table.
	lowest map[runKey]printedValue
	// terms are by instance, and machine is set if it bears on the measure.
	terms   map[string]terms
	machine string
}

// terms are what results on an instance must share to be compared.
type terms struct{ data, budget string }

// A SpecError is about one of the specs given to [Read].
type SpecError struct {
	Spec string
	Err  error
}

func (e *SpecError) Error() string { return e.Err.Error() }
func (e *SpecError) Unwrap() error { return e.Err }

// Read reads files and folders. A spec is a path, with any options of its layout
// after colons, as in "all.xlsx:sheet=2". The kind of a file is told from its content.
func Read(ctx context.Context, specs []string, o Options) ([]*Input, error) {
	r := &reader{Options: o, specs: specs, spellings: newSpellings()}
	inputs := make([]*Input, len(specs))
	for i, spec := range specs {
		in, err := r.read(ctx, spec)
		if err != nil {
			return nil, &SpecError{Spec: spec, Err: err}
		}
		in.direct(o.HigherIsBetter)
		inputs[i] = in
	}
	return inputs, keepMethods(inputs, o.Algorithms)
}

// A reader holds what all the inputs share.
type reader struct {
	Options
	specs     []string
	spellings *spellings
}

// splitSpec leaves whole the name of a file that only looks as if it had options.
func splitSpec(spec string) (path string, options []param.Option) {
	if _, err := os.Stat(spec); err == nil {
		return spec, nil
	}
	return param.Split(spec)
}

func (r *reader) read(ctx context.Context, spec string) (*Input, error) {
	path, options := splitSpec(spec)
	in := &Input{Path: table.PrintablePath(spec)}
	stream := r.Stdin
	if path == "-" && stream != nil {
		in.Path = "standard input"
	} else {
		file, err := os.Open(path)
		if errors.Is(err, os.ErrNotExist) {
			return nil, fmt.Errorf("%s does not exist; name a table, Go benchmark text or a folder of results",
				table.PrintablePath(path))
		}
		if err != nil {
			return nil, errors.New(table.PrintablePath(err.Error()))
		}
		defer file.Close()
		info, err := file.Stat()
		if err == nil && info.IsDir() {
			return in, r.readFolder(ctx, in, spec)
		}
		stream = file
	}
	if err := r.readStream(ctx, in, stream, spec, options); err != nil {
		return nil, fmt.Errorf("%s: %w", in.Path, err)
	}
	return in, nil
}

func (r *reader) readFolder(ctx context.Context, in *Input, path string) error {
	printable := in.Path
	if err := r.refuseTableFlags("a folder of results"); err != nil {
		return fmt.Errorf("%s: %w", printable, err)
	}
	in.Path, in.stored = path, true
	err := in.readFolder(ctx, r.Options)
	in.Path = printable
	return err
}

// refuseTableFlags lets them pass among several inputs, of which some may be tables.
func (r *reader) refuseTableFlags(kind string) error {
	if len(r.Where) > 0 || len(r.Map) > 0 && len(r.specs) == 1 {
		return fmt.Errorf("--map and --where are for tables, and this is %s; select with --alg or --group", kind)
	}
	return nil
}

func (r *reader) readStream(ctx context.Context, in *Input, stream io.Reader, spec string,
	options []param.Option) error {
	file, err := table.Open(ctx, stream)
	if err != nil {
		return err
	}
	if isBenchmarkText(file.Head()) {
		if err := r.refuseTableFlags("Go benchmark text"); err != nil {
			return err
		}
		return in.readBenchmarks(file, r.Options)
	}
	layout := table.AutoLayout()
	if r.Decimal != "" {
		layout.Decimal = r.Decimal
	}
	layout, err = param.Apply(layout, table.Respell(options))
	if err != nil {
		return err
	}
	return r.readTable(in, file, layout, spec)
}

// direct settles which values are better, if the user has said.
func (in *Input) direct(higherIsBetter *bool) {
	if higherIsBetter == nil {
		return
	}
	in.undirected = nil
	if in.Options.Measure.HigherIsBetter != *higherIsBetter {
		in.Options.Measure.HigherIsBetter = *higherIsBetter
		in.Options.Hits = false
	}
}

// keepMethods drops the results of methods that are not wanted, if any are.
func keepMethods(inputs []*Input, wanted []string) error {
	if wanted == nil {
		return nil
	}
	kept := map[string]bool{}
	var known []string
	for _, in := range inputs {
		for _, o := range in.Observations {
			if _, seen := kept[o.Algorithm]; !seen {
				kept[o.Algorithm] = hasName(wanted, o.Algorithm)
				known = append(known, o.Algorithm)
			}
		}
		in.Observations = slices.DeleteFunc(in.Observations, func(o compare.Observation) bool { return !kept[o.Algorithm] })
		if !kept[in.Options.Control] {
			in.Options.Control = ""
		}
	}
	for _, name := range wanted {
		if !hasName(known, name) {
			return fmt.Errorf("--alg: there is no method %q; %s", name, table.Printable(param.Remedy(name, known)))
		}
	}
	return nil
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return table.Fold(other) == table.Fold(name) })
}

func (in *Input) add(o compare.Observation, group string) {
	in.Observations = append(in.Observations, o)
	in.groupOf = append(in.groupOf, group)
}

func (in *Input) notef(format string, args ...any) {
	in.Notes = append(in.Notes, table.Printable(in.Path+": "+fmt.Sprintf(format, args...)))
}

// selectGroup keeps the wanted group, or else names each instance by its group.
func (in *Input) selectGroup(wanted string) error {
	var err error
	in.Groups, err = pickGroups(distinct.Of(in.groupOf), wanted)
	if err != nil {
		return err
	}
	kept := in.Observations[:0]
	for i, o := range in.Observations {
		if len(in.Groups) > 1 || in.groupOf[i] == in.Groups[0] {
			o.Instance = in.qualified(o.Instance, in.groupOf[i])
			kept = append(kept, o)
		}
	}
	in.Observations, in.groupOf = kept, nil
	return nil
}

func (in *Input) qualified(instance, group string) string {
	if len(in.Groups) > 1 {
		return instance + " (" + group + ")"
	}
	return instance
}

func pickGroups(groups []string, wanted string) ([]string, error) {
	if wanted == "" {
		return groups, nil
	}
	i := slices.IndexFunc(groups, func(name string) bool { return strings.EqualFold(name, wanted) })
	number, err := strconv.Atoi(wanted)
	if i < 0 && err == nil {
		i = number - 1
	}
	switch {
	case i >= 0 && i < len(groups):
		return groups[i : i+1], nil
	case len(groups) == 1 && groups[0] == "":
		return nil, errors.New("the results have no groups; leave out --group")
	}
	return nil, fmt.Errorf("there is no group %q; choose one of %s", wanted, listGroups(groups))
}

func listGroups(groups []string) string {
	numbered := make([]string, len(groups))
	for i, name := range groups {
		numbered[i] = fmt.Sprintf("%d (%s)", i+1, name)
	}
	return strings.Join(numbered, ", ")
}
