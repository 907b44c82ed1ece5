// Package source reads results for package compare: from long or wide CSV, from
// Go benchmark text, and from swarmbench's own folders.
//
// [Read] gives an [Input] for each path. [Pool] joins inputs into one table,
// and [Match] checks that two can be set side by side as before and after.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/table"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 1 << 30

// Options say what to take from an input. The zero value suits most.
type Options struct {
	// Measure names a column, a benchmark unit or a stored measure.
	Measure string
	// By is the key in benchmark names that holds the algorithm, if not "alg".
	By string
	// Group selects one group of a study, by its name or its number from 1.
	Group string
	// Decimal is '.' or ',', for a table that could be read in both ways.
	Decimal byte
	// Stdin is read for the path "-".
	Stdin io.Reader
}

// An Input is the results in one file or folder.
type Input struct {
	Path         string
	Observations []compare.Observation
	// Options hold what the input itself tells of its measure and its design.
	Options compare.Options
	// Groups names the groups that were read. If there are several, the name of
	// each instance ends with its group.
	Groups []string
	// Numbered says that the input itself numbers its runs.
	Numbered bool
	// Notes tell, in sentences, what was assumed or set aside.
	Notes []string

	// groupOf has the group of each observation, and lines its line, if any.
	groupOf []string
	lines   []int
	// anonymous says that the input names no algorithm, and so is one itself.
	anonymous bool
	// terms are by instance, and machine is set if it bears on the measure.
	terms   map[string]terms
	machine string
}

// terms are what results on an instance must share to be compared.
type terms struct{ data, budget string }

// Read reads files and folders. The kind of a file is told from its content.
func Read(paths []string, o Options) ([]*Input, error) {
	names := &spellings{}
	inputs := make([]*Input, len(paths))
	for i, path := range paths {
		in := &Input{Path: path}
		if path == "-" {
			in.Path = "standard input"
		}
		if err := in.read(path, o, names); err != nil {
			return nil, err
		}
		inputs[i] = in
	}
	return inputs, nil
}

func (in *Input) read(path string, o Options, names *spellings) error {
	r := o.Stdin
	if path != "-" || r == nil {
		if info, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("%s does not exist; name a CSV file, Go benchmark text or a folder of results", path)
		} else if err == nil && info.IsDir() {
			return in.readFolder(o)
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		r = file
	}
	if err := in.readText(r, o, names); err != nil {
		return fmt.Errorf("%s: %w", in.Path, err)
	}
	return nil
}

func (in *Input) readText(r io.Reader, o Options, names *spellings) error {
	r, err := table.Unpack(r)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	switch {
	case err != nil:
		return err
	case len(text) > MaxBytes:
		return errors.New("the file is over 1 GiB; keep only the columns that are compared")
	case isBenchmarkText(text):
		return in.readBenchmarks(text, o)
	case bytes.HasPrefix(text, []byte("goos: ")) || bytes.HasPrefix(text, []byte("PASS\n")):
		return errors.New("this output of go test holds no benchmark results; check the pattern of -bench")
	}
	return in.readCSV(text, o, names)
}

func (in *Input) add(o compare.Observation, group string, line int) {
	in.Observations, in.groupOf, in.lines = append(in.Observations, o), append(in.groupOf, group), append(in.lines, line)
}

func (in *Input) notef(format string, args ...any) {
	in.Notes = append(in.Notes, in.Path+": "+fmt.Sprintf(format, args...))
}

// selectGroup keeps the wanted group, or else names each instance by its group.
func (in *Input) selectGroup(wanted string) error {
	var err error
	if in.Groups, err = pickGroups(distinct.Of(in.groupOf), wanted); err != nil {
		return err
	}
	kept := 0
	for i, o := range in.Observations {
		if len(in.Groups) > 1 || in.groupOf[i] == in.Groups[0] {
			o.Instance = in.qualified(o.Instance, in.groupOf[i])
			in.Observations[kept], in.lines[kept] = o, in.lines[i]
			kept++
		}
	}
	in.Observations, in.lines, in.groupOf = in.Observations[:kept], in.lines[:kept], nil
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
	if number, err := strconv.Atoi(wanted); i < 0 && err == nil {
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
