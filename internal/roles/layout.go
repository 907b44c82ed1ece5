package roles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/table"
)

// A method may be called "model", and "split" may hold "train" and "test".
func (c *Column) holdsNames() bool { return c.IsWhole || !c.IsNumeric }

func (c *Column) namesInstances() bool { return !c.IsNumeric || c.IsWhole && c.Key != "instances" }

func (c *Column) numbersRuns() bool {
	stem := func(w table.Word) string { return strings.Trim(table.Fold(w.Text), "0123456789") }
	isAlike := func(w table.Word) bool { return w.Text == "" || isStatistic(w.Text) || stem(w) == stem(c.Words[0]) }
	return c.IsWhole || !c.IsNumeric && strings.ContainsAny(c.Text(0), "0123456789") && filter.All(c.Words, isAlike)
}

func (c *Column) isNoMethod() bool {
	isOtherLetter := func(other *Column) bool {
		return len(other.Name) == 1 && !among(other.Key, "n d k") && (other.Name == other.Key) == (c.Name == c.Key)
	}
	return !c.Listed && (len(c.Name) > 1 || !slices.ContainsFunc(c.in.Columns, isOtherLetter))
}

// numberedHeading has the words before and after a number.
var numberedHeading = lazily(`^(\D*)\d+(\D*)$`)

// pattern is "fold#" for "fold3", and empty for a heading that numbers no runs.
func (c *Column) pattern() string {
	parts := numberedHeading().FindStringSubmatch(c.Name)
	if parts == nil || c.Listed {
		return ""
	}
	countsBare := parts[1]+parts[2] == "" && (c.in.Has("0", "1") || c.in.Has("1", "2"))
	if countsBare || fits(formsOf(wordsOf(parts[1])), runHeadings+" seed") {
		return parts[1] + "#" + parts[2]
	}
	return ""
}

func (r *Reading) findRunsAcross() error {
	numbered := filter.Keep(r.numbers, func(c *Column) bool { return c.pattern() != "" })
	if numbered == nil || r.IsWide() || r.Knows(Run) || r.Knows(Value) {
		return nil
	}
	pattern := numbered[0].pattern()
	numbered = filter.Keep(numbered, func(c *Column) bool { return c.pattern() == pattern })
	if len(numbered) < 2 {
		return nil
	}
	corner := r.Columns[0]
	if !corner.IsNumeric && fits(corner.forms, runHeadings) {
		corner.forms = nil // its heading is about the others
	} else if pattern == "#" {
		return &Doubt{Kind: NumberedHeadings}
	}
	r.Origins[Run] = Header
	r.Give(Value, "as they count", numbered...)
	return nil
}

func (r *Reading) findNames() error {
	const mostMethods = 6 // to compare on a few data sets
	words, first := r.Words(), r.Columns[0]
	hasOneMeasure := len(r.numbers) == 1 || len(r.With(Value)) == 1 || r.NamedValues() != nil
	hasRuns := r.Knows(Run) || r.Knows(Seed)
	seeksMethods := !r.Knows(Method) && !r.IsWide()
	isNumbered := first.Role == ID || first.Role == Undecided && first.Key == "name"
	wordsRepeat := words != nil && words[0].words < r.Table.Rows
	leadsWideTable := words != nil && words[0] == first && seeksMethods && !wordsRepeat
	mayBeTransposed := leadsWideTable && !r.KnowsInstances() && len(r.numbers) > max(mostMethods, 2*r.Table.Rows)
	switch {
	case seeksMethods && (wordsRepeat && hasOneMeasure || mayBeTransposed):
		return &Doubt{Kind: UnnamedMethods}
	case r.KnowsInstances() || r.Origins[Method] == InColumns: // nothing is lacking
	case len(words) == 1 || leadsWideTable:
		r.Give(Dataset, "as it names the rows", words[0])
	case words != nil:
		return &Doubt{Kind: UnnamedDatasets}
	case r.Knows(Method), hasOneMeasure && (hasRuns || !isNumbered): // the rows are runs on one instance
	case r.SeveralFiles || !hasRuns && !isNumbered:
		return &Doubt{Kind: UnnamedDatasets}
	case !hasRuns:
		r.Give(Dataset, "as it numbers the rows", first)
	}
	return nil
}

func (r *Reading) findValues() error {
	given, named := r.With(Value), r.NamedValues()
	isOneMethod := len(given) == 1 || given == nil && r.numbers != nil && filter.All(r.numbers, (*Column).isMeasure)
	switch {
	case !r.Knows(Method) && !r.IsWide() && !isOneMethod:
		r.Origins[Method] = Header
	case r.IsWide() || given != nil:
	case named != nil && r.Measure == "":
		r.Give(Value, "by its heading", named[0])
	case len(r.numbers) > 1 && !r.KnowsInstances() && !slices.ContainsFunc(r.numbers, (*Column).IsMeasureOrSpread):
		r.Origins[Dataset] = Header
	case len(r.numbers) == 1 && r.Measure == "":
		r.Give(Value, "as no other holds numbers", r.numbers[0])
	default:
		return &Doubt{Kind: SeveralValues}
	}
	r.Origins[Method] = cmp.Or(r.Origins[Method], File)
	return nil
}
