package reports

import (
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// hitRates gives the hit rate of each method on each instance.
func (g *group) hitRates(v view) []doc.Block {
	if len(v.Instances) < 2 {
		return nil
	}
	t := doc.Table{
		ID: v.ID("hits"),
		Caption: doc.T("Hit rate in ", v.Title, ": the share of runs that end at ", g.referenceName(),
			" (", hitRule(), ")."),
		Notes: []doc.Text{doc.T("Bold: the highest.")},
	}
	return []doc.Block{v.ByInstance(t, func(in *compare.Instance) present.CellWriter {
		shares := present.Map(in.Cells, func(c compare.Cell) float64 { return c.Hits.Share })
		bold := shareWriter(shares)
		return func(c *compare.Cell) doc.Text { return bold(c.Hits.Share) }
	})}
}

// shareWriter sets the highest of some shares in bold, unless it is 0.
func shareWriter(shares []float64) func(float64) doc.Text {
	return present.BoldBest(filter.Keep(shares, func(share float64) bool { return share > 0 }), true, number.Share)
}

// hitsOn gives the gaps, hits and expected running times on one instance.
func (g *group) hitsOn(instance string) []doc.Block {
	v, ok := g.costView()
	if !ok {
		return nil
	}
	in := v.Instance(instance)
	t := doc.Table{
		ID: g.id(instance + " hits"),
		Caption: doc.T("Hits in ", v.Title, " on ", instance, " (", hitRule(),
			"), and the expected running time (ERT) to one, each with its 95% interval."),
		Columns: present.Columns("method", "median gap", "hits", "hit rate"),
	}
	cells := v.Cells(in)
	gap := v.Medians(in, v.GapFormat(in))
	for _, c := range cells {
		t.Row(c.Algorithm, gap(c), doc.T(c.Hits.Hits, "/", c.Hits.Runs), shareWithInterval(c.Hits))
	}
	addColumn := func(title string, write present.CellWriter) {
		t.Columns = append(t.Columns, doc.Column{Title: title})
		for i, c := range cells {
			t.Rows[i] = append(t.Rows[i], write(c))
		}
	}
	rival := v.Rival(in)
	if len(in.Pairs) > 0 && rival != "" {
		t.Caption = doc.T(t.Caption, " Holm’s p is that of Fisher’s exact test against the hits of ", rival,
			", and is bold if significant.")
		addColumn("Holm’s p", func(c *compare.Cell) doc.Text {
			if pair := in.Pair(rival, c.Algorithm); pair != nil {
				return v.P(pair.Hits)
			}
			return nil
		})
	}
	for _, k := range g.clocks() {
		unit, write := k.unit(g.times.expected(k, g.cellsOn(v, in)))
		addColumn("ERT, "+unit, func(c *compare.Cell) doc.Text {
			return doc.T(timeWithInterval(g.times[k][g.cell(c.Algorithm, instance)], write))
		})
	}
	return []doc.Block{t}
}

func timeWithInterval(t *compare.RunningTime, write func(float64) string) string {
	switch {
	case t == nil:
		return number.Missing
	case t.Hits == 0:
		return noHit(t)
	case t.Runs == 1:
		return write(t.Expected)
	}
	return write(t.Expected) + " (" + write(t.Low) + "–" + write(t.High) + ")"
}

func shareWithInterval(r compare.Rate) string {
	bare := func(share float64) string { return strings.TrimSuffix(number.Share(share), "%") }
	return number.Share(r.Share) + " (" + bare(r.Low) + "–" + bare(r.High) + ")"
}
