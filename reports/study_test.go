package reports_test

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/reports"
	"github.com/swarmbench/swarmbench/reports/doc"

	"github.com/swarmbench/swarmbench/bench/model"
)

var abc = []string{"a", "b", "c"}

func TestAClearWinner(t *testing.T) {
	p := render(t, build(t, madeUp(abc, 8, 10, inOrder), reports.Options{}))
	p.has(
		"By sum of squares, **a** has the best mean rank (1.00) over 8 instances.",
		"It is significantly better than b (by 1.4%) and c (by 2.7%).", // medians of 100, 101.405 and 102.81
		"| a | **1.00** | **1.00** | 100% | 10.0 |",                    // first by ARI too, though its direction differs
		"| a | b | 8/0/0 | 8 |", "| 0.0078 | 0.023 | a |", // 2/2⁸, and three times that
		"χ²(2) = 16.00",
		"| set1 | **0** | 1.0", "% | 2.11% |", // runs 5 and 6 of c end at 102.10 and 102.12
	).lacks("[!IMPORTANT]", "Limits.", "By ARI, **", "By KHM objective at p = 3.5, **") // no method minimises those
	for _, figure := range []string{
		"ranks-sse", "ranks-ari", "convergence", "boxes-sse", "targets-against-passes", "quality-against-time",
		"set1-convergence", "set1-distribution", "set8-clustering",
	} {
		if p.files["figures/"+figure+".svg"] == nil {
			t.Errorf("no figure %s", figure)
		}
	}
}

func TestTooSmallToTell(t *testing.T) {
	render(t, build(t, madeUp(abc, 3, 2, inOrder), reports.Options{})).
		has("no pair can differ significantly across instances", "at least 7 instances", "too few runs").
		lacks("is significantly better than")
}

func TestWinsWithinTooFewInstances(t *testing.T) {
	render(
		t,
		build(t, madeUp(abc, 3, 10, inOrder), reports.Options{}),
	).has("They are too few to test that lead. Within them, a wins 6 of its 6 tests and loses 0.",
		"of the medians. With so few instances that differ, no pair could be significant.").
		lacks("lead is not significant")
	render(
		t,
		build(t, madeUp(abc, 3, 10, inOrder), reports.Options{Control: "b"}),
	).has("the control, b, wins 3 of its 6 tests and loses 3.")
	twoLeaders := func(method, instance, run int) float64 { return inOrder(method/2, instance, run) }
	render(
		t,
		build(t, madeUp(abc, 3, 10, twoLeaders), reports.Options{}),
	).has("a wins 3 of its 6 tests and loses 0; b wins 3 of its 6 tests and loses 0.")
}

func TestValuesThatSpanDecadesGetALogAxis(t *testing.T) {
	res := madeUp(abc, 1, 6, func(method, _, _ int) float64 { return 500 * math.Pow10(2*method) })
	svg := string(render(t, build(t, res, reports.Options{Measure: "khm"})).files["figures/set1-distribution.svg"])
	if !strings.Contains(svg, ">1000<") && !strings.Contains(svg, ">1,000<") {
		t.Errorf("no tick at the smallest values in\n%s", svg)
	}
}

func TestMethodsThatShareNoInstance(t *testing.T) {
	var runs []compare.Observation
	for i, method := range []string{"a", "b", "x", "y"} {
		for run := range 6 {
			runs = append(
				runs,
				compare.Observation{Algorithm: method, Instance: []string{"sort", "hash"}[i/2], Value: 1e-6 * float64(10*i+run)},
			)
		}
	}
	analysis, err := compare.Analyze(runs, compare.Options{Measure: compare.Measure{Name: "sec/op", Relative: true}})
	if err != nil {
		t.Fatal(err)
	}
	render(t, reports.Comparison("Two families", analysis)).
		has("on sort, **a** has the best median (2.50 µs). It is significantly better than b (by 80%).",
			"on hash, **x** has the best median (22.5 µs)")
}

func TestSingleRunsAreTalliedByValue(t *testing.T) {
	render(
		t,
		build(t, madeUp(abc, 3, 1, inOrder), reports.Options{}),
	).has("| b | 0/0/3 | | 3/0/0 | 3/0/3 |", "| b | c | 3/0/0 |").
		lacks("†")
}

func TestTies(t *testing.T) {
	res := madeUp(abc, 3, 6, func(method, _, _ int) float64 { return best + 1e-13*float64(method) })
	render(
		t,
		build(t, res, reports.Options{}),
	).has("no differences", "| set1 | **0** | **0** | **0** |").
		lacks("are equal", "is significantly better than")
}

func TestCloseValuesThatDifferPrintApart(t *testing.T) {
	res := madeUp(abc[:2], 2, 10, func(method, _, _ int) float64 { return 110 + 1e-6*float64(method) })
	render(
		t,
		build(t, res, reports.Options{}),
	).has("| set1 | **10.000000%** | 10.000001% |", "| **110.000000** | 110.000001 |")
}

func TestExpectedRunningTime(t *testing.T) {
	// a hits after 100 and 300 passes and misses twice; b only passes the optimum on its way.
	res := madeUp(abc[:2], 2, 4, func(method, _, run int) float64 { return best + float64(max(method, run-2)) })
	for i := range res.Groups[0].Cells[1].Records {
		res.Groups[0].Cells[1].Records[i].Trace[0].Value = best
	}
	render(t, build(t, res, reports.Options{})).has("| set1 | **1,200** | 0/4 |")
}

func TestCurvesStartAtTheFirstWork(t *testing.T) {
	res := madeUp(abc, 1, 4, inOrder)
	for _, c := range res.Cells() {
		for i := range c.Records {
			c.Records[i].Trace = append([]model.Point{{Value: 900}}, c.Records[i].Trace...)
		}
	}
	if svg := string(
		render(t, build(t, res, reports.Options{})).files["figures/set1-convergence.svg"],
	); !strings.Contains(
		svg,
		">1<",
	) {
		t.Errorf("the axis of work does not start at one pass: %s", svg)
	}
}

func TestFailuresRankLast(t *testing.T) {
	res := madeUp(abc, 2, 6, func(method, instance, run int) float64 {
		if method == 0 && run > 1 || method == 2 && run == 6 {
			return math.NaN()
		}
		return inOrder(method, instance, run)
	})
	p := render(t, build(t, res, reports.Options{}))
	p.top().has("12 trials failed")
	p.has("**b** has the best mean rank", "| a | set1 | 5/6 | panic: out of range |", "| failed |", "6 (5 failed)")
	p.has("| **5,100** |") // one hit after 100 passes, and five failures at the whole budget
}

func TestNothingToRank(t *testing.T) {
	failing := madeUp(abc, 2, 2, func(_, _, _ int) float64 { return math.NaN() })
	unstarted := madeUp(abc, 2, 2, inOrder)
	for _, c := range unstarted.Cells() {
		c.Records = nil
	}
	for _, res := range []*model.Results{failing, unstarted} {
		for _, in := range res.Instances {
			in.Known = nil
		}
		res.SetReferences()
		render(t, build(t, res, reports.Options{})).has("[!IMPORTANT]").lacks("has the best")
	}
	render(t, build(t, madeUp(abc[:1], 1, 1, inOrder), reports.Options{})).has("nothing to compare")
}

func TestNotices(t *testing.T) {
	res := madeUp(abc, 3, 6, inOrder)
	res.Skipped = []model.Skipped{{Dataset: "s1", Reason: "it is not here; fetch it"}}
	res.Instances[0].Known = nil
	res.Instances[1].Known["sse"] = model.Reference{Value: 101, Status: "found"}
	res.Groups[0].Cells[8].Records = nil
	res.SetReferences()
	p := render(t, build(t, res, reports.Options{}))
	p.top().
		has("unfinished", "fetch it", "no best-known sum of squares for set1",
			"beat the best-known value of set2", "missing on set3 (c)")
	p.has("| missing |", "over 2 instances")
}

func TestUnmeteredMethodsAreTimedInSeconds(t *testing.T) {
	res := madeUp(abc, 2, 6, inOrder)
	res.Methods[0].Unmetered = true
	res.Groups[0].Settings.Passes = 0
	p := render(t, build(t, res, reports.Options{}))
	p.has("**a** has the best mean rank", "targets-against-seconds").lacks("ERT, passes", "targets-against-passes")
	p.table("Per run").has("| a | **1.00** | **1.00** | 100% | – |")
}

func TestSecondsOfUnlikeMachinesAreNotPooled(t *testing.T) {
	res := madeUp(abc, 2, 6, inOrder)
	other := &model.Session{Machine: model.Machine{CPU: "another"}}
	res.Sessions, res.Groups[0].Cells[0].Records[3].Session = append(res.Sessions, other), other
	render(
		t,
		build(t, res, reports.Options{}),
	).has("unlike machines", "ERT, passes").
		lacks(" ms", "| time", "against-time", "against-seconds")
	if _, err := reports.New(
		res,
		reports.Options{Measure: "seconds"},
	); err == nil ||
		!strings.Contains(err.Error(), "unlike machines") {
		t.Errorf("ranking by seconds: %v", err)
	}
}

func TestKHMIsComparedAtOnePower(t *testing.T) {
	res := madeUp([]string{"khm:p=3.5", "khm:p=2"}, 2, 6, inOrder)
	render(
		t,
		build(t, res, reports.Options{}),
	).has("| khm:p=3.5‡ | **1.00** | • **1.00** |", "| khm:p=2‡ | 2.00 | 2.00 |",
		"By KHM objective at p = 3.5, **khm:p=3.5‡** has")
	if _, err := reports.New(
		res,
		reports.Options{Measure: "objective"},
	); err == nil ||
		!strings.Contains(err.Error(), "different parameters") {
		t.Errorf("ranking by the methods' own objectives: %v", err)
	}
}

func TestClasses(t *testing.T) {
	res := madeUp(abc, 3, 6, inOrder)
	res.Instances[1].ClassNote = "Its grades are not clusters"
	res.Instances[0].Classes = 0
	for _, c := range res.Groups[0].Cells[:3] {
		for i := range c.Records {
			c.Records[i].Scores[ariScore] = math.NaN()
		}
	}
	render(t, build(t, res, reports.Options{Measure: "ARI"})).
		has("By ARI, **a** has the best mean rank (1.00) over 2 instances", "set2: Its grades are not clusters.",
			"Sum of squares on set1", "ARI on set2").
		lacks("failed |")
}

func TestOptions(t *testing.T) {
	res := madeUp(abc, 8, 10, inOrder)
	render(t, build(t, res, reports.Options{Control: "B", Equivalence: &compare.Equivalence{Rope: 0.5}})).
		has("The control, b, is significantly better than c (by 1.4%); it is significantly worse than a (by 1.4%).",
			"within 50%", "| b | a | 0.000 | **1.000** | 0.000 |", "--control B --rope 0.5").
		lacks("| a | c |")
	render(t, build(t, res, reports.Options{Level: 0.01})).has("at level 0.01", "no pair can differ")
	render(t, build(t, res, reports.Options{Methods: []string{"C", "b"}, Instances: []string{"SET2"}})).
		has("covers a part of the study", "on set2, **b** has the best median").lacks("set1", "| a |")
	if len(res.Methods) != 3 || len(res.Cells()) != 24 {
		t.Error("a subset changed the results")
	}
	res.Control = "b"
	render(t, build(t, res, reports.Options{AllPairs: true})).has("| a | c |")
	render(t, build(t, res, reports.Options{Methods: []string{"a", "c"}})).has("| a | c |")

	for want, o := range map[string]reports.Options{
		"ari":     {Measure: "arii"},
		"set1":    {Instances: []string{"sett1"}},
		"control": {Control: "a", Methods: []string{"b", "c"}},
		"between": {Level: 5},
	} {
		if _, err := reports.New(res, o); !errors.As(err, new(reports.OptionError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want a word of %s", o, err, want)
		}
	}
}

func TestGroupsAreAnalysedApart(t *testing.T) {
	res := madeUp(abc, 2, 6, inOrder)
	reversed := madeUp(abc, 2, 6, lastIsBest).Groups[0]
	for i, c := range reversed.Cells {
		c.Method, c.Instance = res.Groups[0].Cells[i].Method, res.Groups[0].Cells[i].Instance
	}
	reversed.Settings.Passes = 0
	res.Groups = append(res.Groups, reversed)
	report := build(t, res, reports.Options{})
	if summary := report.Summary(); !strings.Contains(summary, "Own rule. Mean rank") {
		t.Errorf("the summary lacks a group's ranking:\n%s", summary)
	}
	render(
		t,
		report,
	).has("**1000 passes.** By sum of squares, **a** has", "**Own rule.** By sum of squares, **c** has", "### Overview")
}

func TestAPairedTaskWithoutTraces(t *testing.T) {
	res := madeUp(abc, 2, 10, func(method, _, run int) float64 { return float64(7 + 100*method + run%3*method) })
	res.Task = model.Task{
		Name:      "other",
		Rankings:  []string{"cuts"},
		Paired:    true,
		TestShare: 0.3,
		Measures:  []model.Measure{{Name: "cuts", Title: "cuts", Relative: true}},
	}
	res.Groups[0].Settings = model.Settings{}
	for _, in := range res.Instances {
		in.K, in.Known = 0, nil
	}
	res.Groups[0].Objective = model.Objective{}
	res.SetReferences()
	render(
		t,
		build(t, res, reports.Options{}),
	).has("corrected resampled t", "| set1 | **7** | 108 | 209 |").
		lacks("gap", "hit", "passes", "centre", "Mann-Whitney")
}

func TestSameRecordsSameBytes(t *testing.T) {
	files := func() map[string][]byte {
		files, err := build(
			t,
			madeUp(abc, 2, 6, inOrder),
			reports.Options{Equivalence: &compare.Equivalence{Rope: 0.01}},
		).Render(doc.Markdown, doc.HTML, doc.LaTeX)
		if err != nil {
			t.Fatal(err)
		}
		return files
	}
	if !maps.EqualFunc(files(), files(), slices.Equal) {
		t.Error("the reports differ")
	}
}

func TestEquivalenceIsAFinding(t *testing.T) {
	res := madeUp(abc, 10, 6, func(method, instance, run int) float64 { return inOrder(method/2, instance, run) })
	for rope, want := range map[float64]string{
		0.001: "(within 0.1%, with probability 0.95 or more): a and b.",
		0.5:   "a and b; a and c; b and c.",
	} {
		render(t, build(t, res, reports.Options{Equivalence: &compare.Equivalence{Rope: rope, Seed: 1}})).has(want)
	}
}

func TestCostUnderATimeBudgetWithoutHits(t *testing.T) {
	res := madeUp(abc, 2, 6, func(method, instance, run int) float64 { return 1 + inOrder(method, instance, run) })
	res.Groups[0].Settings.Passes, res.Groups[0].Settings.Time = 0, time.Second
	render(
		t,
		build(t, res, reports.Options{}),
	).has("**Hits.** No run reaches the best-known value (gap ≤ 1e-9).").
		lacks("the slowest")
}

func TestPicturesGiveNoRowsAway(t *testing.T) {
	const means, noCentres = "each dot is the mean of 5", "The centres are not shown"
	res := madeUp(abc[:1], 1, 2, inOrder)
	picture := func(spec string) (page, int) {
		res.Instances[0].Spec = spec
		p := render(t, build(t, res, reports.Options{}))
		return p, len(p.file("figures/set1-clustering.svg").text)
	}
	ours, sizeOfRows := picture("iris:k=2")
	ours.lacks(means, noCentres)
	for _, spec := range []string{"s1", "./iris", "patients.csv:k=2", "-"} {
		p, size := picture(spec)
		p.has(means)
		if 2*size > sizeOfRows {
			t.Errorf("%s has about as many dots as rows", spec)
		}
		if spec != "s1" {
			p.has(noCentres)
		}
	}
	none := func(*model.Instance) [][]float64 { return nil }
	render(t, build(t, res, reports.Options{Rows: none})).
		has("clusterings of set1 is left out: the data is not at hand").lacks("clustering.svg")
}

func TestManyLeadsAreGivenAsARange(t *testing.T) {
	// Each method costs 25 more than the one before: 100 against 125 is a lead of 20%.
	methods := strings.Split("abcdefghijk", "")
	steps := func(method, _, _ int) float64 { return best + 25*float64(method) }
	render(t, build(t, madeUp(methods, 12, 1, steps), reports.Options{})).
		has("significantly better than every other method (by 20% to 71%).")
	twoLeaders := func(method, instance, run int) float64 { return steps(max(method-1, 0), instance, run) }
	render(t, build(t, madeUp(methods, 12, 1, twoLeaders), reports.Options{})).
		has("a is significantly better than 9 methods (by 20% to 69%); it cannot be told apart from b.")
}

func TestALeadAmongTies(t *testing.T) {
	res := madeUp(abc[:2], 15, 1, func(method, instance, _ int) float64 {
		if method == 1 && instance < 7 {
			return 125
		}
		return best
	})
	render(t, build(t, res, reports.Options{})).has("better than b (by 20% where they differ).")
}
