package assign

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/swarmbench/swarmbench/internal/repro"
)

func TestSolveMatchesExhaustiveSearch(t *testing.T) {
	r := repro.NewRand(1)
	for range 500 {
		rows, cols := 1+r.IntN(6), 1+r.IntN(6)
		cost := make([]float64, rows*cols)
		for i := range cost {
			cost[i] = float64(r.IntN(12) - 6)
		}
		want := math.Inf(1)
		for _, partners := range combin.Permutations(max(rows, cols), min(rows, cols)) {
			total := 0.0
			for i, j := range partners {
				if rows > cols {
					i, j = j, i
				}
				total += cost[i*cols+j]
			}
			want = min(want, total)
		}
		got, used := 0.0, map[int]bool{}
		for i, j := range Solve(cost, rows, cols) {
			if j >= 0 {
				got, used[j] = got+cost[i*cols+j], true
			}
		}
		if got != want || len(used) != min(rows, cols) {
			t.Fatalf("%dx%d %v: cost %v on %d columns, want %v", rows, cols, cost, got, len(used), want)
		}
	}
}
