package compare

import (
	"cmp"
	"slices"
)

// across fills in the results across instances, from each one's median costs.
func (z *analyzer) across(a *Analysis, medians [][]float64) {
	var shared []*Instance
	var rows [][]float64
	var positions [][2]int
	for i := range a.Instances {
		in := &a.Instances[i]
		if len(in.Missing) > 0 {
			continue
		}
		if shared == nil {
			positions = z.pairs(z.samples[i])
		}
		a.Shared = append(a.Shared, in.Name)
		shared = append(shared, in)
		rows = append(rows, medians[i])
	}
	if len(shared) == 0 {
		return
	}

	a.Ranking = newRanking(a.Algorithms, rows, z.Level)

	a.Pairs = make([]Pair, len(positions))
	inParallel(len(positions), func(i int, _ *uTester) {
		x, y := positions[i][0], positions[i][1]
		p := z.testAcross(rows, x, y, a.Algorithms[x], a.Algorithms[y])
		// Every shared instance has the same pairs in the same order.
		for _, in := range shared {
			p.Tally.count(in.Pairs[i].Winner == p.A, in.Pairs[i].Winner == p.B)
		}
		a.Pairs[i] = p
	})
	family := make([]*Decision, len(a.Pairs))
	tallies := make([]Tally, len(a.Algorithms))
	for i, at := range positions {
		p := &a.Pairs[i]
		family[i] = &p.Decision
		tallies[at[0]].add(p.Tally)
		tallies[at[1]].add(p.Tally.Reversed())
	}
	decide(family, z.Level)
	for i, rank := range a.Ranks {
		a.Ranks[i].Tally = tallies[z.algorithms.index[rank.Algorithm]]
	}

	if len(a.Pairs) > 0 && z.Equivalence != nil {
		lists := make([][]float64, len(positions))
		for i, at := range positions {
			lists[i] = z.Measure.advantages(rows, at[0], at[1])
		}
		for i, posterior := range posteriors(lists, *z.Equivalence) {
			a.Pairs[i].Posterior = &posterior
		}
	}
	if len(a.Pairs) > 0 {
		a.InstancesNeeded = instancesNeeded(len(a.Pairs), z.Level)
	}
	k := len(a.Algorithms)
	if len(a.Pairs) == k*(k-1)/2 {
		a.Cliques = cliques(a.Ranks, a.Pairs)
	}
}

// newRanking ranks the columns of median costs.
func newRanking(algorithms []string, rows [][]float64, level float64) Ranking {
	var r Ranking
	f := friedman(rows)
	if f.N >= 2 && f.K >= 2 {
		r.Friedman = &f
		r.CriticalDifference = criticalDifference(f.K, f.N, level)
	}
	for i, name := range algorithms {
		r.Ranks = append(r.Ranks, Rank{Algorithm: name, Mean: f.MeanRanks[i]})
	}
	slices.SortStableFunc(r.Ranks, func(x, y Rank) int { return cmp.Compare(x.Mean, y.Mean) })
	return r
}

// testAcross compares two columns of median costs.
func (o Options) testAcross(rows [][]float64, a, b int, nameA, nameB string) Pair {
	p := Pair{A: nameA, B: nameB}
	advantages := o.Measure.advantages(rows, a, b)
	for _, advantage := range advantages {
		p.Medians.count(advantage > 0, advantage < 0)
	}
	r := signedRank(advantages)
	p.Decision = Decision{Test: r.Test, P: r.P, Winner: favoured(p.A, p.B, r.RankBiserial)}
	p.N = r.N
	p.RankBiserial = r.RankBiserial
	p.Advantage = median(advantages)
	return p
}

// advantages returns by how much column a beats column b in each row, sorted.
func (m Measure) advantages(rows [][]float64, a, b int) []float64 {
	advantages := make([]float64, len(rows))
	for i, row := range rows {
		advantages[i] = m.advantage(row[a], row[b])
	}
	slices.Sort(advantages)
	return advantages
}

func (t *Tally) count(won, lost bool) {
	switch {
	case won:
		t.Wins++
	case lost:
		t.Losses++
	default:
		t.Ties++
	}
}

func (t *Tally) add(other Tally) {
	t.Wins += other.Wins
	t.Ties += other.Ties
	t.Losses += other.Losses
}

// cliques finds the longest stretches of a ranking that hold no significant
// pair. A bar drawn over a stretch covers all of it, so checking its ends alone
// would not do.
func cliques(ranks []Rank, pairs []Pair) [][]string {
	var order names
	for _, r := range ranks {
		order.number(r.Algorithm)
	}
	// A stretch from i must end before limit[i].
	limit := slices.Repeat([]int{len(ranks)}, len(ranks)+1)
	for _, p := range pairs {
		if p.Significant() {
			i, j := order.index[p.A], order.index[p.B]
			limit[min(i, j)] = min(limit[min(i, j)], max(i, j))
		}
	}
	for i := len(ranks) - 1; i >= 0; i-- {
		limit[i] = min(limit[i], limit[i+1])
	}
	var found [][]string
	for i := range ranks {
		if limit[i] > i+1 && (i == 0 || limit[i] > limit[i-1]) {
			found = append(found, slices.Clone(order.list[i:limit[i]]))
		}
	}
	return found
}
