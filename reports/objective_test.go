package reports_test

import (
	"slices"
	"testing"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/reports"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// twoObjectives has the sum of squares in one group and the KHM objective in
// another. The first method is best by the one, and the last by the other.
func twoObjectives() *model.Results {
	methods := []string{"kmeans", "b", "khm:p=3.5"}
	res := madeUp(methods, 8, 10, inOrder)
	res.Task.Rankings = []string{model.Cost, "ari"}
	res.Methods[0].Own = &sumOfSquares
	second := madeUp(methods, 8, 10, func(method, instance, run int) float64 {
		return 3 * lastIsBest(method, instance, run)
	}).Groups[0]
	second.Objective = harmonic
	for i, c := range second.Cells {
		first := res.Groups[0].Cells[i]
		c.Method, c.Instance = first.Method, first.Instance
		c.Instance.Known[harmonic.Spec] = model.Reference{Value: 3 * best, Status: "found"}
	}
	res.Groups = append(res.Groups, second)
	res.SetReferences()
	return res
}

func TestEverythingFollowsTheObjective(t *testing.T) {
	p := render(t, build(t, twoObjectives(), reports.Options{}))
	p.has("By sum of squares, **kmeans** has the best", "By KHM objective at p = 3.5, **khm:p=3.5** has the best",
		"**Hits.** kmeans reaches the best-known value (gap ≤ 1e-9) in 100%",
		"**Hits.** khm:p=3.5 reaches the best-known value (gap ≤ 1e-9) in 100%")
	p.table("Median gap in sum of squares").
		has("| kmeans | b | khm:p=3.5‡ |", "| set1 | **0** |", "‡: minimises the KHM objective at p = 3.5, not the sum")
	p.table("Median gap in KHM objective").has("| kmeans‡ | b | khm:p=3.5 |", "| set1 | 2.11% |", "% | **0** |")
	p.table("to a hit in KHM objective at p = 3.5 (gap ≤ 1e-9), in passes").has("| set1 | 0/10 | 0/10 | **200** |")
	p.table("The reference values").has("| set1 | 100.0000000 | proved optimal | 300.0000000 | best found")
	p.file("figures/convergence.svg").has(">mean sum of squares<", ">khm:p=3.5‡<")
	p.file("figures/khm-convergence.svg").has(">mean KHM objective at p = 3.5<", ">kmeans‡<")
	p.file("figures/khm-set1-convergence.svg").has("gap in KHM objective")
}

func TestTheReportIsShortAndKeepsItsNames(t *testing.T) {
	for _, res := range []*model.Results{madeUp(abc, 8, 10, inOrder), twoObjectives()} {
		report := build(t, res, reports.Options{})
		tables, figures := 0, 0
		for _, block := range report.Blocks {
			switch block.(type) {
			case doc.Table:
				tables++
			case doc.Figure:
				figures++
			}
		}
		if tables < 8 || tables > 12 || figures < 6 || figures > 9 {
			t.Errorf("%d groups give %d tables and %d figures", len(res.Groups), tables, figures)
		}
	}
	files, err := build(t, twoObjectives(), reports.Options{Instances: []string{"set1", "set2"}}).Render(doc.LaTeX)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{
		"tables/summary-cost", "tables/summary-khm", "tables/summary-ari", "tables/overview-sse", "tables/overview-khm",
		"figures/ranks-sse", "figures/ranks-khm", "figures/ranks-ari", "figures/set1-convergence",
	} {
		if files[name+".tex"] == nil {
			t.Errorf("no %s", name)
		}
	}
}

// edit changes every record of a method on an instance.
func edit(res *model.Results, method, instance int, change func(*model.Record)) {
	c := res.Groups[0].Cell(res.Methods[method], res.Instances[instance])
	for i := range c.Records {
		change(&c.Records[i])
	}
}

func TestIncidentsAreNotices(t *testing.T) {
	res := madeUp(abc, 2, 6, inOrder)
	res.Instances[1].Known["sse"] = model.Reference{Value: best, Status: "found", Lower: 99.999}
	res.SetReferences()
	edit(res, 0, 0, func(r *model.Record) { r.Scores[clustersScore] = float64(1 + r.Run%2) })
	edit(res, 1, 0, func(r *model.Record) { r.FalseClaim = new(1.0) })
	edit(res, 2, 1, func(r *model.Record) { r.FalseClaim = new(99.0) })
	edit(res, 2, 0, func(r *model.Record) { r.CutShort = true })
	edit(res, 1, 1, func(r *model.Record) { r.Scores[costScore] = 99.5 })
	render(t, build(t, res, reports.Options{})).top().has(
		"leave clusters empty: a in 3 of 12 runs, on set1 (as few as 1 of 2 filled).",
		"had once run to its end: c in 6 of 12 runs, on set1.",
		"on set1 it claimed 1.000000000, but its answer has 101.0100000. This report", // no bound is known there
		"claimed 99.00000000, but its answer has 102.2200000. That claim is impossible",
		"b has an impossible sum of squares in 6 of 12 runs, on set2: 99.50000000")
}

func TestBoundsAreShown(t *testing.T) {
	res := madeUp(abc, 4, 6, inOrder)
	res.Instances[3].Known["sse"] = model.Reference{Value: best, Status: model.Searched, Lower: 7}
	res.Instances[0].Known["sse"] = model.Reference{Value: best, Status: "found", Lower: 99.999025}
	res.Instances[1].Known["sse"] = model.Reference{Value: best, Status: model.Searched, Lower: 98.51}
	res.Instances[2].Known["sse"] = model.Reference{Value: 50, Status: model.Given, Lower: 98}
	res.SetReferences()
	p := render(t, build(t, res, reports.Options{}))
	p.has("| set1 | 100.0000000 | 99.9990", "| optimal to within 0.00098% |").lacks("best found", "within 93%")
	p.top().has("On set2 the optimum is proved to lie between 98.5", "so the reference is optimal to within 1.5%.",
		"On set4 the optimum is proved to lie between 7.000000000 and 100.0000000.",
		"The best value given for set3, 50.00000000, is impossible")
}

func TestAMethodWithItsOwnBudget(t *testing.T) {
	res := madeUp(abc, 2, 6, inOrder)
	res.Methods[1].Limits = &model.Limits{}
	res.Methods[1].Unmetered = true
	p := render(t, build(t, res, reports.Options{}))
	p.top().has("at an equal budget of 1,000 passes (but for b§)")
	p.table("Sum of squares over 6 runs").has("| a | b§ | c |", "§: has a budget of its own (one run, to its own")
	p.has("There is no curve for b§, whose work is not counted in passes.")
	p.file("figures/convergence.csv").lacks("b§")
	p.file("figures/boxes-sse.csv").has("b§")
}

func TestSensitivity(t *testing.T) {
	// a is the best in the end, but slow, and last with many clusters. b is always within 0.1%.
	res := madeUp(abc, 3, 6, func(method, instance, _ int) float64 {
		if instance == 2 {
			return []float64{102, 100.05, 101}[method]
		}
		return []float64{100, 100.05, 101}[method]
	})
	res.Instances[2].K = 20
	for instance := range 3 {
		edit(res, 0, instance, func(r *model.Record) { r.Trace[1].Passes = 101 })
		edit(res, 1, instance, func(r *model.Record) { r.Trace[1].Passes = 100 })
		edit(res, 2, instance, func(r *model.Record) { r.Trace[1].Passes = 100 })
	}
	p := render(t, build(t, res, reports.Options{}))
	p.table("read in other ways").has(
		"| a | **1.67** | 3.00 | **1.00** | 3.00 | **67%** | 67% |",
		"| b | **1.67** | **1.00** | 2.00 | **1.00** | 0% | **100%** |")
	p.has("At a tenth of the budget, the order changes: c overtakes a.",
		"With k ≥ 20 (1 instance), the order changes: b leads, and a moves furthest, from place 1 to 3.",
		"the order by hit rate changes: b overtakes a and leads.")

	render(t, build(t, madeUp(abc, 3, 6, inOrder), reports.Options{})).
		has("At a tenth of the budget, the order holds.", "No instance has k ≥ 20")
}

func TestTrialsWithoutTracesHaveNoCurve(t *testing.T) {
	res := madeUp(abc, 2, 6, inOrder)
	edit(res, 0, 0, func(r *model.Record) { r.Trace = nil })
	p := render(t, build(t, res, reports.Options{}))
	p.has("There is no curve for a where the stored trials have no trace").lacks("a tenth of the budget")
	p.table("in passes: the work").has("| set1 | – |", "| set2 | **200** |")
}

func TestTheMeanCurve(t *testing.T) {
	// Half of a's runs fall from 200 to 100 at 100 passes, and the others at 300.
	res := madeUp(abc[:1], 1, 4, inOrder)
	rows := render(t, build(t, res, reports.Options{})).file("figures/convergence.csv").lines()
	for _, want := range []string{"set1,a,80,200", "set1,a,100,150", "set1,a,300,100", "set1,a,1000,100"} {
		if !slices.Contains(rows, want) {
			t.Errorf("no %s in %q", want, rows)
		}
	}
}

func TestLeadingWithAnotherGroupsObjective(t *testing.T) {
	render(t, build(t, twoObjectives(), reports.Options{Measure: "khm"})).
		has("## Findings\n\n- By KHM objective at p = 3.5, **khm:p=3.5** has", "- By sum of squares, **kmeans** has").
		lacks("ranks-khm-2")
}
