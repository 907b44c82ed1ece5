package cluster

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
)

const (
	// The summary shows so much of the centres; the files hold them all.
	shownClusters = 30
	shownColumns  = 6

	costDigits    = 7
	scoreDecimals = 3
)

// Summary returns the result as text for a terminal.
func (r *Result) Summary() string {
	parts := []string{r.heading()}
	if r.several {
		parts = append(parts, r.sweepTable(), r.advice())
	} else {
		parts = append(parts, r.scores(r.Clusterings[0]), r.centerTable(r.Clusterings[0]))
	}
	if r.Instance.ClassNote != "" {
		parts = append(parts, r.Instance.ClassNote+"\n")
	}
	return strings.Join(parts, "\n")
}

func (r *Result) heading() string {
	in := r.Instance
	n, d := in.Data.Dims()
	heading := doc.T(in.Label, ": ", number.Count(n), " × ", number.Count(d))
	if in.Scaling.Name == "" {
		heading = doc.T(heading, ", not rescaled")
	}
	return doc.T(heading, "; ", r.Method, ", seed ", r.Seed).String() + "\n"
}

func (r *Result) scores(c *Clustering) string {
	t := doc.Table{Columns: []doc.Column{{Kind: doc.Names}, {Kind: doc.Names}}}
	line := func(name string, parts ...any) { t.Row(name, doc.T(parts...)) }

	clusters := number.Count(c.K)
	if c.Clusters < c.K {
		clusters = number.Count(c.Clusters) + " of " + clusters
	}
	line("Clusters", clusters, ", explaining ", number.Share(c.Explained), " of the variance")
	title := r.Objective.Title()
	cost := number.Digits(c.Cost, costDigits)
	line(strings.ToUpper(title[:1])+title[1:], cost, c.standing())
	if c.Lower != nil {
		lower := number.Digits(bound.RoundDown(*c.Lower, costDigits), costDigits)
		meaning := "so this is optimal to within " + bound.Within(c.ProvedGap())
		if c.Gap > 0 {
			meaning = "below which no cost is possible"
		}
		line("Lower bound", lower, ", ", meaning)
	}
	sse := number.Digits(c.SSE, costDigits)
	switch {
	case sse == cost:
	case !slices.EqualFunc(c.Centers, c.Returned, slices.Equal):
		line("Around means", "the sum of squares is ", sse, "; the table has these means, not the centres returned")
	case isSumOfSquares(r.Objective) && c.SSE > c.Cost:
		line("As labelled", "the sum of squares is ", sse, ", since not every row is with its nearest centre")
	default:
		line("Around means", "the sum of squares is ", sse)
	}
	if c.Agreement != nil {
		a := c.Agreement
		line("Classes", "ARI ", scoreText(a.ARI), ", NMI ", scoreText(a.NMI), ", accuracy ", number.Share(a.Accuracy))
	}
	if !math.IsNaN(c.Silhouette) {
		line("Silhouette", scoreText(c.Silhouette))
	}
	line("Work", plural.Count(int(math.Ceil(c.Passes)), "pass"), " in ", number.Seconds(c.Seconds))

	_, rows, _ := strings.Cut(t.String(), "\n") // the table has no titles
	return rows
}

func scoreText(v float64) string { return number.Fixed(v, scoreDecimals) }

// standing says how the cost compares with the best that is known.
func (c *Clustering) standing() string {
	if c.Best == nil {
		return ""
	}
	reference := "the best-known value"
	switch c.Best.Status {
	case datasets.Proved:
		reference = "the proved optimum"
	case model.Given:
		reference = "the given best value"
	case model.Searched:
		reference = "the best value found"
	}
	if c.Gap == 0 {
		return ", " + reference
	}
	side := "above"
	if c.Gap < 0 {
		side = "BELOW"
	}
	gap := number.Format{Digits: 2, Percent: true}.Text(math.Abs(c.Gap))
	return fmt.Sprintf(", %s %s %s of %s", gap, side, reference, number.Digits(c.Best.Value, costDigits))
}

// addColumn gives a table a column, with a cell in each of its rows.
func addColumn(t *doc.Table, column doc.Column, cell func(row int) string) {
	t.Columns = append(t.Columns, column)
	for i := range t.Rows {
		t.Rows[i] = append(t.Rows[i], doc.T(cell(i)))
	}
}

func (r *Result) centerTable(c *Clustering) string {
	in := r.Instance
	t := &doc.Table{Rows: make([][]doc.Text, min(c.K, shownClusters))}
	addColumn(t, doc.Column{Title: "cluster"}, number.Count)
	addColumn(t, doc.Column{Title: "size"}, func(cluster int) string { return number.Count(c.Sizes[cluster]) })
	names := in.Columns[:min(len(in.Columns), shownColumns)]
	for j, name := range names {
		format := columnFormat(c.Centers, j)
		addColumn(t, doc.Column{Title: name}, func(cluster int) string { return format.Text(c.Centers[cluster][j]) })
	}
	if in.Classes != nil {
		commonest := commonestClasses(in, c, len(t.Rows))
		addColumn(t, doc.Column{Title: "commonest class", Kind: doc.Names}, commonest)
	}
	if len(t.Rows) == c.K && len(names) == len(in.Columns) {
		return t.String()
	}
	return fmt.Sprintf("%s\nThese are %d of %s, in %d of %s; --centers writes them all.\n",
		t, len(t.Rows), plural.Count(c.K, "centre"), len(names), plural.Count(len(in.Columns), "column"))
}

// columnFormat has enough digits to tell a column's extremes apart, as under a
// large offset.
func columnFormat(centers [][]float64, j int) number.Format {
	values := make([]float64, len(centers))
	for i, center := range centers {
		values[i] = center[j]
	}
	return number.Column(4, values...).Apart(slices.Min(values), slices.Max(values))
}

// commonestClasses returns a function that words the largest class of each of
// the first clusters. Noise counts as a class here.
func commonestClasses(in *datasets.Instance, c *Clustering, clusters int) func(cluster int) string {
	classes, names := in.EveryClass()
	counts := make([][]int, clusters)
	for cluster := range counts {
		counts[cluster] = make([]int, len(names))
	}
	for i, cluster := range c.Labels {
		if cluster < clusters {
			counts[cluster][classes[i]]++
		}
	}
	return func(cluster int) string {
		most := slices.Max(counts[cluster])
		if most == 0 {
			return ""
		}
		name := names[slices.Index(counts[cluster], most)]
		return fmt.Sprintf("%s (%s)", name, number.Share(float64(most)/float64(c.Sizes[cluster])))
	}
}

func (r *Result) sweepTable() string {
	var costs, ratios []float64
	for _, c := range r.Clusterings {
		costs = append(costs, c.Cost)
		ratios = append(ratios, c.CalinskiHarabasz)
	}
	costFormat, ratioFormat := number.Column(6, costs...), number.Column(4, ratios...)
	highest := slices.Max(costs)
	const needsExponent = 1e7
	if highest >= needsExponent {
		costFormat.Scale = 0 // each gets its own, or the lowest would lose its digits
	}

	t := &doc.Table{Rows: make([][]doc.Text, len(r.Clusterings))}
	add := func(title string, cell func(*Clustering) string) {
		addColumn(t, doc.Column{Title: title}, func(i int) string { return cell(r.Clusterings[i]) })
	}
	add("k", func(c *Clustering) string { return number.Count(c.K) })
	add(r.Objective.Title(), func(c *Clustering) string { return costFormat.Text(c.Cost) })
	addColumn(t, doc.Column{Kind: doc.Names}, func(i int) string { return bar(costs[i] / highest) })
	add("silhouette", func(c *Clustering) string { return scoreText(c.Silhouette) })
	add("Calinski-Harabasz", func(c *Clustering) string { return ratioFormat.Text(c.CalinskiHarabasz) })
	add("Davies-Bouldin", func(c *Clustering) string { return scoreText(c.DaviesBouldin) })
	if r.Instance.Classes != nil {
		add("ARI", func(c *Clustering) string { return scoreText(c.Agreement.ARI) })
	}
	if slices.ContainsFunc(r.Clusterings, func(c *Clustering) bool { return c.Lower != nil }) {
		add("optimal within", provedGapText)
	}
	return t.String()
}

// bar draws a share of the full width, and nothing for NaN.
func bar(share float64) string {
	const fullWidth = 24
	if !(share > 0) {
		return ""
	}
	return strings.Repeat("█", int(math.Ceil(fullWidth*share)))
}

func provedGapText(c *Clustering) string {
	if c.Lower == nil {
		return number.Missing
	}
	return bound.Within(c.ProvedGap())
}
