package present

import (
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// Rankings makes one table of the mean ranks of some methods under several measures.
func Rankings(id string, methods []string, views ...View) doc.Table {
	t := doc.Table{
		ID:      id,
		Caption: doc.T("Mean rank of the median over the instances; 1 is best."),
		Columns: Columns("method", Map(views, func(v View) string { return v.Title })...),
	}
	for _, method := range methods {
		row := []doc.Text{doc.T(method)}
		for _, v := range views {
			rank := v.MeanRank(method)
			if slices.Contains(v.Optimisers, method) {
				rank = doc.T("• ", rank)
			}
			row = append(row, rank)
		}
		t.Rows = append(t.Rows, row)
	}
	if slices.ContainsFunc(views, func(v View) bool { return len(v.Optimisers) > 0 }) {
		t.Notes = append(t.Notes, doc.T("•: the method minimises this measure."))
	}
	caveats := slices.Concat(Map(views, func(v View) []doc.Text { return v.Caveats })...)
	for _, caveat := range distinct.By(caveats, doc.Text.String) {
		t.Notes = append(t.Notes, doc.T(caveat))
	}
	return t
}

// MeanRank writes a method's mean rank, in bold if it is the best.
func (v View) MeanRank(method string) doc.Text {
	decimals := 2
	write := func(rank float64) string { return number.Fixed(rank, decimals) }
	for _, p := range v.Pairs {
		if !p.Significant() {
			continue
		}
		a, b := v.meanRank(p.A), v.meanRank(p.B)
		for a != b && write(a) == write(b) {
			decimals++
		}
	}
	return BoldBest(Map(v.Algorithms, v.meanRank), false, write)(v.meanRank(method))
}

// meanRank is NaN for a method that is not ranked.
func (v View) meanRank(method string) float64 {
	for _, rank := range v.Ranks {
		if rank.Algorithm == method {
			return rank.Mean
		}
	}
	return math.NaN()
}

// Ranking gives Friedman's test and the rank diagram.
func (v View) Ranking() []doc.Block {
	switch {
	case v.Friedman == nil:
		return nil
	case v.Friedman.AllTied:
		return []doc.Block{doc.P("By ", v.Title, " there are no differences in the medians: on each of the ",
			v.Friedman.N, " instances, all methods tie.")}
	}
	return []doc.Block{v.friedman(), v.rankDiagram()}
}

func (v View) friedman() doc.Paragraph {
	f := v.Friedman
	verdict := "finds no significant difference among the methods"
	if f.P <= v.Level {
		verdict = "shows that the methods differ"
	}
	iman := fmt.Sprintf("F(%d, %d) = %s", f.K-1, (f.K-1)*(f.N-1), number.Fixed(f.F, 2))
	if math.IsInf(f.F, 0) {
		iman = "every instance gives the same order, so F is infinite"
	}
	return doc.P("Friedman’s test on the medians of ", f.N, " instances, corrected for ties, ", verdict, " in ", v.Title,
		": ", v.chiSquared(), " (Iman-Davenport: ", iman, ", ", v.pIs(f.FP), "). ",
		"Nemenyi’s critical difference is ", number.Fixed(v.CriticalDifference, 2), ".")
}

func (v View) chiSquared() string {
	f := v.Friedman
	return fmt.Sprintf("χ²(%d) = %s, %s", f.K-1, number.Fixed(f.Statistic, 2), v.pIs(f.P))
}

func (v View) rankDiagram() doc.Figure {
	ranked := Ranked(v.Analysis)
	bars := Map(v.Cliques, func(clique []string) []int {
		return Map(clique, func(name string) int { return slices.Index(ranked, name) })
	})
	key := "A bar joins methods of which no two differ significantly"
	if v.Control != "" {
		// A bar would vouch for pairs that were not tested.
		key = "Only pairs with the control are tested; † marks a method that does not differ significantly from it"
	}
	rows := Map(v.Ranks, func(r compare.Rank) figure.Ranked {
		row := figure.Ranked{Name: r.Algorithm, Style: v.Styles[r.Algorithm], Rank: r.Mean}
		pair := v.Pair(v.Control, r.Algorithm)
		if r.Algorithm == v.Control {
			row.Name += " (control)"
		} else if pair != nil && !pair.Significant() {
			row.Name = "† " + row.Name
		}
		return row
	})
	return doc.Figure{
		ID: v.ID("ranks"),
		Caption: doc.T("Mean rank by ", v.Title, " over ", v.Friedman.N, " instances (Friedman’s test: ", v.chiSquared(),
			"). ", key, " (signed-rank tests with Holm’s correction).", v.foregone()),
		Drawing: figure.Ranks(rows, bars),
	}
}

// A CellWriter writes the cells of one instance.
type CellWriter func(*compare.Cell) doc.Text

// ByInstance fills a table with a row for each instance and a column for each method.
func (v View) ByInstance(t doc.Table, writer func(*compare.Instance) CellWriter) doc.Table {
	t.Columns = Columns("instance", v.Methods...)
	for i := range v.Instances {
		in := &v.Instances[i]
		t.Rows = append(t.Rows, append([]doc.Text{doc.T(in.Name)}, v.row(in, writer(in))...))
	}
	return t
}

func (v View) row(in *compare.Instance, write CellWriter) []doc.Text {
	return Map(v.Methods, func(method string) doc.Text {
		cell := in.Cell(method)
		if cell == nil {
			return doc.T("missing")
		}
		return write(cell)
	})
}

// Overview gives the median of each method on each instance.
func (v View) Overview() doc.Table {
	t := doc.Table{
		ID:      v.ID("overview"),
		Caption: doc.T("Median ", v.Title, "; ", Direction(v.Measure), "."),
		Notes:   append([]doc.Text{v.MediansNote()}, v.Caveats...),
	}
	format := v.Format
	if v.Gap != nil {
		t.Caption = doc.T("Median gap in ", v.Title, ": the excess over the reference value; lower is better.")
		format = v.GapFormat
	}
	return v.ByInstance(t, func(in *compare.Instance) CellWriter { return v.Medians(in, format(in)) })
}

// Tallies counts each pair's wins, ties and losses. Under a control there is
// just one row of them, which the table of pairs has.
func (v View) Tallies() []doc.Block {
	if len(v.Shared) < 2 || len(v.Pairs) < 2 || v.Control != "" || len(v.Pairs) > mostPairs {
		return nil
	}
	t := doc.Table{
		ID: v.ID("wins"),
		Caption: doc.T("Wins/ties/losses of the row against the column in ", v.Title, ", over ",
			plural.Count(len(v.Shared), "instance"), ". ", v.tallyRule()),
		Columns: Columns("method", slices.Concat(v.Methods, []string{"total"})...),
	}
	for _, method := range v.Methods {
		row := []doc.Text{doc.T(method)}
		for _, opponent := range v.Methods {
			if opponent == method {
				row = append(row, nil)
			} else {
				row = append(row, tallyText(v.tally(method, opponent)))
			}
		}
		t.Rows = append(t.Rows, append(row, tallyText(v.tally(method, v.Methods...))))
	}
	return []doc.Block{t}
}

// tally adds up a method's wins, ties and losses against the opponents.
func (v View) tally(method string, opponents ...string) compare.Tally {
	var sum compare.Tally
	singleRuns := v.SingleRuns()
	for _, opponent := range opponents {
		p := v.Pair(method, opponent)
		if p == nil {
			continue
		}
		t := p.Tally
		if singleRuns {
			t = p.Medians
		}
		if p.A != method {
			t = t.Reversed()
		}
		sum.Wins += t.Wins
		sum.Ties += t.Ties
		sum.Losses += t.Losses
	}
	return sum
}

func (v View) tallyRule() string {
	if v.SingleRuns() {
		return "With one run each, a win is simply the better value."
	}
	return "A win or loss is a significant difference within an instance; a tie is the lack of one."
}

func tallyText(t compare.Tally) doc.Text { return doc.T(t.Wins, "/", t.Ties, "/", t.Losses) }
