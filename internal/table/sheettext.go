package table

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// A sheetText is a sheet as tab-separated text, a line for each row, so that it meets the same rules
// as a CSV file. It holds rows without their empty ends, and pads them as they are read.
type sheetText struct {
	*survey
	datesFrom1904, decimalComma bool
	// hasFractions says that some number is written with a decimal mark.
	hasFractions bool
	// above holds the latest merged cell of each column.
	above []mergedCell
	// pastHeader says that some row has had a number.
	pastHeader bool

	lines  []sheetLine
	width  int
	bytes  int
	unread bytes.Buffer
}

type mergedCell struct {
	text    string
	lastRow int
}

type sheetLine struct {
	text  string
	cells int
}

// add takes the stored values of the next row.
func (s *sheetText) add(cells []string) error {
	row := len(s.lines) + 1
	for j, stored := range cells {
		cells[j] = s.spell(stored, s.kind(position{row: row, column: j + 1}))
	}
	if len(cells) > 0 {
		cells = s.fillMerged(cells, row)
	}
	// Text skips a line that starts as a comment does, but a row with further cells is none.
	if len(cells) > 1 && isComment([]byte(cells[0])) {
		cells[0] = quoteCell(cells[0])
	}
	line := sheetLine{text: strings.Join(cells, "\t"), cells: len(cells)}
	s.lines = append(s.lines, line)
	s.width = max(s.width, len(cells))
	s.bytes += len(line.text)
	if s.bytes > MaxHeldBytes {
		return errors.New("its text is over 1 GiB, which is the limit")
	}
	return nil
}

func quoteCell(text string) string { return `"` + strings.ReplaceAll(Tidy(text), `"`, `""`) + `"` }

func (s *sheetText) spell(stored string, kind cellKind) string {
	switch {
	case strings.ContainsAny(stored, "\"\t\r\n"):
		return quoteCell(stored)
	case kind == textCell:
		return stored
	}
	value, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil:
		return stored
	case kind == truthCell:
		return strings.ToUpper(strconv.FormatBool(value != 0))
	case kind == dateCell:
		return s.spellDate(value)
	case !strings.Contains(stored, "."):
		return stored
	}
	// Excel stores 5.1 as 5.0999999999999996, which is the same number but another name and precision.
	format := byte('f')
	if strings.ContainsAny(stored, "eE") {
		format = 'g'
	}
	text := strconv.FormatFloat(value, format, -1, 64)
	s.hasFractions = s.hasFractions || strings.Contains(text, ".")
	if s.decimalComma {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// spellDate follows ISO 8601, since a format such as yyyymmdd would show a number.
func (s *sheetText) spellDate(days float64) string {
	const lastDay = 2958465 // of the year 9999
	if math.IsNaN(days) || days < 0 || days > lastDay+1 {
		return "########" // as a spreadsheet shows it
	}
	date, _ := excelize.ExcelDateToTime(days, s.datesFrom1904)
	switch {
	case days < 1:
		return date.Format(time.TimeOnly)
	case days == math.Trunc(days):
		return date.Format(time.DateOnly)
	}
	return date.Format(time.DateTime)
}

// fillMerged repeats the text of a merged cell in each of its rows of data. A title or a heading stands once.
func (s *sheetText) fillMerged(cells []string, row int) []string {
	s.pastHeader = s.pastHeader || slices.ContainsFunc(cells, startsWithNumber)
	for j, merged := range s.above {
		if s.pastHeader && row <= merged.lastRow {
			cells = extended(cells, j+1)
			cells[j] = merged.text
		}
	}
	for j, text := range cells {
		lastRow, isMerged := s.mergedTo[position{row: row, column: j + 1}]
		if isMerged {
			s.above = extended(s.above, j+1)
			s.above[j] = mergedCell{text: text, lastRow: lastRow}
		}
	}
	return cells
}

func startsWithNumber(cell string) bool {
	return leadingDigits([]byte(strings.TrimLeft(cell, "+-−."))) > 0
}

// extended adds zeros to a list that is shorter than n.
func extended[T any](list []T, n int) []T {
	return append(list, make([]T, max(0, n-len(list)))...)
}

func (s *sheetText) Read(p []byte) (int, error) {
	for s.unread.Len() < len(p) && len(s.lines) > 0 {
		line := s.lines[0]
		s.lines = s.lines[1:]
		if line.cells > 0 {
			s.unread.WriteString(line.text + strings.Repeat("\t", s.width-line.cells))
		}
		s.unread.WriteByte('\n')
	}
	return s.unread.Read(p)
}
