package cluster

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// The summary shows so much of the centres; the files hold them all.
const (
	shownClusters = 30
	shownColumns  = 6
)

// Summary returns the result as text for a terminal.
func (r *Result) Summary() string {
	in := r.Instance
	n, d := in.Data.Dims()
	heading := fmt.Sprintf("%s: %s × %s", in.Label, number.Count(n), number.Count(d))
	if in.Scaling.Name == "" {
		heading += ", not rescaled"
	}
	parts := []string{fmt.Sprintf("%s; %s, seed %d\n", heading, r.Method, r.Seed)}
	if r.several {
		parts = append(parts, r.sweepTable(), r.advice())
	} else {
		parts = append(parts, r.scores(r.Clusterings[0]), r.centerTable(r.Clusterings[0]))
	}
	if in.ClassNote != "" {
		parts = append(parts, in.ClassNote+"\n")
	}
	return strings.Join(parts, "\n")
}

func (r *Result) scores(c *Clustering) string {
	var b strings.Builder
	line := func(name, format string, args ...any) {
		fmt.Fprintf(&b, "%-16s%s\n", name, fmt.Sprintf(format, args...))
	}
	line("Clusters", "%d, explaining %s of the variance", c.K, number.Share(c.Explained))
	line("Sum of squares", "%s%s", number.Digits(c.SSE, 7), c.standing())
	if a := c.Agreement; a != nil {
		line("Classes", "ARI %s, NMI %s, accuracy %s", number.Fixed(a.ARI, 3), number.Fixed(a.NMI, 3), number.Share(a.Accuracy))
	}
	if !math.IsNaN(c.Silhouette) {
		line("Silhouette", "%s", number.Fixed(c.Silhouette, 3))
	}
	work := "1 pass"
	if c.Passes > 1 {
		work = number.Count(int(math.Ceil(c.Passes))) + " passes"
	}
	line("Work", "%s in %s", work, number.Seconds(c.Seconds))
	return b.String()
}

func (c *Clustering) standing() string {
	if c.Best == nil {
		return ""
	}
	reference := "the best-known value"
	if c.Best.Status == datasets.Proved {
		reference = "the proved optimum"
	}
	if c.Gap == 0 {
		return ", " + reference
	}
	side := "above"
	if c.Gap < 0 {
		side = "BELOW"
	}
	return fmt.Sprintf(", %s %s %s of %s", percent(math.Abs(c.Gap)), side, reference, number.Digits(c.Best.SSE, 7))
}

func percent(share float64) string { return number.Format{Digits: 2, Percent: true}.Text(share) }

func numberColumns(titles ...string) []doc.Column {
	columns := make([]doc.Column, len(titles))
	for i, title := range titles {
		columns[i] = doc.Column{Title: title, Kind: doc.Numbers}
	}
	return columns
}

func (r *Result) centerTable(c *Clustering) string {
	names := r.Instance.Columns[:min(len(r.Instance.Columns), shownColumns)]
	t := doc.Table{Columns: numberColumns(append([]string{"cluster", "size"}, names...)...)}
	formats := make([]number.Format, len(names))
	for j := range names {
		formats[j] = columnFormat(c.Centers, j)
	}
	mostly := r.commonestClasses(c)
	if mostly != nil {
		t.Columns = append(t.Columns, doc.Column{Title: "commonest class", Kind: doc.Names})
	}
	for label, center := range c.Centers[:min(c.K, shownClusters)] {
		cells := []any{strconv.Itoa(label), number.Count(c.Sizes[label])}
		for j, format := range formats {
			cells = append(cells, format.Text(center[j]))
		}
		if mostly != nil {
			cells = append(cells, mostly[label])
		}
		t.Row(cells...)
	}
	if d := len(r.Instance.Columns); len(t.Rows) < c.K || len(names) < d {
		return t.String() + fmt.Sprintf("\nThese are %d of %d centres, in %d of %d columns; --centers writes them all.\n", len(t.Rows), c.K, len(names), d)
	}
	return t.String()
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

// commonestClasses words the largest class of each shown cluster.
func (r *Result) commonestClasses(c *Clustering) []string {
	in := r.Instance
	if in.Classes == nil {
		return nil
	}
	counts := make([][]int, min(c.K, shownClusters))
	for label := range counts {
		counts[label] = make([]int, len(in.ClassNames))
	}
	for i, label := range c.Labels {
		if label < len(counts) {
			counts[label][in.Classes[i]]++
		}
	}
	texts := make([]string, len(counts))
	for label, count := range counts {
		if most := slices.Max(count); most > 0 {
			texts[label] = fmt.Sprintf("%s (%s)", in.ClassNames[slices.Index(count, most)], number.Share(float64(most)/float64(c.Sizes[label])))
		}
	}
	return texts
}

func (r *Result) sweepTable() string {
	const barWidth = 24
	var sums, ratios []float64
	for _, c := range r.Clusterings {
		sums, ratios = append(sums, c.SSE), append(ratios, c.CalinskiHarabasz)
	}
	sum, ratio := number.Column(6, sums...), number.Column(4, ratios...)
	t := doc.Table{Columns: numberColumns("k", "sum of squares", "", "silhouette", "Calinski-Harabasz", "Davies-Bouldin")}
	t.Columns[2].Kind = doc.Names
	if r.Instance.Classes != nil {
		t.Columns = append(t.Columns, numberColumns("ARI")...)
	}
	for _, c := range r.Clusterings {
		bar := ""
		if c.SSE > 0 {
			bar = strings.Repeat("█", int(math.Ceil(barWidth*c.SSE/slices.Max(sums))))
		}
		cells := []any{strconv.Itoa(c.K), sum.Text(c.SSE), bar, number.Fixed(c.Silhouette, 3), ratio.Text(c.CalinskiHarabasz), number.Fixed(c.DaviesBouldin, 3)}
		if c.Agreement != nil {
			cells = append(cells, number.Fixed(c.Agreement.ARI, 3))
		}
		t.Row(cells...)
	}
	return t.String()
}

func (r *Result) advice() string {
	var picks []string
	edge := false
	first, last := r.Clusterings[0].K, r.Clusterings[len(r.Clusterings)-1].K
	for _, s := range r.Suggestions() {
		picks = append(picks, fmt.Sprintf("k=%d by %s", s.K, s.Criterion))
		edge = edge || s.K == last || s.K == first && first > 2
	}
	advice := "Look for the k after which the sum of squares falls only slowly.\n"
	if len(picks) > 0 {
		advice = "Best: " + strings.Join(picks, ", ") + ".\n" + advice
	}
	if edge {
		advice += "A best k is at the end of the range; try a wider one.\n"
	}
	return advice
}
