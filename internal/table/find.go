package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

func isListMark(r rune) bool { return r == '+' || r == ',' }

// Find resolves a number from 1, a name in any letter case, "first" or "last".
// A number in range is always a place, even where columns have numbers for names.
func (t *Table) Find(word string) (*Column, error) {
	word = Tidy(word)
	place, notNumber := strconv.Atoi(word)
	if notNumber == nil && place >= 1 && place <= len(t.Columns) {
		return t.Columns[place-1], nil
	}
	found := t.titled(func(title string) bool { return title == word })
	if found == nil {
		found = t.titled(func(title string) bool { return Fold(title) == Fold(word) })
	}
	switch {
	case len(found) > 1:
		return nil, fmt.Errorf("columns %d and %d are both named %q; give the number",
			found[0].Index+1, found[1].Index+1, word)
	case len(found) == 1:
		return found[0], nil
	case strings.EqualFold(word, "first"):
		return t.Columns[0], nil
	case strings.EqualFold(word, "last"):
		return t.Columns[len(t.Columns)-1], nil
	}
	titles := Titles(t.Columns)
	remedy := fmt.Sprintf("give a number from 1 to %d, or a name: %s", len(titles), Listed(titles))
	likely := param.Suggest(word, titles)
	if likely != "" && notNumber != nil {
		remedy = "did you mean " + likely + "? Or " + remedy
	}
	return nil, fmt.Errorf("there is no column %q; %s", word, remedy)
}

func (t *Table) titled(match func(title string) bool) []*Column {
	var found []*Column
	for _, c := range t.Columns {
		if match(c.Title()) {
			found = append(found, c)
		}
	}
	return found
}

// Titles returns the titles of some columns, cut short if they are long.
func Titles(columns []*Column) []string {
	titles := make([]string, len(columns))
	for i, c := range columns {
		titles[i] = Shorten(c.Title())
	}
	return titles
}

// FindAll resolves a list such as "width+height" or "1,3-5".
func (t *Table) FindAll(list string) ([]*Column, error) {
	if list == "" {
		return nil, nil
	}
	if c, err := t.Find(list); err == nil {
		return []*Column{c}, nil
	}
	var all []*Column
	for _, item := range strings.FieldsFunc(list, isListMark) {
		c, err := t.Find(item)
		if err == nil {
			all = append(all, c)
			continue
		}
		span := t.findRange(item)
		if span == nil {
			return nil, err
		}
		all = append(all, span...)
	}
	return all, nil
}

func (t *Table) findRange(item string) []*Column {
	item = strings.Replace(item, "..", "-", 1)
	for i := range item {
		if item[i] != '-' {
			continue
		}
		from, errFrom := t.Find(item[:i])
		to, errTo := t.Find(item[i+1:])
		if errFrom == nil && errTo == nil && from.Index <= to.Index {
			return t.Columns[from.Index : to.Index+1]
		}
	}
	return nil
}

// A lineSet is ranges of lines, with both ends included.
type lineSet []lineRange

type lineRange struct{ from, to int }

// noLines, in a list of lines to omit, says that the others are all rows.
const noLines = "none"

// KeepsEveryRow reports whether the user has said that no further row is to be left out.
func (t *Table) KeepsEveryRow() bool {
	return strings.Contains(strings.ToLower(t.options.Omit), noLines)
}

// AskOmit asks whether to leave out some rows, which are in order.
func (t *Table) AskOmit(cause string, rows []int, condition string) error {
	const longestList = 1000 // characters, which still fit a screen
	keep, list := Option("omit", noLines, "if they are like any other"), t.lines(rows)
	if len(list) > longestList {
		return Ask(fmt.Sprintf("%s, one of %d; remove them from the file %s", cause, len(rows), condition), keep)
	}
	return Ask(cause, Option("omit", list, condition), keep)
}

func (t *Table) lines(rows []int) string {
	var items []string
	for i := 0; i < len(rows); i++ {
		from := t.Line(rows[i])
		for i+1 < len(rows) && rows[i+1] == rows[i]+1 {
			i++
		}
		item := strconv.Itoa(from)
		if to := t.Line(rows[i]); to > from {
			item += "-" + strconv.Itoa(to)
		}
		items = append(items, item)
	}
	return strings.Join(items, "+")
}

// parseLines reads a list such as "1-3+152".
func parseLines(list string) (lineSet, error) {
	var set lineSet
	for _, item := range strings.FieldsFunc(strings.ReplaceAll(list, "..", "-"), isListMark) {
		if strings.EqualFold(item, noLines) {
			continue
		}
		first, last, isRange := strings.Cut(item, "-")
		if !isRange {
			last = first
		}
		from, errFrom := strconv.Atoi(first)
		to, errTo := strconv.Atoi(last)
		if errFrom != nil || errTo != nil || from < 1 || to < from {
			return nil, fmt.Errorf("omit=%s: give lines by their numbers from 1, as in 2 or 1-3+152", list)
		}
		set = append(set, lineRange{from: from, to: to})
	}
	return set, nil
}

func (s lineSet) has(line int) bool {
	return slices.ContainsFunc(s, func(r lineRange) bool { return r.from <= line && line <= r.to })
}
