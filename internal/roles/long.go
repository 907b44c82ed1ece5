package roles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/table"
)

// This file holds the rules that find the names and the values in a table of results.

func (r *reading) readResultsHeadings() error {
	for _, m := range []struct {
		meaning meaning
		role    role
	}{
		{meansMethod, method}, {meansDataset, dataset}, {meansInstance, instance}, {meansRun, run},
		{meansSeed, seed}, {meansStatus, status}, {meansSubject, subject},
	} {
		suited := filter(r.with(undecided), func(c *column) bool { return c.meaning == m.meaning && c.suits(m.role) })
		mappedAway := m.role == instance && r.flags.Map["dataset"] != ""
		if len(suited) > 0 && !r.knows(m.role) && !mappedAway {
			preferred(suited).assign(m.role, "by its heading")
		}
	}
	for _, c := range r.with(undecided) {
		// Beside methods named A, B and C, the letters n, d and k are no sizes.
		isLetter := func(c *column) bool { return len(c.Name) == 1 && !among(c.Name, "n d k N D K") }
		isSize := among(c.Name, "n d k N D K") && !slices.ContainsFunc(r.columns, isLetter)
		switch {
		case c.meaning == meansDetail && r.first(method) != nil && keyword(c.Name) != keyword(r.flags.Measure):
			c.assign(detail, "")
		case (c.meaning == meansSetting || isSize) && !r.isAskedFor(c):
			c.assign(aside, whySetting)
		}
	}
	return nil
}

func (r *reading) isAskedFor(c *column) bool {
	return table.Fold(r.flags.Measure) == table.Fold(c.Name) || r.isListed(c.Name)
}

func (r *reading) isListed(method string) bool {
	return slices.ContainsFunc(r.flags.Algorithms, func(name string) bool {
		return table.Fold(name) == table.Fold(method)
	})
}

// suits reports whether a column's values could be what its heading suggests. A
// method may be called "model", and "split" may hold "train" and "test".
func (c *column) suits(r role) bool {
	if r == run {
		return c.isWhole || !c.isNumeric && strings.ContainsAny(c.Text(0), "0123456789")
	}
	if r == subject {
		return !c.isNumeric
	}
	return !c.isNumeric || c.isWhole
}

func preferred(columns []*column) *column {
	return slices.MinFunc(columns, func(a, b *column) int {
		_, rankA := lookUp(a.Name, inResults)
		_, rankB := lookUp(b.Name, inResults)
		return rankA - rankB
	})
}

// holdsValues is true of a column of numbers, and of one in which runs have failed.
func (c *column) holdsValues() bool {
	isOther := func(w table.Word) bool { return w.Kind == table.Plain && !IsFailure(w.Text) }
	return !c.barred && (c.isNumeric || !slices.ContainsFunc(c.Words, isOther))
}

// open returns the undecided columns: those that could hold values, and those of words.
func (r *reading) open() (values, words []*column) {
	isWords := func(c *column) bool { return !c.barred && !c.holdsValues() }
	return filter(r.with(undecided), (*column).holdsValues), filter(r.with(undecided), isWords)
}

// chosen returns the column of values that --measure, an export or a heading selects, or nil.
func (r *reading) chosen() *column {
	wanted := r.flags.Measure
	if wanted != "" {
		named := filter(r.columns, func(c *column) bool { return keyword(c.Name) == keyword(wanted) })
		named = filter(named, func(c *column) bool { return c.role == undecided || c.role == aside })
		return append(named, nil)[0]
	}
	named := filter(r.with(undecided), func(c *column) bool { return c.meaning == meansValue && !c.barred })
	if len(named) == 0 {
		return nil
	}
	return preferred(named)
}

func (r *reading) findNames() error {
	values, words := r.open()
	words = filter(words, func(c *column) bool { return c.meaning != meansValue })
	repeats := len(words) > 0 && words[0].words < r.table.Rows
	oneMeasure := len(values) == 1 || r.first(value) != nil || r.chosen() != nil
	seeksMethods := !r.knows(method) && !r.isWide()
	leadsRows := len(words) > 0 && words[0].Index == 0 && !repeats
	switch {
	case seeksMethods && repeats && oneMeasure:
		return r.askLayout("no heading says which column names the methods")
	case r.knowsInstances() || r.first(method) != nil:
	case len(words) == 1 || seeksMethods && leadsRows:
		words[0].assign(dataset, "as it names the rows")
	case len(words) > 1:
		return r.askLayout("no heading says which column names the data sets")
	case r.knows(method):
	default:
		return r.nameNumberedRows(oneMeasure)
	}
	return nil
}

// nameNumberedRows handles a table of nothing but numbers, in which no column is known to name the data sets.
func (r *reading) nameNumberedRows(oneMeasure bool) error {
	first := r.columns[0]
	hasRuns := r.knows(run) || r.knows(seed)
	numbered := first.why == whyID || first.role == undecided && keyword(first.Name) == "name"
	switch {
	case oneMeasure && hasRuns, oneMeasure && !numbered:
	case r.flags.SeveralFiles || !hasRuns && !numbered:
		return r.askLayout("no column names the data sets")
	case !hasRuns:
		first.assign(dataset, "as it numbers the rows")
	}
	return nil
}

func (r *reading) findValues() error {
	values, _ := r.open()
	chosen := r.chosen()
	isOther := func(c *column) bool { return !c.isMeasure() }
	onlyMeasures := len(values) > 0 && !slices.ContainsFunc(values, isOther) || r.flags.Measure != "" && chosen != nil
	mapped := r.with(value)
	if !r.knows(method) && (r.isWide() || len(mapped) == 1 || len(mapped) == 0 && onlyMeasures) {
		r.origins[method] = File
	}
	switch {
	case len(mapped) > 1 && r.knows(method) && !r.isWide():
		return fmt.Errorf("--map gives several columns of values; say what their headings name, as with dataset=%s", Header)
	case !r.knows(method):
		r.origins[method] = Header
	case len(mapped) > 0 || r.isWide():
	case chosen != nil:
		chosen.assign(value, "by its heading")
	case len(values) > 1 && !r.knowsInstances() && !slices.ContainsFunc(values, (*column).isMeasureOrStatistic):
		r.origins[dataset] = Header
	case r.flags.Measure != "":
		return fmt.Errorf("no column is headed %q; %s", r.flags.Measure,
			param.Remedy(r.flags.Measure, table.Titles(plain(values))))
	case len(values) == 1:
		values[0].assign(value, "as no other holds numbers")
	case len(values) == 0:
		return errNoValues
	default:
		return r.askMeasure(values)
	}
	return nil
}

func (c *column) isMeasureOrStatistic() bool {
	return c.isMeasure() || IsStatistic(c.Name) && !IsSummary(c.Name)
}
