package bench_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"

	"github.com/swarmbench/swarmbench/bench/model"
)

func TestMain(m *testing.M) {
	if err := errors.Join(os.Setenv("SWARMBENCH_OFFLINE", "1"), flag.Set("rapid.seed", "1")); err != nil {
		panic(err)
	}
	m.Run()
}

// scripted is an algorithm that does what a test says.
type scripted struct {
	name     string
	revision int
	run      func(*algorithms.Problem) error
}

func (s scripted) Info() algorithms.Info           { return algorithms.Info{Name: s.name, Revision: s.revision} }
func (s scripted) Run(p *algorithms.Problem) error { return s.run(p) }

func proposing(centers ...float64) func(*algorithms.Problem) error {
	return func(p *algorithms.Problem) error {
		p.Propose(centers, 0)
		return nil
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// dataFile writes rows to a file, and returns its spec with k=2.
func dataFile(t *testing.T, rows ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "points.csv")
	must(t, os.WriteFile(path, []byte(strings.Join(rows, "\n")), 0o600))
	return path + ":k=2"
}

func newStudy(runs, passes int, methods []string, data ...string) *study.Study {
	return study.New("test", methods, data).With(study.Overrides{Runs: &runs, Passes: &passes})
}

func newPlan(t testing.TB, s *study.Study, own ...algorithms.Algorithm) *bench.Plan {
	t.Helper()
	plan, err := bench.NewPlan(t.Context(), s, bench.Environment{Algorithms: own})
	must(t, err)
	t.Cleanup(func() { must(t, plan.Close()) })
	return plan
}

func run(t testing.TB, dir string, plan *bench.Plan, o bench.RunOptions) (*model.Results, bench.Tally) {
	t.Helper()
	tally, err := plan.Run(t.Context(), dir, o)
	must(t, err)
	res, err := store.Open(dir)
	must(t, err)
	return res, tally
}

// wantSame checks that got has every record of want.
func wantSame(t *testing.T, got, want *model.Results) {
	t.Helper()
	cells := got.Cells()
	for _, w := range want.Cells() {
		i := slices.IndexFunc(cells, func(c *model.Cell) bool { return c.ID == w.ID })
		if i < 0 || len(cells[i].Records) != w.Runs || len(w.Records) != w.Runs {
			t.Fatalf("%s is missing or unfinished", w)
		}
		for j, r := range w.Records {
			if part := r.Differs(&cells[i].Records[j]); part != "" || !r.OK() {
				t.Fatalf("run %d of %s: status %s, differs in %q", r.Run, w, r.Status(), part)
			}
		}
	}
}

func ExamplePlan_Trial() {
	ctx := context.Background()
	plan, err := bench.NewPlan(ctx, study.New("example", []string{"kmeanspp"}, []string{"iris"}), bench.Environment{})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer plan.Close()

	cell := plan.Cells()[0]
	record, _ := plan.Trial(ctx, cell, 1)
	cost, _ := plan.Task.Measure("cost")
	gap := plan.Groups[0].Gap(cell.Instance, cost.Of(&record))
	fmt.Printf("%s: cost %.4f, gap %v\n", cell, cost.Of(&record), gap)
	// Output: kmeanspp on iris: cost 78.8514, gap 0
}

func TestRecordsAreTheSameWithOneOrEightWorkers(t *testing.T) {
	var methods []string
	for _, a := range algorithms.All() {
		methods = append(methods, a.Info().Name)
	}
	square := dataFile(t, "x,y", "0,0", "0,1", "1,0", "1,1") // with two optima, so that ties matter
	s := newStudy(20, 40, methods, square, "iris")
	one, _ := run(t, t.TempDir(), newPlan(t, s), bench.RunOptions{Workers: 1})
	eight, _ := run(t, t.TempDir(), newPlan(t, s), bench.RunOptions{Workers: 8})
	wantSame(t, eight, one)

	// So they are when a study grows, and its names come in another order.
	dir := t.TempDir()
	run(t, dir, newPlan(t, newStudy(7, 40, methods[1:3], "IRIS")), bench.RunOptions{})
	slices.Reverse(methods)
	grown, tally := run(t, dir, newPlan(t, newStudy(20, 40, methods, "iris:k=3", square)), bench.RunOptions{})
	wantSame(t, grown, one)
	if want := (bench.Tally{Planned: 40 * len(methods), Reused: 14, Ran: 40*len(methods) - 14}); tally != want {
		t.Errorf("tally %+v, want %+v", tally, want)
	}
}

func TestEachSeedIsItsOwnAndReplaysAlone(t *testing.T) {
	points := mat.NewDense(6, 1, []float64{0, 1, 3, 7, 15, 31})
	data, err := algorithms.NewData(points)
	must(t, err)
	res, _ := run(t, t.TempDir(), newPlan(t, newStudy(5, 3, []string{"kmeans", "khm"},
		dataFile(t, "x", "0", "1", "3", "7", "15", "31"))), bench.RunOptions{})
	seen := map[uint64]bool{}
	for _, c := range res.Cells() {
		m, err := algorithms.Parse(c.Method.Label)
		must(t, err)
		for _, r := range c.Records {
			alone, err := algorithms.Solve(t.Context(), m, data,
				algorithms.Options{K: 2, Seed: r.Seed, Budget: algorithms.Budget{Passes: 3}})
			must(t, err)
			if seen[r.Seed] || !slices.Equal(alone.Centers, slices.Concat(r.Solution()...)) {
				t.Errorf("run %d of %s: seed %d is shared, or gives %v and not %v", r.Run, c, r.Seed, alone.Centers, r.Solution())
			}
			seen[r.Seed] = true
		}
	}
}

func TestAChangeOfSettingsReusesNothing(t *testing.T) {
	dir, line := t.TempDir(), dataFile(t, "x", "0", "1", "10", "11")
	base, mine := newStudy(2, 9, []string{"mine"}, line), scripted{"mine", 1, proposing(0, 10)}
	first, _ := run(t, dir, newPlan(t, base, mine), bench.RunOptions{})
	for name, plan := range map[string]*bench.Plan{
		"revision":  newPlan(t, base, scripted{"mine", 2, mine.run}),
		"parameter": newPlan(t, base.With(study.Overrides{Algorithms: []string{"mine:polish=true"}}), mine),
		"budget":    newPlan(t, base.With(study.Overrides{Passes: new(10)}), mine),
		"seed":      newPlan(t, base.With(study.Overrides{Seed: new(uint64(2))}), mine),
		"scaling":   newPlan(t, base.With(study.Overrides{Data: []string{line + ":scale=minmax"}}), mine),
		"data":      newPlan(t, base.With(study.Overrides{Data: []string{dataFile(t, "x", "0", "1", "10", "12")}}), mine),
		"classes": newPlan(t, base.With(study.Overrides{Data: []string{dataFile(t, "x,class", "0,a", "1,b", "10,a",
			"11,b")}}), mine),
	} {
		if res, tally := run(t, dir, plan, bench.RunOptions{}); tally.Reused != 0 || len(res.Cells()) != 1 ||
			len(res.Cells()[0].Records) != 2 {
			t.Errorf("with another %s: %+v", name, tally)
		}
	}
	again, tally := run(t, dir, newPlan(t, base, mine), bench.RunOptions{})
	wantSame(t, again, first)
	if tally.Ran != 0 || again.Unused != 14 {
		t.Errorf("back at the start: %+v, %d unused", tally, again.Unused)
	}
}

func TestFailuresAreRecordedAndClaimsAreNotBelieved(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	own := []algorithms.Algorithm{
		scripted{"ok", 1, proposing(0.5, 10.5)},
		scripted{"invalid", 1, proposing(math.NaN(), 1)},
		scripted{"panic", 1, func(*algorithms.Problem) error { panic("oh") }},
		scripted{"error", 1, func(*algorithms.Problem) error { return errors.New(strings.Repeat("é", 1e4)) }},
		scripted{"timeout", 1, func(*algorithms.Problem) error { <-release; return nil }},
	}
	s := newStudy(1, 0, []string{"ok", "invalid", "panic", "error", "timeout"}, dataFile(t, "x", "0", "1", "10", "11"))
	res, _ := run(t, t.TempDir(), newPlan(t, s.With(study.Overrides{Timeout: new(time.Second)}), own...),
		bench.RunOptions{})
	sse, _ := res.Task.Measure("sse")
	for _, c := range res.Cells() {
		r := &c.Records[0]
		if r.Status() != c.Method.Name || r.OK() != (sse.Of(r) == 1) || !r.OK() && len(r.Failure.Message) > 5000 {
			t.Errorf("%s: status %s, sse %v", c, r.Status(), sse.Of(r))
		}
	}
	if res.Failures() != 4 {
		t.Errorf("%d failures, want 4", res.Failures())
	}
}

func TestAStoppedRunWaitsForNoMethodAndRecordsNoHalfTrial(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	release := make(chan struct{})
	defer close(release)
	var calls atomic.Int32
	stubborn := scripted{"stubborn", 1, func(p *algorithms.Problem) error {
		p.Propose(p.RandomRows(), 0)
		switch calls.Add(1) {
		case 1:
			<-release // deaf to its context
		case 4:
			stop()
		}
		return nil
	}}
	dir := t.TempDir()
	tally, err := newPlan(t, newStudy(9, 0, []string{"stubborn"}, "iris"), stubborn).Run(ctx, dir,
		bench.RunOptions{Workers: 2})
	if !errors.Is(err, context.Canceled) || tally.Ran != 2 {
		t.Errorf("tally %+v, error %v", tally, err)
	}
	res, err := store.Open(dir)
	must(t, err)
	if done, _ := res.Progress(); done != 2 || res.Failures() != 0 {
		t.Errorf("%d trials stored, %d of them failed", done, res.Failures())
	}
}

func TestUntilHitEndsATrialWhereItsTraceFirstHits(t *testing.T) {
	s := newStudy(10, 500, []string{"kmeans"}, "iris")
	whole, _ := run(t, t.TempDir(), newPlan(t, s), bench.RunOptions{})
	cut, _ := run(t, t.TempDir(), newPlan(t, s.With(study.Overrides{UntilHit: new(true)})), bench.RunOptions{})
	for i, r := range whole.Cells()[0].Records {
		hit, ok := whole.Groups[0].Reached(whole.Instances[0], &r, 0)
		if got := cut.Cells()[0].Records[i]; !ok || got.Passes != hit.Passes || got.Passes >= r.Passes {
			t.Errorf("run %d ended after %v passes, and first hit after %v", r.Run, got.Passes, hit.Passes)
		}
	}
}

func TestGroupsJoinAndShareTrials(t *testing.T) {
	s, err := study.Parse("s.toml", []byte(`
budget = 5
runs = 2
group = [
  {name = "a", data = "iris", algorithms = ["pso:swarm=2..3", "PSO:swarm=2"]},
  {name = "a", data = ["wine", "wine:k=3"], algorithms = "pso:swarm=3..4"},
  {name = "b", data = "iris", algorithms = "pso:swarm=2", runs = 3},
]`))
	must(t, err)
	res, tally := run(t, t.TempDir(), newPlan(t, s), bench.RunOptions{})
	a, b := res.Groups[0], res.Groups[1]
	if tally.Ran != 9 || len(a.Cells) != 4 || len(a.Cells[0].Records) != 2 || len(b.Cells[0].Records) != 3 {
		t.Errorf("tally %+v, groups %+v and %+v", tally, a, b)
	}
	if len(a.Grids) != 1 || !slices.Equal(a.Grids[0].Labels, []string{"pso:swarm=2", "pso:swarm=3", "pso:swarm=4"}) {
		t.Errorf("grids %+v", a.Grids)
	}
	s.Groups[1].Passes++
	if _, err := bench.NewPlan(t.Context(), s, bench.Environment{}); err == nil ||
		!strings.Contains(err.Error(), "settings differ") {
		t.Errorf("unlike groups of one name: %v", err)
	}
}

func TestFilesOfOneNameKeepApart(t *testing.T) {
	a, b := dataFile(t, "x", "0", "1", "5"), dataFile(t, "x", "0", "1", "6")
	res, _ := run(t, t.TempDir(), newPlan(t, newStudy(1, 5, []string{"kmeans"}, a, b)), bench.RunOptions{})
	if cells := res.Cells(); len(cells) != 2 || cells[0].Instance.Label == cells[1].Instance.Label ||
		cells[0].Instance.Hash == cells[1].Instance.Hash {
		t.Errorf("cells %v", cells)
	}
}

func TestVerifyFindsAMethodThatChangedUnannounced(t *testing.T) {
	dir, before := t.TempDir(), scripted{"mine", 1, proposing(0, 10)}
	run(t, dir, newPlan(t, newStudy(3, 9, []string{"mine", "kmeans"}, dataFile(t, "x", "0", "1", "10", "11")), before),
		bench.RunOptions{})
	for _, c := range []struct {
		now                                     scripted
		sample, replayed, mismatches, obstacles int
	}{
		{before, 0, 6, 0, 0},
		{scripted{"mine", 1, proposing(0, math.Nextafter(10, 11))}, 0, 6, 3, 0},
		{scripted{"mine", 1, proposing(1, 10)}, 2, 2, 1, 0},
		{scripted{"mine", 2, before.run}, 0, 3, 0, 1},
		{scripted{"another", 1, before.run}, 0, 3, 0, 1},
	} {
		v, err := bench.Verify(t.Context(), dir, bench.Environment{Algorithms: []algorithms.Algorithm{c.now}},
			bench.VerifyOptions{Sample: c.sample})
		must(t, err)
		if v.Stored != 6 || v.Replayed != c.replayed || len(v.Mismatches) != c.mismatches || len(v.Obstacles) != c.obstacles {
			t.Errorf("%+v: %+v", c, v)
		}
	}
}

func TestAStoredStudyTakesAMethodBesideOneThatCannotRunHere(t *testing.T) {
	dir, gone := t.TempDir(), twoPairs(t)
	s := newStudy(2, 9, []string{"mine"}, gone, "ruspini")
	mine := scripted{name: "mine", run: func(p *algorithms.Problem) error { return proposing(p.RandomRows()...)(p) }}
	before, _ := run(t, dir, newPlan(t, s, mine), bench.RunOptions{})
	must(t, os.Remove(strings.TrimSuffix(gone, ":k=2")))

	plan, err := bench.Reopen(t.Context(), dir, bench.Environment{})
	must(t, err)
	must(t, plan.Extend(t.Context(), bench.Extension{Algorithms: []string{"kmeans"}}))
	after, tally := run(t, dir, plan, bench.RunOptions{})
	wantSame(t, after, before)
	if tally != (bench.Tally{Planned: 6, Reused: 4, Ran: 2}) {
		t.Errorf("tally %+v", tally)
	}

	must(t, plan.Extend(t.Context(), bench.Extension{Runs: 3}))
	if _, err := plan.Run(t.Context(), dir, bench.RunOptions{}); err == nil ||
		!strings.Contains(err.Error(), "cannot run mine") {
		t.Errorf("more runs of an absent method: %v", err)
	}
}

// These are in the stored sample of format 1, and in users' papers.
func TestSeedsStayAsTheyWere(t *testing.T) {
	plan := newPlan(t, under(newStudy(1, 5, []string{"pso", "khm:p=3", "pso:budget=7"}, "ruspini"), "distance"))
	for i, want := range []uint64{179087647757907, 83287918960565, 179087647757907} {
		r, err := plan.Trial(t.Context(), plan.Cells()[i], 1)
		if err != nil || r.Seed != want {
			t.Errorf("%s has the seed %d, want %d; error %v", plan.Cells()[i], r.Seed, want, err)
		}
	}
}
