package source

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/table"
)

// selectRows keeps the rows that meet the conditions, and returns the columns that those name.
func selectRows(t *table.Table, conditions []Condition) (*table.Table, []int, error) {
	if len(conditions) == 0 {
		return t, nil, nil
	}
	levels := map[int]table.Levels{}
	wanted := map[int]map[int32]bool{}
	for _, condition := range conditions {
		c, err := t.Find(condition.Column)
		if err != nil {
			return nil, nil, fmt.Errorf("--where: %w", err)
		}
		if wanted[c.Index] == nil {
			levels[c.Index], wanted[c.Index] = c.Levels(), map[int32]bool{}
		}
		if err := match(c, levels[c.Index], condition.Value, wanted[c.Index]); err != nil {
			return nil, nil, err
		}
	}
	selected, err := t.Select(func(row int) bool {
		for j, values := range wanted {
			if !values[levels[j].Of[row]] {
				return false
			}
		}
		return true
	})
	if err == nil && selected.Rows == 0 {
		err = fmt.Errorf("no row meets all %d conditions of --where; leave one out", len(conditions))
	}
	return selected, slices.Sorted(maps.Keys(wanted)), err
}

// match marks the levels of a column that have a value, as a name or as a number.
func match(c *table.Column, levels table.Levels, value string, marks map[int32]bool) error {
	number, notNumber := strconv.ParseFloat(value, 64)
	var known []string
	found := false
	for level, row := range levels.First {
		known = append(known, table.Tidy(c.Text(row)))
		if table.Fold(c.Text(row)) == table.Fold(value) || notNumber == nil && c.Number(row) == number {
			marks[int32(level)] = true
			found = true
		}
	}
	if found {
		return nil
	}
	remedy := "it holds " + table.Listed(known)
	if likely := param.Suggest(value, known); likely != "" {
		remedy = "did you mean " + likely + "?"
	}
	return fmt.Errorf("--where: no row has %q in %s; %s", value, c, remedy)
}
