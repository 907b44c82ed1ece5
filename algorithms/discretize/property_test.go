package discretize_test

import (
	"context"
	"flag"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
)

func TestMain(m *testing.M) {
	// Flags on the command line are parsed later, and so still win.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// must returns a value that there is no reason to be refused.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (p plain) table() *discretize.Table { return must(discretize.NewTable(p.matrix(), p.classes)) }

func learn(spec string, table *discretize.Table, seed uint64) discretize.Cuts {
	return must(must(discretize.Parse(spec)).Learn(context.Background(), table, seed))
}

func sameCuts(a, b []cut) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(c cut) bool { return !slices.Contains(b, c) })
}

func TestGammaAgreesWithPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := plainTables(60, 5, 6).Draw(t, "table")
		table, cuts := p.table(), make(discretize.Cuts, len(p.rows[0]))
		for a := range cuts {
			for half := -2; half < 15; half++ { // on values, between them and beyond
				if rapid.IntRange(0, 2).Draw(t, "keep") == 2 {
					cuts[a] = append(cuts[a], float64(half)/2)
				}
			}
		}
		if got, want := must(table.Gamma(cuts)), p.gamma(list(cuts)); got != want {
			t.Errorf("γ = %v, want %v", got, want)
		}
		if got, want := table.MaxGamma(), p.gamma(p.candidates()); got != want {
			t.Errorf("γ with every cut = %v, want %v", got, want)
		}
		if got, want := table.Candidates(), len(p.candidates()); got != want {
			t.Errorf("%d candidates, want %d", got, want)
		}
		intervals := must(cuts.Apply(p.matrix()))
		for i := range intervals {
			if slices.Equal(intervals[0], intervals[i]) != p.together(0, i, list(cuts)) {
				t.Errorf("rows 0 and %d have intervals %v and %v", i, intervals[0], intervals[i])
			}
		}
	})
}

func TestMinCutsAgreesWithExhaustiveSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := plainTables(30, 4, 4).Draw(t, "table")
		cuts, target := list(learn("min-cuts", p.table(), rapid.Uint64().Draw(t, "seed"))), p.gamma(p.candidates())
		if got := p.gamma(cuts); got != target {
			t.Errorf("γ = %v, want %v", got, target)
		}
		if len(cuts) > 0 && p.suffices(nil, p.candidates(), len(cuts)-1, target) {
			t.Errorf("fewer cuts than %v are enough", cuts)
		}
	})
}

func TestMinCutsLeavesNoRedundantCutWhenStoppedShort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := plainTables(80, 4, 30).Draw(t, "table")
		method := rapid.SampledFrom([]string{"min-cuts:effort=0", "min-cuts:effort=0.002"}).Draw(t, "method")
		cuts := list(learn(method, p.table(), 1))
		target := p.gamma(p.candidates())
		if got := p.gamma(cuts); got != target {
			t.Errorf("γ = %v, want %v", got, target)
		}
		for _, c := range cuts {
			if p.gamma(without(cuts, func(o cut) bool { return o == c })) == target {
				t.Errorf("%v is redundant in %v", c, cuts)
			}
		}
	})
}

func TestGreedyMethodsFollowTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := plainTables(30, 4, 12).Draw(t, "table")
		if got, want := list(learn("md", p.table(), 1)), p.consistent().md(); !sameCuts(got, want) {
			t.Errorf("md keeps %v, want %v", got, want)
		}
		if got, want := list(learn("importance", p.table(), 1)), p.importance(); !sameCuts(got, want) {
			t.Errorf("importance keeps %v, want %v", got, want)
		}
		got := list(learn("entropy", p.table(), 1))
		if p.gamma(got) != p.gamma(p.candidates()) || !p.consistent().greedyInEntropy(nil, got) {
			t.Errorf("entropy keeps %v, which is not a greedy way to reach γ", got)
		}
	})
}

func TestPopulationsNeverLoseTheirBest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, seed := plainTables(30, 3, 12).Draw(t, "table"), rapid.Uint64().Draw(t, "seed")
		for _, length := range []string{"mpso:swarm=4:iterations=", "ga:population=4:generations="} {
			start, end := list(learn(length+"0", p.table(), seed)), list(learn(length+"8", p.table(), seed))
			if before, after := p.gamma(start), p.gamma(end); after < before || after == before && len(end) > len(start) {
				t.Errorf("%s8 went from %v to %v", length, start, end)
			}
		}
	})
}
