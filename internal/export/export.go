// Package export writes a study's trials for other programs: as [CSV], as
// [JSON], and in the Go benchmark format that benchstat reads ([Bench]).
//
// Trials come in the study's order (group, instance, method, run), whatever
// order they ran in, and numbers keep every bit.
package export

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"strconv"

	"github.com/swarmbench/swarmbench/internal/table"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A trial is a record with the rest of its key.
type trial struct {
	group *model.Group
	cell  *model.Cell
	*model.Record
}

func trials(res *model.Results) func(yield func(trial) bool) {
	return func(yield func(trial) bool) {
		for _, g := range res.Groups {
			for _, c := range g.Cells {
				for i := range c.Records {
					if !yield(trial{g, c, &c.Records[i]}) {
						return
					}
				}
			}
		}
	}
}

// A column gives either a text or a number, which is NaN where there is none.
type column struct {
	name   string
	text   func(trial) string
	number func(trial) float64
}

func columns(res *model.Results) []column {
	cols := []column{
		{name: "algorithm", text: func(t trial) string { return t.cell.Method.Label }},
		{name: "dataset", text: func(t trial) string { return t.cell.Instance.Dataset }},
		{name: "k", number: func(t trial) float64 {
			if t.cell.Instance.K == 0 {
				return math.NaN()
			}
			return float64(t.cell.Instance.K)
		}},
		{name: "run", number: func(t trial) float64 { return float64(t.Run) }},
		{name: "seed", number: func(t trial) float64 { return float64(t.Seed) }}, // 48 bits, so exact
		{name: "status", text: func(t trial) string { return t.Status() }},
	}
	traced, hasGaps := res.Task.Measure(res.Task.Traced)
	if hasGaps {
		cols = append(cols,
			column{name: traced.Name, number: func(t trial) float64 { return traced.Of(t.Record) }},
			column{name: "gap", number: func(t trial) float64 { return t.cell.Instance.Gap(traced.Of(t.Record)) }},
			column{name: "hit", number: func(t trial) float64 { return indicator(t.cell.Instance.Hit(traced.Of(t.Record))) }})
	}
	// A failed trial has no scores, but it did take work and time.
	cols = append(cols,
		column{name: "passes", number: func(t trial) float64 { return t.Passes }},
		column{name: "seconds", number: func(t trial) float64 { return t.Seconds }})
	for _, m := range res.Task.All()[:len(res.Task.Measures)] {
		if m.Name != traced.Name {
			cols = append(cols, column{name: m.Name, number: func(t trial) float64 { return m.Of(t.Record) }})
		}
	}
	cols = append(cols,
		column{name: "instance", text: func(t trial) string { return t.cell.Instance.Label }},
		column{name: "group", text: func(t trial) string { return t.group.Name }},
		column{name: "budget", text: func(t trial) string { return t.group.Settings.Budget() }},
		column{name: "error", text: func(t trial) string {
			if t.OK() {
				return ""
			}
			return t.Failure.Message
		}})
	if len(res.Machines()) > 1 {
		cols = append(cols, column{name: "machine", text: func(t trial) string { return t.Session.Machine.String() }})
	}
	return cols
}

func indicator(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// formatNumber writes whole numbers without an exponent, and none for NaN.
func formatNumber(v float64, none string) string {
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return none
	case v == math.Trunc(v) && math.Abs(v) < 1e15:
		return strconv.FormatInt(int64(v), 10)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// CSV writes a header and a row for each trial. A measure that a trial lacks is
// empty. Text that a spreadsheet would run as a formula gets an apostrophe first.
func CSV(w io.Writer, res *model.Results) error {
	out, cols := csv.NewWriter(w), columns(res)
	row := make([]string, len(cols))
	for i, c := range cols {
		row[i] = table.Text(c.name)
	}
	if err := out.Write(row); err != nil {
		return err
	}
	for t := range trials(res) {
		for i, c := range cols {
			if c.text != nil {
				row[i] = table.Text(c.text(t))
			} else {
				row[i] = formatNumber(c.number(t), "")
			}
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// JSON writes an array with an object for each trial. It has the columns of
// [CSV], with null for a missing number, and then the method's parameters and
// revision, the data's hash, the solution, the trace and the provenance.
func JSON(w io.Writer, res *model.Results) error {
	out, cols := bufio.NewWriter(w), columns(res)
	line := []byte("[")
	separator := "\n{"
	for t := range trials(res) {
		line = append(line, separator...)
		separator = ",\n{"
		for _, c := range cols {
			if c.text != nil {
				line = appendField(line, c.name, c.text(t))
			} else {
				line = appendField(line, c.name, json.Number(formatNumber(c.number(t), "")))
			}
		}
		line = appendDetails(line, t, &res.Task)
		line[len(line)-1] = '}'
		if _, err := out.Write(line); err != nil {
			return err
		}
		line = line[:0]
	}
	if _, err := out.Write(append(line, "\n]\n"...)); err != nil {
		return err
	}
	return out.Flush()
}

func appendDetails(line []byte, t trial, task *model.Task) []byte {
	parameters := map[string]string{}
	for _, p := range t.cell.Method.Parameters {
		parameters[p.Name] = p.Value
	}
	line = appendField(line, "parameters", parameters)
	line = appendField(line, "revision", t.cell.Method.Revision)
	line = appendField(line, "data_hash", t.cell.Instance.Hash)
	line = appendField(line, task.Solution, t.Solution())
	if task.Traced != "" {
		trace := make([]map[string]float64, len(t.Trace))
		for i, p := range t.Trace {
			trace[i] = map[string]float64{"passes": p.Passes, "seconds": p.Seconds, task.Traced: p.Value}
		}
		line = appendField(line, "trace", trace)
	}
	return appendField(line, "provenance", t.Session)
}

// appendField adds "name":value and a comma. A value that JSON cannot hold,
// which is a missing number, becomes null.
func appendField(line []byte, name string, value any) []byte {
	key, _ := json.Marshal(name) // a string always encodes
	text, err := json.Marshal(value)
	if err != nil || value == json.Number("") {
		text = []byte("null")
	}
	return append(append(append(append(line, key...), ':'), text...), ',')
}
