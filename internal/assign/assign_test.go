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

func TestHeaviestMatchesSolve(t *testing.T) {
	r := repro.NewRand(1)
	for range 1000 {
		rows, columns := 1+r.IntN(30), 1+r.IntN(30)
		density, heaviest := r.Float64(), 1+r.IntN(40)
		cost := make([]float64, rows*columns)
		edges := make([][]Edge, rows)
		for i := range cost {
			if r.Float64() < density*density {
				edge := Edge{Column: i % columns, Weight: 1 + r.IntN(heaviest)}
				edges[i/columns] = append(edges[i/columns], edge)
				cost[i] = -float64(edge.Weight)
			}
		}
		want := 0
		for row, column := range Solve(cost, rows, columns) {
			if column >= 0 {
				want -= int(cost[row*columns+column])
			}
		}
		if got := Heaviest(edges, columns); got != want {
			t.Fatalf("%v: weight %d, want %d", edges, got, want)
		}
	}
}
