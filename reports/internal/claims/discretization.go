package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// wangMethods are the four that the paper compares, its own first.
func wangMethods() []string { return []string{"mpso", "importance", "entropy", "ga"} }

// A rivalry is a claim that some methods are ahead of others on every data set.
type rivalry struct {
	paper, measure string
	ahead, behind  []string
	margin         float64
}

func discretizationPaper(res *model.Results, level float64) (Section, error) {
	if len(res.Groups) != 1 || !res.Task.Paired {
		return Section{}, fmt.Errorf("the claims %q need a discretisation study of one group", res.Claims)
	}
	// A run that names other discretisers starts from this study, but is not about the paper.
	if !slices.ContainsFunc(res.Methods, labelled("mpso")) {
		return Section{}, nil
	}
	own, rivals := wangMethods()[:1], wangMethods()[1:]
	var claims []Claim
	for _, r := range []rivalry{
		{"The swarm keeps clearly fewer cuts than the other three methods.", "cuts", own, rivals, clearLead},
		{"The swarm’s rules are much more accurate than theirs.", "accuracy", own, rivals, accuracyMargin},
		{"The swarm’s rules are more concise.", "leaves", own, rivals, clearLead},
		{"The two greedy methods take less time than the swarm and the genetic algorithm.", "seconds",
			[]string{"importance", "entropy"}, []string{"mpso", "ga"}, clearLead},
	} {
		claim, err := r.claim(res, level)
		if err != nil {
			return Section{}, err
		}
		claims = append(claims, claim)
	}
	claims = append(claims, lossClaim(res), glassAccuracyClaim(res),
		glassRecordClaim(res, "All four methods keep most cuts on Glass.", "cuts", wangMethods()),
		glassRecordClaim(res, "The swarm takes longest on Glass.", "seconds", own),
		untestable("With equal numbers of rows and attributes, more classes mean more cuts, less accuracy and more time.",
			"No two of these data sets are alike but for their classes."),
		untestable("The swarm’s time is quadratic in the rows.", "That holds if γ is computed from pairs of rows. Ours refines blocks, in time linear in the rows."))

	evidence := []doc.Block{
		rules("The margins are 10% for cuts, leaves and time, and two points of accuracy. A claim must hold against each rival on each data set. " +
			"A win or a loss is a data set on which the corrected resampled t test, with Holm’s correction, finds a difference; ratios and points are medians over the data sets."),
		doc.P(doc.Bold("All four methods are reconstructions."), " The text that we had lacks its formulas and tables, and names only Glass of its five data sets, ",
			"so we test its statements, not its figures. Our tree is not its C5.0, and times compare our implementations, not the author’s. ",
			"Our reading of the swarm puts γ before all else, and a random start nearly always keeps it, so that verdict could hardly be otherwise."),
	}
	return Section{"Wang (2013)", claims, slices.Concat(evidence,
		meansTable(res, "cuts", "Mean number of cuts, as the paper reports it.", func(v float64) string { return number.Fixed(v, 1) }),
		meansTable(res, "accuracy", "Mean test accuracy, in percent.", func(v float64) string { return number.Fixed(100*v, 1) }),
		meansTable(res, "seconds", "Mean time to learn the cuts, in milliseconds.", func(v float64) string { return number.Fixed(1000*v, 1) }),
	)}, nil
}

func (r rivalry) claim(res *model.Results, level float64) (Claim, error) {
	if r.measure == "seconds" && len(res.Machines()) > 1 {
		return untestable(r.paper, "The trials ran on unlike machines."), nil
	}
	g := res.Groups[0]
	contest, err := newContest(res, g, r.measure, level)
	if err != nil {
		return Claim{}, err
	}
	var verdicts []Verdict
	var sentences []string
	for _, first := range r.ahead {
		for _, second := range r.behind {
			var won, lost int
			for _, in := range g.Instances() {
				l, _, ok := contest.lead(cellIn(g, in.Label, labelled(first)), cellIn(g, in.Label, labelled(second)))
				if !ok {
					return untestable(r.paper, lacking), nil
				}
				verdicts = append(verdicts, l.verdict(r.margin))
				if l.won {
					won++
				} else if l.lost {
					lost++
				}
			}
			sentences = append(sentences, fmt.Sprintf("Against %s, %s has %s, with %s and %s.",
				second, first, r.size(res, first, second), present.Count(won, "win"), model.Count(lost, "loss", "losses")))
		}
	}
	ours := fmt.Sprintf("%s Of these %d comparisons, %d bear the claim out and %d refute it.",
		strings.Join(sentences, " "), len(verdicts), occurrences(verdicts, Reproduced), occurrences(verdicts, Worse))
	return judged(r.paper, ours, allOf(verdicts)), nil
}

// size words how two methods differ on a typical data set.
func (r rivalry) size(res *model.Results, first, second string) string {
	median := func(contrast func(a, b float64) float64) float64 {
		return compare.Quantiles(present.Map(instanceLabels(res), func(in string) float64 {
			return contrast(meanOn(res, first, in, r.measure), meanOn(res, second, in, r.measure))
		}), 0.5)[0]
	}
	if r.measure == "accuracy" {
		return signedText(100*median(func(a, b float64) float64 { return a - b }), 1) + " points"
	}
	ratio := median(func(a, b float64) float64 {
		if a == b { // even if neither keeps a cut
			return 1
		}
		return a / b
	})
	return number.Digits(ratio, 2) + " times the " + r.measure
}

func lossClaim(res *model.Results) Claim {
	const paper = "The swarm keeps the loss of information to a minimum."
	var kept []float64
	for _, c := range res.Groups[0].Cells {
		if c.Method.Label == "mpso" {
			kept = append(kept, successes(scores(res, c, "gamma_loss"), func(loss float64) bool { return loss == 0 })...)
		}
	}
	if len(kept) == 0 {
		return untestable(paper, lacking)
	}
	rate := rateOf(kept)
	return judged(paper, fmt.Sprintf("mpso keeps all of γ in %d of %d runs: %s.", rate.Hits, rate.Runs, rateText(rate)), rateAgainst(rate, 1))
}

// meanOn returns the mean of a measure over the runs of a method on an instance, or NaN.
func meanOn(res *model.Results, method, instance, measure string) float64 {
	c := cellIn(res.Groups[0], instance, labelled(method))
	if c == nil {
		return math.NaN()
	}
	return meanOf(finishedScores(res, c, measure))
}

func instanceLabels(res *model.Results) []string {
	return present.Map(res.Instances, func(in *model.Instance) string { return in.Label })
}

// glassAndOthers returns a method's mean on Glass and on each other data set.
func glassAndOthers(res *model.Results, method, measure string) (glass float64, others []float64, ok bool) {
	glass = meanOn(res, method, "glass", measure)
	others = present.Map(present.Filter(instanceLabels(res), func(label string) bool { return label != "glass" }),
		func(label string) float64 { return meanOn(res, method, label, measure) })
	return glass, others, len(others) > 0 && !math.IsNaN(glass) && !slices.ContainsFunc(others, math.IsNaN)
}

func glassAccuracyClaim(res *model.Results) Claim {
	const paper = "All four are rather inaccurate on Glass."
	verdict, parts := Reproduced, []string{}
	for _, method := range wangMethods() {
		glass, others, ok := glassAndOthers(res, method, "accuracy")
		if !ok || len(cellIn(res.Groups[0], "glass", labelled(method)).Records) < fewestRuns {
			return untestable(paper, lacking)
		}
		usual := compare.Quantiles(others, 0.5)[0]
		if glass > usual-accuracyMargin {
			verdict = Worse
		}
		parts = append(parts, fmt.Sprintf("%s against %s for %s", number.Share(glass), number.Share(usual), method))
	}
	return judged(paper, "Mean accuracy on Glass, and the median of the other data sets: "+present.Join(parts)+".", verdict)
}

// glassRecordClaim is about the paper's own five data sets, so ours cannot decide it.
func glassRecordClaim(res *model.Results, paper, measure string, methods []string) Claim {
	var parts []string
	for _, method := range methods {
		if _, _, ok := glassAndOthers(res, method, measure); !ok {
			return untestable(paper, lacking)
		}
		parts = append(parts, slices.MaxFunc(instanceLabels(res), func(a, b string) int {
			return cmp.Compare(meanOn(res, method, a, measure), meanOn(res, method, b, measure))
		})+" for "+method)
	}
	return untestable(paper, "The paper does not name its other four data sets. Among ours it is "+present.Join(parts)+".")
}

func meansTable(res *model.Results, measure, caption string, write func(float64) string) []doc.Block {
	if measure == "seconds" && len(res.Machines()) > 1 {
		return nil
	}
	methods := present.Map(res.Methods, func(m *model.Method) string { return m.Label })
	return present.Matrix(doc.Table{ID: "mean " + measure, Caption: doc.T(caption)}, "data set", instanceLabels(res), methods,
		func(instance, method string) doc.Text { return doc.T(write(meanOn(res, method, instance, measure))) })
}
