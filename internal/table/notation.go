package table

import (
	"bytes"
	"fmt"
	"strings"
)

// evidence is what a table's numbers say about one of point and comma.
type evidence struct {
	// decimals counts the numbers that need it as their decimal mark.
	decimals int
	// thousands says that some number needs it as its mark of thousands.
	thousands bool
	// doubt is about a number such as 1,234, if there is one.
	doubt string
	// mixed says that a column has both such a number and one without marks.
	mixed bool
}

func weigh(rows []record, numeric []bool, mark, other byte) evidence {
	var e evidence
	for j := range numeric {
		var doubtful, bare bool
		for _, r := range rows {
			cell := r.cell(j)
			if !numeric[j] || bytes.IndexByte(cell, mark) < 0 {
				_, whole := wholeNumber(bytes.TrimPrefix(cell, []byte("-")))
				bare = bare || whole
				continue
			}
			asDecimal, asThousands := grouping(mark).reads(cell), grouping(other).reads(cell)
			switch {
			case asDecimal && asThousands && !doubtful:
				doubtful = true
				e.doubt = fmt.Sprintf("line %d: the mark in %q could stand for decimals or for thousands", r.line, cell)
			case asDecimal && !asThousands:
				e.decimals++
			case asThousands && !asDecimal:
				e.thousands = true
			}
		}
		e.mixed = e.mixed || doubtful && bare
	}
	return e
}

// findNotation decides between decimal points and commas. Numbers in the other
// notation then fail to parse, and are reported where they stand.
func findNotation(rows []record, numeric []bool, separator, given byte) (notation, error) {
	if given != 0 {
		return grouping(given), nil
	}
	point, comma := weigh(rows, numeric, '.', ','), weigh(rows, numeric, ',', '.')
	asPoint := Option("decimal", "point", "if decimals follow a point")
	asComma := Option("decimal", "comma", "if decimals follow a comma")
	switch {
	case point.decimals > 0 && comma.decimals > point.decimals:
		return notation{decimal: ','}, nil
	case point.decimals > 0 && comma.decimals > 0:
		return pointNotation, nil
	case point.decimals > 0 || comma.thousands:
		return notation{decimal: '.', grouped: comma.thousands || separator == ','}, nil
	case comma.decimals > 0 || point.thousands:
		return notation{decimal: ',', grouped: point.thousands}, nil
	case comma.doubt == "" && separator == ';' && point.mixed:
		return notation{}, Ask(point.doubt, asComma, asPoint)
	case comma.doubt == "":
		return pointNotation, nil
	case separator == ';' && !comma.mixed && point.doubt == "":
		return notation{decimal: ','}, nil
	case separator == ',':
		return notation{}, Ask(comma.doubt, asPoint, asComma)
	}
	return notation{}, Ask(comma.doubt, asComma, asPoint)
}

// DecimalIfGrouped returns the value of decimal= under which a cell is a whole number with marks of thousands, if any.
func DecimalIfGrouped(cell string) string {
	hasPoint, hasComma := strings.Contains(cell, "."), strings.Contains(cell, ",")
	switch {
	case hasComma && !hasPoint && grouping('.').reads([]byte(cell)):
		return "point"
	case hasPoint && !hasComma && grouping(',').reads([]byte(cell)):
		return "comma"
	}
	return ""
}
