package compare_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/repro"
)

type cell struct {
	algorithm, instance string
	values              []float64
}

type cells []cell

// observations makes a failure of each infinite value, and a hit of each 1.
func (cs cells) observations() []compare.Observation {
	var table []compare.Observation
	for _, c := range cs {
		for run, v := range c.values {
			table = append(
				table,
				compare.Observation{
					Algorithm: c.algorithm,
					Instance:  c.instance,
					Run:       run,
					Value:     v,
					Failed:    v == inf,
					Hit:       v == 1,
				},
			)
		}
	}
	return table
}

func (cs cells) analyze(o compare.Options) *compare.Analysis {
	return must(compare.Analyze(cs.observations(), o))
}

// wide makes one instance of each row, with a run of algorithms a, b, c and so on.
func wide(rows ...[]float64) cells {
	var cs cells
	for i, row := range rows {
		for j, v := range row {
			cs = append(cs, cell{string(rune('a' + j)), strconv.Itoa(i), []float64{v}})
		}
	}
	return cs
}

// randomTable draws every algorithm's runs alike, from so many different values.
func randomTable(seed uint64, algorithms, instances, runs, values int) []compare.Observation {
	random := repro.NewRand(seed)
	var cs cells
	for i := range instances {
		for a := range algorithms {
			c := cell{"a" + strconv.Itoa(a), "i" + strconv.Itoa(i), make([]float64, runs)}
			for r := range c.values {
				c.values[r] = float64(1 + random.IntN(values))
			}
			cs = append(cs, c)
		}
	}
	return cs.observations()
}

func warning(warnings []compare.Warning, kind compare.WarningKind) string {
	for _, w := range warnings {
		if w.Kind == kind {
			return w.Text
		}
	}
	return ""
}

func TestWithinAnInstance(t *testing.T) {
	table := cells{
		{"slow", "p", upTo(11, 20)},
		{"best", "p", append(repeat(1, 6), upTo(2, 5)...)},
		{"near", "p", append(repeat(1, 4), upTo(2, 7)...)},
		{"same", "p", append(repeat(1+1e-13, 6), upTo(3, 6)...)},
	}
	in := table.analyze(compare.Options{Hits: true}).Instance("p")
	var standings []compare.Standing
	var ranks []float64
	for _, c := range in.Cells {
		standings, ranks = append(standings, c.Standing), append(ranks, c.Rank)
	}
	want := []compare.Standing{compare.Behind, compare.Best, compare.Close, compare.Best}
	if in.Leader != "best" || !slices.Equal(standings, want) {
		t.Errorf("the leader is %q, with standings %v", in.Leader, standings)
	}
	if !slices.Equal(ranks, []float64{4, 1.5, 3, 1.5}) {
		t.Errorf("the ranks are %v", ranks)
	}
	// Ten runs apart from ten: 2 of the 184,756 splits, in a family of six.
	p := in.Pair("best", "slow")
	if p.A != "slow" || p.A12 != 0 || p.Winner != "best" || !near(p.PAdjusted, 6*2.0/184756, 1e-12) {
		t.Errorf("got %+v", p)
	}
	if !near(p.Hits.P, 2*210.0/38760, 1e-9) || p.Hits.Significant() || in.Cell("best").Hits.Share != 0.6 {
		t.Errorf("6 hits of 10 against none: %+v", p.Hits)
	}

	in = table.analyze(compare.Options{Control: "NEAR"}).Instance("p")
	if len(in.Pairs) != 3 || in.Pairs[0].A != "near" || in.Cell("slow").Standing != compare.Untested {
		t.Errorf("with a control, got %+v", in)
	}
}

func TestMissingInstance(t *testing.T) {
	a := cells{{"a", "p", []float64{1}}, {"a", "q", []float64{100}}, {"b", "p", []float64{1}}}.analyze(compare.Options{})
	if !slices.Equal(a.Shared, []string{"p"}) || a.Ranks[0].Mean != 1.5 ||
		!slices.Equal(a.Instance("q").Missing, []string{"b"}) {
		t.Errorf("got %+v", a)
	}
	if text := warning(a.Warnings, compare.MissingCells); !strings.Contains(text, "q (b)") {
		t.Errorf("the warning is %q", text)
	}
}

func TestFailuresRankLast(t *testing.T) {
	for _, higher := range []bool{false, true} {
		a := cells{{"broken", "p", append(repeat(inf, 9), 5)}, {"sound", "p", upTo(1, 10)}}.
			analyze(compare.Options{Measure: compare.Measure{HigherIsBetter: higher}})
		in := a.Instance("p")
		c := in.Cell("broken")
		if a.Ranks[0].Algorithm != "sound" || in.Pairs[0].Winner != "sound" || c.Failed != 9 || c.Mean != 5 {
			t.Errorf("higher is better: %v; got %+v", higher, in)
		}
		if text := warning(a.Warnings, compare.FailedRuns); !strings.Contains(text, "9 of broken") {
			t.Errorf("the warning is %q", text)
		}
	}
}

func TestRelativeDifferences(t *testing.T) {
	// a halves five small values, and loses 1% on a large one.
	table := wide(
		[]float64{1, 2},
		[]float64{2, 4},
		[]float64{3, 6},
		[]float64{4, 8},
		[]float64{5, 10},
		[]float64{10100, 10000},
	)
	plain := table.analyze(compare.Options{}).Pairs[0]
	relative := table.analyze(compare.Options{Measure: compare.Measure{Relative: true}}).Pairs[0]
	if plain.P != 28.0/64 || relative.P != 4.0/64 || !near(relative.Advantage, 2.0/3, 1e-12) ||
		relative.Medians != (compare.Tally{5, 0, 1}) {
		t.Errorf("plain: %+v\nrelative: %+v", plain, relative)
	}
}

func TestEquivalence(t *testing.T) {
	table := wide(slices.Repeat([][]float64{{100, 100.1, 120}, {10, 9.99, 13}}, 6)...)
	a := table.analyze(
		compare.Options{Measure: compare.Measure{Relative: true}, Equivalence: &compare.Equivalence{Rope: 0.01, Seed: 1}},
	)
	if same, apart := a.Pair("a", "b").Posterior, a.Pair("a", "c").Posterior; same.Within != 1 || apart.Above < 0.99 {
		t.Errorf("within 0.1%%: %+v; 20%% better: %+v", same, apart)
	}
}

func TestNoBarCoversASignificantPair(t *testing.T) {
	// b is always just behind a, while c is far ahead or far behind.
	rows := append(slices.Repeat([][]float64{{10, 11, 20}}, 9), slices.Repeat([][]float64{{10, 11, -90}}, 3)...)
	a := wide(rows...).analyze(compare.Options{})
	if a.Pair("a", "b").Winner != "a" || a.Pair("a", "c").Significant() ||
		!reflect.DeepEqual(a.Cliques, [][]string{{"b", "c"}}) {
		t.Errorf("ranks %v, pairs %+v, cliques %v", a.Ranks, a.Pairs, a.Cliques)
	}
	if a = wide(rows...).analyze(compare.Options{Control: "c"}); a.Cliques != nil {
		t.Errorf("untested pairs are in the cliques %v", a.Cliques)
	}
}

func TestTooSmallToShowAnything(t *testing.T) {
	for n, few := range map[int]bool{9: true, 10: false} {
		a := wide(slices.Repeat([][]float64{upTo(1, 6)}, n)...).analyze(compare.Options{})
		text := warning(a.Warnings, compare.FewInstances)
		if a.InstancesNeeded != 10 || strings.Contains(text, "at least 10") != few || a.Pairs[0].Significant() == few {
			t.Errorf("%d instances: %d needed, warning %q, %+v", n, a.InstancesNeeded, text, a.Pairs[0])
		}
	}
	for n, few := range map[int]bool{3: true, 4: false} {
		a := cells{{"a", "p", upTo(1, n)}, {"b", "p", upTo(11, 10+n)}}.analyze(compare.Options{})
		if text := warning(a.Warnings, compare.FewRuns); strings.Contains(text, "at least 4 runs") != few {
			t.Errorf("%d runs: the warning is %q", n, text)
		}
	}
}

func TestPairedRunsAreMatchedByNumber(t *testing.T) {
	splits := compare.Splits{TestShare: 0.3}
	table := cells{{"a", "p", []float64{10, 20, 30, 40, 50}}, {"b", "p", []float64{13, 24, 33, 45, 54}}}.observations()
	slices.Reverse(table[5:])
	got := must(compare.Analyze(table, compare.Options{Paired: &splits})).Instances[0].Pairs[0]
	if want := must(compare.ResampledT([]float64{3, 4, 3, 5, 4}, splits)); got.P != want.P || got.Winner != "a" {
		t.Errorf("got %+v, want %+v", got, want)
	}
	// The jitter of a far slower method must not hide that it is slower.
	got = cells{{"a", "p", upTo(1, 5)}, {"b", "p", []float64{900, 1000, 1100, 1200, 90000}}}.
		analyze(compare.Options{Paired: &splits, Measure: compare.Measure{Relative: true}}).Instances[0].Pairs[0]
	if got.Winner != "a" {
		t.Errorf("on a relative measure, got %+v", got)
	}
	failing := cells{{"a", "p", repeat(inf, 10)}, {"b", "p", repeat(3, 10)}}
	got = failing.analyze(compare.Options{Paired: &splits}).Instances[0].Pairs[0]
	if got.Winner != "b" {
		t.Errorf("against failures, got %+v", got)
	}
}

func TestBeforeAfter(t *testing.T) {
	before := cells{{"a", "p", upTo(1, 10)}, {"a", "q", upTo(21, 30)}, {"b", "p", upTo(1, 10)}, {"gone", "p", upTo(1, 10)}}
	after := cells{{"b", "p", upTo(1, 10)}, {"a", "q", upTo(1, 10)}, {"a", "p", upTo(21, 30)}}
	c := must(compare.BeforeAfter(before.observations(), after.observations(), compare.Options{}))
	var got []string
	for _, cell := range c.Cells {
		got = append(got, fmt.Sprintf("%s %s %v %s", cell.Algorithm, cell.Instance, cell.Advantage, cell.Winner))
	}
	want := []string{"a p -20 before", "b p 0 ", "a q 20 after"}
	if !slices.Equal(got, want) || c.Overall[0].Tally != (compare.Tally{1, 0, 1}) {
		t.Errorf("got %q and %+v", got, c.Overall)
	}
	if text := warning(c.Warnings, compare.MissingCells); c.Blind || !strings.Contains(text, "only before: gone on p") {
		t.Errorf("blind: %v, warning %q", c.Blind, text)
	}

	// With one run a cell, only a change on many instances can show.
	for n, regressions := range map[int]int{5: 0, 12: 1} {
		rows := func(v float64) []compare.Observation {
			return wide(slices.Repeat([][]float64{{v}}, n)...).observations()
		}
		c = must(compare.BeforeAfter(rows(1), rows(2), compare.Options{}))
		if c.Count(compare.Before) != regressions || c.Blind != (regressions == 0) {
			t.Errorf("%d instances: got %+v", n, c)
		}
	}
}

func TestAnalysisProperties(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var table cells
		algorithms, runs := rapid.IntRange(1, 5).Draw(t, "algorithms"), rapid.IntRange(1, 8).Draw(t, "runs")
		step := rapid.SampledFrom([]float64{0, 1, 3}).Draw(t, "step")
		for i := range rapid.IntRange(1, 14).Draw(t, "instances") {
			for a := range algorithms {
				values := rapid.SliceOfN(rapid.SampledFrom([]float64{0, -1, 2, 3, 5, inf}), 1, runs).Draw(t, "values")
				for r := range values {
					values[r] += step * float64(a)
				}
				table = append(table, cell{strconv.Itoa(a), strconv.Itoa(i), values})
			}
		}
		o := compare.Options{Measure: compare.Measure{Relative: rapid.Bool().Draw(t, "relative")}, Level: 0.2}
		if rapid.Bool().Draw(t, "paired") {
			o.Paired = &compare.Splits{TestShare: 0.3}
		}
		a := table.analyze(o)
		if text := fmt.Sprintf("%v %v", a, a.Friedman); strings.Contains(text, "NaN") || strings.Contains(text, " -0 ") {
			t.Fatalf("NaN or -0 in %s", text)
		}
		checkCliques(t, a)

		// Negating the values and the direction changes no finding.
		mirrored := table.observations()
		for i := range mirrored {
			mirrored[i].Value *= -1
		}
		o.Measure.HigherIsBetter = true
		b := must(compare.Analyze(mirrored, o))
		if !slices.Equal(a.Ranks, b.Ranks) || !slices.Equal(a.Pairs, b.Pairs) ||
			!slices.Equal(a.Instances[0].Pairs, b.Instances[0].Pairs) {
			t.Fatalf("lower is better: %+v\nhigher is better: %+v", a, b)
		}

		// The analysis agrees with the test on its own.
		for _, p := range a.Instances[0].Pairs {
			alone := must(compare.MannWhitney(table[must(strconv.Atoi(p.B))].values, table[must(strconv.Atoi(p.A))].values))
			if p.A12 != alone.A12 || o.Paired == nil && p.P != alone.P {
				t.Fatalf("in the analysis %+v, alone %+v", p, alone)
			}
		}
	})
}

// checkCliques checks that two algorithms share a bar exactly if no pair from
// the one to the other differs.
func checkCliques(t *rapid.T, a *compare.Analysis) {
	for i, first := range a.Ranks {
		differ := false
		for j := i + 1; j < len(a.Ranks); j++ {
			last := a.Ranks[j].Algorithm
			for _, between := range a.Ranks[i:j] {
				differ = differ || a.Pair(between.Algorithm, last).Significant()
			}
			joined := slices.ContainsFunc(
				a.Cliques,
				func(c []string) bool { return slices.Contains(c, first.Algorithm) && slices.Contains(c, last) },
			)
			if joined == differ {
				t.Fatalf("ranks %v, pairs %+v, cliques %v", a.Ranks, a.Pairs, a.Cliques)
			}
		}
	}
}

// TestFalsePositiveRate counts how often identical algorithms are called
// different. Each rate may exceed the level only by sampling error, and must not
// be so low that the test is useless.
func TestFalsePositiveRate(t *testing.T) {
	const studies = 500
	for _, c := range []struct {
		name                                string
		algorithms, instances, runs, values int
	}{
		{"no ties", 4, 12, 10, 1 << 30},
		{"heavy ties", 3, 20, 15, 4},
		{"normal approximation", 3, 12, 35, 20},
	} {
		found, tried := map[string]int{}, map[string]int{}
		note := func(family string, significant bool) {
			tried[family]++
			if significant {
				found[family]++
			}
		}
		for seed := range uint64(studies) {
			table := randomTable(seed, c.algorithms, c.instances, c.runs, c.values)
			a := must(compare.Analyze(table, compare.Options{Hits: true}))
			note("Friedman", a.Friedman.P <= a.Level)
			note("signed-rank", slices.ContainsFunc(a.Pairs, compare.Pair.Significant))
			for _, in := range a.Instances {
				note("U", slices.ContainsFunc(in.Pairs, compare.InstancePair.Significant))
				note("Fisher", slices.ContainsFunc(in.Pairs, func(p compare.InstancePair) bool { return p.Hits.Significant() }))
			}
			changes := must(
				compare.BeforeAfter(
					table,
					randomTable(studies+seed, c.algorithms, c.instances, c.runs, c.values),
					compare.Options{},
				),
			)
			note("before and after", changes.Count(compare.Before)+changes.Count(compare.After) > 0)
		}
		for family, n := range tried {
			rate := float64(found[family]) / float64(n)
			t.Logf("%s, %s: %.3f of %d", c.name, family, rate, n)
			if limit := 0.05 + 2.5*math.Sqrt(0.05*0.95/float64(n)); rate > limit || rate < 0.01 && family != "Fisher" {
				t.Errorf("%s, %s: a false finding in %.3f of %d families", c.name, family, rate, n)
			}
		}
	}
}

func BenchmarkAnalyze(b *testing.B) {
	for _, c := range []struct{ instances, runs, values int }{
		{100, 50, 1 << 30},
		{100, 30, 100}, // the slowest kind: exact tests, each with its own ties
		{1000, 50, 1 << 30},
		{1667, 30, 1 << 30},
		{1667, 30, 100},
		{1, 50_000, 1 << 30},
	} {
		b.Run(
			fmt.Sprintf("methods=20/instances=%d/runs=%d/ties=%v", c.instances, c.runs, c.values < 1000),
			func(b *testing.B) {
				table := randomTable(1, 20, c.instances, c.runs, c.values)
				for b.Loop() {
					must(compare.Analyze(table, compare.Options{Hits: true}))
				}
			},
		)
	}
}

func TestPairedRatiosDoNotLevelOff(t *testing.T) {
	table := cells{{"a", "p", []float64{7, 8, 9, 7, 8}}, {"b", "p", []float64{3650, 3000, 4100, 3900, 3300}}}
	for higher, winner := range map[bool]string{false: "a", true: "b"} {
		options := compare.Options{
			Paired:  &compare.Splits{TestShare: 0.3},
			Measure: compare.Measure{Relative: true, HigherIsBetter: higher},
		}
		// In R: d <- log(b/a); 2 * pt(-mean(d) / (sd(d) * sqrt(1/5 + 3/7)), 4)
		got := table.analyze(options).Instances[0].Pairs[0]
		if got.Winner != winner || math.Abs(got.P/1.17826816e-06-1) > 1e-6 {
			t.Errorf("got %+v", got)
		}
	}
}
