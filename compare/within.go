package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// instance analyses one instance. It also returns the median costs.
func (z *analyzer) instance(index int, u *uTester) (Instance, []float64) {
	samples := z.samples[index]
	settle(samples, z.Measure)
	in := Instance{Name: z.instances.list[index], Cells: make([]Cell, len(samples))}

	medians := make([]float64, len(samples))
	for i, s := range samples {
		in.Cells[i] = Cell{Algorithm: z.name(s), Summary: z.Measure.summarize(s.sorted)}
		if z.Hits {
			in.Cells[i].Hits = Wilson(s.hits, len(s.sorted))
		}
		medians[i] = median(s.sorted)
	}
	// The mean of two middle runs brings rounding noise of its own.
	medians = SettleTies(medians)
	ranks, _ := midranks(medians)
	for i := range in.Cells {
		in.Cells[i].Rank = ranks[i]
		in.Cells[i].Median = z.Measure.value(medians[i])
	}

	present := samples
	for algorithm, name := range z.algorithms.list {
		if len(present) > 0 && present[0].algorithm == algorithm {
			present = present[1:]
		} else {
			in.Missing = append(in.Missing, name)
		}
	}

	in.Pairs = z.testWithin(samples, u)
	in.setStandings(z.Measure)
	return in, medians
}

func (z *analyzer) testWithin(samples []*sample, u *uTester) []InstancePair {
	positions := z.pairs(samples)
	pairs := make([]InstancePair, len(positions))
	var values, hits []*Decision
	for i, at := range positions {
		a, b := samples[at[0]], samples[at[1]]
		p := &pairs[i]
		p.A, p.B = z.name(a), z.name(b)
		p.Decision, p.A12 = z.testRuns(a, b, p.A, p.B, u)
		values = append(values, &p.Decision)
		if z.Hits {
			n, m := len(a.runs), len(b.runs)
			p.Hits = Decision{
				Test:   fisherTest,
				P:      fisher(a.hits, n, b.hits, m),
				Winner: favoured(p.A, p.B, float64(a.hits*m-b.hits*n)),
			}
			hits = append(hits, &p.Hits)
		}
	}
	decide(values, z.Level)
	decide(hits, z.Level)
	return pairs
}

// testRuns compares two settled samples. Its decision is yet to be corrected.
func (o Options) testRuns(a, b *sample, nameA, nameB string, u *uTester) (d Decision, a12 float64) {
	// B's costs being the greater is A's being better.
	ranked := u.test(b.sorted, a.sorted)
	if o.Paired == nil {
		return Decision{Test: ranked.Test, P: ranked.P, Winner: favoured(nameA, nameB, ranked.A12-0.5)}, ranked.A12
	}
	t := resampledT(o.Measure.pairedAdvantages(a, b), *o.Paired)
	return Decision{Test: t.Test, P: t.P, Winner: favoured(nameA, nameB, t.Mean)}, ranked.A12
}

// pairedAdvantages returns by how much a beats b on each split that both have.
// A t test needs numbers, so a failed run counts as worse than the worst run
// of the two by the whole range of their runs, or by 1 if they have none.
func (m Measure) pairedAdvantages(a, b *sample) []float64 {
	finished := slices.DeleteFunc(slices.Concat(a.values, b.values), func(c float64) bool { return math.IsInf(c, 0) })
	failure := 0.0
	if len(finished) > 0 {
		best, worst := slices.Min(finished), slices.Max(finished)
		failure = worst + cmp.Or(worst-best, math.Abs(worst), 1)
	}
	costOfB := make(map[int]float64, len(b.runs))
	for i, run := range b.runs {
		costOfB[run] = b.values[i]
	}
	var pairs [][2]float64
	for i, run := range a.runs {
		if cost, ok := costOfB[run]; ok {
			pairs = append(pairs, [2]float64{min(a.values[i], failure), min(cost, failure)})
		}
	}
	// A relative difference levels off at 2. Large ones would hardly vary, and
	// give p-values far too small, so ratios are taken wherever they exist.
	advantage := m.advantage
	if m.Relative && !slices.ContainsFunc(pairs, func(p [2]float64) bool { return !hasLog(p[1] / p[0]) }) {
		advantage = func(a, b float64) float64 { return math.Copysign(1, a) * repro.Log(b/a) }
	}
	advantages := make([]float64, len(pairs))
	for i, p := range pairs {
		advantages[i] = advantage(p[0], p[1])
	}
	return advantages
}

func hasLog(ratio float64) bool { return ratio > 0 && !math.IsInf(ratio, 0) }

func (in *Instance) setStandings(m Measure) {
	failedShare := func(c Cell) float64 { return float64(c.Failed) / float64(c.Runs) }
	leader := slices.MinFunc(in.Cells, func(a, b Cell) int {
		return cmp.Or(
			cmp.Compare(a.Rank, b.Rank),
			cmp.Compare(failedShare(a), failedShare(b)),
			cmp.Compare(m.sign()*a.Mean, m.sign()*b.Mean))
	})
	if math.IsInf(leader.Median, 0) {
		return
	}
	in.Leader = leader.Algorithm

	winners := map[string]string{} // of each algorithm's test against the leader
	for _, p := range in.Pairs {
		switch in.Leader {
		case p.A:
			winners[p.B] = p.Winner
		case p.B:
			winners[p.A] = p.Winner
		}
	}
	for i := range in.Cells {
		c := &in.Cells[i]
		winner, tested := winners[c.Algorithm]
		switch {
		case winner == in.Leader:
			c.Standing = Behind
		case c.Rank == leader.Rank:
			c.Standing = Best
		case tested:
			c.Standing = Close
		}
	}
}
