package present

import (
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// Rankings makes one table of the mean ranks under several measures, in the
// order of the first.
func Rankings(views ...View) doc.Table {
	lead := views[0]
	t := doc.Table{
		ID:      lead.Prefix + " rankings",
		Caption: doc.T("Mean rank of the median over the instances; 1 is best."),
		Columns: Columns("method", Map(views, func(v View) string { return v.Title })...),
	}
	for _, name := range lead.Order() {
		t.Rows = append(t.Rows, append([]doc.Text{doc.T(name)}, Map(views, func(v View) doc.Text { return v.rank(name) })...))
	}
	if slices.ContainsFunc(views, func(v View) bool { return len(v.Optimisers) > 0 }) {
		t.Notes = append(t.Notes, doc.T("•: the method optimises this measure."))
	}
	for _, v := range views {
		t.Notes = append(t.Notes, v.Caveats...)
	}
	t.Notes = distinctTexts(t.Notes)
	return t
}

func distinctTexts(texts []doc.Text) []doc.Text {
	return Map(distinct.By(texts, doc.Text.String), func(s string) doc.Text { return doc.T(s) })
}

func (v View) rank(name string) doc.Text {
	i := slices.IndexFunc(v.Ranks, func(r compare.Rank) bool { return r.Algorithm == name })
	if i < 0 {
		return doc.T(number.Missing)
	}
	decimals := 2
	for _, p := range v.Pairs {
		for p.Significant() && v.meanRank(p.A) != v.meanRank(p.B) && number.Fixed(v.meanRank(p.A), decimals) == number.Fixed(v.meanRank(p.B), decimals) {
			decimals++
		}
	}
	text := BoldIf(v.Ranks[i].Mean == v.Ranks[0].Mean, number.Fixed(v.Ranks[i].Mean, decimals))
	if slices.Contains(v.Optimisers, name) {
		return doc.T("• ", text)
	}
	return text
}

func (v View) meanRank(name string) float64 {
	return v.Ranks[slices.IndexFunc(v.Ranks, func(r compare.Rank) bool { return r.Algorithm == name })].Mean
}

// Ranking gives Friedman's test and the rank diagram.
func (v View) Ranking() []doc.Block {
	f := v.Friedman
	if f == nil {
		return nil
	}
	if f.AllTied {
		return []doc.Block{doc.P("By ", v.Title, " there are no differences in the medians: on each of the ", f.N, " instances, all methods tie.")}
	}
	verdict := "finds no significant difference among the methods"
	if f.P <= v.Level {
		verdict = "shows that the methods differ"
	}
	iman := fmt.Sprintf("F(%d, %d) = %s", f.K-1, (f.K-1)*(f.N-1), number.Fixed(f.F, 2))
	if math.IsInf(f.F, 0) {
		iman = "every instance gives the same order, so F is infinite"
	}
	text := doc.P("Friedman’s test on the medians of ", f.N, " instances, corrected for ties, ", verdict, " in ", v.Title,
		": χ²(", f.K-1, ") = ", number.Fixed(f.Statistic, 2), ", ", v.pIs(f.P), " (Iman-Davenport: ", iman, ", ", v.pIs(f.FP), "). ",
		"Nemenyi’s critical difference is ", number.Fixed(v.CriticalDifference, 2), ".")

	order := v.Order()
	groups := Map(Filter(v.Cliques, func(clique []string) bool { return len(clique) > 1 }), func(clique []string) []int {
		return Map(clique, func(name string) int { return slices.Index(order, name) })
	})
	key := "A bar joins methods of which no two differ significantly"
	if v.Control != "" {
		// A bar would vouch for pairs that were not tested.
		key = "Only pairs with the control are tested; † marks a method that does not differ significantly from it"
	}
	return []doc.Block{text, doc.Figure{
		ID:      v.id("ranks"),
		Caption: doc.T("Mean rank by ", v.Title, " over ", f.N, " instances. ", key, " (signed-rank tests with Holm’s correction).", v.foregone()),
		Drawing: figure.Ranks(Map(v.Ranks, func(r compare.Rank) figure.Ranked {
			name := r.Algorithm
			if name == v.Control {
				name += " (control)"
			} else if p := v.Pair(v.Control, name); p != nil && !p.Significant() {
				name = "† " + name
			}
			return figure.Ranked{Name: name, Style: v.Styles[r.Algorithm], Rank: r.Mean}
		}), groups),
	}}
}

// ByInstance makes a table of instances by methods. For each instance, writer
// returns the way to write its cells.
func (v View) ByInstance(name string, like doc.Table, writer func(*compare.Instance) func(*compare.Cell) doc.Text) []doc.Block {
	like.ID = v.id(name)
	instances, writers := map[string]*compare.Instance{}, map[string]func(*compare.Cell) doc.Text{}
	for i := range v.Instances {
		in := &v.Instances[i]
		instances[in.Name], writers[in.Name] = in, writer(in)
	}
	rows := Map(v.Instances, func(in compare.Instance) string { return in.Name })
	return Matrix(like, "instance", rows, v.Order(), func(row, method string) doc.Text {
		if c := instances[row].Cell(method); c != nil {
			return writers[row](c)
		}
		return doc.T("missing")
	})
}

// Overview gives the median of each method on each instance.
func (v View) Overview() []doc.Block {
	caption, format := doc.T("Median ", v.Title, "; ", Direction(v.Measure), "."), v.Format
	if v.Gap != nil {
		caption, format = doc.T("Median gap in ", v.Title, "; lower is better."), v.GapFormat
	}
	like := doc.Table{Caption: caption, Notes: append([]doc.Text{v.MarksNote()}, v.Caveats...)}
	return v.ByInstance("overview", like, func(in *compare.Instance) func(*compare.Cell) doc.Text {
		write := format(in)
		return func(c *compare.Cell) doc.Text { return Marked(c, write(c.Median)) }
	})
}

// Tallies counts each pair's wins, ties and losses. Under a control there is
// just one row of them, which the table of pairs has.
func (v View) Tallies() []doc.Block {
	if len(v.Pairs) < 2 || v.Control != "" || len(v.Pairs) > mostPairs {
		return nil
	}
	const total = "\x00" // no method has this name
	like := doc.Table{
		ID:      v.id("wins"),
		Caption: doc.T("Wins/ties/losses of the row against the column in ", v.Title, ", over ", Count(len(v.Shared), "instance"), ". ", v.tallyRule()),
	}
	blocks := Matrix(like, "method", v.Order(), append(v.Order(), total), func(row, column string) doc.Text {
		switch column {
		case row:
			return nil
		case total:
			return tallyText(v.tally(row, v.Algorithms...))
		}
		return tallyText(v.tally(row, column))
	})
	if t, ok := blocks[len(blocks)-1].(doc.Table); ok {
		t.Columns[len(t.Columns)-1].Title = "total"
	}
	return blocks
}

// tally adds up a method's wins, ties and losses against the opponents.
func (v View) tally(method string, opponents ...string) (sum compare.Tally) {
	for _, opponent := range opponents {
		p := v.Pair(method, opponent)
		if p == nil {
			continue
		}
		t := p.Tally
		if v.singleRuns() {
			t = p.Medians
		}
		if p.A != method {
			t = t.Reversed()
		}
		sum = compare.Tally{Wins: sum.Wins + t.Wins, Ties: sum.Ties + t.Ties, Losses: sum.Losses + t.Losses}
	}
	return sum
}

func (v View) tallyRule() string {
	if v.singleRuns() {
		return "With one run each, a win is simply the better value."
	}
	return "A win or loss is a significant difference within an instance; a tie is the lack of one."
}

func tallyText(t compare.Tally) doc.Text { return doc.T(t.Wins, "/", t.Ties, "/", t.Losses) }
