package datasets

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

// choose gives their roles to the columns that the options name.
func (s *sheet) choose(chosen selection) error {
	if chosen.Columns != "" {
		for _, c := range s.columns {
			c.role = unchosen
		}
	}
	for _, option := range []struct {
		key, list string
		role      role
	}{{"columns", chosen.Columns, feature}, {"ignore", chosen.Ignore, aside}} {
		named, err := s.findAll(option.list)
		if err != nil {
			return fmt.Errorf("%s=%s: %w", option.key, option.list, err)
		}
		for _, c := range named {
			c.role = option.role
		}
	}
	if chosen.Class == "" || strings.EqualFold(chosen.Class, "none") {
		return nil
	}
	c, err := s.find(chosen.Class)
	if err != nil {
		return fmt.Errorf("class=%s: %w", chosen.Class, err)
	}
	if c.role == feature {
		return fmt.Errorf("column %s holds the classes, and cannot be in columns= too; take it out, or add class=none", c.place())
	}
	s.class, c.role = c, class
	return nil
}

// findAll resolves a list such as "width+height" or "1,3-5".
func (s *sheet) findAll(list string) ([]*column, error) {
	if list == "" {
		return nil, nil
	}
	if c, err := s.find(list); err == nil {
		return []*column{c}, nil
	}
	var all []*column
	for _, item := range strings.FieldsFunc(list, func(r rune) bool { return r == '+' || r == ',' }) {
		c, err := s.find(item)
		if err == nil {
			all = append(all, c)
		} else if span := s.findRange(item); span != nil {
			all = append(all, span...)
		} else {
			return nil, err
		}
	}
	return all, nil
}

func (s *sheet) findRange(item string) []*column {
	item = strings.Replace(item, "..", "-", 1)
	for i := range item {
		if item[i] != '-' {
			continue
		}
		from, errFrom := s.find(item[:i])
		to, errTo := s.find(item[i+1:])
		if errFrom == nil && errTo == nil && from.index <= to.index {
			return s.columns[from.index : to.index+1]
		}
	}
	return nil
}

// find resolves a number from 1, a name in any letter case, "first" or "last".
// A number in range is always a place, even where columns have numbers for names.
func (s *sheet) find(word string) (*column, error) {
	word = strings.TrimSpace(word)
	place, err := strconv.Atoi(word)
	if err == nil && place >= 1 && place <= len(s.columns) {
		return s.columns[place-1], nil
	}
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		found := slices.DeleteFunc(slices.Clone(s.columns), func(c *column) bool { return !same(c.title(), word) })
		if len(found) > 1 {
			return nil, fmt.Errorf("columns %d and %d are both named %q; give the number", found[0].index+1, found[1].index+1, word)
		} else if len(found) == 1 {
			return found[0], nil
		}
	}
	switch strings.ToLower(word) {
	case "first":
		return s.columns[0], nil
	case "last":
		return s.columns[len(s.columns)-1], nil
	}
	var names []string
	for _, c := range s.columns {
		names = append(names, c.title())
	}
	remedy := fmt.Sprintf("give a number from 1 to %d, or a name: %s", len(names), listed(names))
	if likely := param.Suggest(word, names); likely != "" && err != nil {
		remedy = "did you mean " + likely + "? Or " + remedy
	}
	return nil, fmt.Errorf("there is no column %q; %s", word, remedy)
}

// listed joins names for a message, with a gap in a long list.
func listed(names []string) string {
	const most = 8
	if len(names) > most {
		names = slices.Concat(names[:most-2], []string{"..."}, names[len(names)-1:])
	}
	return strings.Join(names, ", ")
}

func shorten(name string) string {
	const longest = 60
	if len(name) > longest {
		return strings.ToValidUTF8(name[:longest], "") + "..."
	}
	return name
}
