package compare_test

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/compare"
)

var inf = math.Inf(1)

func repeat(value float64, n int) []float64 { return slices.Repeat([]float64{value}, n) }

func upTo(first, last int) []float64 {
	var values []float64
	for i := first; i <= last; i++ {
		values = append(values, float64(i))
	}
	return values
}

func TestKnownPValues(t *testing.T) {
	u := func(a, b []float64) float64 {
		p := must(compare.MannWhitney(a, b)).P
		if swapped := must(compare.MannWhitney(b, a)).P; swapped != p {
			t.Errorf("%v against %v gives %v, but %v in the other order", a, b, p, swapped)
		}
		return p
	}
	signed := func(d ...float64) float64 { return must(compare.SignedRank(d)).P }
	tiedRows := must(compare.Friedman(slices.Repeat([][]float64{{1, 1, 2}}, 4)))
	for _, c := range []struct {
		name      string
		got, want float64
	}{
		{"U apart", u(upTo(1, 5), upTo(6, 10)), 0.0079365},
		{"U tied, unequal sizes", u(repeat(2, 3), append(repeat(1, 9), 2)), 0.027972},
		{"U nearly all tied", u([]float64{1, 1, 1, 2}, repeat(1, 6)), 0.8},
		{"U rounding noise", u(repeat(78.851441426146, 30), repeat(78.851441426146+1e-13, 30)), 1},
		{"U all tied, normal", u(repeat(1, 40), repeat(1, 50)), 1},
		{"U failures", u(upTo(1, 5), repeat(inf, 5)), 0.0079365},
		{"U underflow", u(upTo(1, 2000), upTo(2001, 4000)), compare.MinP},
		{"signed 1..5", signed(upTo(1, 5)...), 0.0625},
		{"signed ties", signed(1, 1, 2, 2, 3, -1), 0.125},
		{"signed noisy ties", signed(0.1, 0.1, 0.2, 0.2, 0.3, -0.10000000000000003), 0.125},
		{"signed zeros", signed(0, 0, 0), 1},
		{"signed balanced", signed(append(repeat(0, 20), 1, -1)...), 1},
		{"signed 1..60", signed(upTo(1, 60)...), 1.7347e-18},
		{"Friedman statistic", tiedRows.Statistic, 8},
		{"Friedman p", tiedRows.P, 0.018316},
		{"rows ranked alike", tiedRows.FP, 1.0 / 27},
		{"Nemenyi", must(compare.CriticalDifference(4, 5, 0.05)), 2.0976},
		{"Fisher", must(compare.Fisher(30, 30, 24, 30)), 0.023721},
		{"Wilson", compare.Wilson(0, 30).High, 0.11351},
		{"constant paired differences",
			must(compare.ResampledT(repeat(2, 10), compare.Splits{TestShare: 0.3})).P, 2.0 / 1024},
		{"no paired differences", must(compare.ResampledT(repeat(0, 10), compare.Splits{TestShare: 0.3})).P, 1},
	} {
		if !near(c.got, c.want, 5e-5) {
			t.Errorf("%s: got %v, want %v", c.name, c.got, c.want)
		}
	}
}

func TestFriedmanWithoutDifferences(t *testing.T) {
	r := must(compare.Friedman([][]float64{{3, 3, 3}, {7, 7, 7}}))
	if !r.AllTied || r.Statistic != 0 || r.P != 1 || r.F != 0 || r.FP != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestTiesDoNotChain(t *testing.T) {
	got := compare.SettleTies([]float64{1 + 16e-10, inf, 1, 1 + 8e-10, -inf, 0, 1e-300})
	if want := []float64{1 + 16e-10, inf, 1, 1, -inf, 0, 1e-300}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMannWhitneyAgainstEnumeration(t *testing.T) {
	sample := rapid.SliceOfN(rapid.SampledFrom(upTo(0, 5)), 1, 6)
	rapid.Check(t, func(t *rapid.T) {
		a, b := sample.Draw(t, "a"), sample.Draw(t, "b")
		pooled := slices.Concat(a, b)
		u := func(members uint) (sum float64) {
			for i, x := range pooled {
				for j, y := range pooled {
					if members>>i&1 == 1 && members>>j&1 == 0 {
						sum += min(max(x-y+0.5, 0), 1)
					}
				}
			}
			return sum
		}
		observed := u(1<<len(a) - 1)
		var all, lower, upper float64
		for members := range uint(1) << len(pooled) {
			if bits.OnesCount(members) == len(a) {
				all++
				value := u(members)
				if value <= observed {
					lower++
				}
				if value >= observed {
					upper++
				}
			}
		}
		got := must(compare.MannWhitney(a, b))
		if want := min(1, 2*min(lower, upper)/all); got.U != observed || !near(got.P, want, 1e-12) {
			t.Fatalf("got %+v, want U %v and p %v", got, observed, want)
		}
	})
}

func TestMedianIntervalCovers(t *testing.T) {
	for n := 1; n <= 200; n++ {
		s := must(compare.Summarize(upTo(1, n), compare.Measure{}))
		if n < 6 {
			if s.Low != -inf || s.High != inf {
				t.Errorf("%d runs give the interval %v to %v", n, s.Low, s.High)
			}
			continue
		}
		below := distuv.Binomial{N: float64(n), P: 0.5}
		coverage := below.CDF(s.High-1) - below.CDF(s.Low-1)
		narrower := below.CDF(s.High-2) - below.CDF(s.Low)
		if coverage < compare.Confidence || narrower >= compare.Confidence {
			t.Errorf("%d runs: order statistics %v to %v cover %v", n, s.Low, s.High, coverage)
		}
	}
}

func TestSummaryOfExtremes(t *testing.T) {
	for _, scale := range []float64{1e-200, 1, 1e200} {
		s := must(compare.Summarize([]float64{scale, 2 * scale, 3 * scale, inf}, compare.Measure{HigherIsBetter: true}))
		got, want := []float64{s.Best, s.Mean, s.SD, s.Worst, s.Median}, []float64{3, 2, 1, 1, 1.5}
		if s.Failed != 1 || !slices.EqualFunc(got, want, func(g, w float64) bool { return near(g, w*scale, 1e-12) }) {
			t.Errorf("at scale %v: got %+v", scale, s)
		}
	}
	if got := compare.Quantiles([]float64{math.NaN(), 1, 2}, 0, 0.5, 0.75); !slices.Equal(got, []float64{1, 2, inf}) {
		t.Errorf("quantiles with a failure are %v", got)
	}
}

func TestExpectedRunningTime(t *testing.T) {
	miss := compare.Effort{Work: 1000}
	runs := []compare.Effort{{100, true}, {300, true}, miss, miss}
	// One resample in 16 has no hit. One in 256 is all 100, and 4 more average 150.
	got := compare.ExpectedRunningTime(runs, 1)
	if got.Expected != 1200 || got.Hits != 2 || got.High != inf || got.Low < 150 || got.Low > 200 {
		t.Errorf("got %+v", got)
	}
	got = compare.ExpectedRunningTime([]compare.Effort{miss, miss, miss, miss}, 1)
	if got.Expected != inf || got.Hits != 0 || got.Runs != 4 {
		t.Errorf("without a hit, got %+v", got)
	}

	// If every run hits, the interval is that of a mean.
	for _, n := range []int{100, 100_000} {
		runs = nil
		for _, work := range upTo(1, n) {
			runs = append(runs, compare.Effort{Work: work, Hit: true})
		}
		got, mean, margin := compare.ExpectedRunningTime(runs, 1), float64(n+1)/2, 1.96*math.Sqrt(float64(n)/12)
		if !near(mean-got.Low, margin, 0.1) || !near(got.High-mean, margin, 0.1) ||
			got != compare.ExpectedRunningTime(runs, 1) {
			t.Errorf("got %+v, want %v ± %v each time", got, mean, margin)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	errorOf := func(_ any, err error) error { return err }
	one, nan := []float64{1}, []float64{math.NaN()}
	table := cells{{"a", "p", one}}.observations()
	for name, err := range map[string]error{
		"empty sample":    errorOf(compare.MannWhitney(one, nil)),
		"NaN sample":      errorOf(compare.MannWhitney(nan, one)),
		"NaN difference":  errorOf(compare.SignedRank(nan)),
		"one row":         errorOf(compare.Friedman([][]float64{{1, 2}})),
		"ragged rows":     errorOf(compare.Friedman([][]float64{{1, 2}, {1}})),
		"too many hits":   errorOf(compare.Fisher(3, 2, 0, 2)),
		"level":           errorOf(compare.CriticalDifference(3, 3, 5)),
		"test share":      errorOf(compare.ResampledT(one, compare.Splits{})),
		"infinite t":      errorOf(compare.ResampledT([]float64{1, inf}, compare.Splits{TestShare: 0.3})),
		"rope":            errorOf(compare.BayesianSignedRank(one, compare.Equivalence{Rope: -1})),
		"empty table":     errorOf(compare.Analyze(nil, compare.Options{})),
		"NaN observation": errorOf(compare.Analyze(cells{{"a", "p", nan}}.observations(), compare.Options{})),
		"unknown control": errorOf(compare.Analyze(table, compare.Options{Control: "b"})),
		"split twice": errorOf(compare.Analyze(slices.Concat(table, table),
			compare.Options{Paired: &compare.Splits{TestShare: 0.3}})),
		"too many pairs": errorOf(compare.Analyze(randomTable(1, 2100, 1, 1, 1), compare.Options{})),
		"nothing shared": errorOf(compare.BeforeAfter(table, cells{{"b", "p", one}}.observations(), compare.Options{})),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
