package present

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// mostInMatrix is the most methods whose every pair on an instance is tabulated.
const mostInMatrix = 8

// Runs describes the runs of each method on an instance. Nothing is bold, since a
// median often equals the plain values beside it.
func (v View) Runs(in *compare.Instance) doc.Table {
	t := doc.Table{
		ID:      v.ID(in.Name + " runs"),
		Caption: doc.T(Capital(v.Title), " on ", in.Name, "; ", Direction(v.Measure), "."),
		Columns: Columns("method", "runs", "best", "mean ± SD", "median", "95% interval", "worst"),
		Notes:   slices.Clone(v.Caveats),
	}
	write := v.Format(in)
	for _, c := range v.Cells(in) {
		runs := doc.T(number.Count(c.Runs))
		if c.Failed > 0 {
			runs = doc.T(runs, " (", c.Failed, " failed)")
		}
		mean := write(c.Mean)
		if c.Runs-c.Failed > 1 {
			mean += " ± " + v.deviation(in, c)
		}
		interval := number.Missing
		if !math.IsInf(c.Low, 0) || !math.IsInf(c.High, 0) {
			interval = write(c.Low) + " to " + write(c.High)
		}
		t.Row(c.Algorithm, runs, write(c.Best), mean, write(c.Median), interval, write(c.Worst))
	}
	if len(in.Missing) > 0 {
		t.Notes = append(t.Notes, doc.T("Missing here: ", Join(in.Missing), "."))
	}
	return t
}

// Tests gives the tests within an instance: every pair of a few methods, and
// otherwise those with the control or the leader.
func (v View) Tests(in *compare.Instance) []doc.Block {
	if len(in.Pairs) == 0 {
		return nil
	}
	methods := Map(v.Cells(in), func(c *compare.Cell) string { return c.Algorithm })
	tests := distinct.By(in.Pairs, func(p compare.InstancePair) string { return p.Test })
	t := doc.Table{
		ID:      v.ID(in.Name + " tests"),
		Caption: doc.T("Pairs on ", in.Name, ", by ", v.Title, ". Test: ", Join(tests), "."),
	}
	if v.Control == "" && len(methods) > 2 && len(methods) <= mostInMatrix {
		return v.everyPair(t, in, methods)
	}
	rival := v.Rival(in)
	if rival == "" {
		return nil
	}
	t.Caption = doc.T(t.Caption, " A12 is the chance that a run of ", rival, " beats one of the method.")
	t.Columns = slices.Concat(Columns("method", "A12"), Columns("effect", "p", "Holm’s p"), Columns("better"))
	for _, method := range methods {
		if p := in.Pair(rival, method); p != nil {
			better := cmp.Or(p.Winner, "undecided")
			t.Row(method, chanceToBeat(p, rival), compare.Magnitude(p.A12), v.p(p.P), v.p(p.PAdjusted), better)
		}
	}
	return []doc.Block{t}
}

func (v View) everyPair(t doc.Table, in *compare.Instance, methods []string) []doc.Block {
	t.Caption = doc.T(t.Caption,
		" Above the diagonal: Holm’s p, in bold if significant. ",
		"Below: A12, the chance that a run of the column beats one of the row.")
	return Matrix(t, "method", methods, methods, func(row, column string) doc.Text {
		p := in.Pair(row, column)
		switch {
		case p == nil:
			return nil
		case slices.Index(methods, row) < slices.Index(methods, column):
			return v.P(p.Decision)
		}
		return doc.T(chanceToBeat(p, column))
	})
}

// chanceToBeat writes A12 as one method of the pair sees it.
func chanceToBeat(p *compare.InstancePair, method string) string {
	if p.A == method {
		return number.Fixed(p.A12, 2)
	}
	return number.Fixed(1-p.A12, 2)
}
