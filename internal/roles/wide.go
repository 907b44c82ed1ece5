package roles

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/table"
)

// statistic splits a heading such as "swarm_std" at its last or first word.
func (c *Column) statistic() (stem, word string) {
	words := wordsOf(c.Name)
	for _, i := range []int{len(words) - 1, 0} {
		if len(words) > 1 && among(words[i], statistics) {
			pattern := regexp.MustCompile(`(?i)[ _.:(\[-]*` + words[i] + `[)\].]?$|^` + words[i] + `[ _.:-]*`)
			return pattern.ReplaceAllString(c.Name, ""), words[i]
		}
	}
	return c.Name, ""
}

// findMeans keeps one column of each set of statistics. A set needs a deviation,
// since PSO and PSO-best may well be two methods.
func (r *Reading) findMeans() error {
	sets := map[string][]*Column{}
	for _, c := range filter.Keep(r.numbers, func(*Column) bool { return r.IsWide() && !r.Knows(Value) }) {
		stem, _ := c.statistic()
		sets[stem] = append(sets[stem], c)
	}
	for stem, set := range sets {
		isDeviation := func(c *Column) bool { _, word := c.statistic(); return among(word, deviations) }
		means := headed(set, "*mean mean* *average average* *avg avg* "+Keyword(stem)+" *median median*")
		isAskedFor := slices.ContainsFunc(set, func(c *Column) bool { return c.Name != stem && c.isListed() })
		if means != nil && !isAskedFor && slices.ContainsFunc(set, isDeviation) {
			r.Give(Statistic, "", filter.Keep(set, func(c *Column) bool { return c != means[0] })...)
			means[0].Label = stem
		}
	}
	return nil
}

// doubtMethods asks about the columns that may be settings or statistics.
func (r *Reading) doubtMethods() error {
	const leastRows, leastMethods = 3, 2
	if r.Origins[Method] != Header || r.Knows(Value) || r.Methods != nil {
		return nil
	}
	var causes []string
	methods := r.numbers
	doubt := func(cause string, leastLeft int, test func(*Column) bool) {
		suspects := filter.Keep(methods, test)
		if suspects != nil && len(methods)-len(suspects) >= leastLeft {
			causes = append(causes, table.Listed(table.Titles(Plain(suspects)))+" ("+cause+")")
			methods = filter.Drop(methods, test)
		}
	}
	doubt("by the heading", 0, func(c *Column) bool {
		stem, word := c.statistic()
		isSpread := among(word, deviations) || word != "" && !among(word, summaries) && r.Has(Keyword(stem)+"mean")
		unnumbered := strings.TrimRight(c.Key, "0123456789") // pandas numbers a heading that repeats
		return c.Label == c.Name && (c.isMeasure() || isSpread || among(unnumbered, statistics))
	})
	if r.Table.Rows >= leastRows {
		doubt("constant", leastMethods, func(c *Column) bool { return c.IsNumeric && c.low == c.high })
		doubt("whole numbers, unlike the others", leastMethods, func(c *Column) bool { return c.IsWhole })
	}
	typical := r.typicalSizes(methods)
	doubt("far off the others' scale", leastMethods, func(c *Column) bool { return c.isOffScale(typical) })
	if causes == nil {
		return nil
	}
	return &Doubt{Kind: SuspectMethods, Cause: "not every column looks like a method: " + strings.Join(causes, "; "), Columns: methods}
}

// typicalSizes returns the median size of the values in each of the first rows.
func (r *Reading) typicalSizes(columns []*Column) (typical []float64) {
	for row := 0; row < min(r.Table.Rows, sampleRows) && columns != nil; row++ {
		sizes := make([]float64, len(columns))
		for j, c := range columns {
			sizes[j] = math.Abs(c.Number(row))
		}
		slices.Sort(sizes)
		typical = append(typical, sizes[len(sizes)/2])
	}
	return typical
}

// isOffScale reports whether a column is ten times too large or too small in every row.
func (c *Column) isOffScale(typical []float64) bool {
	const factor = 10
	for row, size := range typical {
		if own := math.Abs(c.Number(row)); !(own > factor*size || factor*own < size) {
			return false
		}
	}
	return len(typical) > 1
}

// isAcross is true of a column of values in a wide table. Another file may have the rest of what --alg lists.
func (c *Column) isAcross() bool {
	r := c.in
	isWanted := r.Origins[Method] != Header && !among(c.Key, statistics) || r.Origins[Method] == Header && (r.Methods == nil || c.isListed())
	return r.IsWide() && !r.Knows(Value) && c.isUsable() && isWanted
}
