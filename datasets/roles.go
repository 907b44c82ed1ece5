package datasets

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A role is what a column is used for.
type role int

const (
	undecided role = iota
	unchosen       // left out by columns=, but it may hold the classes
	feature
	class
	aside
	identifier
	spareClass // it looks like classes, but is not used
	text
	empty
)

func (s *sheet) withRole(r role) []*column {
	return slices.DeleteFunc(slices.Clone(s.columns), func(c *column) bool { return c.role != r })
}

// assignRoles decides about the columns that no option named.
func (s *sheet) assignRoles(chosen selection, classesApart bool) error {
	var candidates []*column
	for _, c := range s.columns {
		if c.role != undecided && c.role != unchosen {
			continue
		}
		found := s.judge(c)
		if found == text && c.role == undecided && c.holdsMeasurements() {
			return c.invalid.explainWords(c)
		}
		if found == feature && c.role == undecided && s.mayBeID(c) {
			return errors.New("column 1 may hold ids; add the option ignore=1 if so, or else name all the columns to use, as in columns=1-3")
		}
		if found == feature && c.role == unchosen {
			found = aside
		}
		if c.role = found; found == spareClass {
			candidates = append(candidates, c)
		}
	}
	if chosen.Class == "" && !classesApart {
		if err := s.pickClass(candidates, chosen.Columns == ""); err != nil {
			return err
		}
	}
	if s.class == nil {
		return nil
	}
	s.class.role = class
	return s.spell(s.class)
}

// few is a number of classes that even the smallest table may have.
const few = 5

func (s *sheet) judge(c *column) role {
	m := meaningOf(c.name)
	if w := c.words; w != nil {
		switch {
		case len(w.names) == 0:
			return empty
		case m == idName:
			return identifier
		case m == className && len(w.names) == s.rows && s.rows > few: // a label for each row
			return text
		case m == className && !slices.ContainsFunc(w.names, isFractional):
			return spareClass
		case w.tooMany || m == className || c.holdsMeasurements():
			return text
		case c.nominal || m == maybeClassName || len(w.names) > 1 && len(w.names) < s.rows-w.missing && s.groups(w):
			return spareClass
		}
		return text
	}
	unnamedFirst := c.index == 0 && c.name == "" && len(s.columns) > 1 && s.columns[1].name != ""
	switch {
	case m == idName && (len(nameParts(c.name)) == 1 || s.isWhole(c)) || unnamedFirst || s.isIndex(c, m):
		return identifier
	case m == maybeClassName && len(s.columns) > 1 && s.codes(c).count > 0 && !s.isCoordinate(c):
		return spareClass
	}
	return feature
}

// groups reports whether words that repeat divide the rows as classes do,
// unlike names, dates or the odd remark.
func (s *sheet) groups(w *words) bool {
	return (len(w.names) <= few || 2*len(w.names) <= s.rows) && 2*w.missing < s.rows && !datePattern().MatchString(w.names[0])
}

var (
	datePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d{1,4}[-/.:]\d\d?([-/.:]\d|$)`) })
	unitPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[-+(<>~]?(\p{Sc} ?-?[\d.,' ]+\)?|[\d.,' ]*\d[ \x{a0}]?[%\p{Sc}°].?|\d+[.,]\d+ ?[\pL/²³]{1,4}|\d+ [\pL/²³]{1,3}|[\d.,]*\d[.,]\d+\))$`)
	})
	numberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?\d+(\.\d+)?$`) })
)

func isFractional(name string) bool {
	return strings.Contains(name, ".") && numberPattern().MatchString(name)
}

// holdsMeasurements reports whether most words are numbers, with or without a
// unit. To set such a column aside would lose a measurement.
func (c *column) holdsMeasurements() bool {
	w, n := c.words, 0
	for _, name := range w.names {
		if strings.ContainsAny(name, "0123456789") && (unitPattern().MatchString(name) || numberPattern().MatchString(name)) {
			n++
		}
	}
	return !c.declared && !w.keepAll && 2*n > len(w.names)
}

func (f *fault) explainWords(c *column) error {
	if c.missing != nil && c.missing.row < f.row && !unitPattern().MatchString(f.cell) {
		return fmt.Errorf("column %s is empty up to row %d; add the option ignore=%d, or name it in columns= with missing=drop", c.place(), f.row, c.index+1)
	}
	return f.explain(c)
}

// isCoordinate recognises x beside y, and tells that y from the one that
// scikit-learn's users predict.
func (s *sheet) isCoordinate(c *column) bool {
	return strings.EqualFold(c.name, "y") && s.has("x") || c.name == "x" && s.has("y")
}

func (s *sheet) has(name string) bool {
	return slices.ContainsFunc(s.columns, func(c *column) bool { return strings.EqualFold(c.name, name) })
}

func (s *sheet) pickClass(candidates []*column, guess bool) error {
	for _, m := range []meaning{className, maybeClassName} {
		if i := slices.IndexFunc(candidates, func(c *column) bool { return meaningOf(c.name) == m }); i >= 0 {
			s.class = candidates[i]
			return nil
		}
	}
	switch n := len(candidates); {
	case n == 1 || n > 1 && candidates[n-1].nominal: // Weka's classes come last
		s.class = candidates[n-1]
	case n > 1:
		s.notes = append(s.notes, "Several columns could hold the classes; pick one with class=.")
	case guess:
		return s.findCodedClass()
	}
	return nil
}

// describeColumns says in one line what became of each column.
func (s *sheet) describeColumns(classes int) string {
	reasons := map[role]string{class: "the classes", identifier: "an id", spareClass: "categories", text: "not a measurement", empty: "empty", aside: "as asked"}
	if classes > 1 {
		reasons[class] = fmt.Sprintf("%d classes", classes)
	}
	var used, others []string
	for _, c := range s.columns {
		if c.role == feature {
			used = append(used, shorten(c.title()))
		} else {
			others = append(others, fmt.Sprintf("%s (%s)", shorten(c.title()), reasons[c.role]))
		}
	}
	switch {
	case len(others) == 0:
		return fmt.Sprintf("Using every column (%d): %s.", len(used), listed(used))
	case len(used) == 0:
		return fmt.Sprintf("Set aside: %s", listed(others))
	}
	return fmt.Sprintf("Using %d of %d columns: %s. Set aside: %s.", len(used), len(s.columns), listed(used), listed(others))
}
