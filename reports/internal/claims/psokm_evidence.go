package claims

import (
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

func psoKMEvidence(res *model.Results, sets []repeatedSet) []doc.Block {
	evidence := []doc.Block{
		rules("The margin is ten points of attraction, cell by cell. A data set depends on the reading if, with ten " +
			"particles, the paper’s prose and its pseudocode do not both fall below the margin, within it or above it. " +
			"All else follows the prose."),
		doc.P(doc.Bold("Attraction"), " is the share of runs whose W, the sum of squares divided by n, is at most the ",
			"paper’s reference to its four decimals. For Iris the reference is ", number.Exact(irisReference),
			", the proved optimum."),
		doc.P(doc.Bold("Agreement is weak evidence."), " The paper leaves open how particles start and what resets the ",
			"stall counter. Of twelve readings, we chose ours partly because it comes closest to this very table."),
	}
	ran := filter.Keep(sets, func(s repeatedSet) bool { return len(s.ours) > 0 })
	if len(ran) == 0 {
		return evidence
	}
	evidence = append(evidence, attractionFigure(ran)...)
	return append(evidence, cellsTable(res, ran), readingsTable(ran))
}

func attractionFigure(sets []repeatedSet) []doc.Block {
	sets = filter.Keep(sets, func(s repeatedSet) bool { return len(s.ours) > 1 })
	if len(sets) == 0 {
		return nil
	}
	styles := figure.Styles(present.Map(sets, func(s repeatedSet) string { return s.name }))
	series := present.Map(sets, func(s repeatedSet) figure.Series {
		return figure.Series{
			Name: s.name, Style: styles[s.name],
			X: present.Map(s.ours, func(c repeatedCell) float64 { return c.swarm }),
			Y: present.Map(s.ours, func(c repeatedCell) float64 { return 100*c.rate.Share - c.percent }),
		}
	})
	x := figure.Axis{Label: "particles", Log: true}
	y := figure.Axis{Label: "points above the paper", Include: []float64{-100 * rateMargin, 100 * rateMargin}}
	return []doc.Block{doc.Figure{
		ID:      "attraction against the paper",
		Caption: doc.T("Our attraction less the paper’s. A cell within ten points of 0 is reproduced."),
		Drawing: figure.Curves(x, y, series...),
	}}
}

func cellsTable(res *model.Results, sets []repeatedSet) doc.Table {
	columns := present.Columns("data set", "particles", "paper", "ours", "runs", "paper (s)", "ours (s)")
	table := doc.Table{
		ID:      "attraction by cell",
		Caption: doc.T("Attraction and mean time of a run, in the paper and here."),
		Columns: append(columns, doc.Column{Title: "ours is", Kind: doc.Names}),
	}
	for _, s := range sets {
		for _, c := range s.ours {
			table.Row(s.name, number.Exact(c.swarm), number.Exact(c.percent)+"%", rateText(c.rate), c.rate.Runs,
				number.Exact(c.seconds), number.Digits(meanScore(res, c.cell, "seconds"), 2), c.side.String())
		}
	}
	return table
}

func readingsTable(sets []repeatedSet) doc.Table {
	table := doc.Table{
		ID:      "attraction by reading",
		Caption: doc.T("Attraction with ten particles, under the two readings of what resets the stall counter."),
		Columns: present.Columns("data set", "paper", "a global best (the prose)", "a personal best (the pseudocode)"),
		Notes:   []doc.Text{doc.T("The paper has no figure where five particles already reach 100%.")},
	}
	write := func(r compare.Rate) string {
		if r.Runs == 0 {
			return number.Missing
		}
		return rateText(r)
	}
	for _, s := range sets {
		published := number.Missing
		percent, listed := s.percentWith(readingsSwarm)
		if listed {
			published = number.Exact(percent) + "%"
		}
		table.Row(s.name, published, write(s.prose), write(s.pseudocode))
	}
	return table
}
