// Package roles decides what the columns of a table are for: in a file of data,
// measurements and classes; in a table of results, methods, instances, runs and
// values. One ordered list of rules serves both, and the manual prints it. What
// the rules do not settle is a [table.Question].
package roles

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/table"
)

// A scope is the kinds of table to which a rule or a heading applies.
type scope string

const (
	inData    scope = "data"
	inResults scope = "results"
	inBoth    scope = "both"
)

func (s scope) covers(other scope) bool { return s == inBoth || s == other }

// A rule sees only the columns that no earlier one has given a role.
type rule struct {
	scope      scope
	when, then string
	apply      func(*reading) error
}

func rules() []rule {
	return []rule{
		{inBoth, "named by an option or a flag", "what that says", (*reading).obey},
		{inBoth, "empty", "set aside", (*reading).dropEmpty},
		{inData, "a coordinate or a target in its format", "a measurement or the classes, as declared", (*reading).believe},
		{inResults, "one of several headed `fold1`, `fold2`..., or 0, 1, 2... after a word for runs",
			"a run; bare numbers are otherwise a question: `--map`", (*reading).findRunsAcross},
		{inBoth, "under a [known heading](#known-headings), with values that suit it", "what the heading says",
			(*reading).readHeadings},
		{inBoth, "the index of pandas or R, or a count of the rows", "set aside", (*reading).dropIndex},
		{inData, "words that are mostly numbers with units, or that end in `Total`", "a question: `ignore=` or `omit=`",
			(*reading).refuseStrays},
		{inData, "the only category, with two of these signs: it is last; it is declared or has no name; " +
			"it sorts the rows; it separates the values of a column", "the classes", (*reading).findCategory},
		{inData, "at an end, with a few whole numbers unlike the other columns",
			"the classes if they sort the rows; else a question, `class=`, or a notice if it has a name", (*reading).findCodes},
		{inData, "whole numbers that hardly repeat, and hold nearly all the variance or lead the rows without a name",
			"a question: `ignore=` or `keep=`", (*reading).doubtIDs},
		{inData, "any other", "a measurement if it holds numbers; else set aside", (*reading).takeMeasurements},
		{inResults, "the only one of words, if none names the instances", "the instances; with several, a question: `--map`",
			(*reading).findNames},
		{inResults, "numbers, beside a column of methods or under a measure's name",
			"the values; with several, a question, `--measure`, or instances if nothing else names them", (*reading).findValues},
		{inResults, "one of a set such as `X_mean`, `X_std`", "the method X, by its mean", (*reading).findMeans},
		{inResults, "any other numbers", "a method; a question, `--alg`, if it is named like a statistic or a measure, " +
			"is constant, is the only one of whole numbers, or is far off the others' scale", (*reading).findMethods},
		{inResults, "one that names several measures, or tells rows of one method and instance apart",
			"a question: `--where` or `--map`", (*reading).checkRepeats},
	}
}

// A role is what a column is used for.
type role string

const (
	undecided role = ""
	aside     role = "set aside"

	measurement role = "measurement"
	class       role = "classes"
	category    role = "categories" // it could hold the classes, but is not known to

	method   role = "methods"
	dataset  role = "data sets"
	instance role = "instances"
	run      role = "runs"
	value    role = "values"
	seed     role = "seeds"
	status   role = "status"
	subject  role = "the measure's name"
	detail   role = "detail" // of a study, as an export gives it
)

// The reasons for setting a column aside that later rules look at.
const (
	whyID      = "an id"
	whySetting = "no result, by its heading"
)

// A column is one of the table's, with what has been decided about it.
type column struct {
	*table.Column
	profile
	role role
	// why is the reason for the role, as in "it is empty".
	why string
	// meaning is what its heading suggests.
	meaning meaning
	// barred says that an option keeps it from being a measurement or a value.
	barred bool
}

func (c *column) assign(r role, why string) { c.role, c.why = r, why }

// A reading is a table on its way through the rules.
type reading struct {
	scope   scope
	table   *table.Table
	columns []*column
	notes   []string
	// One of these belongs to the scope.
	dataReading
	resultsReading
}

func (r *reading) applyRules(t *table.Table) error {
	r.table = t
	for _, c := range t.Columns {
		r.columns = append(r.columns, &column{Column: c, profile: newProfile(c, t.Rows), meaning: meaningOf(c.Name, r.scope)})
	}
	for _, rule := range rules() {
		if !rule.scope.covers(r.scope) {
			continue
		}
		if err := rule.apply(r); err != nil {
			return err
		}
	}
	return nil
}

func filter(columns []*column, keep func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !keep(c) })
}

// with returns the columns that have a role, in the table's order.
func (r *reading) with(wanted role) []*column {
	return filter(r.columns, func(c *column) bool { return c.role == wanted })
}

// numeric returns the undecided columns of numbers.
func (r *reading) numeric() []*column {
	return filter(r.with(undecided), func(c *column) bool { return c.isNumeric && !c.barred })
}

// find resolves the list of columns that an option gives.
func (r *reading) find(list string) ([]*column, error) {
	found, err := r.table.FindAll(list)
	columns := make([]*column, len(found))
	for i, c := range found {
		columns[i] = r.columns[c.Index]
	}
	return columns, err
}

func plain(columns []*column) []*table.Column {
	var all []*table.Column
	for _, c := range columns {
		all = append(all, c.Column)
	}
	return all
}

func (r *reading) obey() error {
	if r.scope == inData {
		return r.obeyOptions()
	}
	return r.obeyFlags()
}

func (r *reading) readHeadings() error {
	if r.scope == inData {
		return r.readDataHeadings()
	}
	return r.readResultsHeadings()
}

func (r *reading) dropEmpty() error {
	for _, c := range r.with(undecided) {
		// A run that has failed may have left a whole column of values empty, which its heading will show.
		if c.isEmpty && c.meaning != meansValue {
			c.assign(aside, "empty")
		}
	}
	return nil
}

func (r *reading) dropIndex() error {
	for _, c := range r.numeric() {
		if r.isIndex(c) {
			c.assign(aside, whyID)
		}
	}
	return nil
}

// isIndex reports whether a column only numbers the rows. With no telling name
// it must count from 0 or 1, for too long to be chance.
func (r *reading) isIndex(c *column) bool {
	const chance = 4
	if c.Index == 0 && c.Name == "" && len(r.columns) > 1 && r.columns[1].Name != "" {
		return true
	}
	// R calls an index that it reads back X, X.1 or ...1.
	fromR := (c.Name == "X" || c.Name == "X.1" || c.Name == "...1") && !r.has("y") && c.Index <= 2 && c.isWhole &&
		c.rises()
	if fromR {
		return len(r.columns) > 2
	}
	if r.scope == inResults {
		heading := meaningOf(c.Name, inData)
		beforeNames := c.Index == 0 && len(r.columns) > 1 && !r.columns[1].isNumeric
		return c.isWhole && heading == meansID || c.rows > 1 && c.countsRows() && (heading == mayMeanID || beforeNames)
	}
	if r.isCoordinate(c) || !c.countsRows() {
		return false
	}
	others := filter(r.numeric(), func(other *column) bool { return other != c && other.high > other.low })
	fractions := slices.ContainsFunc(others, func(other *column) bool { return !other.isWhole })
	short := c.rows >= chance && c.Index == 0 && len(r.columns) > 2 && fractions
	return len(others) > 0 && (c.rows > 2*chance || short || c.meaning == mayMeanID)
}
