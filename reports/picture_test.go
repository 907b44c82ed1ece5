package reports

import (
	"slices"
	"testing"

	"github.com/swarmbench/swarmbench/internal/repro"
)

func TestEveryDotIsTheMeanOfSeveralRows(t *testing.T) {
	random := repro.NewRand(1)
	for n := 2 * rowsPerDot; n < 60; n++ {
		// Row i is 1 in column i+1 alone, so a mean shows how many rows it has.
		rows := make([][]float64, n)
		for i := range rows {
			rows[i] = make([]float64, n+1)
			rows[i][0] = 100 * random.Normal()
			rows[i][i+1] = 1
		}
		dots := neighbourMeans(rows)
		if len(dots) != n/rowsPerDot {
			t.Errorf("%d rows give %d dots", n, len(dots))
		}
		for _, dot := range dots {
			if weight := slices.Max(dot[1:]); weight > 1.0/rowsPerDot {
				t.Fatalf("of %d rows, one makes %v of a dot", n, weight)
			}
		}
	}
}
