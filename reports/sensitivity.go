package reports

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/finding"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// The other ways in which a report reads the same runs.
const (
	earlyShare     = 0.1  // of the budget
	looseTolerance = 1e-3 // of a hit
	largeK         = 20
)

// A reading gives each method, by its printed name, a mean rank or a hit rate.
type reading struct {
	title  string
	scores map[string]float64
}

// A question sets the study's own reading beside another.
type question struct {
	// condition opens a sentence: "At a tenth of the budget".
	condition    string
	usual, other reading
	// hitRates says that the scores are hit rates, and not mean ranks.
	hitRates bool
}

// questions returns those that the group's runs can answer.
func (g *group) questions() []question {
	v, ok := g.costView()
	if !ok || len(v.Ranks) < 2 {
		return nil
	}
	return slices.Concat(g.earlier(v), g.largerK(v), g.looser(v))
}

// earlier ranks the answers that the runs had after a part of the budget. A
// method with a budget of its own keeps its final answer.
func (g *group) earlier(v view) []question {
	clocks := g.clocks()
	if len(clocks) == 0 || clocks[0].budget(g.Settings) == 0 {
		return nil
	}
	k := clocks[0]
	var medians []compare.Observation
	for _, instance := range v.Shared {
		for _, c := range g.cellsOn(v, v.Instance(instance)) {
			work := earlyShare * k.budget(g.Settings)
			if g.HasOwnBudget(c.Method) {
				work = math.Inf(1)
			} else if !k.follows(c) {
				return nil
			}
			median := k.medianCost(c, work)
			medians = append(medians, compare.Observation{
				Algorithm: g.name(c.Method), Instance: instance, Value: median, Failed: math.IsInf(median, 0),
			})
		}
	}
	early, err := compare.Analyze(medians, compare.Options{Measure: v.Measure, SkipPairs: true})
	if err != nil { // the whole runs were analysed, so these are not too many
		return nil
	}
	return []question{{
		condition: "At a tenth of the budget",
		usual:     reading{title: "whole budget", scores: meanRanks(v.Analysis, v.Shared)},
		other:     reading{title: "tenth of budget", scores: meanRanks(early, v.Shared)},
	}}
}

// largerK ranks the instances with many clusters apart from the others.
func (g *group) largerK(v view) []question {
	var small, large []string
	for _, instance := range v.Shared {
		if g.instance(v.Instance(instance)).K >= largeK {
			large = append(large, instance)
		} else {
			small = append(small, instance)
		}
	}
	if len(small) == 0 || len(large) == 0 {
		return nil
	}
	limit := strconv.Itoa(largeK)
	return []question{{
		condition: "With k ≥ " + limit + " (" + plural.Count(len(large), "instance") + ")",
		usual:     reading{title: "k < " + limit, scores: meanRanks(v.Analysis, small)},
		other:     reading{title: "k ≥ " + limit, scores: meanRanks(v.Analysis, large)},
	}}
}

// looser counts the hits at a wider tolerance.
func (g *group) looser(v view) []question {
	strict, loose := map[string]float64{}, map[string]float64{}
	for _, method := range v.Methods {
		hits, runs := 0, 0
		for _, instance := range v.Shared {
			c := g.cell(method, instance)
			isHit := func(cost float64) bool { return g.Gap(c.Instance, cost) <= looseTolerance }
			hits += len(filter.Keep(c.Values(v.measure), isHit))
			runs += len(c.Records)
		}
		strict[method] = finding.HitShare(v.Analysis, method)
		loose[method] = float64(hits) / float64(runs)
	}
	if slices.Max(slices.Collect(maps.Values(loose))) == 0 {
		return nil
	}
	tolerance := number.Exact(100*looseTolerance) + "%"
	return []question{{
		condition: "At a hit tolerance of " + tolerance,
		usual:     reading{title: hitRule(), scores: strict},
		other:     reading{title: "gap ≤ " + tolerance, scores: loose},
		hitRates:  true,
	}}
}

// meanRanks averages each method's rank over some instances that all share.
func meanRanks(a *compare.Analysis, instances []string) map[string]float64 {
	ranks := map[string]float64{}
	for _, instance := range instances {
		for _, c := range a.Instance(instance).Cells {
			ranks[c.Algorithm] += c.Rank
		}
	}
	for method := range ranks {
		ranks[method] /= float64(len(instances))
	}
	return ranks
}

// answer decides how the order of the methods changes.
func (q question) answer(methods []string) finding.Reorder {
	if !q.hitRates {
		return finding.Reordered(methods, q.usual.scores, q.other.scores)
	}
	strict, loose := map[string]float64{}, map[string]float64{}
	for _, method := range methods {
		strict[method] = 1 - q.usual.scores[method]
		loose[method] = 1 - q.other.scores[method]
	}
	return finding.Reordered(methods, strict, loose)
}

// sensitivityFinding says whether the order of the methods holds under the other readings.
func (g *group) sensitivityFinding() doc.Text {
	if len(g.sensitivity) == 0 {
		return nil
	}
	v, _ := g.costView()
	text := doc.Bold("Sensitivity.")
	for _, q := range g.sensitivity {
		order := "the order"
		if q.hitRates {
			order = "the order by hit rate"
		}
		text = doc.T(text, " ", q.condition, ", ", order, " ", wordReorder(q.answer(v.Methods)), ".")
	}
	if !slices.ContainsFunc(g.Instances(), func(in *model.Instance) bool { return in.K >= largeK }) {
		text = doc.T(text, " No instance has k ≥ ", largeK, ", so the order with many clusters is not known.")
	}
	return text
}

func wordReorder(r finding.Reorder) string {
	if len(r.Swaps) == 0 {
		return "holds"
	}
	change := r.Swaps[0].Ahead + " overtakes " + r.Swaps[0].Behind
	if len(r.Swaps) > 1 {
		move := r.Furthest
		change = fmt.Sprintf("%s moves furthest, from place %d to %d", move.Method, move.From, move.To)
	}
	switch {
	case r.SameLeaders:
		return "changes, but keeps its " + plural.Noun(len(r.Leaders), "leader") + ": " + change
	case !r.NewLeader: // a tie for first place has formed or broken
		return "changes: " + change
	case len(r.Swaps) == 1 || slices.Equal(r.Leaders, []string{r.Furthest.Method}):
		return "changes: " + change + plural.Pick(len(r.Swaps), " and leads", ", and leads")
	}
	return "changes: " + present.Join(r.Leaders) + plural.Pick(len(r.Leaders), " leads, and ", " lead, and ") + change
}

func (g *group) sensitivityTable() []doc.Block {
	if len(g.sensitivity) == 0 {
		return nil
	}
	v, _ := g.costView()
	t := doc.Table{
		ID:      v.ID("sensitivity"),
		Caption: doc.T("The same runs, read in other ways: mean ranks (1 is best) and hit rates in ", v.Title, "."),
		Columns: present.Columns("method"),
		Rows:    present.Map(v.Methods, func(method string) []doc.Text { return []doc.Text{doc.T(method)} }),
		Notes: []doc.Text{doc.T("Bold: the best. Nothing here is tested. A part of the budget is read from the traces, ",
			"so a method that fits its schedule to the budget may do better when it is run at the smaller one.")},
	}
	for _, q := range g.sensitivity {
		for _, r := range []reading{q.usual, q.other} {
			scores := present.Map(v.Methods, func(method string) float64 { return r.scores[method] })
			column := doc.Column{Title: r.title, Group: "mean rank"}
			write := present.BoldBest(scores, false, func(rank float64) string { return number.Fixed(rank, 2) })
			if q.hitRates {
				column.Group = "hit rate"
				write = shareWriter(scores)
			}
			t.Columns = append(t.Columns, column)
			for i, score := range scores {
				t.Rows[i] = append(t.Rows[i], write(score))
			}
		}
	}
	return []doc.Block{t}
}
