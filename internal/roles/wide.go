package roles

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/table"
)

// This file holds the rules for tables of results with several columns of values.

var numberedHeading = lazily(`^(\D*)(\d+)(\D*)$`)

// series returns the columns whose headings differ only by counting from 0 or 1,
// after a word for runs or after nothing, and that word.
func series(columns []*column) (found []*column, word string) {
	var first []string
	for _, c := range columns {
		parts := numberedHeading().FindStringSubmatch(c.Name)
		if parts == nil || parts[1]+parts[3] != "" && meaningOf(parts[1], inResults) != meansRun {
			continue
		}
		if first == nil {
			first = parts
		}
		start, _ := strconv.Atoi(first[2])
		n, _ := strconv.Atoi(parts[2])
		if start <= 1 && n == start+len(found) && parts[1] == first[1] && parts[3] == first[3] {
			found, word = append(found, c), parts[1]
		}
	}
	return found, word
}

func (r *reading) findRunsAcross() error {
	values, _ := r.open()
	found, word := series(values)
	corner := r.columns[0]
	told := r.isWide() || r.knows(run) || r.first(value) != nil
	if len(found) < 2 || told || r.isAskedFor(found[0]) || r.flags.Measure != "" && r.chosen() != nil {
		return nil
	}
	cornerTells := corner.role == undecided && corner.meaning == meansRun && !corner.isNumeric
	if word == "" && !cornerTells {
		others := "algorithm"
		if slices.ContainsFunc(r.columns, func(c *column) bool { return c.meaning == meansMethod || c.role == method }) {
			others = "dataset"
		}
		return table.Ask("its headings are only numbers",
			table.Flags("if they number the runs", "--map", "run="+string(Header)),
			table.Flags("if they name the "+string(mapRoles[others]), "--map", others+"="+string(Header)))
	}
	if cornerTells {
		corner.meaning = meansNothing // it is about the other headings
	}
	r.origins[run] = Header
	for _, c := range found {
		c.assign(value, "as they count")
	}
	return nil
}

// statistic splits a heading such as "swarm_std" at its last or first word.
func statistic(heading string) (stem, word string) {
	words := wordsOf(heading)
	lower := strings.ToLower(heading)
	const marks = " _-.:()[]"
	switch {
	case len(words) < 2 || len(lower) != len(heading):
		return heading, ""
	case among(words[len(words)-1], statistics):
		word = words[len(words)-1]
		return strings.TrimRight(heading[:strings.LastIndex(lower, word)], marks), word
	case among(words[0], statistics):
		word = words[0]
		return strings.Trim(heading[strings.Index(lower, word)+len(word):], marks), word
	}
	return heading, ""
}

// findMeans keeps one column of each set of statistics. A set needs a deviation,
// since PSO and PSO-best may well be two methods.
func (r *reading) findMeans() error {
	if !r.isWide() || r.first(value) != nil {
		return nil
	}
	values, _ := r.open()
	sets := map[string]map[string]*column{}
	for _, c := range values {
		stem, word := statistic(c.Name)
		if sets[stem] == nil {
			sets[stem] = map[string]*column{}
		}
		sets[stem][word] = c
	}
	for stem, set := range sets {
		mean := firstOf(set, "mean", "average", "avg", "", "median")
		asked := false // for one of the statistics, by its own heading
		for word, c := range set {
			asked = asked || word != "" && r.isListed(c.Name)
		}
		if mean == nil || asked || firstOf(set, strings.Fields(deviations)...) == nil {
			continue
		}
		r.names[mean] = stem
		for _, c := range set {
			if c != mean {
				c.assign(aside, "a statistic beside "+table.Shorten(mean.Name))
			}
		}
	}
	return nil
}

func firstOf(set map[string]*column, words ...string) *column {
	for _, word := range words {
		if set[word] != nil {
			return set[word]
		}
	}
	return nil
}

func (r *reading) nameOf(c *column) string { return cmp.Or(r.names[c], c.Title()) }

func (r *reading) findMethods() error {
	if !r.isWide() || r.first(value) != nil {
		return nil
	}
	values, _ := r.open()
	why := "as no column names them"
	switch {
	case len(values) == 0:
		return errNoValues
	case r.origins[method] != Header:
		values = filter(values, func(c *column) bool { return !IsStatistic(c.Name) })
	case r.flags.Algorithms != nil:
		return r.takeListed(values)
	default:
		if err := r.doubtMethods(values); err != nil {
			return err
		}
	}
	seen := map[string]*column{}
	for _, c := range values {
		name := table.Fold(r.nameOf(c))
		if c.Name == "" || seen[name] != nil {
			return fmt.Errorf("%s has values but no heading of its own; give it one, or choose the others with --map value=", c)
		}
		seen[name] = c
		c.assign(value, why)
	}
	if len(values) == 0 {
		return errNoValues
	}
	return nil
}

// takeListed takes the columns that --alg lists. Another file may have the rest.
func (r *reading) takeListed(values []*column) error {
	var names []string
	for _, c := range values {
		names = append(names, r.nameOf(c))
		if r.isListed(r.nameOf(c)) {
			c.assign(value, "as --alg says")
		}
	}
	if r.first(value) == nil {
		return fmt.Errorf("no column is headed %q; %s", r.flags.Algorithms[0], param.Remedy(r.flags.Algorithms[0], names))
	}
	return nil
}

// doubtMethods asks about the columns that may be settings or statistics.
func (r *reading) doubtMethods(values []*column) error {
	var causes []string
	methods := values
	doubt := func(cause string, test func(*column) bool, leastLeft int) {
		suspects := filter(methods, test)
		if len(suspects) > 0 && len(methods)-len(suspects) >= leastLeft {
			causes = append(causes, table.Listed(table.Titles(plain(suspects)))+" ("+cause+")")
			methods = filter(methods, func(c *column) bool { return !slices.Contains(suspects, c) })
		}
	}
	doubt("by the heading", func(c *column) bool {
		return r.names[c] == "" && (c.isMeasure() || c.isStatistic(values))
	}, 0)
	const leastRows = 3
	if r.table.Rows >= leastRows {
		doubt("constant", func(c *column) bool { return c.isNumeric && len(c.distinct()) == 1 }, 2)
		wholes := filter(methods, func(c *column) bool { return c.isWhole })
		doubt("whole numbers, unlike the others", func(c *column) bool { return c.isWhole && len(wholes) < len(methods) }, 2)
	}
	typical := typicalSizes(methods)
	doubt("far off the others' scale", func(c *column) bool { return c.isOffScale(typical) }, 2)
	if causes == nil {
		return nil
	}
	q := table.Ask("not every column looks like a method: " + strings.Join(causes, "; "))
	if len(methods) > 0 {
		q.Answers = append(q.Answers, table.Flags("for the other columns", "--alg", r.algorithmList(methods)))
	} else {
		mean := append(filter(values, func(c *column) bool { return IsSummary(c.Name) }), values...)[0]
		q.Answers = append(q.Answers, table.Flags("if each file is a method", "--map", "algorithm=@file,value="+mean.Ref()))
	}
	q.Answers = append(q.Answers, table.Flags("if all are methods", "--alg", r.algorithmList(values)))
	return q
}

// isStatistic is true of "Rank" and "swarm_std", and of "swarm_best" beside "swarm_mean".
func (c *column) isStatistic(all []*column) bool {
	stem, word := statistic(c.Name)
	isMeanOfStem := func(other *column) bool {
		otherStem, otherWord := statistic(other.Name)
		return otherStem == stem && among(otherWord, summaries)
	}
	spread := word != "" && !among(word, summaries) && slices.ContainsFunc(all, isMeanOfStem)
	bare := strings.TrimRight(keyword(c.Name), "0123456789") // pandas numbers a heading that repeats
	return among(bare, statistics) || among(word, deviations) || spread
}

func (r *reading) algorithmList(columns []*column) string {
	var names []string
	for _, c := range columns {
		names = append(names, InList(r.nameOf(c)))
	}
	return strings.Join(names, ",")
}

// typicalSizes returns the median size of the values in each of the first rows.
func typicalSizes(columns []*column) []float64 {
	if len(columns) == 0 {
		return nil
	}
	typical := make([]float64, min(columns[0].rows, sampleRows))
	sizes := make([]float64, len(columns))
	for row := range typical {
		for j, c := range columns {
			sizes[j] = math.Abs(c.Number(row))
		}
		slices.Sort(sizes)
		typical[row] = sizes[len(sizes)/2]
	}
	return typical
}

// isOffScale reports whether a column is ten times too large or too small in every row.
func (c *column) isOffScale(typical []float64) bool {
	const factor = 10
	for row, size := range typical {
		own := math.Abs(c.Number(row))
		if !(own > factor*size || factor*own < size) {
			return false
		}
	}
	return len(typical) > 1
}
