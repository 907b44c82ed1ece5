package reports

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// mostDigits is all that a float64 holds.
const mostDigits = 17

// Print fits tables and figures to a paper. It changes no test and no ranking.
// What it leaves at zero is as the study has it.
type Print struct {
	// Rename gives methods and instances their names for print.
	Rename map[string]string
	// Order lists the methods that come first, by either of their names. The
	// others follow in their own order.
	Order []string
	// Digits is the number of significant digits of every value.
	Digits int
	// Columns is 2 for a paper in two columns.
	Columns    int
	Monochrome bool
	// OmitNotes leaves off the notes below the tables.
	OmitNotes bool
}

func (p Print) check() error {
	switch {
	case p.Digits < 0 || p.Digits > mostDigits:
		return optionErrorf("the number of digits is %d; give one from 1 to %d", p.Digits, mostDigits)
	case p.Columns < 0 || p.Columns > 2:
		return optionErrorf("the number of columns is %d; give 1 or 2", p.Columns)
	}
	return nil
}

// resolve returns p with every name turned into a label, on top of a study's wishes.
func (p Print) resolve(study model.Print, methods, instances catalogue) (Print, error) {
	if err := p.check(); err != nil {
		return Print{}, err
	}
	resolved := Print{
		Rename:     map[string]string{},
		Order:      study.Order,
		Digits:     cmp.Or(p.Digits, study.Digits),
		Columns:    cmp.Or(p.Columns, study.Columns),
		Monochrome: p.Monochrome || study.Monochrome,
		OmitNotes:  p.OmitNotes,
	}
	maps.Copy(resolved.Rename, study.Rename)
	everything := slices.Concat(methods, instances).printedAs(study.Rename)
	for _, from := range slices.Sorted(maps.Keys(p.Rename)) {
		label, err := everything.one("name to change", from)
		if err != nil {
			return Print{}, err
		}
		resolved.Rename[label] = strings.TrimSpace(p.Rename[from])
		if resolved.Rename[label] == "" {
			return Print{}, optionErrorf("the new name of %s is empty; give one, as in %s=NAME", from, from)
		}
	}
	for _, named := range []catalogue{methods, instances} {
		if err := resolved.checkDistinct(named); err != nil {
			return Print{}, err
		}
	}
	if len(p.Order) == 0 {
		return resolved, nil
	}
	var err error
	resolved.Order, err = methods.printedAs(resolved.Rename).all("method", p.Order)
	return resolved, err
}

func (p Print) checkDistinct(named catalogue) error {
	owner := map[string]string{}
	for _, item := range named {
		name := p.name(item.label)
		if other, taken := owner[name]; taken {
			return optionErrorf("%s and %s would both be printed as %s; rename one of them", other, item.label, name)
		}
		owner[name] = item.label
	}
	return nil
}

// name returns the name for print of a method or an instance.
func (p Print) name(label string) string { return cmp.Or(p.Rename[label], label) }

// marked returns a method's name for print, with the marks of its footnotes.
func (p Print) marked(label string, footnotes []compare.Footnote) string {
	return p.name(label) + marksOf(label, footnotes)
}

// ordered sorts the labels of methods for print.
func (p Print) ordered(labels []string) []string {
	first := filter.Keep(p.Order, func(label string) bool { return slices.Contains(labels, label) })
	rest := filter.Keep(labels, func(label string) bool { return !slices.Contains(first, label) })
	return slices.Concat(first, rest)
}

// view gives an analysis its names, order and styles. The styles go by labels,
// so that a method keeps its look under any name.
func (p Print) view(a *compare.Analysis, order []string, styles map[string]figure.Style) present.View {
	name := func(label string) string { return p.marked(label, a.Footnotes) }
	v := present.View{
		Analysis: a.Renamed(name, p.name),
		Title:    cmp.Or(a.Measure.Title, a.Measure.Name, "value"),
		Digits:   p.Digits,
		Styles:   map[string]figure.Style{},
	}
	for _, label := range p.ordered(order) {
		if slices.Contains(a.Algorithms, label) {
			v.Methods = append(v.Methods, name(label))
			v.Styles[name(label)] = styles[label]
		}
	}
	return v
}

func (p Print) layout() doc.Layout {
	return doc.Layout{Columns: p.Columns, Monochrome: p.Monochrome, OmitNotes: p.OmitNotes}
}

// flags returns the options as those of the report command.
func (p Print) flags() []string {
	var flags []string
	if len(p.Rename) > 0 {
		changes := present.Map(slices.Sorted(maps.Keys(p.Rename)), func(from string) string {
			return from + "=" + p.Rename[from]
		})
		flags = append(flags, "--rename", listFlag(changes))
	}
	if len(p.Order) > 0 {
		flags = append(flags, "--order", listFlag(p.Order))
	}
	if p.Digits > 0 {
		flags = append(flags, "--digits", strconv.Itoa(p.Digits))
	}
	if p.Columns > 0 {
		flags = append(flags, "--columns", strconv.Itoa(p.Columns))
	}
	if p.Monochrome {
		flags = append(flags, "--monochrome")
	}
	if p.OmitNotes {
		flags = append(flags, "--no-notes")
	}
	return flags
}

// listFlag joins the items of a flag, within which a comma takes a backslash.
func listFlag(items []string) string {
	return strings.Join(present.Map(items, strings.NewReplacer(",", `\,`).Replace), ",")
}
