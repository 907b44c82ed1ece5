package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/table"

	"github.com/swarmbench/swarmbench/bench/model"
)

// onlyInstance names the instance of a table that has no column for it.
const onlyInstance = "all runs"

// spellings makes one name of those that differ only in letter case or in how an
// accent is encoded, and one number of each label of a run, across all the tables
// read together.
type spellings struct {
	names map[string]string
	runs  map[string]int
}

func (s *spellings) name(typed string) (name string, respelled bool) {
	if s.names == nil {
		s.names = map[string]string{}
	}
	// An export guards what a spreadsheet would take for a formula.
	if rest, guarded := strings.CutPrefix(typed, "'"); guarded && table.Text(rest) == typed {
		typed = rest
	}
	lower := strings.ToLower(norm.NFC.String(typed))
	if _, known := s.names[lower]; !known {
		s.names[lower] = typed
	}
	return s.names[lower], s.names[lower] != typed
}

// run keeps a whole number, so that it matches a folder's. Other labels get
// negative ones.
func (s *spellings) run(label string) int {
	if n, err := strconv.Atoi(label); err == nil && n >= 0 {
		return n
	}
	if s.runs == nil {
		s.runs = map[string]int{}
	}
	label = strings.ToLower(label)
	if _, known := s.runs[label]; !known {
		s.runs[label] = -1 - len(s.runs)
	}
	return s.runs[label]
}

// A csvReader adds the rows of a table to an input.
type csvReader struct {
	*Input
	*columns
	rows      *table.Reader
	spellings *spellings
	// known saves respelling each name on every row.
	known map[string]string
}

func (in *Input) readCSV(text []byte, o Options, names *spellings) error {
	rows, err := table.NewReader(bytes.NewReader(text), table.Options{Decimal: o.Decimal, IsName: isHeading})
	if err != nil {
		return withRemedy(err)
	}
	cols, err := findColumns(&rows.Layout, o.Measure)
	if err != nil {
		return err
	}
	if len(cols.setAside) > 0 {
		in.notef("Left out, as they hold no results: %s.", strings.Join(cols.setAside, ", "))
	}
	r := csvReader{in, cols, rows, names, map[string]string{}}
	for {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return withRemedy(err)
		}
		if err := r.addRow(row); err != nil {
			return fmt.Errorf("line %d, %w", rows.Line(), err)
		}
	}
	if len(in.Observations) == 0 {
		return errors.New("the table has a header but no rows")
	}
	for _, note := range rows.Notes() {
		in.notef("%s", note)
	}

	name := cmp.Or(o.Measure, "value")
	if !cols.wide {
		name = cols.header[cols.values[0]]
	}
	in.Options.Measure, _ = knownMeasure(name)
	in.Options.Hits, in.Numbered = cols.hit != none, cols.run != none
	if err := in.selectGroup(o.Group); err != nil {
		return err
	}
	return r.checkRepeats()
}

// withRemedy puts the remedy for an ambiguous table in this command's terms.
func withRemedy(err error) error {
	ambiguous, ok := errors.AsType[*table.AmbiguousError](err)
	if !ok {
		return err
	}
	remedy := "save the table with commas between its cells; " + expectedHeader
	if strings.Contains(ambiguous.Setting, "decimal") {
		remedy = "give --decimal comma or --decimal point"
	}
	return fmt.Errorf("line %d: %s; %s", ambiguous.Line, ambiguous.Cause, remedy)
}

func (r *csvReader) addRow(row [][]byte) error {
	for _, at := range []int{r.algorithm, r.dataset, r.instance, r.run} {
		if at != none && len(row[at]) == 0 {
			return fmt.Errorf("%s: the cell is empty; fill it in on every row", r.label(at))
		}
	}
	cell := func(at int) string {
		if at == none {
			return ""
		}
		return string(row[at])
	}
	o := compare.Observation{
		Algorithm: r.name(cell(r.algorithm)),
		Instance:  r.name(instanceName(cell(r.dataset), cell(r.instance), cell(r.k))),
		Failed:    isFailure(cell(r.status)),
		Hit:       cell(r.hit) == "1",
	}
	if r.run != none {
		o.Run = r.spellings.run(cell(r.run))
	}
	if r.wide && r.algorithm == none && isSummary(o.Instance) {
		r.notef("Line %d (%s) sums up the other rows, and is left out.", r.rows.Line(), o.Instance)
		return nil
	}
	if r.wide && isSummary(o.Algorithm) {
		return fmt.Errorf("%s: %w", r.label(r.algorithm), maybeSummary(o.Algorithm, "row"))
	}
	for _, at := range r.values {
		switch {
		case r.wide && r.algorithm == none:
			o.Algorithm = r.name(r.header[at])
		case r.wide:
			o.Instance = r.name(r.header[at])
		}
		run, err := r.withValue(o, row[at])
		if err != nil {
			return fmt.Errorf("%s: %w", r.label(at), err)
		}
		r.add(run, cell(r.group), r.rows.Line())
	}
	return nil
}

func (r *csvReader) withValue(o compare.Observation, cell []byte) (compare.Observation, error) {
	if o.Failed {
		return o, nil
	}
	const remedy = `give a number, or "failed" to rank the run last`
	value, err := r.rows.Parse(cell)
	switch {
	case err == nil && !math.IsInf(value, 0):
		o.Value = value
	case isFailure(string(cell)):
		o.Failed = true
	case len(cell) == 0:
		return o, errors.New("the cell is empty; " + remedy + ", or leave the result out of a table with the header algorithm,dataset,value")
	case r.wide && !r.rows.Numeric[r.values[0]]:
		return o, fmt.Errorf("%s is not a number; %s", table.Quote(cell), expectedHeader)
	default:
		return o, fmt.Errorf("%s is not a finite number; %s", table.Quote(cell), remedy)
	}
	return o, nil
}

func (r *csvReader) name(typed string) string {
	name, known := r.known[typed]
	if !known {
		var respelled bool
		if name, respelled = r.spellings.name(typed); respelled {
			r.notef("%q is read as %q.", typed, name)
		}
		r.known[typed] = name
	}
	return name
}

func instanceName(dataset, instance, k string) string {
	name := cmp.Or(instance, dataset, onlyInstance)
	if !strings.Contains(name, dataset) {
		name = dataset + "/" + name
	}
	// In an export, the instance already says which k it has.
	if k != "" && (instance == "" || dataset == "") {
		name += ":k=" + k
	}
	return name
}

func isFailure(word string) bool {
	switch strings.ToLower(word) {
	case "failed", "fail", "crashed", model.StatusError, model.StatusPanic, model.StatusTimeout, model.StatusInvalid:
		return true
	}
	return false
}

func isSummary(name string) bool {
	switch keyword(name) {
	case "mean", "average", "avg", "median", "total", "meanrank", "averagerank", "avgrank":
		return true
	}
	return false
}

// maybeSummary refuses a name that could as well be a method's, as in imputation.
func maybeSummary(name, part string) error {
	return fmt.Errorf("%q may sum up the methods or be one of them; remove the %s, or rename it if it is a method", name, part)
}

// checkRepeats refuses a result that is given twice. Without a column of runs,
// repeats are runs only if every cell has some and nothing else could explain them.
func (r *csvReader) checkRepeats() error {
	first := make(map[runKey]int, len(r.Observations))
	repeated := map[runKey]bool{}
	var repeat error
	for i, o := range r.Observations {
		key := keyOf(o)
		earlier, seen := first[key]
		if !seen {
			first[key] = i
			continue
		}
		repeated[key] = true
		if repeat == nil {
			repeat = fmt.Errorf("line %d: %s on %s is also on line %d", r.lines[i], o.Algorithm, o.Instance, r.lines[earlier])
		}
	}
	switch {
	case repeat == nil:
		return nil
	case r.Numbered:
		return fmt.Errorf("%w, with the same %s; remove one, or number them apart", repeat, r.header[r.run])
	case len(repeated) < len(first) || r.wide:
		return fmt.Errorf("%w; remove one, or add a column headed run if they are separate runs", repeat)
	case len(r.unread) > 0:
		return fmt.Errorf("%w, and %s may tell them apart; keep one kind of row, or add a column headed run if they are separate runs",
			repeat, strings.Join(r.unread, " or "))
	}
	r.notef("There is no column headed run, so repeated rows are read as independent runs.")
	return nil
}
