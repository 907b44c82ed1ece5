package roles

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/filter"
)

// A heading fits a word in the plural too, and before "name" or "id". A star
// stands for any other words, and dots for four letters or more. The earlier word is preferred.
const (
	methodHeadings  = "algorithm method alg algo solver classifier model optimizer optimiser estimator"
	datasetHeadings = "dataset data problem function benchmark"
	runHeadings     = "run trial rep repeat repetition replicate execution resample fold split"
	valueHeadings   = "value result score indicatorvalue sse cuts"
	classHeadings   = "class label target species classlabel clusterid groundtruth"
	idHeadings      = "id index idx rowid rowname rownumber uuid identifier level0 unnamed*"
	amountHeadings  = "*income income* *salary *price *population *revenue *sales *amount *balance *area *count time year"
)

// A term gives a role to the columns under some headings, if their values suit it.
type term struct {
	scope       Scope
	role        Role
	suits       func(*Column) bool
	when, words string
}

var vocabulary = []term{
	{Results, Method, (*Column).holdsNames, "words or whole numbers", methodHeadings},
	{Results, Dataset, (*Column).holdsNames, "words or whole numbers", datasetHeadings},
	{Results, Instance, (*Column).namesInstances, "words; or whole numbers, unless it counts them", "instance"},
	{Results, Run, (*Column).numbersRuns, "whole numbers, or one word with numbers", runHeadings},
	{Results, Seed, (*Column).holdsNames, "words or whole numbers", "seed randomstate"},
	{Results, Status, (*Column).holdsNames, "words or whole numbers", "status state *status"},
	{Results, Subject, func(c *Column) bool { return !c.IsNumeric }, "words", "metric measure indicator objective objf"},
	{Results, Detail, func(c *Column) bool { return c.in.Origins[Method] == InColumns }, "anything, in a long table",
		"k group hit budget machine control defaultmeasure costof objectiveof testshare unmetered"},
	{Results, Setting, (*Column).isNoMethod, "anything; but a letter may be a method beside others of its case",
		"n d k size rows columns samples instances features attributes classes nodes dim dimension year " +
			"optimum optimal lb ub fmin bks bestknown note remark comment"},
	{Data, Class, (*Column).mayHoldClasses, "words or whole numbers that repeat", classHeadings},
	{Data, NoClasses, func(*Column) bool { return true }, "anything else", classHeadings},
	{Data, ID, func(*Column) bool { return true }, "anything", idHeadings},
	{Data, Class, (*Column).holdsFewValues, "words that repeat, or codes",
		"*class *label *labels *target *species *cluster *clusters *variety *cultivar *outcome *diagnosis " +
			"group category type kind quality truth gt y ytrue segment digit decision"},
	{Data, ID, (*Column).holdsNames, "words or whole numbers", "*id id*"},
	{Results, ID, func(c *Column) bool { return c.IsWhole }, "whole numbers", "*id index idx unnamed*"},
	{both, ID, (*Column).isSerial, "numbers that mostly rise by 1; or, in first place, whole numbers that hardly repeat",
		"*no *nr *num *number *code *row *key *obs *case *sample *subject *record *index ...id"},
}

func (r *Reading) readHeadings() error {
	for _, t := range filter.Keep(vocabulary, func(t term) bool { return t.scope.covers(r.scope) }) {
		isOfSeveral := slices.Contains([]Role{Class, NoClasses, ID, Detail, Setting}, t.role)
		columns := headed(r.With(Undecided), t.words)
		if t.role == Class { // the first in the table is preferred
			slices.SortFunc(columns, func(a, b *Column) int { return a.Index - b.Index })
		}
		for _, c := range columns {
			if t.suits(c) && (isOfSeveral || !r.Knows(t.role)) {
				r.Give(t.role, "by its heading", c)
			}
		}
	}
	return nil
}

// headed returns the columns whose headings fit some words, in the order of the words.
func headed(columns []*Column, words string) (found []*Column) {
	for word := range strings.FieldsSeq(words) {
		found = append(found, filter.Keep(columns, func(c *Column) bool { return slices.Contains(c.forms, word) })...)
	}
	return distinct.Of(found)
}

// IsHeading reports whether a word is far likelier to head a column than to be in one.
func (s Scope) IsHeading(word string) bool {
	words := wordsOf(word)
	if s == Results {
		return fits(formsOf(words), methodHeadings+" "+datasetHeadings+" "+runHeadings+" instance")
	}
	isPlain := len(words) == 1 || word == "Unnamed: 0"
	return isPlain && fits(formsOf(words), classHeadings+" "+idHeadings+" name")
}

// lazily compiles a pattern when it is first used, so that commands start fast.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	wordBreaks  = lazily(`(\p{Ll})(\p{Lu})|(ID)(\p{Lu}\p{Ll})`)
	wordPattern = lazily(`[\pL\pN]+`)
)

// wordsOf splits "sample_id" and "SampleID" alike, into lower case.
func wordsOf(heading string) []string {
	return wordPattern().FindAllString(strings.ToLower(wordBreaks().ReplaceAllString(heading, "$1$3 $2$4")), -1)
}

// Keyword reduces a heading to its letters and digits, in lower case.
func Keyword(heading string) string { return strings.Join(wordsOf(heading), "") }

// formsOf lists the entries of the vocabulary that a heading of some words would fit.
func formsOf(words []string) []string {
	if len(words) == 0 {
		return nil
	}
	whole, last := strings.Join(words, ""), words[len(words)-1]
	forms := []string{whole, "*" + last, words[0] + "*"}
	for _, ending := range []string{"s", "es", "name", "id"} {
		if stem, found := strings.CutSuffix(whole, ending); found && len(stem) > 1 {
			forms = append(forms, stem)
		}
	}
	if len(last) > len("lipid") {
		forms = append(forms, "..."+last[len(last)-2:])
	}
	return forms
}

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

func fits(forms []string, list string) bool {
	return slices.ContainsFunc(forms, func(form string) bool { return among(form, list) })
}
