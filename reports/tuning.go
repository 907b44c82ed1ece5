package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/contest"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// A tunedContest is the tunings of one contest's methods, with their tests.
type tunedContest struct {
	*study
	gains []contest.Gain
	// before and after hold the defaults and the tuned settings. They are the
	// same group where one method was tuned.
	before, after *group
	// where opens a sentence, and suffix ends an ID, if there are other contests.
	where, suffix string
}

// tunedContests tests the whole study, so that a part of it has the same p-values.
func (s *study) tunedContests(whole *model.Results) []tunedContest {
	named := map[string]*group{}
	for _, g := range s.groups {
		named[g.Name] = g
	}
	isReported := func(gain contest.Gain) bool {
		hasLabel := func(m *model.Method) bool { return m.Label == gain.Default || m.Label == gain.Tuned }
		return named[gain.DefaultGroup] != nil && named[gain.TunedGroup] != nil && slices.ContainsFunc(s.Methods, hasLabel)
	}
	gains := filter.Keep(contest.Gains(whole, s.options.Level), isReported)
	byContest := groupBy(gains, func(gain contest.Gain) string { return gain.TunedGroup })
	var contests []tunedContest
	for _, gains := range byContest {
		c := tunedContest{study: s, gains: gains, before: named[gains[0].DefaultGroup], after: named[gains[0].TunedGroup]}
		if len(byContest) > 1 {
			c.where = strings.TrimSuffix(twinTitle(c.after.Group), ", tuned") + ": "
			c.suffix = "-" + strings.TrimSuffix(c.after.Name, ", tuned")
		}
		contests = append(contests, c)
	}
	return contests
}

// addTuning says what tuning gained. The races of several methods go to the appendix.
func (r *Report) addTuning(contests []tunedContest) {
	var blocks, races []doc.Block
	for _, c := range contests {
		blocks = append(blocks, c.verdictTable(), c.mediansTable(), c.settingsTable())
		for _, gain := range c.gains {
			races = append(races, c.raceTables(gain)...)
		}
	}
	if len(contests) == 1 && len(contests[0].gains) == 1 {
		c := contests[0]
		r.gist = []doc.Block{list(c.findings()...), c.mediansTable()}
		blocks, races = append(blocks, races...), nil
	}
	r.section(1, "Tuning", blocks...)
	r.Appendix = append(r.Appendix, section(1, "The races", races...)...)
}

func tuningFindings(contests []tunedContest) []doc.Text {
	var findings []doc.Text
	for _, c := range contests {
		findings = append(findings, c.findings()...)
	}
	return findings
}

func (c tunedContest) findings() []doc.Text {
	if len(c.gains) == 1 {
		gain := c.gains[0]
		return []doc.Text{doc.T(c.where, c.loneVerdict(gain)), c.mainParameter(gain), c.unequalWork(), c.sharedData()}
	}
	var clauses []string
	for _, outcome := range []struct {
		verdict contest.Verdict
		words   string
	}{
		{verdict: contest.Better, words: "significantly improves"},
		{verdict: contest.Worse, words: "significantly worsens"},
		{verdict: contest.NoneShown, words: "shows no gain for"},
		{verdict: contest.Unchanged, words: "keeps the defaults of"},
	} {
		gains := filter.Keep(c.gains, func(gain contest.Gain) bool { return gain.Verdict == outcome.verdict })
		if len(gains) > 0 {
			clauses = append(clauses, outcome.words+" "+present.Join(present.Map(gains, c.methodName)))
		}
	}
	if len(clauses) == 0 {
		return nil
	}
	return []doc.Text{
		doc.T(c.where, "On ", c.unseen(), ", tuning ", strings.Join(clauses, "; it "), "."),
		c.orderFinding(),
		c.unequalWork(),
		c.sharedData(),
	}
}

// unequalWork warns of gains that a longer run may have bought.
func (c tunedContest) unequalWork() doc.Text {
	var clauses []string
	for _, gain := range c.gains {
		ratio, unit := c.workRatio(gain)
		if gain.Verdict == contest.Better && ratio > 1 {
			clauses = append(clauses, c.methodName(gain)+" takes "+number.Digits(ratio, 3)+" times the "+unit)
		}
	}
	if len(clauses) == 0 {
		return nil
	}
	return doc.T(c.where, "The work was not equal, since each setting stopped by its own rule: tuned, ",
		present.Join(clauses), " of its defaults. Tune under a budget to learn whether the setting itself is better.")
}

// workRatio sets all the work of a tuned setting against that of the defaults.
// It is 1 under a budget, where both were allowed the same.
func (c tunedContest) workRatio(gain contest.Gain) (ratio float64, unit string) {
	var k clock
	total := func(g *group, label string) float64 {
		sum := 0.0
		for _, cell := range g.contest.Cells {
			if cell.Method.Label != label || !g.Settings.For(cell.Method).OwnRule() {
				continue
			}
			k = clock{group: g.Group, inSeconds: cell.Method.Unmetered}
			for i := range cell.Records {
				sum += k.spent(cell, &cell.Records[i])
			}
		}
		return sum
	}
	before, after := total(c.before, gain.Default), total(c.after, gain.Tuned)
	if before == 0 {
		return 1, ""
	}
	return after / before, k.name()
}

// sharedData names the data sets that have an instance on each side, as under two values of k.
func (c tunedContest) sharedData() doc.Text {
	dataset := func(label string) string {
		name, _ := param.Split(label)
		return name
	}
	training := c.gains[0].Training
	var shared []string
	for _, in := range c.after.Instances() {
		if !slices.Contains(training, in.Label) && slices.Contains(present.Map(training, dataset), dataset(in.Label)) {
			shared = append(shared, dataset(in.Label))
		}
	}
	if len(shared) == 0 {
		return nil
	}
	return doc.T(c.where, "The tuning saw other instances of ", present.Join(distinct.Of(shared)),
		", so the test may overstate its gain on new data.")
}

func (c tunedContest) methodName(gain contest.Gain) string { return c.print.name(gain.Default) }

func (c tunedContest) level() float64 { return cmp.Or(c.options.Level, compare.DefaultLevel) }

// unseen words what the test ran on.
func (c tunedContest) unseen() string {
	gain := c.gains[0]
	for _, in := range gain.Group.Instances() {
		if slices.Contains(gain.Training, in.Label) {
			return "new seeds of the training instance (no other was given, so this says nothing of other data)"
		}
	}
	return plural.Count(len(gain.Group.Instances()), "instance") + " that the tuning never saw"
}

func (c tunedContest) loneVerdict(gain contest.Gain) string {
	name := c.methodName(gain)
	evidence := fmt.Sprintf("on %s, a tuned run beats a default one %s of the time (p = %s)",
		c.unseen(), number.Share(gain.Chance), number.P(gain.P, c.level()))
	switch gain.Verdict {
	case contest.Better:
		return fmt.Sprintf("Tuning improves %s: %s.", name, evidence)
	case contest.Worse:
		return fmt.Sprintf("Tuning gained nothing, and made %s worse: %s. Keep the defaults.", name, evidence)
	case contest.NoneShown:
		return fmt.Sprintf("Tuning gained nothing that the test can show for %s: %s.", name, evidence)
	case contest.Unchanged:
		return fmt.Sprintf("Tuning gained nothing: the defaults of %s won the race.", name)
	}
	return fmt.Sprintf("The tuned setting of %s has not been tested yet.", name)
}

// clearLoss is a fall in the share of wins that chance rarely explains in an ablation.
const clearLoss = 0.2

// mainParameter names the step of the ablation that gained most, if tuning did gain.
func (c tunedContest) mainParameter(gain contest.Gain) doc.Text {
	if gain.Verdict != contest.Better || len(gain.Ablation) < 2 {
		return nil
	}
	gains := stepGains(gain.Ablation)
	if slices.Min(gains) < -clearLoss {
		return doc.T("The changes help only together: some of them lose until the others are made.")
	}
	step := gain.Ablation[slices.Index(gains, slices.Max(gains))]
	return doc.T("The change that matters most is ", doc.Code(step.Parameter), " from ", step.From, " to ", step.To, ".")
}

func stepGains(steps []model.AblationStep) []float64 {
	var gains []float64
	before := 0.5
	for _, step := range steps {
		gains = append(gains, step.Chance-before)
		before = step.Chance
	}
	return gains
}

// meanRank returns a method's mean rank by cost in a group, or NaN.
func meanRank(g *group, label string) float64 {
	v, ok := g.costView()
	if !ok {
		return math.NaN()
	}
	name := g.study.print.marked(label, g.footnotes)
	for _, rank := range v.Ranks {
		if rank.Algorithm == name {
			return rank.Mean
		}
	}
	return math.NaN()
}

func (c tunedContest) rankBefore(gain contest.Gain) float64 { return meanRank(c.before, gain.Default) }
func (c tunedContest) rankAfter(gain contest.Gain) float64  { return meanRank(c.after, gain.Tuned) }

// order writes the methods by their mean ranks, as "a, b = c, d".
func (c tunedContest) order(rank func(contest.Gain) float64) string {
	gains := slices.Clone(c.gains)
	slices.SortStableFunc(gains, func(a, b contest.Gain) int { return cmp.Compare(rank(a), rank(b)) })
	words := []string{c.methodName(gains[0])}
	for i, gain := range gains[1:] {
		separator := ", "
		if rank(gain) == rank(gains[i]) {
			separator = " = "
		}
		words = append(words, separator, c.methodName(gain))
	}
	return strings.Join(words, "")
}

func (c tunedContest) orderFinding() doc.Text {
	for _, gain := range c.gains {
		if math.IsNaN(c.rankBefore(gain) + c.rankAfter(gain)) {
			return nil
		}
	}
	before, after := c.order(c.rankBefore), c.order(c.rankAfter)
	if before == after {
		return doc.T(c.where, "Tuning leaves the order by mean rank as it is: ", after, ".")
	}
	text := doc.T(c.where, "The order by mean rank changes. With the defaults it is ", before, ". ",
		"Tuned, it is ", after, ".")
	moved := func(gain contest.Gain) bool { return gain.Verdict == contest.Better || gain.Verdict == contest.Worse }
	if !slices.ContainsFunc(c.gains, moved) {
		text = doc.T(text, " No method changed significantly, so this may be chance.")
	}
	return text
}

// tuningRules tells the Method section what was done.
func (s *study) tuningRules() doc.List {
	if len(s.Tunings) == 0 {
		return nil
	}
	first := s.Tunings[0]
	training := present.Join(distinct.Of(first.Training))
	return doc.List{
		doc.T("Each method was tuned by iterated racing, for the cost of its contest and at that contest’s budget. ",
			"Each got up to ", plural.Count(first.Allowed, "trial"), " on ", training, ", with the same seeds. ",
			"The defaults, or the nearest setting within the ranges, were a candidate. ",
			"The races’ trials are in the folder ", doc.Code("tuning"), " of the records."),
		doc.T("The tuned settings were fixed before the contest, and were not changed after it. ",
			"Each is tested against its defaults by van Elteren’s stratified Wilcoxon rank-sum test over all runs, ",
			"with Holm’s correction for the number of settings. Its verdict is about the instances tested."),
	}
}
