package present

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/finding"
)

// mostPairs is the longest table of pairs: that of 16 methods.
const mostPairs = 120

// PairTests gives the tests across instances, and the Bayesian ones if any.
func (v View) PairTests() []doc.Block {
	if len(v.Shared) < 2 || len(v.Pairs) == 0 {
		return nil
	}
	if v.Equivalence != nil {
		return []doc.Block{v.pairTable(), v.equivalenceTable()}
	}
	if v.Friedman.AllTied {
		return nil
	}
	return []doc.Block{v.pairTable()}
}

func (v View) equivalenceTable() doc.Table {
	t := doc.Table{
		ID: v.ID("equivalence"),
		Caption: doc.T("Bayesian signed-rank test on ", v.Title, ": the probability that A is better, ",
			"that the two are within ", v.rope(), " of each other, and that B is better. ",
			"Bold: at least ", number.Exact(1-v.Level), "."),
		Columns: append(Columns("A"), Columns("B", "A better", "equivalent", "B better")...),
	}
	probability := func(p float64) doc.Text { return BoldIf(p >= 1-v.Level, number.Fixed(p, 3)) }
	for _, p := range v.shownPairs() {
		t.Row(p.A, p.B, probability(p.Posterior.Above), probability(p.Posterior.Within), probability(p.Posterior.Below))
	}
	return t
}

// Equivalents says which pairs the Bayesian test finds practically the same, or
// is empty if it was not asked for.
func (v View) Equivalents() doc.Text {
	if v.Equivalence == nil || len(v.Shared) < 2 || len(v.Pairs) == 0 {
		return nil
	}
	same := filter.Keep(v.shownPairs(), func(p compare.Pair) bool { return p.Posterior.Within >= 1-v.Level })
	which := strings.Join(Map(same, func(p compare.Pair) string { return p.A + " and " + p.B }), "; ")
	if len(same) == 0 {
		which = "no pair"
	} else if len(same) > mostNamed {
		which = plural.Count(len(same), "pair")
	}
	return doc.T(doc.Bold("Practically the same"), " in ", v.Title, " (within ", v.rope(),
		", with probability ", number.Exact(1-v.Level), " or more): ", which, ".")
}

func (v View) rope() string {
	if !v.Measure.Relative {
		return number.Exact(v.Equivalence.Rope)
	}
	const decimals = 1e12 // drops the rounding error of the product
	return number.Exact(math.Round(100*v.Equivalence.Rope*decimals)/decimals) + "%"
}

// pairTable has a row for each pair that was tested across instances.
func (v View) pairTable() doc.Table {
	kind, base := "plain", ""
	if v.Measure.Relative {
		kind, base = "relative", ", as a share of the larger value"
	}
	tests := distinct.By(v.Pairs, func(p compare.Pair) string { return p.Test })
	t := doc.Table{
		ID: v.ID("pairs"),
		Caption: doc.T("Pairs across instances, by ", v.Title, ". Test: ", Join(tests), ", on the ", kind,
			" differences of the medians.", v.foregone()),
		Columns: slices.Concat(
			Columns("A"), Columns("B", "W/T/L", "N", "A’s lead", "r", "p", "Holm’s p"), Columns("better")),
		Notes: []doc.Text{doc.T("W/T/L: A’s wins, ties and losses. ", v.tallyRule(), " N: instances left after ties. ",
			"A’s lead: the median difference in A’s favour", base, ". r: the rank-biserial effect size, from -1 to 1. ",
			"Holm’s p is corrected for ", plural.Count(len(v.Pairs), "pair"), ".")},
	}
	shown := v.shownPairs()
	if len(shown) < len(v.Pairs) {
		t.Notes = append(t.Notes, doc.T("Only the pairs with the leader are shown."))
	}
	for _, p := range shown {
		lead := "0"
		margin := finding.MarginAcross(v.Analysis, p.A, p.B)
		if margin.Basis == finding.Medians {
			lead = v.lead(margin.Size)
		}
		t.Row(p.A, p.B, tallyText(v.tally(p.A, p.B)), p.N, lead, number.Fixed(p.RankBiserial, 2),
			v.p(p.P), v.p(p.PAdjusted), cmp.Or(p.Winner, "undecided"))
	}
	return t
}

// shownPairs puts the pairs in the order of the methods. A is the control, or
// else the earlier of the two. Of too many pairs, those with the leader are kept.
func (v View) shownPairs() []compare.Pair {
	place := map[string]int{}
	for i, method := range v.Methods {
		place[method] = i
	}
	first := v.Control
	if first == "" && len(v.Pairs) > mostPairs {
		first = v.Ranks[0].Algorithm
	}
	var pairs []compare.Pair
	for _, p := range v.Pairs {
		if p.B == first || first == "" && place[p.B] < place[p.A] {
			p = reversed(p)
		}
		if first == "" || p.A == first {
			pairs = append(pairs, p)
		}
	}
	slices.SortFunc(pairs, func(x, y compare.Pair) int { return cmp.Or(place[x.A]-place[y.A], place[x.B]-place[y.B]) })
	return pairs
}

// reversed returns the pair as B sees it.
func reversed(p compare.Pair) compare.Pair {
	p.A, p.B = p.B, p.A
	p.Advantage = -p.Advantage
	p.RankBiserial = -p.RankBiserial
	p.Tally = p.Tally.Reversed()
	p.Medians = p.Medians.Reversed()
	if was := p.Posterior; was != nil {
		p.Posterior = &compare.Posterior{Below: was.Above, Within: was.Within, Above: was.Below}
	}
	return p
}
