// Package roles decides what the columns of a table are for: in a file of data,
// measurements and classes; in a table of results, methods, instances, runs and
// values. One ordered list of rules serves both, and the manual prints it. What
// the rules do not settle is a [table.Question].
package roles

import (
	"github.com/swarmbench/swarmbench/internal/filter"
)

// A rule decides about columns that no option and no earlier rule has given a role.
type rule struct {
	scope      Scope
	when, then string
	apply      func(*Reading) error
}

var rules = []rule{
	{both, "that is empty", "set aside", give(Empty, "", (*Column).isEmpty)},
	{Data, "that its format declares a coordinate", "a measurement", give(Measurement, "", (*Column).isDeclaredAxis)},
	{Data, "that its format declares the target", "the classes, if its values suit that",
		give(Class, "as the format declares", (*Column).isDeclaredClass)},
	{Results, "among several headed `fold1`, `fold2`..., or 0, 1, 2... after a word for runs",
		"a run; bare numbers are otherwise a question: `--map`", (*Reading).findRunsAcross},
	{both, "under a [known heading](#known-headings)", "what the heading says", (*Reading).readHeadings},
	{both, "that is the index of pandas or R, or counts the rows", "set aside", give(ID, "", (*Column).isIndex)},
	{Results, "that alone could name the instances", "the instances; a question, `--map`, if it could name the methods",
		(*Reading).findNames},
	{both, "with rows named `Total` or `Mean`, or with statistics at its end",
		"a question, `omit=`; but a single such row of results is left out", (*Reading).findSummaries},
	{Data, "of numbers with units, such as `$5` or `5.5 cm`", "a question: `ignore=`",
		give(Measurement, "", (*Column).holdsQuantities)},
	{Data, "that is the only category, and separates another column or shows two [signs](#signs-of-classes)",
		"the classes", (*Reading).findCategory},
	{Data, "of codes, first or last", "the classes, if they sort the rows; a question, `class=`, if they have no name " +
		"or separate another column", (*Reading).findCodes},
	{Data, "of whole numbers that hardly repeat: with nearly all the variance, filling their range, or first and unnamed",
		"a question: `ignore=` or `keep=`", (*Reading).doubtIDs},
	{Data, "of any other numbers", "a measurement", give(Measurement, "", (*Column).isUsable)},
	{Results, "of numbers, beside a column of methods or under a measure's name", "the values. Several are the " +
		"instances if nothing else names those, and otherwise a question: `--measure`", (*Reading).findValues},
	{Results, "that is named like a statistic or another measure, is constant, holds words, or whole numbers among " +
		"fractions, or is far off the others' scale", "a question: `--alg`", (*Reading).doubtMethods},
	{Results, "of any other numbers", "a method, or whatever else the headings name", (*Reading).takeAcross},
	{Results, "that names several measures, or tells rows of one method and instance apart",
		"a question: `--where` or `--map`", (*Reading).checkRepeats},
}

// give makes a rule's action of a test.
func give(role Role, why string, test func(*Column) bool) func(*Reading) error {
	return func(r *Reading) error {
		r.Give(role, why, filter.Keep(r.open, test)...)
		return nil
	}
}

// Decide applies the rules. A column that is still undecided after them is not used.
func (r *Reading) Decide() error {
	for _, rule := range rules {
		if !rule.scope.covers(r.scope) {
			continue
		}
		r.open, r.numbers = r.With(Undecided), r.Numbers()
		if err := rule.apply(r); err != nil {
			return err
		}
	}
	return nil
}
