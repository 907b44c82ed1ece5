package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/plural"
)

// This file reads the coordinates of a problem in TSPLIB's format (Reinelt 1991).

const coordinateSection = "NODE_COORD_SECTION"

// firstSections are those with which the data of a problem or a tour can start.
var firstSections = []string{
	coordinateSection, "EDGE_WEIGHT_SECTION", "EDGE_DATA_SECTION", "FIXED_EDGES_SECTION", "TOUR_SECTION",
}

func isTSPLIB(text []byte) bool {
	const mostKeywords = 40
	return slices.ContainsFunc(firstLines(text, mostKeywords), func(line []byte) bool {
		keyword, value := tsplibEntry(line)
		return value == "" && slices.Contains(firstSections, keyword)
	})
}

// tsplibEntry splits a line such as "DIMENSION : 4".
func tsplibEntry(line []byte) (keyword, value string) {
	before, after, _ := bytes.Cut(line, []byte(":"))
	return string(trim(before)), string(trim(after))
}

func readTSPLIB(lines *scanner, o Options) (*Table, error) {
	var dimension, distances string
	found := false
	err := lines.each(func(line []byte) error {
		keyword, value := tsplibEntry(line)
		switch keyword {
		case "DIMENSION":
			dimension = value
		case "EDGE_WEIGHT_TYPE":
			distances = value
		case coordinateSection:
			found = true
			return io.EOF
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, errors.New("this TSPLIB file has no " + coordinateSection + ", so it gives no points")
	}
	t, err := readNodes(lines, o)
	if err != nil {
		return nil, err
	}
	announced, _ := wholeNumber([]byte(dimension))
	if dimension != "" && announced != t.Rows && o.Omit == "" {
		return nil, fmt.Errorf("its DIMENSION is %s, but it has %s; get the whole file",
			Quote(dimension), plural.Count(t.Rows, "node"))
	}
	if distances != "" && !strings.HasPrefix(distances, "EUC_") && !strings.HasPrefix(distances, "CEIL_") {
		t.notef("Distances are Euclidean on the coordinates as written, not those of the type %s.", Quote(distances))
	}
	return t, nil
}

// readNodes reads lines of a number and two or three coordinates, up to the next keyword.
func readNodes(lines *scanner, o Options) (*Table, error) {
	var b *builder
	lines.separator = ' '
	for {
		cells, comment, err := lines.next()
		switch {
		case comment:
			continue
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case err != nil || isTSPLIBKeyword(cells[0]):
			if b == nil {
				return nil, errNoRows
			}
			return b.Table, nil
		case b == nil && (len(cells) == 3 || len(cells) == 4):
			b = newBuilder([]string{"x", "y", "z"}[:len(cells)-1], pointNotation, o)
			for _, c := range b.Columns {
				c.Type = Coordinate
			}
		}
		_, numbered := wholeNumber(cells[0])
		if b == nil || !numbered || len(cells) != len(b.Columns)+1 {
			return nil, fmt.Errorf("line %d: a node is its number and two or three coordinates, as many for each", lines.start)
		}
		if err := b.addRow(cells[1:], lines.start); err != nil {
			return nil, err
		}
	}
}

func isTSPLIBKeyword(word []byte) bool {
	keyword, _ := tsplibEntry(word)
	return keyword == "EOF" || strings.HasSuffix(keyword, "_SECTION")
}
