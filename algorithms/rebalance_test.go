package algorithms_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A mixture is k clusters of unit noise. The first few may be rare.
type mixture struct {
	n, d, k        int
	spacing        float64 // between the means of two usual clusters
	rare, rareSize int
	rareSpacing    float64
	objective      string
}

func (m mixture) draw() (points *mat.Dense, means []float64) {
	r := repro.NewRand(1)
	means = make([]float64, m.k*m.d)
	for i := range means {
		spacing := m.spacing
		if i/m.d < m.rare {
			spacing = m.rareSpacing
		}
		means[i] = spacing / math.Sqrt(2*float64(m.d)) * r.Normal()
	}
	points = mat.NewDense(m.n, m.d, nil)
	points.Apply(func(i, t int, _ float64) float64 {
		cluster := m.rare + i%(m.k-m.rare)
		if i < m.rare*m.rareSize {
			cluster = i % m.rare
		}
		return means[cluster*m.d+t] + r.Normal()
	}, points)
	return points, means
}

func solveMixture(t *testing.T, spec string, data *algorithms.Data, m mixture, o algorithms.Options) algorithms.Result {
	t.Helper()
	objective, err := algorithms.ParseObjective(m.objective)
	if err != nil {
		t.Fatal(err)
	}
	o.K, o.Objective = m.k, objective
	result, err := algorithms.Solve(t.Context(), parse(t, spec), data, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// The yardstick is a descent from the true means.
func TestGuidedSwapFindsRareAndFaintClustersInLargeData(t *testing.T) {
	for name, m := range map[string]mixture{
		"rare":       {n: 30_000, d: 128, k: 30, spacing: 9, rare: 3, rareSize: 8, rareSpacing: 70, objective: "sse"},
		"rare k=2":   {n: 20_000, d: 400, k: 2, rare: 1, rareSize: 10, rareSpacing: 120, objective: "sse"},
		"few axes":   {n: 200_000, d: 8, k: 20, spacing: 20, rare: 3, rareSize: 8, rareSpacing: 160, objective: "sse"},
		"faint":      {n: 20_000, d: 256, k: 100, spacing: 7, objective: "sse"},
		"rare, khm":  {n: 20_000, d: 32, k: 30, spacing: 9, rare: 3, rareSize: 8, rareSpacing: 70, objective: "khm"},
		"stray, khm": {n: 2500, d: 260, k: 30, spacing: 9, rare: 2, rareSize: 1, rareSpacing: 1e20, objective: "khm"},
	} {
		t.Run(name, func(t *testing.T) {
			points, means := m.draw()
			data := mustLayOut(t, points)
			want := solveMixture(t, "descent:descent=fast", data, m, algorithms.Options{Start: means}).Objective
			for seed := range uint64(3) {
				got := solveMixture(t, "guided-swap", data, m, algorithms.Options{Seed: seed}).Objective
				excess := (got/want - 1) * float64(m.k)
				if !(excess < 0.002) {
					t.Errorf("seed %d: %.3g mean costs of a cluster above the true clusters", seed, excess)
				}
			}
		})
	}
}

// A power of two scales every distance exactly.
func TestTheUnitOfBulkyDataDoesNotChangeTheSearch(t *testing.T) {
	m := mixture{n: 6000, d: 60, k: 60, spacing: 15, objective: "distance"}
	points, _ := m.draw()
	var want string
	for _, unit := range []float64{1, 0x1p-40, 0x1p40} {
		var scaled mat.Dense
		scaled.Scale(unit, points)
		result := solveMixture(t, "guided-swap", mustLayOut(t, &scaled), m, algorithms.Options{})
		got := fmt.Sprint(result.Objective/unit, " after ", result.Passes, " passes")
		if unit == 1 {
			want = got
		}
		if got != want {
			t.Errorf("unit %g: %s, want %s", unit, got, want)
		}
	}
}
