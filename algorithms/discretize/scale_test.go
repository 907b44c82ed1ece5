package discretize_test

import (
	"fmt"
	"testing"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A rule gives a row of normal draws its class, and may change the row.
type rule func(row []float64, rng *repro.Rand) int

// easy has four classes, set well apart on every attribute.
func easy(row []float64, rng *repro.Rand) int {
	class := rng.IntN(4)
	for a := range row {
		row[a] += float64(2 * ((class + a) % 4))
	}
	return class
}

// noisy has classes that owe nothing to the attributes.
func noisy(_ []float64, rng *repro.Rand) int { return rng.IntN(4) }

// oblique has a border that no cut is parallel to, so it takes very many.
func oblique(row []float64, _ *repro.Rand) int {
	if row[0]+row[1] > 0 {
		return 1
	}
	return 0
}

// collinear is noisy with all attributes alike, so that most rows need a cut of
// their own: the worst case for a method that scans the table for each cut.
func collinear(row []float64, rng *repro.Rand) int {
	for a := range row {
		row[a] = row[0]
	}
	return noisy(row, rng)
}

func synthetic(n, d int, classOf rule) plain {
	var p plain
	rng := repro.NewRand(1)
	for range n {
		row := make([]float64, d)
		for a := range row {
			row[a] = rng.Normal()
		}
		p.rows, p.classes = append(p.rows, row), append(p.classes, classOf(row, rng))
	}
	return p
}

// BenchmarkScale goes from a matrix to its cuts, sorting included. B/op counts
// all that is ever allocated, and so is above the peak.
func BenchmarkScale(b *testing.B) {
	for _, kind := range []struct {
		name string
		rule rule
	}{{"easy", easy}, {"noisy", noisy}, {"oblique", oblique}, {"collinear", collinear}} {
		for _, method := range []string{"md", "entropy", "importance", "min-cuts"} {
			for _, n := range []int{10_000, 100_000} {
				b.Run(fmt.Sprintf("data=%s/alg=%s/rows=%d", kind.name, method, n), func(b *testing.B) {
					p := synthetic(n, 20, kind.rule)
					x := p.matrix()
					var table *discretize.Table
					var cuts discretize.Cuts
					b.ReportAllocs()
					for b.Loop() {
						table = must(discretize.NewTable(x, p.classes))
						cuts = learn(method, table, 1)
					}
					b.ReportMetric(float64(cuts.Count()), "cuts")
					if gamma := must(table.Gamma(cuts)); gamma != 1 {
						b.Errorf("γ = %v", gamma)
					}
				})
			}
		}
	}
}
