package claims

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

const (
	// rateMargin is how far a share of runs may lie from the paper's.
	rateMargin = 0.10
	// fewestRuns is the least on which a difference of means is trusted. A few
	// runs often agree by chance, and would give an interval of no width.
	fewestRuns = 10
)

// lacking is our result where a study has not run what a claim needs.
const lacking = "The study has too few of the runs that this needs."

func untestable(paper, why string) Claim { return Claim{Paper: paper, Ours: why, Verdict: NotTestable} }

// against judges an estimate, of which more is better, by a published figure.
// An interval wider than the margin decides only if it lies wholly outside.
func against(ours compare.Estimate, published, margin float64) Verdict {
	margin *= 1 + compare.TieTolerance
	switch {
	case ours.Low > published+margin:
		return Better
	case ours.High < published-margin:
		return Worse
	case ours.High-ours.Low > 2*margin:
		return NotTestable
	case ours.Value > published+margin:
		return Better
	case ours.Value < published-margin:
		return Worse
	}
	return Reproduced
}

func rateAgainst(ours compare.Rate, published float64) Verdict {
	return against(compare.Estimate{Value: ours.Share, Low: ours.Low, High: ours.High}, published, rateMargin)
}

// A lead is how much better one method is than another, on average.
type lead struct {
	compare.Estimate
	// won and lost say that a test found the difference significant.
	won, lost bool
}

// leadOf estimates by how much the mean of a exceeds that of b. It is won or
// lost if its interval excludes 0.
func leadOf(a, b []float64) (lead, bool) {
	difference, err := compare.MeanDifference(a, b)
	return lead{difference, difference.Low > 0, difference.High < 0}, err == nil && min(len(a), len(b)) >= fewestRuns
}

// rateLead is [leadOf] for outcomes of 0 and 1. It takes Newcombe's interval,
// as Welch's has no width where every run succeeds.
func rateLead(a, b []float64) (lead, bool) {
	x, y := rateOf(a), rateOf(b)
	d := compare.Estimate{Value: x.Share - y.Share}
	d.Low, d.High = d.Value-math.Hypot(x.Share-x.Low, y.High-y.Share), d.Value+math.Hypot(x.High-x.Share, y.Share-y.Low)
	return lead{d, d.Low > 0, d.High < 0}, min(len(a), len(b)) >= fewestRuns
}

// verdict judges a claim to be ahead. It takes a significant lead of at least
// the margin to reproduce it, and evidence against such a lead to refute it.
func (l lead) verdict(margin float64) Verdict {
	switch {
	case l.won && l.Value >= margin:
		return Reproduced
	case l.lost || l.High < margin:
		return Worse
	}
	return NotTestable
}

// notBehind judges a claim that something makes no difference.
func (l lead) notBehind(margin float64) Verdict {
	if v := against(l.Estimate, 0, margin); v != Better {
		return v
	}
	return Reproduced
}

// allOf judges a claim that must hold in each of its parts.
func allOf(parts []Verdict) Verdict {
	switch {
	case slices.Contains(parts, Worse):
		return Worse
	case len(parts) == 0 || slices.Contains(parts, NotTestable):
		return NotTestable
	case slices.Contains(parts, Better):
		return Better
	}
	return Reproduced
}

// judged makes a claim, and says so if the runs were too few to decide it.
func judged(paper, ours string, verdict Verdict) Claim {
	if verdict == NotTestable {
		ours += " It would take more runs to decide."
	}
	return Claim{Paper: paper, Ours: ours, Verdict: verdict}
}

// added marks a claim as our own extension of the paper's.
func added(c Claim) Claim {
	c.Added = true
	return c
}

func occurrences(verdicts []Verdict, v Verdict) int {
	return len(present.Filter(verdicts, func(other Verdict) bool { return other == v }))
}

// rateText writes a rate as "86% (83% to 89%)".
func rateText(r compare.Rate) string {
	return number.Share(r.Share) + " (" + number.Share(r.Low) + " to " + number.Share(r.High) + ")"
}

// text writes a lead with its interval, as in "+4.0 points (+1.2 to +6.8)".
func (l lead) text(scale float64, decimals int, unit string) string {
	signed := func(v float64) string { return signedText(v*scale, decimals) }
	return signed(l.Value) + unit + " (" + signed(l.Low) + " to " + signed(l.High) + ")"
}

func signedText(v float64, decimals int) string {
	if math.Round(v*math.Pow10(decimals)) > 0 {
		return "+" + number.Fixed(v, decimals)
	}
	return number.Fixed(v, decimals)
}

func (l lead) points() string { return l.text(100, 1, " points") }

// rules explains the verdicts. Margins states those of one paper.
func rules(margins string) doc.Paragraph {
	return doc.P(doc.Bold("Verdicts."), " A published figure is reproduced if ours is within the margin of it, and otherwise ours is better or worse. ",
		"A claim to be ahead is reproduced by a significant lead of at least the margin. Our result is worse than that claim if the method is significantly behind, ",
		"or if the interval rules out such a lead, as it does for a close tie. ", margins, " Brackets hold 95% intervals.")
}
