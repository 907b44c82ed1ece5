package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

const (
	scaledRuspini = "ruspini:scale=minmax"
	scaledIris    = "iris:scale=minmax"
	// paperPSO is the PSO that the SOPSC paper describes.
	paperPSO = "pso:objective=quantization"

	// slightLead is the least lead that counts: a point of accuracy, or 1%.
	slightLead = 0.01
	// clearLead is the least difference in time that counts.
	clearLead = 0.10
	// accuracyMargin is the most accuracy that a harmless setting may cost.
	accuracyMargin = 0.02
	// goodGap is the largest gap of a good optimum.
	goodGap = 0.01
)

// A duel is a claim that one method is ahead of another on scaled Iris.
type duel struct {
	paper, measure, title string
	first, second         string
	margin                float64
}

func sopscPaper(res *model.Results, level float64) (Section, error) {
	claims := []Claim{
		perfectClaim(res, "On Ruspini, SOPSC is 100% correct in every run.", "sopsc", 1),
		epochsClaim(res),
		perfectClaim(res, "On Ruspini, k-means is 100% correct only once in five or six runs.", "kmeans", 1/5.5),
	}
	for _, d := range []duel{
		{"On Iris, SOPSC is more accurate than k-means.", "accuracy", "accuracy", "sopsc", "kmeans", slightLead},
		{"On Iris, SOPSC is more accurate than PSO (on the quantisation error, as the paper has it).", "accuracy", "accuracy", "sopsc", paperPSO, slightLead},
		{"The same, for PSO on the sum of squares.", "accuracy", "accuracy", "sopsc", "pso", slightLead},
		{"On Iris, SOPSC’s clusters are tighter than those of k-means (lower Sim).", "sim", "Sim", "sopsc", "kmeans", slightLead},
		{"On Iris, SOPSC’s centres lie slightly further apart (higher Diff).", "diff", "Diff", "sopsc", "kmeans", slightLead},
		{"k-means takes less time than SOPSC.", "seconds", "time on Iris", "kmeans", "sopsc", clearLead},
		{"SOPSC takes less time than PSO (on the quantisation error).", "seconds", "time on Iris", "sopsc", paperPSO, clearLead},
		{"The same, for PSO on the sum of squares.", "seconds", "time on Iris", "sopsc", "pso", clearLead},
	} {
		claim, err := d.claim(res, level)
		if err != nil {
			return Section{}, err
		}
		claim.Added = d.second == "pso" // which is not the paper's PSO
		claims = append(claims, claim)
	}
	claims = append(claims, stabilityClaim(res), sensitivityClaim(res, "Ruspini", scaledRuspini), sensitivityClaim(res, "Iris", scaledIris),
		untestable("The two random weights of the velocity do not affect the result.", "They are drawn afresh at each step, so there is no setting to vary."))

	evidence := []doc.Block{
		rules("The margins are ten points for a share of runs, one point for a lead in accuracy, 1% for Sim and Diff, 10% for time, " +
			"and two points of accuracy for a parameter that is said not to matter. Leads are tested by Mann-Whitney U within the instance, with Holm’s correction."),
		doc.P(doc.Bold("SOPSC is a reconstruction."), " The text that we had lacks its pseudocode and tables, so we test its statements, not its figures. ",
			"We chose the repulsion step partly because it gets Ruspini right, which makes agreement there weak evidence. ",
			"Times compare our implementations, not the authors’."),
	}
	if table := rivalsTable(res); len(table.Rows) > 0 {
		evidence = append(evidence, table)
	}
	return Section{"Liu, Ye and Liu (2015)", claims, evidence}, nil
}

func perfectRate(res *model.Results, c *model.Cell) compare.Rate {
	return rateOf(successes(scores(res, c, "accuracy"), func(accuracy float64) bool { return accuracy >= 1 }))
}

func perfectClaim(res *model.Results, paper, algorithm string, published float64) Claim {
	cells := ownRuleCells(res, algorithm, scaledRuspini)
	if len(cells) == 0 {
		return untestable(paper, lacking)
	}
	rate := perfectRate(res, cells[0])
	return judged(paper, fmt.Sprintf("%s is correct in %d of %d runs: %s.", algorithm, rate.Hits, rate.Runs, rateText(rate)), rateAgainst(rate, published))
}

func epochsClaim(res *model.Results) Claim {
	const paper = "Twenty epochs are enough for SOPSC to get Ruspini right."
	cells := present.Filter(ownRuleCells(res, "sopsc", scaledRuspini, "epochs"), func(c *model.Cell) bool { return parameter(c.Method, "epochs") >= 20 })
	if len(having(cells, "epochs", 20)) == 0 {
		return untestable(paper, lacking)
	}
	weakest := slices.MinFunc(cells, func(a, b *model.Cell) int { return cmp.Compare(perfectRate(res, a).Share, perfectRate(res, b).Share) })
	rate := perfectRate(res, weakest)
	return judged(paper, fmt.Sprintf("From 20 epochs on, the lowest share of correct runs is %s, at %v epochs.",
		rateText(rate), parameter(weakest.Method, "epochs")), rateAgainst(rate, 1))
}

func labelled(label string) func(*model.Method) bool {
	return func(m *model.Method) bool { return m.Label == label }
}

func (d duel) claim(res *model.Results, level float64) (Claim, error) {
	if d.measure == "seconds" && len(res.Machines()) > 1 {
		return untestable(d.paper, "The trials ran on unlike machines."), nil
	}
	for _, g := range present.Filter(res.Groups, asPublished) {
		first, second := cellIn(g, scaledIris, labelled(d.first)), cellIn(g, scaledIris, labelled(d.second))
		if first == nil || second == nil {
			continue
		}
		contest, err := newContest(res, g, d.measure, level)
		if err != nil {
			return Claim{}, err
		}
		l, pair, ok := contest.lead(first, second)
		if !ok {
			continue
		}
		test := "The difference is not significant"
		if pair.Significant() {
			test = "The test favours " + pair.Winner
		}
		p := "= " + number.P(pair.PAdjusted, level)
		means := d.means(meanOf(finishedScores(res, first, d.measure)), meanOf(finishedScores(res, second, d.measure)), l)
		return judged(d.paper, fmt.Sprintf("Mean %s is %s. %s (p %s).", d.title, means, test, strings.Replace(p, "= <", "<", 1)), l.verdict(d.margin)), nil
	}
	return untestable(d.paper, lacking), nil
}

func (d duel) means(first, second float64, l lead) string {
	size := l.text(100, 1, "%")
	switch d.measure {
	case "seconds":
		return number.Seconds(first) + " against " + number.Seconds(second)
	case "accuracy":
		size = l.points()
	}
	format := number.Format{Digits: 3}.Apart(first, second)
	return format.Text(first) + " against " + format.Text(second) + ", a lead of " + size
}

func stabilityClaim(res *model.Results) Claim {
	const paper = "SOPSC is stable: it reaches a good optimum every time."
	cells := ownRuleCells(res, "sopsc", scaledIris)
	if len(cells) == 0 {
		return untestable(paper, lacking)
	}
	in := cells[0].Instance
	rate := rateOf(successes(scores(res, cells[0], "sse"), func(sse float64) bool { return in.Gap(sse) <= goodGap }))
	return judged(paper, "On Iris, "+rateText(rate)+" of runs end within 1% of the lowest sum of squares.", rateAgainst(rate, 1))
}

func sensitivityClaim(res *model.Results, title, instance string) Claim {
	paper := "On " + title + ", SOPSC is insensitive to its parameters."
	published, grid := ownRuleCells(res, "sopsc", instance), ownRuleCells(res, "sopsc", instance, "inertia", "vmax")
	grid = slices.DeleteFunc(grid, func(c *model.Cell) bool { return slices.Contains(published, c) })
	if len(published) == 0 || len(grid) == 0 {
		return untestable(paper, lacking)
	}
	accuracy := func(c *model.Cell) []float64 { return finishedScores(res, c, "accuracy") }
	var verdicts []Verdict
	for _, c := range grid {
		l, ok := leadOf(accuracy(c), accuracy(published[0]))
		if !ok {
			return untestable(paper, lacking)
		}
		verdicts = append(verdicts, l.notBehind(accuracyMargin))
	}
	weakest := slices.MinFunc(grid, func(a, b *model.Cell) int { return cmp.Compare(meanOf(accuracy(a)), meanOf(accuracy(b))) })
	return judged(paper, fmt.Sprintf("Of %d other settings of inertia and vmax, %d keep the mean accuracy of the paper’s own, %s. The lowest is %s, at inertia %v and vmax %v.",
		len(grid), occurrences(verdicts, Reproduced), number.Fixed(meanOf(accuracy(published[0])), 3), number.Fixed(meanOf(accuracy(weakest)), 3),
		parameter(weakest.Method, "inertia"), parameter(weakest.Method, "vmax")), allOf(verdicts))
}

func rivalsTable(res *model.Results) doc.Table {
	table := doc.Table{
		ID: "sopsc and rivals", Caption: doc.T("The paper’s measures, as means over the runs."),
		Columns: append([]doc.Column{{Title: "data set", Kind: doc.Names}}, present.Columns("method", "accuracy", "all correct", "Sim", "Diff", "time")...),
		Notes:   []doc.Text{doc.T("Sim is the mean over clusters of the mean squared distance to the cluster’s mean. Diff is the sum of the distances between those means.")},
	}
	for _, instance := range []string{scaledRuspini, scaledIris} {
		for _, c := range slices.Concat(ownRuleCells(res, "sopsc", instance), ownRuleCells(res, "kmeans", instance), ownRuleCells(res, "pso", instance, "objective")) {
			mean := func(measure string) float64 { return meanOf(finishedScores(res, c, measure)) }
			table.Row(c.Instance.Dataset, c.Method.Label, number.Fixed(mean("accuracy"), 3), number.Share(perfectRate(res, c).Share),
				number.Fixed(mean("sim"), 4), number.Fixed(mean("diff"), 3), number.Seconds(mean("seconds")))
		}
	}
	return table
}
