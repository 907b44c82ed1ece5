package roles

import (
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/table"
)

// doubtMethods asks about the columns that may be settings or statistics.
func (r *Reading) doubtMethods() error {
	const leastRows, leastMethods = 3, 2
	if r.Origins[Method] != Header || r.Knows(Value) || r.MethodsAreListed {
		return nil
	}
	var causes []string
	methods := r.Across()
	suspect := func(cause string, leastLeft int, test func(*Column) bool) {
		suspects := filter.Keep(methods, test)
		if suspects != nil && len(methods)-len(suspects) >= leastLeft {
			causes = append(causes, table.Listed(table.Titles(Plain(suspects)))+" ("+cause+")")
			methods = filter.Drop(methods, test)
		}
	}
	// Two letters, as in GD and MS, are likelier to name a method than a measure.
	suspect("by the heading", 0, func(c *Column) bool { return c.isMeasure() && len(c.Key) > 2 || c.holdsStatistics() })
	suspect("words", 1, func(c *Column) bool { return !c.isUsable() && !c.holdsDecimals() })
	suspect("another measure", 1, r.ofAnotherMeasure())
	if r.Table.Rows >= leastRows {
		suspect("constant", leastMethods, func(c *Column) bool { return c.IsNumeric && c.low == c.high })
		suspect("whole numbers, unlike the others", leastMethods, func(c *Column) bool { return c.IsWhole })
	}
	suspect("far off the others' scale", leastMethods, r.offScale(methods))
	if causes == nil {
		return nil
	}
	return &Doubt{Kind: SuspectMethods, Causes: causes, Columns: methods}
}

// holdsStatistics is true of "Rank" and "swarm_std", and of "swarm_best" beside "swarm_mean" but not beside "swarm".
func (c *Column) holdsStatistics() bool {
	unnumbered := strings.TrimRight(c.Name, "0123456789") // pandas numbers a heading that repeats
	return isStatistic(unnumbered) || slices.ContainsFunc(wordsOf(c.Name), func(word string) bool {
		hasTwin := func(mean string) bool { return c.in.Has(strings.Replace(c.Key, word, mean, 1)) }
		isFurther := among(word, statistics) && !slices.Contains(Means, word) && slices.ContainsFunc(Means, hasTwin)
		return isFurther || among(word, deviations) || word == "train" && hasTwin("test")
	})
}

// ofAnotherMeasure returns a test that is true of "swarm_time" after "swarm_sse".
func (r *Reading) ofAnotherMeasure() func(*Column) bool {
	seen, isLater := map[string]bool{}, map[*Column]bool{}
	for _, c := range r.numbers {
		stem := strings.Join(filter.Drop(wordsOf(c.Name), isMeasureName), "")
		isLater[c] = seen[stem]
		seen[stem] = seen[stem] || stem != c.Key
	}
	return func(c *Column) bool { return isLater[c] }
}

// offScale returns a test whether a column is ten times too large or too small, in every row, for the median of some.
func (r *Reading) offScale(columns []*Column) func(*Column) bool {
	const factor = 10
	isNear := map[*Column]bool{}
	sizes := make([]float64, len(columns))
	for row := range min(r.Table.Rows, sampleRows) {
		for j, c := range columns {
			sizes[j] = math.Abs(c.Number(row))
		}
		sorted := slices.Sorted(slices.Values(sizes))
		for j, c := range columns {
			median := sorted[len(sorted)/2]
			isFar := sizes[j] > factor*median || factor*sizes[j] < median
			isNear[c] = isNear[c] || !isFar
		}
	}
	return func(c *Column) bool { return r.Table.Rows > 1 && !isNear[c] }
}

// holdsDecimals is true if most words have a number in them, as "0.75*" has.
func (c *Column) holdsDecimals() bool {
	return c.mostlyMatches(decimalPattern) && !c.mostlyMatches(datePattern)
}

var decimalPattern = lazily(`\d[.,]\d|\d ?%`)

// Across returns the undecided columns of a wide table that may be meant for values, whatever their cells.
func (r *Reading) Across() []*Column {
	return filter.Keep(r.With(Undecided), func(c *Column) bool {
		followsValues := r.numbers != nil && c.Index > r.numbers[0].Index
		mayHaveFailed := r.Origins[Method] == Header && (followsValues || c.words == 1) // as under "OOM"
		return !c.Barred && (c.isUsable() || c.Listed || c.holdsDecimals() || mayHaveFailed)
	})
}

func (r *Reading) takeAcross() error {
	isWanted := func(c *Column) bool { return !isStatistic(c.Name) }
	if r.Origins[Method] == Header {
		isWanted = func(c *Column) bool { return c.Listed || !r.MethodsAreListed }
	}
	if r.IsWide() && !r.Knows(Value) {
		r.Give(Value, "as no column names them", filter.Keep(r.Across(), isWanted)...)
	}
	return nil
}
