package algorithms_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/datasetstest"
)

// A runner solves one instance with one method, from any seed.
type runner struct {
	*datasets.Instance
	data      *algorithms.Data
	method    algorithms.Method
	budget    algorithms.Budget
	objective algorithms.Objective
}

func newRunner(t *testing.T, method, instance string) runner {
	t.Helper()
	in := datasetstest.Load(t, instance)
	data, err := algorithms.NewData(in.Data)
	if err != nil {
		t.Fatal(err)
	}
	m, err := algorithms.Parse(method)
	if err != nil {
		t.Fatal(err)
	}
	return runner{Instance: in, data: data, method: m}
}

func (r runner) run(t *testing.T, seed int) algorithms.Result {
	t.Helper()
	options := algorithms.Options{K: r.K, Seed: uint64(seed), Budget: r.budget, Objective: r.objective}
	result, err := algorithms.Solve(t.Context(), r.method, r.data, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// hits counts the runs that come within the slack of the best-known value.
func (r runner) hits(t *testing.T, runs int, slack float64) (hits int) {
	t.Helper()
	best, _, known := r.BestUnder(r.objective.String(), r.K)
	if !known {
		t.Fatal("no best-known value")
	}
	for seed := range runs {
		if r.data.Cost(r.objective, r.run(t, seed).Centers) <= best*(1+1e-9)+slack {
			hits++
		}
	}
	return hits
}

// The values are the lowest that L-BFGS found from many starts.
func TestKHMReachesTheKnownMinima(t *testing.T) {
	for instance, minima := range map[string][3]float64{
		"iris":   {182.864782, 186.697084, 193.473621},
		"wine":   {75840193.9, 1.05884680e9, 1.43402506e10},
		"glass":  {1487.21588, 2442.6058, 4199.1553},
		"cancer": {84489.7307, 244531.92, 716673.298},
		"cmc":    {118138.962, 269023.961, 619587.399},
	} {
		for i, p := range []string{"2.5", "3", "3.5"} {
			t.Run(instance+"/p="+p, func(t *testing.T) {
				r := newRunner(t, "khm:p="+p, instance)
				r.budget.Passes = 2000
				if got := r.run(t, 1).Objective; !scalar.EqualWithinRel(got, minima[i], 1e-6) {
					t.Errorf("objective %v, want %v", got, minima[i])
				}
			})
		}
	}
}

// expectAttraction compares pso-km with the percentages of 500 runs of an
// independent prototype in C, to within three standard errors.
func expectAttraction(t *testing.T, runs int, percentages map[string]float64) {
	t.Helper()
	for instance, percent := range percentages {
		t.Run(instance, func(t *testing.T) {
			r := newRunner(t, "pso-km:epsilon=0.01", instance)
			n, _ := r.data.Dims()
			got, want := float64(r.hits(t, runs, 5e-5*float64(n)))/float64(runs), percent/100
			margin := 0.01 + 3*math.Sqrt(want*(1-want)*(1/float64(runs)+1.0/500))
			if math.Abs(got-want) > margin {
				t.Errorf("attraction %v, want %v ± %.2f", got, want, margin)
			}
		})
	}
}

func TestPSOKMAttraction(t *testing.T) {
	expectAttraction(t, 300, map[string]float64{"iris": 100, "glass": 59, "wine-red": 86})
}

func TestSOPSCIsPerfectOnScaledRuspini(t *testing.T) {
	for _, method := range []string{"sopsc", "sopsc:epochs=20"} {
		r := newRunner(t, method, "ruspini:scale=minmax")
		for seed := range 100 {
			pairs, clusters := map[[2]int]bool{}, map[int]bool{}
			for i, label := range r.data.Partition(r.run(t, seed).Centers).Labels {
				pairs[[2]int{label, r.Classes[i]}], clusters[label] = true, true
			}
			if len(pairs) != 4 || len(clusters) != 4 {
				t.Errorf("%s, seed %d: the clusters are not the four classes", method, seed)
			}
		}
	}
}

func TestRivalsFindProvedOptima(t *testing.T) {
	for _, method := range []string{"hg-means", "hartigan", "random-swap", "breathing"} {
		for _, instance := range []string{"iris:k=5", "iris:k=6"} {
			r := newRunner(t, method, instance)
			r.budget.Passes = 10000
			if r.hits(t, 3, 0) < 3 {
				t.Errorf("%s misses the optimum of %s", method, instance)
			}
		}
	}
}

func expectDefaultHits(t *testing.T, runs int, instances ...string) {
	t.Helper()
	for k := 2; k <= 10; k++ {
		instances = append(instances, fmt.Sprint("iris:k=", k), fmt.Sprint("ruspini:k=", k))
	}
	for _, instance := range instances {
		t.Run(instance, func(t *testing.T) {
			if hits := newRunner(t, algorithms.Default, instance).hits(t, runs, 0); hits < runs-runs/100 {
				t.Errorf("%d hits in %d runs", hits, runs)
			}
		})
	}
}

func TestDefaultReachesTheBestKnownValues(t *testing.T) {
	expectDefaultHits(t, 5, "glass", "s4", "a3")
}

// Among many dimensions a centre placed on a point attracts no other point.
func TestDefaultSeparatesBlobsInManyDimensions(t *testing.T) {
	expectPlantedClusters(t, newRunner(t, algorithms.Default, "blobs:n=1500:d=200:k=25"))
}

// Data of this size is searched on a sample first, and shared among workers.
func TestDefaultOnLargeData(t *testing.T) {
	r := newRunner(t, algorithms.Default, "blobs:n=18000:d=200:k=50")
	expectPlantedClusters(t, r)
	for _, passes := range []float64{0.5, 9} {
		r.budget.Passes = passes
		alone := r.run(t, 1)
		options := algorithms.Options{K: r.K, Seed: 1, Budget: r.budget, Workers: 3}
		shared, err := algorithms.Solve(t.Context(), r.method, r.data, options)
		if err != nil || !slices.Equal(alone.Centers, shared.Centers) {
			t.Errorf("%v passes: three workers differ from one (error %v)", passes, err)
		}
		if alone.Passes == 0 || alone.Passes > passes || slices.Contains(r.data.Partition(alone.Centers).Sizes, 0) {
			t.Errorf("%v passes: spent %v, or left a cluster empty", passes, alone.Passes)
		}
	}
}

func expectPlantedClusters(t *testing.T, r runner) {
	t.Helper()
	means := mat.NewDense(r.K, r.Data.RawMatrix().Cols, nil)
	sizes := make([]float64, r.K)
	for i, class := range r.Classes {
		sizes[class]++
		for a, v := range r.Data.RawRowView(i) {
			means.Set(class, a, means.At(class, a)+(v-means.At(class, a))/sizes[class])
		}
	}
	if got, planted := r.data.SSE(r.run(t, 1).Centers), r.data.SSE(means.RawMatrix().Data); got > planted*(1+1e-9) {
		t.Errorf("sse %v, but the planted clusters have %v", got, planted)
	}
}

func TestKHMRefusesPowersBeyondAFloat(t *testing.T) {
	for _, instance := range []string{"wine", "wine:scale=minmax"} {
		r := newRunner(t, "khm:p=400", instance)
		if err := r.method.Check(r.data, r.K); err == nil {
			t.Errorf("%s: p=400 is accepted", instance)
		}
	}
}

// The values are from an independent search. All but that of balance are within
// 0.07% of a proved lower bound.
func expectDistanceHits(t *testing.T, runs int) {
	t.Helper()
	for instance, least := range map[string]float64{
		"iris": 96.54026936, "iris-uci": 96.65548212, "wine": 16292.18464, "glass": 210.0010423,
		"cancer": 2964.38697, "cmc": 5532.184721, "seeds": 311.7978125, "thyroid": 1866.466169,
		"haberman": 2566.988897, "ecoli": 61.880842, "vowel": 148967.2408, "balance": 1423.820402,
		"heart": 10622.98243, "liver": 9851.721443, "ruspini": 854.6202601, "wine-red": 19692.99846,
		"s1": 169055523.2,
	} {
		t.Run(instance, func(t *testing.T) {
			r := newRunner(t, algorithms.Default, instance)
			r.objective = objective(t, "distance")
			best, _, _ := r.BestUnder("distance", r.K)
			if !scalar.EqualWithinRel(best, least, 1e-9) {
				t.Fatalf("the catalogue has %v, want %v", best, least)
			}
			if hits := r.hits(t, runs, 0); hits < runs-runs/20 {
				t.Errorf("%d hits in %d runs", hits, runs)
			}
		})
	}
}

func TestDefaultReachesTheLeastDistance(t *testing.T) { expectDistanceHits(t, 1) }

// The values of KHM are those of L-BFGS, and that of fuzzy c-means is the one usually printed for Iris.
func TestDefaultReachesTheSmoothOptima(t *testing.T) {
	for _, c := range []struct {
		instance, objective string
		want                float64
	}{{"iris", "fcm", 60.5057}, {"glass", "khm:p=2.5", 1487.21588}, {"glass", "khm", 4199.1553}} {
		r := newRunner(t, algorithms.Default, c.instance)
		r.objective = objective(t, c.objective)
		if got := r.run(t, 1).Objective; !scalar.EqualWithinRel(got, c.want, 1e-6) {
			t.Errorf("%s under %s: got %v, want %v", c.instance, c.objective, got, c.want)
		}
	}
}

func TestEveryRivalCanEndWithHartiganSweeps(t *testing.T) {
	for _, name := range []string{"kmeans", "kmeanspp", "descent", "breathing", "hg-means", "pso-km", "guided-swap"} {
		for _, descent := range []string{"hartigan", "fast"} {
			r := newRunner(t, name+":descent="+descent, "glass:k=20")
			got := r.run(t, 1)
			options := algorithms.Options{K: r.K, Start: got.Centers}
			swept, err := algorithms.Solve(t.Context(), parse(t, "hartigan"), r.data, options)
			if err != nil || swept.Objective < got.Objective*(1-1e-11) {
				t.Errorf("%s ends at %v, which sweeps take to %v (%v)", r.method.Label(), got.Objective, swept.Objective, err)
			}
		}
	}
}
