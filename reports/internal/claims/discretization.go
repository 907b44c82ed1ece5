package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// wangMethods are the four that the paper compares, its own first.
func wangMethods() []string { return []string{"mpso", "importance", "entropy", "ga"} }

// A cutStudy is a study of discretisers. Its first group repeats the paper, and
// its last has the readings of the swarm.
type cutStudy struct {
	res   *model.Results
	level float64
}

// A rivalry is a claim that some methods are ahead of others on every data set.
type rivalry struct {
	paper, measure string
	ahead, behind  []string
	margin         float64
}

func wangRivalries() []rivalry {
	swarm, rivals := wangMethods()[:1], wangMethods()[1:]
	return []rivalry{
		{
			paper:   "The swarm keeps clearly fewer cuts than the other three methods.",
			measure: "cuts", ahead: swarm, behind: rivals, margin: clearLead,
		},
		{
			paper:   "The swarm’s rules are much more accurate than theirs.",
			measure: "accuracy", ahead: swarm, behind: rivals, margin: accuracyMargin,
		},
		{paper: "The swarm’s rules are more concise.", measure: "leaves", ahead: swarm, behind: rivals, margin: clearLead},
		{
			paper:   "The two greedy methods take less time than the swarm and the genetic algorithm.",
			measure: "seconds", ahead: []string{"importance", "entropy"}, behind: []string{"mpso", "ga"}, margin: clearLead,
		},
	}
}

func discretizationPaper(res *model.Results, level float64) (Section, error) {
	if len(res.Groups) == 0 || !res.Task.Paired {
		return Section{}, fmt.Errorf("the claims %q need a discretisation study", res.Claims)
	}
	// A run that names other discretisers is not about the paper.
	if !slices.ContainsFunc(res.Methods, labelled("mpso")) {
		return Section{}, nil
	}
	s := cutStudy{res: res, level: level}
	var claims []Claim
	for _, r := range wangRivalries() {
		claim, err := s.rivalryClaim(r)
		if err != nil {
			return Section{}, err
		}
		claims = append(claims, onStandIn(claim))
	}
	claims = append(claims,
		onStandIn(s.lossClaim()),
		onStandIn(s.glassAccuracyClaim()),
		s.glassRecordClaim("All four methods keep most cuts on Glass.", "cuts", wangMethods()),
		s.glassRecordClaim("The swarm takes longest on Glass.", "seconds", wangMethods()[:1]),
		untestable("With equal numbers of rows and attributes, more classes mean more cuts, less accuracy and more time.",
			"No two of these data sets are alike but for their classes."),
		untestable("The swarm’s time is quadratic in the rows.",
			"That holds if γ is computed from pairs of rows. Ours refines blocks, in time linear in the rows."))
	return Section{Paper: "Wang (2013)", Claims: claims, Evidence: s.evidence()}, nil
}

func (s cutStudy) rivalryClaim(r rivalry) (Claim, error) {
	if r.measure == "seconds" && len(s.res.Machines()) > 1 {
		return untestable(r.paper, "The trials ran on unlike machines."), nil
	}
	g := s.res.Groups[0]
	c, err := newComparison(s.res, g, r.measure, s.level)
	if err != nil {
		return Claim{}, err
	}
	var byPair [][]Verdict
	var sentences []string
	for _, first := range r.ahead {
		for _, second := range r.behind {
			leads := leadsOnEachSet(c, g, first, second)
			if leads == nil {
				return untestable(r.paper, lacking), nil
			}
			byPair = append(byPair, present.Map(leads, func(l lead) Verdict { return l.verdict(r.margin) }))
			wins := len(filter.Keep(leads, func(l lead) bool { return l.won }))
			losses := len(filter.Keep(leads, func(l lead) bool { return l.lost }))
			sentences = append(sentences, fmt.Sprintf("Against %s, %s has %s, with %s and %s.",
				second, first, s.size(r.measure, first, second), plural.Count(wins, "win"), plural.Count(losses, "loss")))
		}
	}
	verdicts := slices.Concat(byPair...)
	sentences = append(sentences, fmt.Sprintf("Of these %d comparisons, the claim holds in %d and fails in %d.",
		len(verdicts), occurrences(verdicts, Reproduced), occurrences(verdicts, NotReproduced)))
	if r.measure == "cuts" {
		sentences = append(sentences, s.rangeOfReadings()...)
	}
	return judged(r.paper, strings.Join(sentences, " "), onBalance(byPair)), nil
}

// onBalance judges a claim by its verdicts for each pair of methods on each data
// set. Ten splits leave many undecided, so a few failures among them deny nothing.
func onBalance(byPair [][]Verdict) Verdict {
	all := slices.Concat(byPair...)
	holds := occurrences(all, Reproduced)
	mostlyFails := func(pair []Verdict) bool { return 2*occurrences(pair, NotReproduced) > len(pair) }
	switch {
	case !slices.Contains(all, NotReproduced) && float64(holds) >= nearlyAll*float64(len(all)):
		return Reproduced
	case 2*holds > len(all):
		return Partly
	case slices.ContainsFunc(byPair, mostlyFails):
		return NotReproduced
	}
	return NotTestable
}

// leadsOnEachSet returns nil if the runs on any data set are too few.
func leadsOnEachSet(c comparison, g *model.Group, first, second string) []lead {
	var leads []lead
	for _, in := range g.Instances() {
		l, trusted := c.lead(cellIn(g, in.Label, labelled(first)), cellIn(g, in.Label, labelled(second)))
		if !trusted {
			return nil
		}
		leads = append(leads, l)
	}
	return leads
}

// size words how two methods differ on a typical data set.
func (s cutStudy) size(measure, first, second string) string {
	if measure == "accuracy" {
		difference := s.typical(measure, first, second, func(a, b float64) float64 { return a - b })
		return signedText(100*difference, 1) + " points"
	}
	return number.Digits(s.typical(measure, first, second, ratio), 2) + " times the " + measure
}

// typical returns the median over the data sets of a contrast between two methods' means.
func (s cutStudy) typical(measure, first, second string, contrast func(a, b float64) float64) float64 {
	contrasts := present.Map(s.sets(), func(set string) float64 {
		return contrast(s.mean(first, set, measure), s.mean(second, set, measure))
	})
	if slices.ContainsFunc(contrasts, math.IsNaN) {
		return math.NaN()
	}
	return compare.Quantiles(contrasts, 0.5)[0]
}

func ratio(a, b float64) float64 {
	if a == b { // even if neither keeps a cut
		return 1
	}
	return a / b
}

// keptGamma returns the share of a method's runs that lose none of γ.
func (s cutStudy) keptGamma(method string) compare.Rate {
	var kept []float64
	for _, set := range s.sets() {
		c := s.cell(method, set)
		if c != nil {
			kept = append(kept, successes(scores(s.res, c, "gamma_loss"), func(loss float64) bool { return loss == 0 })...)
		}
	}
	return rateOf(kept)
}

func (s cutStudy) lossClaim() Claim {
	const paper = "The swarm keeps the loss of information to a minimum."
	rate := s.keptGamma("mpso")
	if rate.Runs == 0 {
		return untestable(paper, lacking)
	}
	ours := fmt.Sprintf("mpso keeps all of γ in %d of %d runs: %s.", rate.Hits, rate.Runs, rateText(rate))
	return judged(paper, ours, sideOfRate(rate, 1).verdict())
}

func (s cutStudy) sets() []string {
	return present.Map(s.res.Instances, func(in *model.Instance) string { return in.Label })
}

// cell returns the runs of a method on a data set, from any group, or nil.
func (s cutStudy) cell(method, set string) *model.Cell {
	for _, g := range s.res.Groups {
		c := cellIn(g, set, labelled(method))
		if c != nil {
			return c
		}
	}
	return nil
}

// mean returns the mean of a measure over the runs of a method on a data set, or NaN.
func (s cutStudy) mean(method, set, measure string) float64 {
	c := s.cell(method, set)
	if c == nil {
		return math.NaN()
	}
	return meanScore(s.res, c, measure)
}

// glassAndOthers returns a method's mean on Glass and on each other data set.
func (s cutStudy) glassAndOthers(method, measure string) (glass float64, others []float64, ok bool) {
	for _, set := range s.sets() {
		if set != "glass" {
			others = append(others, s.mean(method, set, measure))
		}
	}
	glass = s.mean(method, "glass", measure)
	return glass, others, len(others) > 0 && !math.IsNaN(glass) && !slices.ContainsFunc(others, math.IsNaN)
}

func (s cutStudy) glassAccuracyClaim() Claim {
	const paper = "All four are rather inaccurate on Glass."
	var parts []string
	var verdicts []Verdict
	for _, method := range wangMethods() {
		glass, others, ok := s.glassAndOthers(method, "accuracy")
		if !ok || len(s.cell(method, "glass").Records) < fewestRuns {
			return untestable(paper, lacking)
		}
		usual := compare.Quantiles(others, 0.5)[0]
		verdict := Reproduced
		if glass > usual-accuracyMargin {
			verdict = NotReproduced
		}
		verdicts = append(verdicts, verdict)
		parts = append(parts, fmt.Sprintf("%s against %s for %s", number.Share(glass), number.Share(usual), method))
	}
	ours := "Mean accuracy on Glass, and the median of the other data sets: " + present.Join(parts) + "."
	return judged(paper, ours, allOf(verdicts))
}

// glassRecordClaim is about the paper's own five data sets, so ours cannot decide it.
func (s cutStudy) glassRecordClaim(paper, measure string, methods []string) Claim {
	var parts []string
	for _, method := range methods {
		_, _, ok := s.glassAndOthers(method, measure)
		if !ok {
			return untestable(paper, lacking)
		}
		highest := slices.MaxFunc(s.sets(), func(a, b string) int {
			return cmp.Compare(s.mean(method, a, measure), s.mean(method, b, measure))
		})
		parts = append(parts, highest+" for "+method)
	}
	return untestable(paper, "The paper does not name its other four data sets. Among ours it is "+present.Join(parts)+".")
}
