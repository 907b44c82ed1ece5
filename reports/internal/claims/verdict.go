package claims

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// A Verdict relates our result to a claim.
type Verdict string

// The verdicts.
const (
	// Reproduced means within a stated margin, never merely "not significant".
	Reproduced Verdict = "reproduced"
	// Partly is for a claim of many parts, of which some are reproduced and some are not.
	Partly Verdict = "partly reproduced"
	// Depends is for a claim on which two readings of the paper disagree.
	Depends Verdict = "depends on the reading"
	// NotReproduced covers a miss on either side of a published figure.
	NotReproduced Verdict = "not reproduced"
	// Refuted is for a claim that is proved impossible.
	Refuted     Verdict = "refuted"
	NotTestable Verdict = "not testable"
	// Undecided is only for a stand-in, on which the runs are too few to tell.
	Undecided Verdict = "undecided"
)

const (
	// rateMargin is how far a share of runs may lie from the paper's.
	rateMargin = 0.10
	// nearlyAll is the share of many cases in which a general claim must hold.
	nearlyAll = 0.9
	// fewestRuns is the least on which a difference of means is trusted. A few
	// runs often agree by chance, and would give an interval of no width.
	fewestRuns = 10
)

// lacking is our result where a study has not run what a claim needs.
const lacking = "The study has too few of the runs that this needs."

// needsMoreRuns ends our result where the runs leave a claim open.
const needsMoreRuns = " It would take more runs to decide."

func untestable(paper, why string) Claim { return Claim{Paper: paper, Ours: why, Verdict: NotTestable} }

// judged makes a claim, and says so if the runs were too few to decide it.
func judged(paper, ours string, verdict Verdict) Claim {
	if verdict == NotTestable {
		ours += needsMoreRuns
	}
	return Claim{Paper: paper, Ours: ours, Verdict: verdict}
}

// added marks a claim as our own extension of the paper's.
func added(c Claim) Claim {
	c.Added = true
	return c
}

// onStandIn withdraws the verdict on a claim about an algorithm or data that the
// source does not give. It then applies only to what we put in their place.
func onStandIn(c Claim) Claim {
	switch {
	case c.Verdict != NotTestable:
		c.StandIn = c.Verdict
	case strings.HasSuffix(c.Ours, needsMoreRuns):
		c.StandIn = Undecided
	}
	c.Verdict = NotTestable
	return c
}

// A side is where our estimate lies, beside a published figure and its margin.
type side int

const (
	unsure side = iota
	below
	within
	above
)

// sideOf lets an interval wider than the margin decide only if it lies wholly outside.
func sideOf(ours compare.Estimate, published, margin float64) side {
	margin *= 1 + compare.TieTolerance
	switch {
	case ours.Low > published+margin:
		return above
	case ours.High < published-margin:
		return below
	case ours.High-ours.Low > 2*margin:
		return unsure
	case ours.Value > published+margin:
		return above
	case ours.Value < published-margin:
		return below
	}
	return within
}

func sideOfRate(ours compare.Rate, published float64) side {
	return sideOf(compare.Estimate{Value: ours.Share, Low: ours.Low, High: ours.High}, published, rateMargin)
}

func (s side) verdict() Verdict {
	switch s {
	case unsure:
		return NotTestable
	case within:
		return Reproduced
	}
	return NotReproduced
}

// allOf judges a claim that must hold in each of its parts.
func allOf(parts []Verdict) Verdict {
	holds := slices.Contains(parts, Reproduced)
	fails := slices.Contains(parts, NotReproduced)
	switch {
	case holds && fails || slices.Contains(parts, Partly):
		return Partly
	case fails:
		return NotReproduced
	case !holds || slices.Contains(parts, NotTestable):
		return NotTestable
	}
	return Reproduced
}

// acrossReadings judges a claim by its verdicts under several readings of the paper.
func acrossReadings(readings ...Verdict) Verdict {
	decided := filter.Keep(readings, func(v Verdict) bool { return v != NotTestable })
	switch {
	case len(slices.Compact(decided)) > 1:
		return Depends
	case slices.Contains(readings, NotTestable):
		return NotTestable
	}
	return readings[0]
}

func occurrences[T comparable](items []T, item T) int {
	return len(filter.Keep(items, func(other T) bool { return other == item }))
}

// tally counts verdicts, as in "3 reproduced, 1 refuted".
func tally(verdicts []Verdict) string {
	var parts []string
	for _, v := range []Verdict{Reproduced, Partly, Depends, NotReproduced, Refuted, NotTestable, Undecided} {
		count := occurrences(verdicts, v)
		if count > 1 && v == Depends {
			v = "depend on the reading"
		}
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", v))
		}
	}
	return strings.Join(parts, ", ")
}

// rateText writes a rate as "86% (83% to 89%)".
func rateText(r compare.Rate) string {
	return number.Share(r.Share) + " (" + number.Share(r.Low) + " to " + number.Share(r.High) + ")"
}

// rules explains the verdicts. Margins states those of one paper.
func rules(margins string) doc.Paragraph {
	return doc.P(doc.Bold("Verdicts."), " A published figure is reproduced if ours is within the margin of it, ",
		"and not reproduced if ours is further off on either side. A claim to be ahead is reproduced by a significant ",
		"lead of at least the margin, and not reproduced if the interval rules out such a lead, as it does for a close ",
		"tie. Only what is proved impossible is refuted. A claim about an algorithm or data that the source does not ",
		"give is not testable, whatever our stand-in for them shows. ", margins, " Brackets hold 95% intervals.")
}
