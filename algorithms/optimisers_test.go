package algorithms_test

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/datasetstest"
)

func populationMethods() []string {
	return strings.Fields("gwo woa sca hho de l-shade ga cma-es pso abc")
}

// underDistance returns the results of so many runs in a contest of the sum of distances.
func underDistance(t *testing.T, method, instance string, budget algorithms.Budget, runs int) []algorithms.Result {
	t.Helper()
	in := datasetstest.Load(t, instance)
	data, err := algorithms.NewData(in.Data)
	if err != nil {
		t.Fatal(err)
	}
	distance, err := algorithms.ParseObjective(algorithms.Distance)
	if err != nil {
		t.Fatal(err)
	}
	var results []algorithms.Result
	for seed := range uint64(runs) {
		options := algorithms.Options{K: in.K, Seed: seed, Objective: distance, Budget: budget}
		result, err := algorithms.Solve(t.Context(), parse(t, method), data, options)
		if err != nil {
			t.Fatal(err)
		}
		cost := data.Cost(distance, result.Centers)
		if math.Abs(cost-result.Objective) > 1e-9*cost {
			t.Errorf("%s claims %v for centres that cost %v", method, result.Objective, cost)
		}
		results = append(results, result)
	}
	return results
}

// distances returns the costs of those runs, to the seven digits that the peers have.
func distances(t *testing.T, method, instance string, passes float64, runs int) []float64 {
	t.Helper()
	var texts []string
	for _, result := range underDistance(t, method, instance, algorithms.Budget{Passes: passes}, runs) {
		texts = append(texts, strconv.FormatFloat(result.Objective, 'g', 7, 64))
	}
	return numbers(t, texts)
}

func numbers(t *testing.T, texts []string) []float64 {
	t.Helper()
	values := make([]float64, len(texts))
	for i, text := range texts {
		var err error
		values[i], err = strconv.ParseFloat(text, 64)
		if err != nil {
			t.Fatal(err)
		}
	}
	return values
}

func middle(values []float64) float64 { return compare.Quantiles(values, 0.5)[0] }

// tools/peers/optimisers.py wrote the peers' values, from 10,000 evaluations each.
func TestOptimisersHaveTheDistributionsOfTheirPeers(t *testing.T) {
	text, err := os.ReadFile("testdata/optimiser-peers.csv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	level := 0.05 / float64(len(rows))
	for _, row := range rows {
		method, peer, instance := row[0], row[1], row[2]
		t.Run(method+"/"+peer+"/"+instance, func(t *testing.T) {
			t.Parallel()
			ours, theirs := distances(t, method, instance, 10_000, 15), numbers(t, strings.Fields(row[3]))
			test, err := compare.MannWhitney(ours, theirs)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("median %v, against %v: p = %.2g", middle(ours), middle(theirs), test.P)
			// pygmo's CMA-ES learns from samples clamped to the box. On wine, where
			// most coordinates hardly matter, that is worth a few parts in a thousand.
			clamps := strings.HasPrefix(method, "cma-es") && strings.HasPrefix(peer, "pygmo") && instance == "wine"
			near := math.Abs(middle(ours)/middle(theirs)-1) < 0.005
			if test.P < level && (!clamps || !near) {
				t.Errorf("the distributions differ: %v and %v", ours, theirs)
			}
		})
	}
}

// mealpy keeps only the moves that gain, and departs from the papers in small ways.
// Its quartiles are of 21 runs of 200 generations of 50.
func TestOptimisersComeNearMealpy(t *testing.T) {
	for _, c := range []struct {
		method, instance string
		lower, upper     float64
	}{
		{"woa:keep=gains", "iris", 97.0, 117.9},
		{"woa:keep=gains", "wine", 16315, 16331},
		{"sca:keep=gains", "iris", 106.1, 111.1},
		{"sca:keep=gains", "wine", 16386, 16422},
		{"hho", "iris", 98.9, 125.5},
		{"hho", "wine", 16340, 16388},
	} {
		const slack = 1.01
		got := middle(distances(t, c.method, c.instance, 10_000, 15))
		if got < c.lower/slack || got > c.upper*slack {
			t.Errorf("%s has the median %v on %s, far from mealpy's %v to %v", c.method, got, c.instance, c.lower, c.upper)
		}
	}
}

// The optimum of wine is proved to within 0.01%.
func TestLSHADEFindsTheOptimumAtTheBudgetOfItsPaper(t *testing.T) {
	const coordinates, optimum = 3 * 13, 16292.18
	got := distances(t, "l-shade", "wine", 10_000*coordinates, 3)
	if slices.Max(got) > optimum*(1+1e-4) || slices.Min(got) != optimum {
		t.Errorf("got %v, want %v", got, optimum)
	}
}

func TestLocalStepsBringEveryPopulationMethodToTheOptimum(t *testing.T) {
	const optimum = 96.54027
	for _, method := range populationMethods() {
		got := middle(distances(t, method+":local=10", "iris", 3000, 3))
		if got > optimum*(1+1e-4) {
			t.Errorf("%s:local=10 reaches %v, want %v", method, got, optimum)
		}
	}
}

func TestLocalStepsNeedADescent(t *testing.T) {
	for _, method := range populationMethods() {
		err := parse(t, method+":objective=quantization:local=1").Check(onALine(t, 0, 1, 10, 11), 2)
		if err == nil || !strings.Contains(err.Error(), "no descent") {
			t.Errorf("%s: got %v", method, err)
		}
	}
}

// The steps of sca shrink to nothing as its run ends, whatever its length.
func TestABudgetTakesThePlaceOfTheRunsOwnLength(t *testing.T) {
	own := underDistance(t, "sca:evaluations=730", "wine", algorithms.Budget{}, 1)[0]
	budgeted := underDistance(t, "sca", "wine", algorithms.Budget{Passes: 730}, 1)[0]
	if own.Passes != 730 || !slices.Equal(own.Centers, budgeted.Centers) {
		t.Errorf("on its own it reaches %v in %v passes, and with a budget %v", own.Objective, own.Passes, budgeted.Objective)
	}
	timed := underDistance(t, "sca:evaluations=1", "wine", algorithms.Budget{Time: 100 * time.Millisecond}, 1)[0]
	if timed.Seconds < 0.1 {
		t.Errorf("it stopped after %v of its 0.1 seconds", timed.Seconds)
	}
}

func TestAMethodSaysWhenItWasCutShort(t *testing.T) {
	for _, c := range []struct {
		method string
		passes float64
		want   bool
	}{
		{"abc-pso-khm", 2000, false}, // a whole run would take 2,630
		{"abc-pso-khm", 800, false},
		{"abc-pso-khm", 400, true},
		{"psokhm", 600, false},
		{"gsakhm", 600, false},
		{"gsakhm", 400, true},
		{"sopsc", 30, false},
		{"pso", 500, false}, // it has no schedule
		{"pso-km", 50, true},
		{"gwo", 500, false},
		{"l-shade", 500, true}, // its first population is 972
	} {
		r := newRunner(t, c.method, "glass")
		r.budget.Passes = c.passes
		got := r.run(t, 1).CutShort
		if got != c.want {
			t.Errorf("%s at %v passes: cut short is %v", c.method, c.passes, got)
		}
	}
}

// On wine at p = 3.5 the plain update swings between 2.59e10 and 2.84e10, and the minimum is 1.434e10.
func TestThePlainKHMUpdateDoesNotConverge(t *testing.T) {
	for seed := range 5 {
		got := newRunner(t, "khm:update=plain", "wine").run(t, seed)
		if got.Passes != 501 || got.Objective < 1.435e10 {
			t.Errorf("seed %d: it reaches %v in %v passes", seed, got.Objective, got.Passes)
		}
	}
}

// SciPy's BFGS on the objective at m = 2 reaches 60.50571 on iris.
func TestFCMReachesTheKnownMinimum(t *testing.T) {
	got := newRunner(t, "fcm", "iris").run(t, 1).Objective
	if math.Abs(got-60.5057) > 1e-4 {
		t.Errorf("got %v", got)
	}
}

// The paper says that SOPSC is then k-means, whose centres are the means of their clusters.
func TestSOPSCWithOnlyThePullToTheMeanEndsAtAFixedPoint(t *testing.T) {
	const bare = "sopsc:phi2=0:weights=fixed:inertia=0:vmax=1:repulsion=0:start=rows:members=lasting"
	r := newRunner(t, bare, "glass")
	for seed := range 10 {
		centers := r.run(t, seed).Centers
		if !floats.EqualApprox(centers, r.data.Partition(centers).Means, 1e-9) {
			t.Errorf("seed %d: the centres are not their clusters' means", seed)
		}
	}
}
