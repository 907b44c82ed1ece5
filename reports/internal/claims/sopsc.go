package claims

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

const (
	scaledRuspini = "ruspini:scale=minmax"
	scaledIris    = "iris:scale=minmax"
	// paperPSO is the PSO that the SOPSC paper describes.
	paperPSO = "pso:objective=quantization"
	// sopscRuns is how many the paper made.
	sopscRuns = 100

	// slightLead is the least lead that counts: a point of accuracy, or 1%.
	slightLead = 0.01
	// clearLead is the least difference in time that counts.
	clearLead = 0.10
	// accuracyMargin is the most accuracy that a harmless setting may cost.
	accuracyMargin = 0.02
	// goodGap is the largest gap of a good optimum.
	goodGap = 0.01
	// nearlyPerfect is the least accuracy that is "nearly 100%".
	nearlyPerfect = 0.95
)

func sopscPaper(res *model.Results, level float64) (Section, error) {
	claims := []Claim{
		startClaim(res),
		weightsClaim(res),
		parametersClaim(res),
		generalisationClaim(res),
		perfectClaim(res, "On Ruspini, SOPSC is 100% correct in every run.", "sopsc", 1),
		epochsClaim(res),
		perfectClaim(res, "On Ruspini, k-means is 100% correct only once in five or six runs.", "kmeans", 1/5.5),
		stabilityClaim(res),
		steadierClaim(res),
		luckyRunClaim(res),
	}
	for _, d := range sopscDuels() {
		claim, err := d.claim(res, level)
		if err != nil {
			return Section{}, err
		}
		claims = append(claims, claim)
	}
	evidence := []doc.Block{
		rules("The margins are ten points for a share of runs, one point for a lead in accuracy, 1% for Sim and Diff, " +
			"10% for time and work, and two points of accuracy for a setting that is said not to matter. " +
			"Leads are tested by the Wilcoxon rank-sum test within the instance, with Holm’s correction."),
		doc.P(doc.Bold("SOPSC is a reconstruction."), " The text that we had describes it, but lacks its pseudocode and ",
			"tables, so we test its statements, not its figures. We chose the repulsion step partly because it gets ",
			"Ruspini right, which makes agreement there weak evidence. The paper gives no settings for PSO, so ours is a ",
			"stand-in. k-means starts from random rows, and is not Weka’s, which the paper ran. Times compare our ",
			"programs, not the authors’; a pass for the quantisation error is slower here than one for the sum ",
			"of squares."),
	}
	table := rivalsTable(res)
	if len(table.Rows) > 0 {
		evidence = append(evidence, table)
	}
	return Section{Paper: "Liu, Ye and Liu (2015)", Claims: claims, Evidence: evidence}, nil
}

// publishedCellOf returns the runs of an algorithm with its default parameters, or nil.
func publishedCellOf(res *model.Results, algorithm, instance string) *model.Cell {
	cells := ownRuleCells(res, algorithm, instance)
	if len(cells) == 0 {
		return nil
	}
	return cells[0]
}

func perfectRate(res *model.Results, c *model.Cell) compare.Rate {
	return rateOf(successes(scores(res, c, "accuracy"), func(accuracy float64) bool { return accuracy >= 1 }))
}

func perfectClaim(res *model.Results, paper, algorithm string, published float64) Claim {
	c := publishedCellOf(res, algorithm, scaledRuspini)
	if c == nil {
		return untestable(paper, lacking)
	}
	rate := perfectRate(res, c)
	ours := fmt.Sprintf("%s is correct in %d of %d runs: %s.", algorithm, rate.Hits, rate.Runs, rateText(rate))
	return judged(paper, ours, sideOfRate(rate, published).verdict())
}

func epochsClaim(res *model.Results) Claim {
	const paper, enough = "Twenty epochs are enough for SOPSC to get Ruspini right.", 20
	cells := filter.Keep(ownRuleCells(res, "sopsc", scaledRuspini, "epochs"), func(c *model.Cell) bool {
		return parameter(c.Method, "epochs") >= enough
	})
	if len(having(cells, "epochs", enough)) == 0 {
		return untestable(paper, lacking)
	}
	weakest := slices.MinFunc(cells, func(a, b *model.Cell) int {
		return cmp.Compare(perfectRate(res, a).Share, perfectRate(res, b).Share)
	})
	rate := perfectRate(res, weakest)
	ours := fmt.Sprintf("Over %s from 20 epochs on, the lowest share of correct runs is %s.",
		plural.Count(len(cells), "length"), rateText(rate))
	return judged(paper, ours, sideOfRate(rate, 1).verdict())
}

// good returns 1 for each run of an algorithm whose partition is near the best, or nil.
func good(res *model.Results, algorithm, instance string) []float64 {
	c := publishedCellOf(res, algorithm, instance)
	if c == nil {
		return nil
	}
	return goodRuns(res, c)
}

func goodRuns(res *model.Results, c *model.Cell) []float64 {
	reference := squaresReference(res, c.Instance)
	if reference == nil {
		return nil
	}
	return successes(scores(res, c, "sse"), func(sse float64) bool { return reference.Gap(sse) <= goodGap })
}

func stabilityClaim(res *model.Results) Claim {
	const paper = "SOPSC is stable: it reaches a good optimum every time."
	outcomes := good(res, "sopsc", scaledIris)
	if outcomes == nil {
		return untestable(paper, lacking)
	}
	rate := rateOf(outcomes)
	ours := "On Iris, " + rateText(rate) + " of runs end within 1% of the lowest sum of squares."
	return judged(paper, ours, sideOfRate(rate, 1).verdict())
}

func steadierClaim(res *model.Results) Claim {
	const paper = "On Ruspini, SOPSC is more stable than k-means, which depends on its start."
	sopsc, kmeans := good(res, "sopsc", scaledRuspini), good(res, "kmeans", scaledRuspini)
	l, trusted := rateLead(sopsc, kmeans)
	if !trusted {
		return untestable(paper, lacking)
	}
	ours := fmt.Sprintf("%s of its runs end within 1%% of the lowest sum of squares, against %s: %s.",
		number.Share(rateOf(sopsc).Share), number.Share(rateOf(kmeans).Share), l.points())
	return judged(paper, ours, l.verdict(rateMargin))
}

func luckyRunClaim(res *model.Results) Claim {
	const paper = "On Iris, k-means is nearly 100% correct in one or two runs of 100."
	c := publishedCellOf(res, "kmeans", scaledIris)
	if c == nil || len(finishedScores(res, c, "accuracy")) < sopscRuns {
		return untestable(paper, lacking)
	}
	accuracies := finishedScores(res, c, "accuracy")
	best := slices.Max(accuracies)
	ours := fmt.Sprintf("The best of %d runs is %s correct.", len(accuracies), number.Share(best))
	if best >= nearlyPerfect {
		return judged(paper, ours, Reproduced)
	}
	return judged(paper, ours, NotReproduced)
}

// rivalCells returns the runs on which the duels are judged: those of the first
// group that has both SOPSC and k-means.
func rivalCells(res *model.Results, instance string) []*model.Cell {
	for _, g := range filter.Keep(res.Groups, asPublished) {
		if cellIn(g, instance, labelled("sopsc")) != nil && cellIn(g, instance, labelled("kmeans")) != nil {
			return filter.Keep(g.Cells, func(c *model.Cell) bool { return ranOn(c, instance) })
		}
	}
	return nil
}

func rivalsTable(res *model.Results) doc.Table {
	measures := present.Columns("method", "runs", "accuracy", "all correct", "Sim", "Diff", "passes", "time")
	table := doc.Table{
		ID:      "sopsc and rivals",
		Caption: doc.T("The paper’s measures, as means over the runs."),
		Columns: append([]doc.Column{{Title: "data set", Kind: doc.Names}}, measures...),
		Notes: []doc.Text{doc.T("Sim is the mean over clusters of the mean squared distance to the cluster’s mean. ",
			"Diff is the sum of the distances between those means.")},
	}
	for _, instance := range []string{scaledRuspini, scaledIris} {
		for _, c := range rivalCells(res, instance) {
			mean := func(measure string, decimals int) string { return number.Fixed(meanScore(res, c, measure), decimals) }
			table.Row(c.Instance.Dataset, c.Method.Label, len(c.Records),
				mean("accuracy", 3), number.Share(perfectRate(res, c).Share), mean("sim", 4), mean("diff", 3),
				mean("passes", 0), number.Seconds(meanScore(res, c, "seconds")))
		}
	}
	return table
}
