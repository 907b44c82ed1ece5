package bench_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/measure"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
)

// aimed is a scripted method that states its objective.
type aimed struct {
	scripted
	objective string
}

func (a aimed) Info() algorithms.Info { return algorithms.Info{Name: a.name, Objective: a.objective} }

func minimising(objective, name string, run func(*algorithms.Problem) error) aimed {
	return aimed{scripted: scripted{name: name, run: run}, objective: objective}
}

func claiming(claim float64, centers ...float64) func(*algorithms.Problem) error {
	return func(p *algorithms.Problem) error {
		p.Propose(centers, claim)
		return nil
	}
}

func twoPairs(t *testing.T) string {
	t.Helper()
	return dataFile(t, "x", "0", "1", "10", "11")
}

func scoreOf(t *testing.T, res *model.Results, r *model.Record, name string) float64 {
	t.Helper()
	m, err := res.Task.Find(name)
	must(t, err)
	return m.Of(r)
}

func under(s *study.Study, objectives ...string) *study.Study {
	return s.With(study.Overrides{Objectives: objectives})
}

func TestTheCostIsThatOfTheCentresReturned(t *testing.T) {
	mine := minimising(algorithms.SSE, "mine", claiming(8, 0, 12))
	s := under(newStudy(1, 0, []string{"mine"}, twoPairs(t)), "sse", "distance")
	res, tally := run(t, t.TempDir(), newPlan(t, s, mine), bench.RunOptions{})
	if tally.Ran != 1 {
		t.Errorf("%d trials ran for two contests", tally.Ran)
	}
	// The optima are 1 and 2. The clusters are the best, though their centres are not.
	for i, want := range []struct{ cost, gap float64 }{{cost: 6, gap: 5}, {cost: 4, gap: 1}} {
		g := res.Groups[i]
		c := g.Cells[0]
		r := &c.Records[0]
		cost := scoreOf(t, res, r, "cost")
		if cost != want.cost || r.Trace[0].Value != cost || math.Abs(g.Gap(c.Instance, cost)-want.gap) > 1e-9 {
			t.Errorf("%s: cost %v, trace %v, gap %v; want %+v", g.Name, cost, r.Trace, g.Gap(c.Instance, cost), want)
		}
		if scoreOf(t, res, r, "sse") != 1 || scoreOf(t, res, r, "objective") != 6 || g.Outsider(c.Method) != (i == 1) {
			t.Errorf("%s: scores %v, outsider %v", g.Name, r.Scores, g.Outsider(c.Method))
		}
	}
}

func TestAMethodThatFollowsItsContestRunsInEach(t *testing.T) {
	s := under(newStudy(2, 50, []string{"pso", "kmeans", "kmeans:polish=true"}, "iris"), "sse", "distance")
	_, tally := run(t, t.TempDir(), newPlan(t, s), bench.RunOptions{})
	if tally.Ran != 2*(2+1+2) {
		t.Errorf("tally %+v", tally)
	}
}

func TestANewContestGetsTracesOfItsOwn(t *testing.T) {
	dir, s := t.TempDir(), newStudy(2, 50, []string{"kmeans"}, "iris")
	first, _ := run(t, dir, newPlan(t, s), bench.RunOptions{})
	res, tally := run(t, dir, newPlan(t, under(s, "distance")), bench.RunOptions{})
	if tally.Ran != 2 || !res.Cells()[0].Traced() {
		t.Errorf("tally %+v, records %+v", tally, res.Cells()[0].Records)
	}
	res, tally = run(t, dir, newPlan(t, under(s, "sse", "distance")), bench.RunOptions{})
	wantSame(t, res, first)
	if tally.Ran != 0 || res.Conflicts != 0 || !res.Cells()[1].Traced() {
		t.Errorf("both contests: tally %+v, %d conflicts", tally, res.Conflicts)
	}
}

func TestALeadingObjectiveThatAllMethodsShareIsTheContests(t *testing.T) {
	s := newStudy(1, 9, []string{"khm:p=3", "psokhm:p=3"}, "iris").With(study.Overrides{Measure: new("objective")})
	plan := newPlan(t, s)
	if plan.Groups[0].Objective.Spec != "khm:p=3" || plan.Measure != model.Cost {
		t.Errorf("the contest is in %s, and leads with %s", plan.Groups[0].Objective.Spec, plan.Measure)
	}
}

func TestAnObjectiveThatNoMethodMinimisesRanksNothing(t *testing.T) {
	for methods, want := range map[string]string{"kmeans pso": "cost ari", "kmeans khm": "cost khm ari"} {
		plan := newPlan(t, newStudy(1, 9, strings.Fields(methods), "iris"))
		if got := strings.Join(plan.Task.Rankings, " "); got != want {
			t.Errorf("%s are ranked by %s, want %s", methods, got, want)
		}
	}
}

func TestFalseClaimsAreKeptBesideTheTruth(t *testing.T) {
	own := []algorithms.Algorithm{
		minimising(algorithms.SSE, "true", claiming(1, 0.5, 10.5)),
		minimising(algorithms.SSE, "low", claiming(0, 0.5, 10.5)),
		minimising(algorithms.SSE, "high", claiming(2, 0.5, 10.5)),
		minimising("likelihood", "unchecked", claiming(-7, 0.5, 10.5)),
	}
	s := newStudy(1, 0, []string{"true", "low", "high", "unchecked"}, twoPairs(t))
	res, _ := run(t, t.TempDir(), newPlan(t, s, own...), bench.RunOptions{})
	for i, want := range []struct {
		claim     *float64
		objective float64
	}{{objective: 1}, {claim: new(0.0), objective: 1}, {claim: new(2.0), objective: 1}, {objective: -7}} {
		c := res.Cells()[i]
		r := &c.Records[0]
		sameClaim := (r.FalseClaim == nil) == (want.claim == nil) && (want.claim == nil || *r.FalseClaim == *want.claim)
		if !sameClaim || scoreOf(t, res, r, "cost") != 1 || scoreOf(t, res, r, "objective") != want.objective {
			t.Errorf("%s: false claim %v, scores %v", c, r.FalseClaim, r.Scores)
		}
	}
}

func TestNoBuiltInMethodMakesAFalseClaim(t *testing.T) {
	var methods []string
	for _, a := range algorithms.All() {
		methods = append(methods, a.Info().Name, a.Info().Name+":polish=true")
	}
	for _, passes := range []int{3, 25, 200} {
		s := under(newStudy(2, passes, methods, "glass"), "sse", "distance", "khm")
		res, _ := run(t, t.TempDir(), newPlan(t, s), bench.RunOptions{})
		for _, c := range res.Cells() {
			for _, r := range c.Records {
				if r.FalseClaim != nil {
					t.Errorf("%s claims %v within %d passes, and has %v", c, *r.FalseClaim, passes, r.Scores)
				}
			}
		}
	}
}

func TestLabelsAreScoredAsGivenAndEmptyClustersCounted(t *testing.T) {
	given := []int{0, 0, 0, 1} // 10 is nearer to the other cluster's mean
	own := []algorithms.Algorithm{
		scripted{name: "labels", run: func(p *algorithms.Problem) error {
			p.ProposeLabels(given, nil, 0)
			return nil
		}},
		scripted{name: "empty", run: proposing(5, 1000)},
	}
	s := newStudy(1, 0, []string{"labels", "empty"}, dataFile(t, "x,class", "0,a", "2,a", "10,a", "11,b"))
	dir := t.TempDir()
	run(t, dir, newPlan(t, s, own...), bench.RunOptions{})
	res, err := bench.Open(t.Context(), bench.Environment{}, []string{"dunn"}, dir)
	must(t, err)
	labelled, empty := &res.Cells()[0].Records[0], &res.Cells()[1].Records[0]
	for name, want := range map[string]float64{"ari": 1, "purity": 1, "sse": 56, "cost": 21, "dunn": 0.1, "clusters": 2} {
		if got := scoreOf(t, res, labelled, name); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s = %v, want %v", name, got, want)
		}
	}
	_, labels, err := bench.Labels(t.Context(), bench.Environment{}, res.Instances[0], labelled)
	if err != nil || !slices.Equal(labels, given) || scoreOf(t, res, empty, "clusters") != 1 {
		t.Errorf("labels %v, error %v; the other answer has %v", labels, err, empty.Scores)
	}
}

func TestAnAddedMeasureRunsNoTrialAndEqualsOneScoredAtOnce(t *testing.T) {
	s := newStudy(3, 30, []string{"kmeans", "pso"}, "iris")
	more := s.With(study.Overrides{Silhouette: new(true), Measures: []string{"dunn", "distance"}, KHMPower: new(2.0)})
	want, _ := run(t, t.TempDir(), newPlan(t, more), bench.RunOptions{})

	dir := t.TempDir()
	run(t, dir, newPlan(t, s), bench.RunOptions{})
	got, tally := run(t, dir, newPlan(t, more), bench.RunOptions{})
	if tally.Ran != 0 || tally.Scored != 6 {
		t.Errorf("tally %+v", tally)
	}
	for i, c := range got.Cells() {
		for j, r := range c.Records {
			if !slices.Equal(r.Scores, want.Cells()[i].Records[j].Scores) {
				t.Errorf("run %d of %s has %v, want %v", r.Run, c, r.Scores, want.Cells()[i].Records[j].Scores)
			}
		}
	}
}

// slowly is an objective that takes long to compute.
type slowly struct{ pause time.Duration }

func (slowly) Info() algorithms.ObjectiveInfo { return algorithms.ObjectiveInfo{Name: "slowly"} }

func (s slowly) Cost(_ *algorithms.Data, centers []float64) float64 {
	time.Sleep(s.pause)
	return centers[0]
}

func TestTheTimeoutCountsNeitherTracingNorScoring(t *testing.T) {
	const timeout = 250 * time.Millisecond
	improving := scripted{name: "improving", run: func(p *algorithms.Problem) error {
		for step := 5.0; step > 0; step-- {
			p.Propose([]float64{step, 10}, step)
		}
		return nil
	}}
	s := under(newStudy(1, 0, []string{"improving"}, twoPairs(t)), "slowly").With(study.Overrides{Timeout: new(timeout)})
	plan, err := bench.NewPlan(t.Context(), s, bench.Environment{
		Algorithms: []algorithms.Algorithm{improving},
		Objectives: []algorithms.ObjectiveFunction{slowly{pause: timeout / 2}},
	})
	must(t, err)
	r, err := plan.Trial(t.Context(), plan.Cells()[0], 1)
	if err != nil || !r.OK() || len(r.Trace) != 5 {
		t.Errorf("record %+v, failure %+v, error %v", r, r.Failure, err)
	}
}

func TestUntilHitChangesNoHit(t *testing.T) {
	s := newStudy(12, 300, []string{"sopsc", "pso-km", "khm", "pso", "kmeans:polish=true"}, "iris", "wine")
	whole, _ := run(t, t.TempDir(), newPlan(t, s), bench.RunOptions{})
	cut, _ := run(t, t.TempDir(), newPlan(t, s.With(study.Overrides{UntilHit: new(true)})), bench.RunOptions{})
	for i, c := range whole.Cells() {
		stopped := cut.Cells()[i]
		for j := range c.Records {
			hit := whole.Groups[0].Hit(c.Instance, scoreOf(t, whole, &c.Records[j], "cost"))
			if cut.Groups[0].Hit(stopped.Instance, scoreOf(t, cut, &stopped.Records[j], "cost")) != hit {
				t.Errorf("run %d of %s is a hit: %v, but not so with until-hit", j+1, c, hit)
			}
		}
	}
}

func TestOwnDataGetsAReferenceAndABound(t *testing.T) {
	dir := t.TempDir()
	s := newStudy(1, 0, []string{"poor"}, dataFile(t, "x", "0", "1", "3", "15", "17"))
	poor := scripted{name: "poor", run: proposing(0, 1)}
	for objective, optimum := range map[string]float64{"sse": 20.0 / 3, "distance": 5} {
		res, _ := run(t, dir, newPlan(t, under(s, objective), poor), bench.RunOptions{})
		got := res.Groups[0].Reference(res.Instances[0])
		tight := math.Abs(got.Value/optimum-1) < 1e-9 && got.Lower <= optimum && got.Lower > optimum*(1-1e-4)
		if got.Status != model.Searched || !tight || !got.Impossible(0.999*optimum) || got.Impossible(optimum) {
			t.Errorf("%s: reference %+v, want %v", objective, got, optimum)
		}
	}
}

// counted is the sum of squares, with a descent that counts its steps.
type counted struct{ steps *atomic.Int64 }

func (counted) Info() algorithms.ObjectiveInfo { return algorithms.ObjectiveInfo{Name: "counted"} }

func (counted) Cost(data *algorithms.Data, centers []float64) float64 {
	return data.Cost(algorithms.Objective{}, centers)
}

func (c counted) Step(data *algorithms.Data, centers, next []float64) float64 {
	c.steps.Add(1)
	copy(next, data.Partition(centers).Means)
	return c.Cost(data, centers)
}

func TestAResumedStudyKeepsItsReference(t *testing.T) {
	objective := counted{steps: new(atomic.Int64)}
	env := bench.Environment{Objectives: []algorithms.ObjectiveFunction{objective}}
	dir, s := t.TempDir(), under(newStudy(1, 5, []string{"kmeans"}, twoPairs(t)), "counted")
	for _, searches := range []bool{true, false} {
		plan, err := bench.NewPlan(t.Context(), s, env)
		must(t, err)
		res, _ := run(t, dir, plan, bench.RunOptions{})
		reference := res.Groups[0].Reference(res.Instances[0])
		if steps := objective.steps.Swap(0); steps > 0 != searches || reference.Status != model.Searched {
			t.Errorf("%d steps, reference %+v", steps, reference)
		}
	}
}

func TestAFolderHoldsNoRowsOfTheData(t *testing.T) {
	dir, rows := t.TempDir(), []string{"0.123451", "1.123452", "10.123453", "11.123454"}
	s := newStudy(2, 50, []string{"kmeans", "khm"}, dataFile(t, append([]string{"x"}, rows...)...))
	res, _ := run(t, dir, newPlan(t, s), bench.RunOptions{})
	must(t, filepath.WalkDir(dir, func(path string, _ os.DirEntry, err error) error {
		text, _ := os.ReadFile(path) // a folder has none
		if slices.ContainsFunc(rows, func(row string) bool { return strings.Contains(string(text), row) }) {
			t.Errorf("%s holds a row", path)
		}
		return err
	}))
	if got := bench.Rows(res.Instances[0]); len(got) != len(rows) || got[3][0] != 11.123454 {
		t.Errorf("the rows for figures are %v", got)
	}
	file, _, _ := strings.Cut(res.Instances[0].Spec, ":k=")
	must(t, os.WriteFile(file, []byte("x\n1\n2\n3\n4\n"), 0o600))
	if got := bench.Rows(res.Instances[0]); got != nil {
		t.Errorf("a changed file gives the rows %v", got)
	}
}

func TestMeasuresThatCannotBeToldApartAreRefused(t *testing.T) {
	score := func(*measure.Answer) float64 { return 0 }
	for want, m := range map[string]measure.Measure{
		"ari is taken": {Name: "ari", Score: score},
		"gap is taken": {Name: "gap", Score: score},
		"lower-case":   {Name: "My index", Score: score},
		"has no Score": {Name: "mine"},
	} {
		s := newStudy(1, 5, []string{"kmeans"}, "iris")
		_, err := bench.NewPlan(t.Context(), s, bench.Environment{Measures: []measure.Measure{m}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestAStudyFileIsCheckedWithItsLines(t *testing.T) {
	for line, want := range map[string]string{
		"khm_p = 1":              "s.toml:3: objective khm: ",
		"khm_p = nan":            "s.toml:3: objective khm: ",
		"task = 'clusters'":      `s.toml:3: unknown task "clusters"`,
		"objective = 'distanse'": "s.toml:3: unknown objective",
		"measures = ['dun']":     `s.toml:3: unknown measure "dun"; did you mean dunn?`,
		"measure = 'arj'":        `s.toml:3: unknown measure "arj"`,
	} {
		s, err := study.Parse("s.toml", []byte("algorithms = 'kmeans'\ndata = 'iris'\n"+line))
		must(t, err)
		if _, err := bench.NewPlan(t.Context(), s, bench.Environment{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", line, err, want)
		}
	}
}

func TestOneTrialOfAProblemIsATrialOfAStudy(t *testing.T) {
	plan := newPlan(t, under(newStudy(1, 40, []string{"pso"}, "wine"), "distance"))
	want, err := plan.Trial(t.Context(), plan.Cells()[0], 1)
	must(t, err)

	set, err := datasets.Load(t.Context(), "wine")
	must(t, err)
	problem, err := bench.NewProblem(set)
	must(t, err)
	method, err := algorithms.Parse("pso")
	must(t, err)
	distance, err := algorithms.ParseObjective("distance")
	must(t, err)
	o := algorithms.Options{K: 3, Seed: want.Seed, Objective: distance, Budget: algorithms.Budget{Passes: 40}}
	got, err := problem.Solve(t.Context(), method, bench.SolveOptions{Options: o})
	must(t, err)
	for _, name := range []string{"cost", "sse", "clusters", "ari", "davies_bouldin"} {
		if m, _ := plan.Task.Measure(name); got.Scores[name] != m.Of(&want) {
			t.Errorf("%s is %v alone, and %v in a study", name, got.Scores[name], m.Of(&want))
		}
	}
}

func TestTheSumOfSquaresIsExactFarFromTheOrigin(t *testing.T) {
	// No float64 is the first cluster's mean, a third above the offset.
	for _, offset := range []int{1e12, 1e15} {
		var rows []string
		for _, v := range []int{0, 0, 1, 100} {
			rows = append(rows, strconv.Itoa(offset+v))
		}
		s := newStudy(1, 20, []string{"kmeanspp"}, dataFile(t, append([]string{"x"}, rows...)...))
		res, _ := run(t, t.TempDir(), newPlan(t, s), bench.RunOptions{})
		sse, _ := res.Task.Measure("sse")
		if got := res.Cells()[0].Values(sse)[0]; math.Abs(got-2.0/3) > 1e-12 {
			t.Errorf("at %d the sum of squares is %v, want 2/3", offset, got)
		}
	}
}
