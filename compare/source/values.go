package source

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// failures says of each row whether its status is that of a failure.
func (r *tableReader) failures() ([]bool, error) {
	failed := make([]bool, r.table.Rows)
	if r.status == nil {
		return failed, nil
	}
	// Beside "ok", an empty cell may well be a run that never got to write it.
	marksSuccess := slices.ContainsFunc(r.status.Words, func(w table.Word) bool { return roles.IsSuccess(w.Text) })
	statuses := r.labelsOf(func(row int) string {
		if marksSuccess {
			return cmp.Or(table.Tidy(r.status.Text(row)), "empty")
		}
		return table.Tidy(r.status.Text(row))
	}, r.status)
	byLevel := make([]bool, len(statuses.texts))
	for level, word := range statuses.texts {
		switch {
		case hasName(r.shared.Succeeded, word):
		case r.isFailure(word):
			byLevel[level] = true
		case word != "" && !roles.IsSuccess(word):
			return nil, r.askStatus(word, statuses, level)
		}
	}
	for row, level := range statuses.Of {
		failed[row] = byLevel[level]
	}
	return failed, nil
}

func (r *tableReader) isFailure(word string) bool {
	return hasName(r.shared.Failed, word) || roles.IsFailure(word)
}

func (r *tableReader) askStatus(word string, statuses labels, level int) error {
	answers := []table.Answer{
		rankLast(word),
		table.Flags("if their values count", "--ok-status="+inList(word)),
	}
	if 2*statuses.Counts()[level] > r.table.Rows { // most runs succeed
		slices.Reverse(answers)
	}
	line := r.table.Line(statuses.First[level])
	return table.Ask(fmt.Sprintf("line %d, %s: %s is not known as a success or a failure", line, r.status,
		table.Quote(word)),
		answers...)
}

func rankLast(word string) table.Answer {
	return table.Flags("to rank such runs last", "--failed-status="+inList(word))
}

// A column with more faulty numbers than this needs correcting, not rows left out.
const mostStrayWords = 2

// value returns the number in a cell. In an export, an empty one gives NaN.
func (r *tableReader) value(c *table.Column, row int, failed bool) (float64, bool, error) {
	v := c.Number(row)
	switch {
	case failed:
		return 0, true, nil
	case !math.IsNaN(v), r.isExport && c.Text(row) == "":
		return v, false, nil
	case r.isFailure(c.Text(row)):
		return 0, true, nil
	}
	text, line := table.Tidy(c.Text(row)), r.table.Line(row)
	answers := []table.Answer{table.Option("omit", line, "to leave out the line")}
	if text == "" {
		cause := fmt.Sprintf(`line %d, %s: the cell is empty; give a number, or "failed" to rank the run last`, line, c)
		return 0, false, table.Ask(cause, answers...)
	}
	numbers, _, words := c.Tally()
	switch {
	case !strings.ContainsFunc(text, unicode.IsDigit) || strings.HasPrefix(text, "#"): // or it is a faulty number
		answers = slices.Insert(answers, 0, rankLast(text))
	case numbers == 0 || words > mostStrayWords:
		return 0, false, fmt.Errorf("line %d, %s: %s is not a number; write plain numbers, without units or marks",
			line, c, table.Quote(text))
	}
	return 0, false, table.Ask(fmt.Sprintf("line %d, %s: %s is not a finite number; correct it if you can",
		line, c, table.Quote(text)), answers...)
}
