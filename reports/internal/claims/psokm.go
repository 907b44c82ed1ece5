package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

const (
	psoKMSource = "Chavarría and Fallas (2019)"
	// psoKMTolerance is where the paper stops k-means.
	psoKMTolerance = 0.01
	// The paper prints W to so many decimals, of which this is the last.
	printedDecimals = 4
	lastDigit       = 1e-4
	// irisReference replaces the paper's 0.5214, which no partition attains.
	irisReference = 0.5257
	publishedRuns = 500
	// readingsSwarm is the size at which both readings of the stall counter are run.
	readingsSwarm = 10
)

// psoKMCells returns the cells of pso-km, with the paper's tolerance, on an instance.
func psoKMCells(res *model.Results, instance string, free ...string) []*model.Cell {
	return having(ownRuleCells(res, "pso-km", instance, append(free, "epsilon")...), "epsilon", psoKMTolerance)
}

// attracted returns 1 for each run whose W, rounded as in the paper, is no
// worse than the reference.
func attracted(res *model.Results, cells []*model.Cell, reference float64) []float64 {
	var outcomes []float64
	for _, c := range cells {
		outcomes = append(outcomes, successes(scores(res, c, "sse"), func(sse float64) bool {
			return sse/float64(c.Instance.N) <= reference+lastDigit/2+1e-12*reference
		})...)
	}
	return outcomes
}

// A repeatedSet is a row of the paper's table, with the cells that we ran.
type repeatedSet struct {
	publishedSet
	ours []repeatedCell
	// The attraction at readingsSwarm, if a global best resets the stall counter, as
	// in the prose, and if a personal best does, as in the pseudocode.
	prose, pseudocode compare.Rate
}

type repeatedCell struct {
	publishedCell
	cell     *model.Cell
	outcomes []float64
	rate     compare.Rate
	side     side
}

func repeatSet(res *model.Results, set publishedSet) repeatedSet {
	r := repeatedSet{publishedSet: set}
	target := set.reference
	if set.name == "iris" {
		target = irisReference
	}
	for _, published := range set.cells {
		cells := having(psoKMCells(res, set.name, "swarm"), "swarm", published.swarm)
		if len(cells) == 0 {
			continue
		}
		ours := repeatedCell{publishedCell: published, cell: cells[0], outcomes: attracted(res, cells, target)}
		ours.rate = rateOf(ours.outcomes)
		ours.side = sideOfRate(ours.rate, published.percent/100)
		r.ours = append(r.ours, ours)
	}
	readings := having(psoKMCells(res, set.name, "swarm", "reset"), "swarm", readingsSwarm)
	under := func(reset string) compare.Rate {
		cells := filter.Keep(readings, func(c *model.Cell) bool { return choice(c.Method, "reset") == reset })
		return rateOf(attracted(res, cells, target))
	}
	r.prose, r.pseudocode = under("global"), under("personal")
	return r
}

func (s repeatedSet) complete() bool { return len(s.ours) == len(s.cells) }

func (s repeatedSet) largest() repeatedCell { return s.ours[len(s.ours)-1] }

func psoKMPaper(res *model.Results, _ float64) (Section, error) {
	sets := present.Map(psoKMTable(), func(set publishedSet) repeatedSet { return repeatSet(res, set) })
	claims := append(present.Map(sets, repeatedSet.claim), growthClaim(sets), hardestClaim(sets))
	claims = append(claims, referenceClaims(res, sets)...)
	claims = append(claims, timeClaim(res, sets))
	return Section{Paper: psoKMSource, Claims: claims, Evidence: psoKMEvidence(res, sets)}, nil
}

func (s repeatedSet) claim() Claim {
	first, last := s.cells[0], s.cells[len(s.cells)-1]
	paper := fmt.Sprintf("On %s, attraction is %v%% with %v particles", s.name, first.percent, first.swarm)
	if len(s.cells) > 1 {
		paper += fmt.Sprintf(" and %v%% with %v", last.percent, last.swarm)
	}
	paper += "."
	if !s.complete() {
		return untestable(paper, fmt.Sprintf("The study has %d of its %s.", len(s.ours), plural.Count(len(s.cells), "cell")))
	}
	if len(s.ours) == 1 {
		return judged(paper, rateText(s.ours[0].rate)+".", s.ours[0].side.verdict())
	}
	sides := present.Map(s.ours, func(c repeatedCell) side { return c.side })
	ours := fmt.Sprintf("%s and %s. Of %d cells: %s.",
		number.Share(s.ours[0].rate.Share), number.Share(s.largest().rate.Share), len(sides), tallySides(sides))
	verdict := allOf(present.Map(sides, side.verdict))

	published, listed := s.percentWith(readingsSwarm)
	if !listed || s.pseudocode.Runs == 0 {
		return judged(paper, ours, verdict)
	}
	ours += fmt.Sprintf(" With ten particles the paper has %v%%; its prose gives %s, and its pseudocode %s.",
		published, number.Share(s.prose.Share), number.Share(s.pseudocode.Share))
	prose, pseudocode := sideOfRate(s.prose, published/100), sideOfRate(s.pseudocode, published/100)
	if prose != pseudocode && prose != unsure && pseudocode != unsure {
		verdict = Depends
	}
	return judged(paper, ours, verdict)
}

func (s side) String() string {
	return [...]string{unsure: "undecided", below: "below", within: "within the margin", above: "above"}[s]
}

// tallySides counts cells, as in "4 within the margin, 6 above".
func tallySides(sides []side) string {
	var parts []string
	for _, s := range []side{within, above, below, unsure} {
		count := occurrences(sides, s)
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", s))
		}
	}
	return strings.Join(parts, ", ")
}

// growthClaim looks only where the smallest swarm leaves room to grow by the margin.
func growthClaim(sets []repeatedSet) Claim {
	const paper = "Attraction grows with the size of the swarm."
	var parts []string
	var verdicts []Verdict
	for _, s := range sets {
		if len(s.ours) < 2 || s.ours[0].rate.High > 1-rateMargin {
			continue
		}
		l, trusted := rateLead(s.largest().outcomes, s.ours[0].outcomes)
		if trusted {
			parts = append(parts, s.name+" "+signedText(100*l.Value, 0))
			verdicts = append(verdicts, l.verdict(rateMargin))
		}
	}
	if len(parts) == 0 {
		return untestable(paper, lacking)
	}
	const gains = "Points gained from the smallest swarm to the largest, where there is room for ten: "
	return judged(paper, gains+strings.Join(parts, ", ")+".", allOf(verdicts))
}

func hardestClaim(sets []repeatedSet) Claim {
	const paper = "S4, whose clusters overlap most, is the hardest set, even with the largest swarm."
	if slices.ContainsFunc(sets, func(s repeatedSet) bool { return !s.complete() }) {
		return untestable(paper, "This needs every cell of the table.")
	}
	isS4 := func(s repeatedSet) bool { return s.name == "s4" }
	s4 := sets[slices.IndexFunc(sets, isS4)].largest()
	others := slices.DeleteFunc(slices.Clone(sets), isS4)
	next := slices.MinFunc(others, func(a, b repeatedSet) int {
		return cmp.Compare(a.largest().rate.Share, b.largest().rate.Share)
	})
	l, trusted := rateLead(next.largest().outcomes, s4.outcomes)
	if !trusted {
		return untestable(paper, lacking)
	}
	ours := fmt.Sprintf("At each set’s largest swarm, s4 has %s, and the lowest of the others is %s with %s.",
		rateText(s4.rate), next.name, rateText(next.largest().rate))
	return judged(paper, ours, l.verdict(rateMargin))
}

// lowestW returns the lowest W of our runs on a set, or +Inf, and their number.
func lowestW(res *model.Results, s repeatedSet) (lowest float64, runs int) {
	lowest = math.Inf(1)
	for _, c := range s.ours {
		for _, sse := range finishedScores(res, c.cell, "sse") {
			lowest = min(lowest, sse/float64(c.cell.Instance.N))
			runs++
		}
	}
	return lowest, runs
}

// referenceClaims judges the paper's lowest values of W: each that lies below a
// proved bound by itself, and the others together.
func referenceClaims(res *model.Results, sets []repeatedSet) []Claim {
	var possible []repeatedSet
	var refuted []Claim
	for _, s := range sets {
		printed := strconv.FormatFloat(s.reference, 'f', printedDecimals, 64)
		lower, proved := datasets.LowerBound(s.name, "sse", 0)
		lower /= float64(s.rows)
		if proved && datasets.Impossible(printed, lower) {
			refuted = append(refuted, impossibleClaim(res, s, printed, lower))
		} else {
			possible = append(possible, s)
		}
	}
	return append([]Claim{lowestClaim(res, possible)}, refuted...)
}

func impossibleClaim(res *model.Results, s repeatedSet, printed string, lower float64) Claim {
	// One more decimal shows that rounding cannot explain it.
	const decimals = printedDecimals + 1
	roundedDown := math.Floor(lower*math.Pow10(decimals)) / math.Pow10(decimals)
	ours := "That is impossible, however it was rounded: every partition is proved to have a W of at least " +
		number.Fixed(roundedDown, decimals)
	if s.name == "iris" {
		ours += ", on Fisher’s data and on the UCI copy"
	}
	ours += "."
	lowest, runs := lowestW(res, s)
	if runs > 0 {
		ours += " Our lowest W is " + number.Fixed(lowest, decimals) + "."
	}
	return Claim{Paper: fmt.Sprintf("The lowest W of %s is %s.", s.name, printed), Ours: ours, Verdict: Refuted}
}

func lowestClaim(res *model.Results, sets []repeatedSet) Claim {
	paper := fmt.Sprintf("The reference values of W on %d sets are the lowest to be found.", len(sets))
	var verdicts []Verdict
	var others strings.Builder
	for _, s := range sets {
		w, runs := lowestW(res, s)
		if runs == 0 {
			return untestable(paper, "The study has no result on "+s.name+".")
		}
		where := sideOf(compare.Estimate{Value: w, Low: w, High: w}, s.reference, 1.5*lastDigit)
		// Fewer runs than the paper's may simply not have come upon its value.
		if where == above && runs < publishedRuns*len(s.cells) {
			where = unsure
		}
		verdicts = append(verdicts, where.verdict())
		if where != within {
			fmt.Fprintf(&others, " On %s it is %s, against %s.",
				s.name, number.Fixed(w, printedDecimals), number.Fixed(s.reference, printedDecimals))
		}
	}
	ours := fmt.Sprintf("Our lowest W agrees to within one in the last digit on %d of them.%s",
		occurrences(verdicts, Reproduced), &others)
	return judged(paper, ours, allOf(verdicts))
}

func timeClaim(res *model.Results, sets []repeatedSet) Claim {
	const secondsInADay = 24 * 60 * 60
	var published, ours float64
	var cells, ran int
	for _, s := range sets {
		for _, c := range s.cells {
			published += publishedRuns * c.seconds
			cells++
		}
		for _, c := range s.ours {
			seconds := meanScore(res, c.cell, "seconds")
			if !math.IsNaN(seconds) {
				ours += publishedRuns * seconds
				ran++
			}
		}
	}
	text := "Times from another machine and program do not test a method."
	if ran == cells {
		text += " At our mean times the same runs take " + number.Seconds(ours) + " of one core."
	}
	paper := fmt.Sprintf("By its mean times, the %d cells of %d runs take %.1f days.",
		cells, publishedRuns, published/secondsInADay)
	return untestable(paper, text)
}
