package claims

import (
	"math"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/contest"
	"github.com/swarmbench/swarmbench/internal/number"
)

// A lead is how much better one method is than another, on average.
type lead struct {
	compare.Estimate
	// won and lost say that a test found the difference significant.
	won, lost bool
}

// leadWithin is won or lost if the interval excludes 0.
func leadWithin(difference compare.Estimate) lead {
	return lead{Estimate: difference, won: difference.Low > 0, lost: difference.High < 0}
}

// leadOf estimates by how much the mean of a exceeds that of b.
func leadOf(a, b []float64) (l lead, trusted bool) {
	difference, err := compare.MeanDifference(a, b)
	return leadWithin(difference), err == nil && min(len(a), len(b)) >= fewestRuns
}

// rateLead is [leadOf] for outcomes of 0 and 1. It takes Newcombe's interval,
// as Welch's has no width where every run succeeds.
func rateLead(a, b []float64) (l lead, trusted bool) {
	x, y := rateOf(a), rateOf(b)
	difference := x.Share - y.Share
	l = leadWithin(compare.Estimate{
		Value: difference,
		Low:   difference - math.Hypot(x.Share-x.Low, y.High-y.Share),
		High:  difference + math.Hypot(x.High-x.Share, y.Share-y.Low),
	})
	return l, min(len(a), len(b)) >= fewestRuns
}

// verdict judges a claim to be ahead. It takes a significant lead of at least
// the margin to reproduce it, and evidence against such a lead to deny it.
func (l lead) verdict(margin float64) Verdict {
	switch {
	case l.won && l.Value >= margin:
		return Reproduced
	case l.lost || l.High < margin:
		return NotReproduced
	}
	return NotTestable
}

// level judges a claim that something makes no difference, either way.
func (l lead) level(margin float64) Verdict { return sideOf(l.Estimate, 0, margin).verdict() }

// notBehind judges a claim that something does no harm.
func (l lead) notBehind(margin float64) Verdict {
	if sideOf(l.Estimate, 0, margin) == above {
		return Reproduced
	}
	return l.level(margin)
}

// text writes a lead with its interval, as in "+4.0 points (+1.2 to +6.8)".
func (l lead) text(scale float64, decimals int, unit string) string {
	signed := func(v float64) string { return signedText(v*scale, decimals) }
	return signed(l.Value) + unit + " (" + signed(l.Low) + " to " + signed(l.High) + ")"
}

func (l lead) points() string { return l.text(100, 1, " points") }

func signedText(v float64, decimals int) string {
	if math.Round(v*math.Pow10(decimals)) > 0 {
		return "+" + number.Fixed(v, decimals)
	}
	return number.Fixed(v, decimals)
}

// A comparison is a group analysed by one measure. It is the analysis that the
// rest of the report has, so a pair of methods has one p-value.
type comparison struct {
	*compare.Analysis
	res *model.Results
}

func newComparison(res *model.Results, g *model.Group, measure string, level float64) (comparison, error) {
	c := contest.New(res, g)
	m, known := c.Measure(measure)
	if !known {
		return comparison{Analysis: new(compare.Analysis), res: res}, nil
	}
	analysis, err := c.Table(m).Analyze(level)
	return comparison{Analysis: analysis, res: res}, err
}

// pair returns the test of two cells on their instance, or nil.
func (c comparison) pair(a, b *model.Cell) *compare.InstancePair {
	if a == nil || b == nil {
		return nil
	}
	in := c.Instance(a.Instance.Label)
	if in == nil {
		return nil
	}
	return in.Pair(a.Method.Label, b.Method.Label)
}

// lead says how much better a is than b on their instance: as a share of b's
// mean, for a relative measure. The test within the instance decides who won.
func (c comparison) lead(a, b *model.Cell) (l lead, trusted bool) {
	pair := c.pair(a, b)
	if pair == nil {
		return lead{}, false
	}
	if c.Measure.HigherIsBetter {
		l, trusted = c.excess(a, b)
	} else {
		l, trusted = c.excess(b, a)
	}
	scale := math.Abs(meanScore(c.res, b, c.Measure.Name))
	if c.Measure.Relative && scale != 0 {
		l.Estimate = compare.Estimate{Value: l.Value / scale, Low: l.Low / scale, High: l.High / scale}
	}
	l.won = pair.Winner == a.Method.Label
	l.lost = pair.Winner == b.Method.Label
	return l, trusted
}

// excess estimates by how much the mean of a exceeds that of b.
func (c comparison) excess(a, b *model.Cell) (l lead, trusted bool) {
	measure := c.Measure.Name
	if c.Paired == nil {
		return leadOf(finishedScores(c.res, a, measure), finishedScores(c.res, b, measure))
	}
	ofB := map[int]float64{}
	for i, v := range scores(c.res, b, measure) {
		ofB[b.Records[i].Run] = v
	}
	var differences []float64
	for i, v := range scores(c.res, a, measure) {
		other, paired := ofB[a.Records[i].Run]
		if paired && !math.IsNaN(v-other) {
			differences = append(differences, v-other)
		}
	}
	t, err := compare.ResampledT(differences, *c.Paired)
	return leadWithin(compare.Estimate{Value: t.Mean, Low: t.Low, High: t.High}), err == nil && t.N >= fewestRuns
}
