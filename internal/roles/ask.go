package roles

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/table"
)

// This file words the questions about tables of results.

const layouts = "a table is long, with columns such as algorithm, dataset, run and value; " +
	"or wide, with a column for each method, data set or run; or one of several files with a method each"

var errNoValues = errors.New("no column holds plain numbers, without units such as %; " + layouts)

// mostChoices keeps a question on one screen.
const mostChoices = 6

// InList writes a name as an item of a flag's list.
func InList(name string) string { return strings.ReplaceAll(name, ",", `\,`) }

func refs(columns ...*column) string {
	var all []string
	for _, c := range columns {
		all = append(all, c.Ref())
	}
	return strings.Join(all, "+")
}

func mapping(condition, format string, args ...any) table.Answer {
	return table.Flags(condition, "--map", fmt.Sprintf(format, args...))
}

// askLayout offers the layouts that the open columns allow.
func (r *reading) askLayout(cause string) error {
	values, words := r.open()
	q := table.Ask(cause + "; " + layouts)
	offer := func(condition, format string, args ...any) {
		q.Answers = append(q.Answers, mapping(condition, format, args...))
	}
	valueFlag := ""
	if len(values) > 0 && r.first(value) == nil && r.chosen() == nil {
		valueFlag = ",value=" + refs(values[len(values)-1])
	}
	rowNames := "dataset=@row"
	switch {
	case len(values) == 0 && r.first(value) == nil:
		return errNoValues
	case len(words) > 1 && !r.knowsInstances() && r.origins[run] != Header:
		first, second := words[0], words[1]
		offer("if "+first.Title()+" names the methods", "algorithm=%s,dataset=%s%s", refs(first), refs(second), valueFlag)
		offer("if "+second.Title()+" does", "algorithm=%s,dataset=%s%s", refs(second), refs(first), valueFlag)
		rowNames = "dataset=" + refs(words...)
	case len(words) > 0:
		for _, c := range words[:min(len(words), mostChoices)] {
			offer("if "+c.Title()+" names the methods", "algorithm=%s%s", refs(c), valueFlag)
		}
		offer("if the file is one method", "algorithm=@file,dataset=%s%s", refs(append(r.with(dataset), words[0])...),
			valueFlag)
		return q
	default:
		r.offerBareLayouts(offer)
	}
	if len(values) > 1 {
		offer("if each column is a method, and each row a data set", "algorithm=@header,%s", rowNames)
	}
	return q
}

// offerBareLayouts is for a table of nothing but numbers.
func (r *reading) offerBareLayouts(offer func(condition, format string, args ...any)) {
	values := filter(r.columns, func(c *column) bool {
		return c.isNumeric && (c.role == undecided || c.why == whySetting)
	})
	runs := ",run=@row"
	if r.knows(run) {
		runs = ""
	}
	if r.flags.SeveralFiles {
		offer("if each file is a method, and each column a data set", "algorithm=@file,dataset=@header%s", runs)
	}
	// Settings that describe the instances lead the rows, and repeat.
	end := slices.IndexFunc(values, func(c *column) bool { return 2*len(c.distinct()) > min(c.rows, sampleRows) })
	if end <= 0 && len(values) > 2 && (values[0].why == whySetting || values[0].isWhole && !values[1].isWhole) {
		end, runs = 1, ""
	}
	if end > 0 && len(values)-end > 1 {
		names := strings.Join(table.Titles(plain(values[:end])), " and ")
		offer("if the instances are named by "+names, "algorithm=@header,dataset=%s%s", refs(values[:end]...), runs)
	}
	offer("if each column is a method, and each row a run", "algorithm=@header,dataset=@none,run=@row")
}

func (r *reading) askMeasure(values []*column) error {
	// The mean, or a known measure, is likelier to be wanted than a count or a deviation.
	likelihood := func(c *column) int {
		d, known := DirectionOf(c.Name)
		switch {
		case IsSummary(c.Name) || known && !d.Relative:
			return 0
		case known:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(values, func(a, b *column) int { return likelihood(a) - likelihood(b) })
	q := table.Ask("several columns hold numbers: " + table.Listed(table.Titles(plain(values))))
	for _, c := range values[:min(len(values), mostChoices)] {
		answer := table.Flags("to compare by "+table.Shorten(c.Title()), "--measure", c.Name)
		if c.Ref() != c.Name {
			answer = mapping(answer.If, "value=%s", refs(c))
		}
		q.Answers = append(q.Answers, answer)
	}
	// F1 is a measure, but beside F2 a test function.
	if !r.knowsInstances() && 2*len(filter(values, (*column).isMeasureOrStatistic)) <= len(values) {
		q.Answers = slices.Insert(q.Answers, 0, mapping("if each is a data set", "dataset=%s", Header))
	}
	return q
}

// selections offers the first values of a column, with any for testing or for the mean in front.
func (r *reading) selections(c *column) []table.Answer {
	var answers []table.Answer
	for _, row := range LevelsOf(r.table, c.Column).First {
		name := table.Tidy(c.Text(row))
		answer := table.Flags("for those rows alone", "--where", c.Ref()+"="+name)
		if strings.HasPrefix(keyword(name), "test") || IsSummary(name) {
			answers = slices.Insert(answers, 0, answer)
		} else if len(answers) < mostChoices {
			answers = append(answers, answer)
		}
	}
	return answers[:min(len(answers), mostChoices)]
}

// askAbout asks what a column is that tells rows apart.
func (r *reading) askAbout(c *column) error {
	with := func(of role) string { return refs(append(r.with(of), c)...) }
	instances := slices.Concat(r.with(dataset), r.with(instance), []*column{c})
	asInstances := mapping("if each is another instance", "dataset=%s", refs(instances...))
	asRuns := mapping("if it only tells runs apart", "run=%s", with(run))
	asMethods := mapping("if each is another method", "algorithm=%s", with(method))
	count := len(LevelsOf(r.table, c.Column).First)
	selections := r.selections(c)
	answers := append(slices.Clone(selections), asInstances, asMethods, asRuns)
	switch {
	case c.meaning == meansRun && c.isNumeric, c.isWhole && c.isGapless(count), count == c.rows:
		answers = []table.Answer{asRuns, asInstances, selections[0]}
	case c.isNumeric || !r.knowsInstances():
		answers = []table.Answer{asInstances, selections[0], asMethods, asRuns}
	}
	return table.Ask(fmt.Sprintf("rows of one method and instance differ in %s, so they may be no repeats", c), answers...)
}
