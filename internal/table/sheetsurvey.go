package table

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/swarmbench/swarmbench/internal/plural"
)

// The rows of package excelize hold only values, and end in silence where the XML is damaged. Its other
// ways to a cell hold the whole sheet in memory. A survey is a pass over the XML for all but the values.

type cellKind byte

const (
	textCell cellKind = iota
	numberCell
	dateCell
	truthCell
)

// A position is that of a cell, counted from 1.
type position struct{ row, column int }

func (p position) String() string {
	name, _ := excelize.CoordinatesToCellName(p.column, p.row)
	return name
}

type survey struct {
	// kinds has an entry for each row, up to its last cell that holds a value.
	kinds [][]cellKind
	// mergedTo gives the last row of the merged cells that start at a position.
	mergedTo map[position]int
	// hiddenRows counts those that hold values, and firstHiddenColumn is 0 if there is none.
	hiddenRows, firstHiddenColumn int
	// noResult is the first formula without a result, and zeroResult the first whose result is 0.
	noResult, zeroResult position
	hasOtherResults      bool
}

// A surveyor is a survey under way.
type surveyor struct {
	survey
	dateStyles []bool
	omitted    lineSet

	at          position
	rowIsHidden bool
	cell        surveyedCell

	filledRows, filledColumns int
	// isFilled has an entry for each column up to that of rightmost, the furthest cell with a value.
	isFilled  []bool
	rightmost position
}

type surveyedCell struct {
	kind                 cellKind
	isOpen, isFormula    bool
	hasValue, mayBeEmpty bool
	// result is the stored value of a formula.
	result   string
	inResult bool
	elements int
}

var errOutOfOrder = errors.New("its cells are out of order")

func surveySheet(sheet io.Reader, dateStyles []bool, omitted lineSet) (*survey, error) {
	s := &surveyor{survey: survey{mergedTo: map[position]int{}}, dateStyles: dateStyles, omitted: omitted}
	decoder := xml.NewDecoder(sheet)
	for {
		next, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return &s.survey, nil
		}
		switch next := next.(type) {
		case xml.StartElement:
			err = s.start(next)
		case xml.CharData:
			if s.cell.inResult && s.cell.result == "" {
				s.cell.result = string(next)
			}
		case xml.EndElement:
			s.end(next.Name.Local)
		}
		if err != nil {
			return nil, unreadable(err)
		}
		if err := s.checkExtent(); err != nil {
			return nil, err
		}
	}
}

func attributeOf(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func isHidden(e xml.StartElement) bool {
	hidden, _ := strconv.ParseBool(attributeOf(e, "hidden"))
	return hidden
}

func (s *surveyor) start(e xml.StartElement) error {
	if s.cell.isOpen {
		return s.cell.add(e.Name.Local)
	}
	switch e.Name.Local {
	case "col":
		if isHidden(e) && s.firstHiddenColumn == 0 {
			s.firstHiddenColumn, _ = strconv.Atoi(attributeOf(e, "min"))
		}
	case "row":
		return s.startRow(e)
	case "c":
		return s.startCell(e)
	case "mergeCell":
		first, last, _ := strings.Cut(attributeOf(e, "ref"), ":")
		column, row, _ := excelize.CellNameToCoordinates(first)
		_, lastRow, _ := excelize.CellNameToCoordinates(last)
		if lastRow > row && row <= len(s.kinds) {
			s.mergedTo[position{row: row, column: column}] = lastRow
		}
	}
	return nil
}

func (s *surveyor) startRow(e xml.StartElement) error {
	row := s.at.row + 1
	given := attributeOf(e, "r")
	if given != "" {
		row, _ = strconv.Atoi(given)
	}
	if row <= s.at.row {
		return errOutOfOrder
	}
	if row > excelize.TotalRows {
		return excelize.ErrMaxRows
	}
	s.at, s.rowIsHidden = position{row: row}, isHidden(e)
	s.kinds = extended(s.kinds, row)
	return nil
}

func (s *surveyor) startCell(e xml.StartElement) error {
	column := s.at.column + 1
	name := attributeOf(e, "r")
	if name != "" {
		column, _, _ = excelize.CellNameToCoordinates(name)
	}
	if s.at.row == 0 || column <= s.at.column {
		return errOutOfOrder
	}
	s.at.column = column
	style, isWhole := wholeNumber([]byte(cmp.Or(attributeOf(e, "s"), "0")))
	if !isWhole {
		return fmt.Errorf("the cell %s has no valid style", s.at)
	}
	s.cell = surveyedCell{isOpen: true}
	switch attributeOf(e, "t") {
	case "", "n":
		s.cell.kind = numberCell
		if style < len(s.dateStyles) && s.dateStyles[style] {
			s.cell.kind = dateCell
		}
	case "b":
		s.cell.kind = truthCell
	case "str":
		s.cell.mayBeEmpty = true
	}
	return nil
}

// add takes note of an element inside the cell.
func (c *surveyedCell) add(element string) error {
	const mostElements = 500_000 // a cell has up to 32,767 characters, and each may have a font of its own
	c.elements++
	if c.elements > mostElements {
		return errors.New("a cell is larger than Excel allows")
	}
	switch element {
	case "f":
		c.isFormula = true
	case "v":
		c.hasValue, c.inResult = true, c.isFormula
	case "is":
		c.hasValue, c.mayBeEmpty = true, true
	}
	return nil
}

func (s *surveyor) end(element string) {
	s.cell.inResult = false
	if element != "c" || !s.cell.isOpen {
		return
	}
	s.cell.isOpen = false
	if s.cell.isFormula && !s.omitted.has(s.at.row) {
		s.noteFormula()
	}
	if s.cell.hasValue {
		s.noteValue()
	}
}

func (s *surveyor) noteFormula() {
	switch {
	case !s.cell.hasValue || s.cell.result == "" && !s.cell.mayBeEmpty:
		s.noResult = cmp.Or(s.noResult, s.at)
	case s.cell.result == "0":
		s.zeroResult = cmp.Or(s.zeroResult, s.at)
	default:
		s.hasOtherResults = true
	}
}

func (s *surveyor) noteValue() {
	kinds := s.kinds[s.at.row-1]
	if len(kinds) == 0 {
		s.filledRows++
		if s.rowIsHidden && !s.omitted.has(s.at.row) {
			s.hiddenRows++
		}
	}
	kinds = extended(kinds, s.at.column)
	kinds[s.at.column-1] = s.cell.kind
	s.kinds[s.at.row-1] = kinds

	if s.at.column > s.rightmost.column {
		s.rightmost, s.isFilled = s.at, extended(s.isFilled, s.at.column)
	}
	if !s.isFilled[s.at.column-1] {
		s.isFilled[s.at.column-1] = true
		s.filledColumns++
	}
}

// checkExtent refuses a sheet that is too large, or that a stray cell makes so wide as to fill the memory.
func (s *surveyor) checkExtent() error {
	const mostEmptyCells = 20_000_000
	emptyColumns := s.rightmost.column - s.filledColumns
	if emptyColumns > mostEmptyCells/max(1, s.filledRows) {
		return fmt.Errorf("the cell %s has %s before it; delete them, or the cell",
			s.rightmost, plural.Count(emptyColumns, "empty column"))
	}
	return checkSize(s.filledRows, s.rightmost.column)
}

func (s *survey) kind(p position) cellKind {
	if p.row > len(s.kinds) || p.column > len(s.kinds[p.row-1]) {
		return textCell
	}
	return s.kinds[p.row-1][p.column-1]
}

// checkFormulas refuses those that no spreadsheet has calculated. A program such as XlsxWriter
// stores 0 for each, and marks the workbook as one that awaits calculation.
func (s *survey) checkFormulas(awaitsCalculation bool) error {
	first := s.noResult
	if awaitsCalculation && !s.hasOtherResults {
		first = cmp.Or(first, s.zeroResult)
	}
	if first == (position{}) {
		return nil
	}
	return fmt.Errorf("the formula in cell %s was never calculated; "+
		"open the workbook in a spreadsheet, have it recalculate all cells, and save it", first)
}
