package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
)

// sopscSets are the paper's two data sets, by the names that it gives them.
func sopscSets() []namedInstance {
	return []namedInstance{{title: "Ruspini", label: scaledRuspini}, {title: "Iris", label: scaledIris}}
}

type namedInstance struct{ title, label string }

func startClaim(res *model.Results) Claim {
	return harmlessClaim(res, "SOPSC is insensitive to where its particles start.", "other starts", "start")
}

func weightsClaim(res *model.Results) Claim {
	const paper = "The weights φ1 and φ2 may be any numbers between 0 and 1, with no effect on the result."
	return harmlessClaim(res, paper, "fixed pairs", "phi1", "phi2", "weights")
}

func parametersClaim(res *model.Results) Claim {
	const paper = "SOPSC is insensitive to its parameters."
	return harmlessClaim(res, paper, "other settings of inertia and vmax", "inertia", "vmax")
}

// harmlessClaim holds if no setting of some parameters costs accuracy, on either data set.
func harmlessClaim(res *model.Results, paper, settings string, parameters ...string) Claim {
	var sentences []string
	var verdicts []Verdict
	for _, set := range sopscSets() {
		published := publishedCellOf(res, "sopsc", set.label)
		varied := filter.Keep(ownRuleCells(res, "sopsc", set.label, parameters...), func(c *model.Cell) bool {
			return c != published
		})
		if published == nil || len(varied) == 0 {
			return untestable(paper, lacking)
		}
		var here []Verdict
		for _, c := range varied {
			l, trusted := leadOf(finishedScores(res, c, "accuracy"), finishedScores(res, published, "accuracy"))
			if !trusted {
				return untestable(paper, lacking)
			}
			here = append(here, l.notBehind(accuracyMargin))
		}
		accuracy := func(c *model.Cell) float64 { return meanScore(res, c, "accuracy") }
		weakest := slices.MinFunc(varied, func(a, b *model.Cell) int { return cmp.Compare(accuracy(a), accuracy(b)) })
		sentence := fmt.Sprintf("On %s, %d of %d %s keep the mean accuracy of %s", set.title,
			occurrences(here, Reproduced), len(varied), settings, number.Fixed(accuracy(published), 3))
		if accuracy(weakest) < accuracy(published)-slightLead/10 {
			sentence += fmt.Sprintf("; the lowest is %s, for %s", number.Fixed(accuracy(weakest), 3), weakest.Method.Label)
		}
		sentences = append(sentences, sentence+".")
		verdicts = append(verdicts, here...)
	}
	return judged(paper, strings.Join(sentences, " "), allOf(verdicts))
}

// A reduction is a reading of "SOPSC with φ1 = 1 and φ2 = 0". Both start from
// random rows, as k-means does.
type reduction struct {
	title string
	// dropped names the parameters that the reading also takes out of play.
	dropped []string
}

func generalisationClaim(res *model.Results) Claim {
	const paper = "With φ1 = 1 and φ2 = 0, SOPSC is k-means."
	var sentences []string
	var verdicts []Verdict
	for _, r := range []reduction{
		{title: "From random rows, with its other settings kept"},
		{
			title:   "With lasting clusters too, and no inertia, speed limit or repulsion",
			dropped: []string{"inertia", "vmax", "repulsion", "members"},
		},
	} {
		text, verdict := r.judge(res)
		if text == "" {
			return untestable(paper, lacking)
		}
		sentences = append(sentences, r.title+": "+text+".")
		verdicts = append(verdicts, verdict)
	}
	return judged(paper, strings.Join(sentences, " "), acrossReadings(verdicts...))
}

func (r reduction) cell(res *model.Results, instance string) *model.Cell {
	free := append([]string{"phi2", "weights", "start"}, r.dropped...)
	for _, c := range having(ownRuleCells(res, "sopsc", instance, free...), "phi2", 0) {
		keepsRepulsion := parameter(c.Method, "repulsion") > 0
		if keepsRepulsion == (len(r.dropped) == 0) {
			return c
		}
	}
	return nil
}

// judge asks that the runs end where k-means can, at centres that are the means of
// their clusters, and that they end near the optimum as often as it does. To be
// k-means, it must be so on both sets. Without the runs for that, the text is empty.
func (r reduction) judge(res *model.Results) (text string, verdict Verdict) {
	var parts []string
	var verdicts []Verdict
	for _, set := range sopscSets() {
		c := r.cell(res, set.label)
		if c == nil {
			return "", NotTestable
		}
		ours, theirs := goodRuns(res, c), good(res, "kmeans", set.label)
		l, trusted := rateLead(ours, theirs)
		settled := rateOf(atFixedPoint(res, c))
		if !trusted || settled.Runs == 0 {
			return "", NotTestable
		}
		parts = append(parts, fmt.Sprintf("on %s, %s of runs end at a fixed point of k-means, and %s near the optimum "+
			"against its %s", set.title, number.Share(settled.Share),
			number.Share(rateOf(ours).Share), number.Share(rateOf(theirs).Share)))
		verdicts = append(verdicts, sideOfRate(settled, 1).verdict(), l.level(rateMargin))
	}
	text = strings.Join(parts, "; ")
	if slices.Contains(verdicts, NotReproduced) {
		return text, NotReproduced
	}
	return text, allOf(verdicts)
}

// atFixedPoint returns 1 for each run whose centres would gain nothing by moving to their clusters' means.
func atFixedPoint(res *model.Results, c *model.Cell) []float64 {
	squares := scores(res, c, "sse")
	var gains []float64
	for i, cost := range scores(res, c, model.Cost) {
		gains = append(gains, cost/squares[i]-1)
	}
	return successes(gains, func(gain float64) bool { return gain <= model.GapTolerance })
}
