package present

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// Runs describes the runs of each method on an instance.
func (v View) Runs(in *compare.Instance) doc.Table {
	t := doc.Table{
		ID:      v.id(in.Name + " runs"),
		Caption: doc.T(Capital(v.Title), " on ", in.Name, "; ", Direction(v.Measure), "."),
		Columns: Columns("method", "runs", "best", "mean ± SD", "median", "95% interval", "worst"),
		Notes:   slices.Clone(v.Caveats),
	}
	write := v.Format(in)
	for _, c := range Cells(in) {
		runs, mean, interval := doc.T(number.Count(c.Runs)), write(c.Mean), number.Missing
		if c.Failed > 0 {
			runs = doc.T(runs, " (", c.Failed, " failed)")
		}
		if c.Runs-c.Failed > 1 {
			mean += " ± " + v.deviation(in, c.SD)
		}
		if !math.IsInf(c.Low, 0) || !math.IsInf(c.High, 0) {
			interval = write(c.Low) + " to " + write(c.High)
		}
		t.Row(c.Algorithm, runs, write(c.Best), mean, Marked(&c, write(c.Median)), interval, write(c.Worst))
	}
	if len(in.Missing) > 0 {
		t.Notes = append(t.Notes, doc.T("Missing here: ", Join(in.Missing), "."))
	}
	return t
}

func (v View) deviation(in *compare.Instance, sd float64) string {
	unit, factor := v.unit(in)
	return number.Digits(factor*sd, 2) + unit
}

// Tests gives the tests within an instance: every pair of a few methods, and
// otherwise those with the control or the leader.
func (v View) Tests(in *compare.Instance) []doc.Block {
	if len(in.Pairs) == 0 {
		return nil
	}
	order := Map(Cells(in), func(c compare.Cell) string { return c.Algorithm })
	tests := distinct.By(in.Pairs, func(p compare.InstancePair) string { return p.Test })
	t := doc.Table{ID: v.id(in.Name + " tests"), Caption: doc.T("Pairs on ", in.Name, ", by ", v.Title, ". Test: ", Join(tests), ".")}
	chance := func(p *compare.InstancePair, of string) float64 {
		if p.A == of {
			return p.A12
		}
		return 1 - p.A12
	}
	if v.Control == "" && len(order) > 2 && len(order) <= 8 {
		t.Caption = doc.T(t.Caption, " Above the diagonal: Holm’s p. Below: A12, the chance that a run of the column beats one of the row.")
		return Matrix(t, "method", order, order, func(row, column string) doc.Text {
			switch p := in.Pair(row, column); {
			case p == nil:
				return nil
			case slices.Index(order, row) < slices.Index(order, column):
				return v.P(p.Decision)
			default:
				return doc.T(number.Fixed(chance(p, column), 2))
			}
		})
	}
	rival := v.Rival(in)
	if rival == "" {
		return nil
	}
	t.Caption = doc.T(t.Caption, " A12 is the chance that a run of ", rival, " beats one of the method.")
	t.Columns = slices.Concat(Columns("method", "A12"), Columns("effect", "p", "Holm’s p"), Columns("better"))
	for _, name := range order {
		if p := in.Pair(rival, name); p != nil {
			better := p.Winner
			if !p.Significant() {
				better = "undecided"
			}
			t.Row(name, number.Fixed(chance(p, rival), 2), compare.Magnitude(p.A12), v.p(p.P), v.P(p.Decision), better)
		}
	}
	return []doc.Block{t}
}

// Statistics says how the verdicts were reached.
func (v View) Statistics() doc.List {
	within := "Within an instance, methods are compared by the Mann-Whitney U test on their runs, which are independent. " +
		"It is exact, ties included, up to 30 runs a side. Its effect size is Vargha and Delaney’s A12."
	if v.Paired != nil {
		within = "Within an instance, runs on one split of the data are paired, and the splits overlap. Methods are therefore compared by " +
			"Nadeau and Bengio’s corrected resampled t test, with " + number.Share(v.Paired.TestShare) + " of the rows held out."
		if v.Measure.Relative {
			within += " It takes the logarithm of the ratio on each split, or the relative difference if a value is 0."
		}
	}
	if v.Hits {
		within += " Hit rates have Wilson intervals, and are compared by Fisher’s exact test."
	}
	family := "all pairs"
	if v.Control != "" {
		family = "the pairs with the control, " + v.Control
	}
	list := doc.List{
		doc.T("Every test is two-sided, at level ", number.Exact(v.Level), ", with Holm’s correction over ", family,
			". Each instance is one family of tests, and so is each measure across instances. A significant p-value is bold."),
		doc.T(within),
		doc.T("Across instances each method has one median per instance, so N counts instances, never runs. ",
			"Friedman’s test asks whether any methods differ, and Wilcoxon’s signed-rank test asks which. ",
			"A relative difference is taken of the mean of the two values. Nemenyi’s critical difference changes with the other methods in the pool, so no verdict rests on it."),
		doc.T("Values within ", number.Exact(compare.TieTolerance), " of each other, relatively, are tied. A failed run ranks last and is left out of means. ",
			"SD is the sample deviation. The interval of a median comes from order statistics, and needs 6 runs."),
	}
	if v.Equivalence != nil {
		list = append(list, doc.T("The Bayesian signed-rank test is that of Benavoli, Corani, Demšar and Zaffalon (2017), with seed ", v.Equivalence.Seed, "."))
	}
	return list
}
