package discretize_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
	"github.com/swarmbench/swarmbench/internal/datasetstest"
)

// A yardstick holds the counts that an independent prototype found on a whole table.
type yardstick struct {
	name                         string
	candidates, mpso, md, fewest int
}

// firstReading is mpso as the prototype read it.
const firstReading = "mpso:candidates=all:start=even:rule=sigmoid"

func yardsticks() []yardstick {
	return []yardstick{
		{"iris", 119, 28, 7, 6},
		{"wine", 1263, 496, 6, 5},
		{"glass", 930, 348, 14, 12},
		{"cancer", 80, 20, 12, 10},
		{"ionosphere", 8114, 3687, 11, 9},
		{"vehicle", 1412, 559, 26, 22},
		{"sonar", 11196, 5201, 9, 8},
	}
}

func load(tb testing.TB, name string) *discretize.Table {
	tb.Helper()
	in := datasetstest.Load(tb, name)
	return must(discretize.NewTable(in.Data, in.Classes))
}

func (y yardstick) checkFewest(t *testing.T, table *discretize.Table, seed uint64) {
	t.Helper()
	cuts := learn("min-cuts", table, seed)
	if gamma := must(table.Gamma(cuts)); cuts.Count() > y.fewest || gamma != 1 {
		t.Errorf("seed %d: min-cuts keeps %d cuts with γ = %v, want %d with 1", seed, cuts.Count(), gamma, y.fewest)
	}
}

func TestWholeTables(t *testing.T) {
	for _, y := range yardsticks() {
		t.Run(y.name, func(t *testing.T) {
			t.Parallel()
			table := load(t, y.name)
			if table.Candidates() != y.candidates {
				t.Errorf("%d candidates, want %d", table.Candidates(), y.candidates)
			}
			if got := learn("md", table, 1).Count(); got != y.md {
				t.Errorf("md keeps %d cuts, want %d", got, y.md)
			}
			// The prototype's figure is a median of runs.
			got, margin := learn(firstReading, table, 1).Count(), 5+y.mpso/20
			if got < y.mpso-margin || got > y.mpso+margin {
				t.Errorf("mpso keeps %d cuts, want %d ± %d", got, y.mpso, margin)
			}
			strongest := learn("mpso", table, 1)
			if strongest.Count() > 5*y.md || must(table.Gamma(strongest)) != 1 {
				t.Errorf("by default mpso keeps %d cuts, or loses γ", strongest.Count())
			}
			y.checkFewest(t, table, 1)
		})
	}
}

// A change to a digest changes stored results, so it needs a new revision.
func TestResultsKeepTheirBits(t *testing.T) {
	table := load(t, "glass")
	for _, c := range []struct{ spec, key, digest string }{
		{firstReading, "mpso@2", "2d8aca773ad0"},
		{"mpso", "mpso@2", "a552edfd85bb"},
		{"importance", "importance@1", "8f307660a15f"},
		{"entropy", "entropy@1", "da60d4a64e01"},
		{"ga:candidates=all:start=even", "ga@2", "77dcd393a4fa"},
		{"ga", "ga@2", "7c7f139621e6"},
		{"md", "md@1", "59614d7c0135"},
		{"min-cuts:effort=0.05", "min-cuts@1", "aaa2cbb6621d"},
	} {
		m := must(discretize.Parse(c.spec))
		key := fmt.Sprint(m.Info().Name, "@", m.Info().Revision)
		digest := sha256.Sum256(fmt.Append(nil, learn(c.spec, table, 7)))
		if got := fmt.Sprintf("%.6x", digest); key != c.key || got != c.digest {
			t.Errorf("%s has the digest %s, and %s had %s", key, got, c.key, c.digest)
		}
	}
}

func BenchmarkWholeTables(b *testing.B) {
	for _, y := range yardsticks() {
		for _, method := range []string{"md", "min-cuts"} {
			b.Run("data="+y.name+"/alg="+method, func(b *testing.B) {
				table, most := load(b, y.name), 0
				for seed := uint64(1); b.Loop(); seed++ {
					most = max(most, learn(method, table, seed).Count())
				}
				b.ReportMetric(float64(most), "cuts")
			})
		}
	}
}
