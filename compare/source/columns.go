package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/table"
)

// The headings that give a column its role, the preferred one first.
const (
	algorithmHeadings = "algorithm method alg algo solver classifier model algorithms methods algorithmname methodname"
	datasetHeadings   = "dataset data problem function benchmark datasets datasetname"
	instanceHeadings  = "instance instances"
	runHeadings       = "run trial rep repeat repetition replicate fold split seed runid"
	valueHeadings     = "value result score sse cuts"
	// These describe a data set, or annotate a row, beside the results of a wide table.
	asideHeadings = "size rows columns samples features attributes classes dimension dimensions note notes remark remarks comment comments"
)

const expectedHeader = "the header must be algorithm,dataset,value with an optional run, or dataset and then a column for each algorithm"

func isHeading(word string) bool {
	return slices.Contains(strings.Fields(algorithmHeadings+" "+datasetHeadings+" "+instanceHeadings+" "+runHeadings), keyword(word))
}

// none is the position of a column that a table lacks.
const none = -1

// columns holds the position of each role in a table.
type columns struct {
	header []string

	algorithm, dataset, instance, run int
	// These are read only from a long table.
	k, group, status, hit int
	// values are the one column of a long table, or the many of a wide one.
	values []int
	wide   bool
	// unread are the columns of a long table that might tell rows apart.
	unread []string
	// setAside labels the columns of a wide table that hold no results.
	setAside []string
}

func (c *columns) find(headings string) int {
	for heading := range strings.FieldsSeq(headings) {
		if i := slices.IndexFunc(c.header, func(name string) bool { return keyword(name) == heading }); i >= 0 {
			return i
		}
	}
	return none
}

// rest returns the named columns that have no role yet.
func (c *columns) rest() []int {
	taken := append([]int{c.algorithm, c.dataset, c.instance, c.run, c.k, c.group, c.status}, c.values...)
	var rest []int
	for i, name := range c.header {
		if name != "" && !slices.Contains(taken, i) {
			rest = append(rest, i)
		}
	}
	return rest
}

func (c *columns) names(positions []int) []string {
	names := make([]string, len(positions))
	for i, at := range positions {
		names[i] = c.header[at]
	}
	return names
}

func (c *columns) label(at int) string {
	if c.header[at] == "" {
		return fmt.Sprint("column ", at+1)
	}
	return fmt.Sprintf("column %d (%s)", at+1, c.header[at])
}

func findColumns(layout *table.Layout, measure string) (*columns, error) {
	if layout.Header == nil {
		return nil, errors.New("the table has no header, or no column of plain numbers; " + expectedHeader)
	}
	c := &columns{header: layout.Header, k: none, group: none, status: none, hit: none}
	seen := map[string]int{}
	for i, name := range c.header {
		if first, twice := seen[strings.ToLower(name)]; twice && name != "" {
			return nil, fmt.Errorf("columns %d and %d are both headed %q; rename or remove one", first+1, i+1, name)
		}
		seen[strings.ToLower(name)] = i
	}
	c.algorithm, c.dataset, c.instance, c.run = c.find(algorithmHeadings), c.find(datasetHeadings), c.find(instanceHeadings), c.find(runHeadings)
	if c.algorithm == none {
		return c, c.findWide(layout.Numeric)
	}
	return c, c.findLong(layout.Numeric, measure)
}

func (c *columns) findWide(numeric []bool) error {
	if c.dataset == none && c.instance == none {
		// An index from pandas or R has no name, and may stand before the names.
		switch {
		case len(numeric) > 1 && c.header[0] == "" && numeric[0] && !numeric[1]:
			c.dataset = 1
		case c.run != 0 && (!numeric[0] || slices.Contains([]string{"", "id", "name"}, keyword(c.header[0]))):
			c.dataset = 0
		case c.run == none:
			return fmt.Errorf("no column names the rows; head the first one dataset or run, or add one before %q", c.header[0])
		}
	}
	for i, name := range c.header {
		if name == "" && numeric[i] && i > 0 {
			return fmt.Errorf("column %d has values but no heading; name its algorithm", i+1)
		}
	}
	c.takeWide(c.describesData)
	if len(c.values) == 0 {
		return errors.New("the table has no column of values; " + expectedHeader)
	}
	for _, at := range c.values {
		if isSummary(c.header[at]) {
			return fmt.Errorf("%s: %w", c.label(at), maybeSummary(c.header[at], "column"))
		}
	}
	return nil
}

// takeWide makes values of the remaining columns, except those to set aside.
func (c *columns) takeWide(aside func(heading string) bool) {
	c.wide = true
	for _, at := range c.rest() {
		if aside(c.header[at]) {
			c.setAside = append(c.setAside, c.label(at))
		} else {
			c.values = append(c.values, at)
		}
	}
}

// describesData takes n, d and k for sizes, unless other letters name methods.
func (c *columns) describesData(heading string) bool {
	isSize := func(name string) bool { return len(name) == 1 && strings.ContainsAny(name, "ndkNDK") }
	if isSize(heading) {
		return !slices.ContainsFunc(c.header, func(name string) bool { return len(name) == 1 && !isSize(name) })
	}
	return slices.Contains(strings.Fields(asideHeadings), keyword(heading))
}

func (c *columns) findLong(numeric []bool, measure string) error {
	c.k, c.group, c.status = c.find("k"), c.find("group"), c.find("status")
	candidates := slices.DeleteFunc(c.rest(), func(i int) bool { return !numeric[i] || isHeading(c.header[i]) })
	isMeasure := func(i int) bool { _, known := knownMeasure(c.header[i]); return known }

	value := c.find(cmp.Or(keyword(measure), valueHeadings))
	switch {
	case value != none:
	case c.dataset == none && c.instance == none && len(candidates) > 1 && !slices.ContainsFunc(candidates, isMeasure):
		// A row for each algorithm, and a column for each data set.
		c.takeWide(isSummary)
		return nil
	case measure != "":
		return fmt.Errorf("no column is headed %q; %s", measure, param.Remedy(measure, c.names(c.rest())))
	case len(candidates) == 1:
		value = candidates[0]
	case len(candidates) == 0:
		return errors.New("the table has no column of values; " + expectedHeader)
	default:
		return fmt.Errorf("several columns hold numbers; choose one of %s with --measure", strings.Join(c.names(candidates), ", "))
	}
	c.values = []int{value}
	if keyword(c.header[value]) == "sse" {
		c.hit = c.find("hit")
	}
	c.unread = c.names(slices.DeleteFunc(c.rest(), isMeasure))
	return nil
}
