package export

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A column has one of three functions. A missing number is NaN.
type column struct {
	name       string
	cellText   func(entry) string
	recordText func(*model.Record) string
	number     func(entry, *model.Record) float64
}

// columns lists what CSV and JSON say of every trial.
func columns(res *model.Results) []column {
	return slices.Concat(keyColumns(), measureColumns(&res.Task), contextColumns(res), analysisColumns(res))
}

func keyColumns() []column {
	k := func(e entry, _ *model.Record) float64 {
		if e.Instance.K == 0 {
			return math.NaN()
		}
		return float64(e.Instance.K)
	}
	return []column{
		{name: "algorithm", cellText: func(e entry) string { return e.Method.Label }},
		{name: "dataset", cellText: func(e entry) string { return e.Instance.Dataset }},
		{name: "k", number: k},
		{name: "run", number: func(_ entry, r *model.Record) float64 { return float64(r.Run) }},
		// A seed has 48 bits, so it is exact as a float.
		{name: "seed", number: func(_ entry, r *model.Record) float64 { return float64(r.Seed) }},
		{name: "status", recordText: (*model.Record).Status},
	}
}

func measureColumns(task *model.Task) []column {
	of := func(m model.Measure) column {
		return column{name: m.Name, number: func(_ entry, r *model.Record) float64 { return m.Of(r) }}
	}
	var all []column
	cost, hasCost := task.Measure(task.Traced)
	if hasCost {
		gap := func(e entry, r *model.Record) float64 { return e.group.Gap(e.Instance, cost.Of(r)) }
		hit := func(e entry, r *model.Record) float64 { return indicator(e.group.Hit(e.Instance, cost.Of(r))) }
		all = append(all, of(cost), column{name: "gap", number: gap}, column{name: "hit", number: hit})
	}
	// A failed trial has no scores, but it did take work and time.
	all = append(all,
		column{name: "passes", number: func(_ entry, r *model.Record) float64 { return r.Passes }},
		column{name: "seconds", number: func(_ entry, r *model.Record) float64 { return r.Seconds }})
	for _, m := range task.All()[:len(task.Measures)] {
		if m.Name != task.Traced {
			all = append(all, of(m))
		}
	}
	return all
}

func contextColumns(res *model.Results) []column {
	failure := func(r *model.Record) string {
		if r.OK() {
			return ""
		}
		return r.Failure.Message
	}
	all := []column{
		{name: "instance", cellText: func(e entry) string { return e.Instance.Label }},
		{name: "group", cellText: func(e entry) string { return e.group.Name }},
		{name: "budget", cellText: func(e entry) string { return e.group.Settings.For(e.Method).Budget() }},
		{name: "error", recordText: failure},
	}
	if len(res.Machines()) > 1 {
		machine := func(r *model.Record) string { return r.Session.Machine.String() }
		all = append(all, column{name: "machine", recordText: machine})
	}
	return all
}

// analysisColumns hold what compare needs to make the tests that it would make
// on the folder. A study has only those that apply to it.
func analysisColumns(res *model.Results) []column {
	all := []column{{name: "default_measure", cellText: func(entry) string { return res.Measure }}}
	if _, ok := res.Task.Measure(model.Cost); ok {
		all = append(all, column{name: "cost_of", cellText: func(e entry) string { return e.group.Objective.Spec }})
	}
	if _, ok := res.Task.Measure(model.OwnObjective); ok {
		minimised := func(e entry) string { return e.group.Minimised(e.Method).Spec }
		all = append(all, column{name: "objective_of", cellText: minimised})
	}
	if res.Task.Paired {
		share := func(entry, *model.Record) float64 { return res.Task.TestShare }
		all = append(all, column{name: "test_share", number: share})
	}
	if res.Control != "" {
		all = append(all, column{name: "control", cellText: func(entry) string { return res.Control }})
	}
	if slices.ContainsFunc(res.Methods, func(m *model.Method) bool { return m.Unmetered }) {
		unmetered := func(e entry, _ *model.Record) float64 { return indicator(e.Method.Unmetered) }
		all = append(all, column{name: "unmetered", number: unmetered})
	}
	return all
}

func indicator(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// A rowWriter writes the columns of one cell's records, in CSV or in JSON.
type rowWriter struct {
	entry
	columns []column
	// lead is the text before each column's value. It includes the value, if
	// that is the same in the whole cell.
	lead    [][]byte
	texts   quoter
	missing string
}

func newRowWriter(e entry, columns []column, before func(i int) []byte, texts quoter, missing string) rowWriter {
	w := rowWriter{entry: e, columns: columns, texts: texts, missing: missing}
	for i, c := range columns {
		lead := before(i)
		if c.cellText != nil {
			lead = texts.append(lead, c.cellText(e))
		}
		w.lead = append(w.lead, lead)
	}
	return w
}

func (w *rowWriter) append(out []byte, r *model.Record) []byte {
	for i, c := range w.columns {
		out = append(out, w.lead[i]...)
		switch {
		case c.number != nil:
			out = appendNumber(out, c.number(w.entry, r), w.missing)
		case c.recordText != nil:
			out = w.texts.append(out, c.recordText(r))
		}
	}
	return out
}
