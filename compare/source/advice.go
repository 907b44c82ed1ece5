package source

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

const layouts = "a table is long, with columns such as algorithm, dataset, run and value; " +
	"or wide, with a column for each method, data set or run; or one of several files with a method each"

var errNoValues = errors.New("no column holds plain numbers, without units such as %; " + layouts)

// mostChoices keeps a question on one screen.
const mostChoices = 6

// An adviser lists the flags that settle what the rules leave open.
type adviser struct{ *roles.Reading }

func (a adviser) ask(d *roles.Doubt) error {
	switch d.Kind {
	case roles.UnnamedMethods:
		return a.askLayout("no heading says which column names the methods")
	case roles.NumberedHeadings:
		return a.askNumbered()
	case roles.SeveralValues:
		return a.askMeasure()
	case roles.SuspectMethods:
		return a.askMethods(d.Causes, d.Columns)
	case roles.SeveralMeasures:
		cause := fmt.Sprintf("%s names several measures or objectives, which cannot be ranked together", d.Columns[0])
		answers := a.selections(d.Columns[0])
		if !a.KnowsInstances() && d.Columns[0].IsHeadedAsObjective() {
			answers = slices.Insert(answers, 0, mapping("if each is a test function", "dataset="+refs(d.Columns[0])))
		}
		return table.Ask(cause, answers...)
	case roles.KindsOfRows:
		return a.askKinds(d.Columns[0])
	case roles.RepeatedRows:
		return a.askRepeats(d.Runs)
	}
	if a.Words() == nil {
		return a.askLayout("no column names the data sets")
	}
	return a.askLayout("no heading says which column names the data sets")
}

// inList writes a name as an item of a flag's list.
func inList(name string) string { return strings.ReplaceAll(name, ",", `\,`) }

// refs writes columns as --map takes them.
func refs(columns ...*roles.Column) string {
	var all []string
	for _, c := range columns {
		all = append(all, c.Ref())
	}
	return strings.Join(all, "+")
}

// mapping returns an answer that is --map with some items, of which any may be empty.
func mapping(condition string, items ...string) table.Answer {
	given := filter.Keep(items, func(item string) bool { return item != "" })
	return table.Flags(condition, "--map", strings.Join(given, ","))
}

func (a adviser) askNumbered() error {
	asNames := mapping("if they name the methods", "algorithm=@header")
	if a.Knows(roles.Method) || slices.ContainsFunc(a.Columns, (*roles.Column).IsHeadedAsMethods) {
		asNames = mapping("if they name the data sets", "dataset=@header")
	}
	return table.Ask("its headings are only numbers", mapping("if they number the runs", "run=@header"), asNames)
}

// askLayout offers the layouts that the undecided columns allow.
func (a adviser) askLayout(cause string) error {
	numbers, words := a.Numbers(), a.Words()
	if numbers == nil && !a.Knows(roles.Value) {
		return errNoValues
	}
	var value string
	if !a.Knows(roles.Value) && a.NamedValues() == nil && len(numbers) == 1 {
		value = "value=" + refs(numbers[0])
	}
	var answers []table.Answer
	if words == nil {
		answers = a.bareLayouts()
	} else {
		answers = a.layoutsWith(words, value)
	}
	// Files of measures, with no names in front, are most often the runs of a method each.
	hasMeasures := a.Knows(roles.Value) || a.NamedValues() != nil || value != "" ||
		filter.All(numbers, (*roles.Column).IsMeasureOrSpread)
	lacksNames := words == nil || numbers != nil && numbers[0].Index < words[0].Index
	if a.SeveralFiles && hasMeasures && lacksNames && !a.KnowsInstances() {
		answers = slices.Insert(answers, 0,
			mapping("if each file is a method, and each row a run", "algorithm=@file,dataset=@none,run=@row", value))
	}
	return table.Ask(cause+"; "+layouts, answers...)
}

// layoutsWith offers those of a table with columns of words. The value is an item of --map, or empty.
func (a adviser) layoutsWith(words []*roles.Column, value string) (answers []table.Answer) {
	isAcross := a.Origins[roles.Run] == roles.Header
	if isAcross && !a.KnowsInstances() { // each row is a method, so their names differ most
		slices.SortStableFunc(words, func(x, y *roles.Column) int { return len(y.Words) - len(x.Words) })
	}
	for i, c := range words[:min(len(words), mostChoices)] {
		var dataset string
		if len(words) > 1 && !a.KnowsInstances() && !isAcross {
			dataset = "dataset=" + refs(slices.Delete(slices.Clone(words), i, i+1)[0])
		}
		answers = append(answers, mapping("if "+c.Title()+" names the methods", "algorithm="+refs(c), dataset, value))
	}
	datasets := "dataset=" + refs(append(a.With(roles.Dataset), words...)...)
	if len(a.Numbers()) > 1 && !a.Knows(roles.Value) {
		answers = append(answers, mapping("if each column of numbers is a method", "algorithm=@header", datasets))
	}
	return append(answers, mapping("if the file is one method", "algorithm=@file", datasets, value))
}

// bareLayouts offers those of a table of nothing but numbers.
func (a adviser) bareLayouts() (answers []table.Answer) {
	columns := filter.Keep(a.With(roles.Undecided, roles.Setting), func(c *roles.Column) bool { return c.IsNumeric })
	runs := "run=@row"
	if a.Knows(roles.Run) {
		runs = ""
	}
	if a.SeveralFiles {
		answers = append(answers,
			mapping("if each file is a method, and each column a data set", "algorithm=@file", "dataset=@header", runs),
			mapping("if each file is a data set, and each column a method", "algorithm=@header", "dataset=@file", runs))
	}
	// Settings that describe the instances lead the rows, and repeat.
	end := slices.IndexFunc(columns, func(c *roles.Column) bool { return 2*len(a.Levels(c).First) > a.Table.Rows })
	if end <= 0 && len(columns) > 2 && (columns[0].Role == roles.Setting || columns[0].IsWhole && !columns[1].IsWhole) {
		end, runs = 1, ""
	}
	if end > 0 && len(columns)-end > 1 {
		names := strings.Join(table.Titles(roles.Plain(columns[:end])), " and ")
		answers = append(answers,
			mapping("if the instances are named by "+names, "algorithm=@header", "dataset="+refs(columns[:end]...), runs))
	}
	return append(answers,
		mapping("if each column is a method, and each row a run", "algorithm=@header,dataset=@none,run=@row"),
		mapping("if each column is a method, and each row a data set", "algorithm=@header,dataset=@row"))
}

func (a adviser) askMeasure() error {
	numbers := a.Numbers()
	switch {
	case a.Measure != "":
		return errNoColumn(a.Measure, numbers)
	case numbers == nil:
		return errNoValues
	}
	q := table.Ask("several columns hold numbers: " + table.Listed(table.Titles(roles.Plain(numbers))))
	// F1 is a measure, but beside F2 a test function.
	others := filter.Drop(numbers, isMeasureOrStatistic)
	areAlike := filter.All(numbers, func(c *roles.Column) bool { return c.IsWhole == numbers[0].IsWhole })
	if !a.KnowsInstances() && (2*len(others) > len(numbers) || 2*len(others) == len(numbers) && areAlike) {
		q.Answers = append(q.Answers, mapping("if each is a data set", "dataset=@header"))
	}
	slices.SortStableFunc(numbers, func(x, y *roles.Column) int { return remoteness(x) - remoteness(y) })
	for _, c := range numbers[:min(len(numbers), mostChoices)] {
		answer := table.Flags("to compare by "+table.Shorten(c.Title()), "--measure", c.Name)
		if c.Ref() != c.Name {
			answer = mapping(answer.If, "value="+refs(c))
		}
		q.Answers = append(q.Answers, answer)
	}
	return q
}

func isMeasureOrStatistic(c *roles.Column) bool {
	return c.IsMeasureOrSpread() || roles.IsSummary(c.Name)
}

// remoteness puts a mean or a score before a cost, and that before a count or a deviation.
func remoteness(c *roles.Column) int {
	d, known := roles.DirectionOf(c.Name)
	switch {
	case roles.IsSummary(c.Name) || known && !d.Relative || strings.HasSuffix(c.Key, "score"):
		return 0
	case known:
		return 1
	}
	return 2
}

// askMethods offers the columns that are above suspicion, and all.
func (a adviser) askMethods(causes []string, methods []*roles.Column) error {
	numbers := a.Across()
	if err := checkHeadings(numbers); err != nil {
		return err
	}
	listing := func(condition string, columns []*roles.Column) table.Answer {
		isMean := func(c *roles.Column) bool {
			stem := withoutMean(c.Name)
			return stem != c.Name && !a.Has(roles.Keyword(stem))
		}
		areMeans := filter.All(columns, isMean)
		var names []string
		for _, c := range columns {
			name := c.Name
			if areMeans {
				name = withoutMean(name)
			}
			names = append(names, inList(name))
		}
		return table.Flags(condition, "--alg", strings.Join(names, ","))
	}
	mean := max(0, slices.IndexFunc(numbers, func(c *roles.Column) bool { return roles.IsSummary(c.Name) }))
	value := "value=" + refs(numbers[mean])
	// Where most columns are statistics or measures, the methods are elsewhere.
	areElsewhere := len(methods) < 2 || 2*len(filter.Keep(numbers, isMeasureOrStatistic)) > len(numbers)
	names := a.First(roles.Dataset)
	var answers []table.Answer
	switch {
	case areElsewhere && !a.SeveralFiles && names != nil && !roles.Results.IsHeading(names.Name):
		answers = append(answers, mapping("if each row is a method", "algorithm="+refs(names), "dataset=@none", value))
	case methods == nil || areElsewhere && a.SeveralFiles:
		answers = append(answers, mapping("if each file is a method", "algorithm=@file", value))
	}
	if methods != nil {
		answers = append(answers, listing("if those are no methods", methods))
	}
	cause := "not every column looks like a method: " + strings.Join(causes, "; ")
	return table.Ask(cause, append(answers, listing("if all are methods", numbers))...)
}

// selections offers the first values of a column, with any for testing or for the mean in front.
func (a adviser) selections(c *roles.Column) (answers []table.Answer) {
	for _, row := range a.Levels(c).First {
		name := table.Tidy(c.Text(row))
		answer := table.Flags("for those rows alone", "--where", c.Ref()+"="+name)
		if strings.HasPrefix(roles.Keyword(name), "test") || roles.IsSummary(name) {
			answers = slices.Insert(answers, 0, answer)
		} else if len(answers) < mostChoices {
			answers = append(answers, answer)
		}
	}
	return answers[:min(len(answers), mostChoices)]
}

// askKinds asks what a column is that tells rows apart.
func (a adviser) askKinds(c *roles.Column) error {
	cause := fmt.Sprintf("rows of one method and instance differ in %s, so they may be no repeats", c)
	with := func(others ...roles.Role) string { return refs(append(a.With(others...), c)...) }
	asInstances := mapping("if each is another instance", "dataset="+with(roles.Dataset, roles.Instance))
	asRuns := mapping("if it only tells runs apart", "run="+with(roles.Run))
	asRows := mapping("if each row is a run of its own", "run=@row")
	asMethods := mapping("if each is another method", "algorithm="+with(roles.Method))
	mayNumberRuns := c.Role != roles.Setting && (a.KnowsInstances() || !a.Knows(roles.Run))
	count, selections := len(a.Levels(c).First), a.selections(c)
	switch {
	case c.Role == roles.Seed || mayNumberRuns && (c.IsGapless(count) || count == a.Table.Rows && count > mostChoices):
		return table.Ask(cause, asRuns, asInstances, selections[0])
	case c.IsNumeric && count > mostChoices && !a.Knows(roles.Run): // too many for a setting, so a further result
		return table.Ask(cause, asRows, asInstances, selections[0], asMethods)
	case c.IsNumeric || !a.KnowsInstances():
		return table.Ask(cause, asInstances, selections[0], asMethods, asRuns, asRows)
	}
	return table.Ask(cause, append(selections, asInstances, asMethods, asRuns)...)
}

// askRepeats asks about the rows that give a result again.
func (a adviser) askRepeats(runs table.Levels) error {
	rows := runs.Repeats()
	line, earlier := a.Table.Line(rows[0]), a.Table.Line(runs.First[runs.Of[rows[0]]])
	answers := []table.Answer{table.Option("omit", line, "if it is there by mistake")}
	if a.Origins[roles.Run] != roles.Header {
		answers = append(answers, mapping("if each row is a run of its own", "run=@row"))
	}
	if 2*len(rows) >= a.Table.Rows {
		slices.Reverse(answers)
	}
	return table.Ask(fmt.Sprintf("line %d gives a result that line %d has given", line, earlier), answers...)
}
