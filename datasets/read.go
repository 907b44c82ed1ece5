package datasets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/table"
)

// read makes an instance of a file's bytes, and those of its classes if they
// come apart.
func read(ctx context.Context, values, classes io.Reader, o fileOptions) (*Instance, error) {
	s, err := readSheet(ctx, values, o.forTable(), o.selection)
	if doubt, ok := errors.AsType[*table.AmbiguousError](err); ok {
		return nil, fmt.Errorf("%w; you can add the option %s", err, doubt.Setting)
	} else if err != nil {
		return nil, err
	}
	if err := s.assignRoles(o.selection, classes != nil); err != nil {
		return nil, err
	}
	if classes != nil {
		if s.class, err = readClasses(ctx, classes, s.rows); err != nil {
			return nil, fmt.Errorf("the classes in %s: %w", filepath.Base(o.Classes), err)
		}
	}
	return s.instance(o.Missing == "drop")
}

func readSheet(ctx context.Context, r io.Reader, o table.Options, chosen selection) (*sheet, error) {
	unpacked, err := table.Unpack(interruptible{ctx, r})
	if err != nil {
		return nil, err
	}
	if isNPY(unpacked) {
		return readNPY(unpacked, chosen)
	}
	t, err := table.NewReader(unpacked, o)
	if err != nil {
		return nil, err
	}
	return readText(t, chosen)
}

// An interruptible reader returns when its context ends, even from a terminal
// or a pipe that sends nothing.
type interruptible struct {
	ctx context.Context //nolint:containedctx // io.Reader takes none
	r   io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if r.ctx.Err() != nil {
		return 0, context.Cause(r.ctx)
	}
	if !mayBlock(r.r) {
		return r.r.Read(p)
	}
	type result struct {
		n   int
		err error
	}
	done := make(chan result, 1)
	go func() {
		n, err := r.r.Read(p) // after an interruption, nobody looks at p again
		done <- result{n, err}
	}()
	select {
	case got := <-done:
		return got.n, got.err
	case <-r.ctx.Done():
		return 0, context.Cause(r.ctx)
	}
}

func mayBlock(r io.Reader) bool {
	seeker, ok := r.(io.Seeker)
	if !ok {
		return true
	}
	_, err := seeker.Seek(0, io.SeekCurrent)
	return err != nil
}

// instance copies the used columns into a matrix, less any dropped rows.
func (s *sheet) instance(drop bool) (*Instance, error) {
	used := s.withRole(feature)
	if len(used) == 0 {
		return nil, fmt.Errorf("no column of numbers is left to cluster; choose them with columns=, or check the separator. %s", s.describeColumns(0))
	}
	if err := s.firstFault(used, drop); err != nil {
		return nil, err
	}
	in := &Instance{}
	values := make([]float64, 0, s.rows*len(used))
	for i := range s.rows {
		start := len(values)
		for _, c := range used {
			values = append(values, s.at(i, c))
		}
		if drop && (slices.ContainsFunc(values[start:], math.IsNaN) || s.class != nil && s.class.words.codes[i] == noWord) {
			values, in.Dropped = values[:start], append(in.Dropped, i)
		}
	}
	if len(values) == 0 {
		return nil, errors.New("every row has a missing value; set the emptiest columns aside with ignore=")
	}
	in.Data = mat.NewDense(len(values)/len(used), len(used), values)
	if drop {
		s.notes = append(s.notes, fmt.Sprintf("Dropped %d of %d rows for missing values.", len(in.Dropped), s.rows))
	}
	in.Unnamed = !slices.ContainsFunc(used, func(c *column) bool { return c.name != "" })
	for _, c := range used {
		in.Columns = append(in.Columns, c.title())
	}
	if s.class != nil {
		in.ClassColumn = s.class.title()
		in.Classes, in.ClassNames = s.class.words.classes(in.Dropped)
	}
	in.Notes = append([]string{s.describeColumns(len(in.ClassNames))}, s.notes...)
	s.release()
	return in, nil
}

// release frees a large sheet now, so that the caller's next copy of the matrix
// takes its place instead of adding to the peak.
func (s *sheet) release() {
	const large = 1 << 22
	n := s.values.len()
	if s.values = (chunks{}); n > large {
		debug.FreeOSMemory()
	}
}

// firstFault returns the earliest cell that stands in the way, if any.
func (s *sheet) firstFault(used []*column, drop bool) error {
	var first *fault
	var in *column
	consider := func(c *column, f *fault) {
		if f != nil && (first == nil || f.row < first.row) {
			first, in = f, c
		}
	}
	for _, c := range used {
		if consider(c, c.invalid); !drop {
			consider(c, c.missing)
		}
	}
	if s.class != nil && !drop {
		consider(s.class, s.class.missing)
	}
	if first == nil {
		return nil
	}
	return first.explain(in)
}

// largestValue keeps squared distances finite.
const largestValue = 1e100

// A fault is a cell that gives no usable value.
type fault struct {
	row, line int // from 0, and from 1 or else 0 in a binary file
	cell      string
	err       error
}

var errTooLarge = errors.New("too large")

func (f *fault) explain(c *column) error {
	place := fmt.Sprintf("row %d, column %s", f.row+1, c.place())
	if f.line > 0 && f.line != f.row+1 {
		place = fmt.Sprintf("row %d (line %d), column %s", f.row+1, f.line, c.place())
	}
	cell, aside := table.Quote([]byte(f.cell)), fmt.Sprintf("ignore=%d", c.index+1)
	switch {
	case c.index < 0:
		return fmt.Errorf("row %d has no class in the file of classes; fill it in, or add the option missing=drop", f.row+1)
	case errors.Is(f.err, table.ErrMissing):
		return fmt.Errorf("%s: the value is missing (%s); fill it in, or add the option missing=drop for such rows or %s for the column", place, cell, aside)
	case errors.Is(f.err, errTooLarge):
		return fmt.Errorf("%s: %s is too large; values must be finite and at most %g in size", place, cell, largestValue)
	case strings.Trim(strings.TrimLeft(f.cell, "+-"), "0123456789.,") == "" && strings.ContainsAny(f.cell, ".,"):
		return fmt.Errorf("%s: %s is not written like the other numbers; correct it, or add the option decimal=comma or decimal=point", place, cell)
	}
	return fmt.Errorf("%s: %s is not a number; correct it, or add the option %s or class=%d if the column is no measurement", place, cell, aside, c.index+1)
}
