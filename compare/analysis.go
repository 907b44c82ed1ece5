package compare

import "slices"

// An Analysis holds all that [Analyze] found.
type Analysis struct {
	Options
	// Algorithms and Instances are in their order of first appearance.
	Algorithms []string
	Instances  []Instance

	// Shared names the instances that every algorithm ran on. The fields below
	// rest on these alone, and are empty if there are none.
	Shared []string
	Ranking
	Pairs []Pair
	// Cliques are the bars of a rank diagram: the longest stretches of Ranks
	// within which no pair differs significantly. There are none unless all
	// pairs were tested, since a bar would vouch for untested pairs.
	Cliques [][]string
	// InstancesNeeded is the fewest shared instances with which any of Pairs
	// could be significant after correction.
	InstancesNeeded int

	Warnings []Warning
}

// A Ranking orders algorithms across instances.
type Ranking struct {
	// Ranks has the best algorithm first.
	Ranks []Rank
	// Friedman is nil with fewer than two algorithms or shared instances.
	Friedman *FriedmanResult
	// CriticalDifference is Nemenyi's, or 0 where Friedman is nil.
	CriticalDifference float64
}

// An Instance holds the results on one instance.
type Instance struct {
	Name string
	// Cells follow the order of the algorithms, without the Missing ones.
	Cells   []Cell
	Missing []string
	// Leader has the best median. Among equals it has the fewest failures,
	// then the best mean. It is empty if most runs of every algorithm failed.
	Leader string
	Pairs  []InstancePair
}

// A Cell describes the runs of one algorithm on one instance.
type Cell struct {
	Algorithm string
	Summary
	// Hits is set under [Options.Hits].
	Hits Rate
	// Rank is that of the median on this instance: 1 is best, and ties share.
	Rank     float64
	Standing Standing
}

// A Standing relates a cell to the leader of its instance.
type Standing int

// The standings.
const (
	Untested Standing = iota // its median is worse, and no test compared the two
	Best                     // it leads, or has the leader's median and is not significantly worse
	Close                    // its median is worse, but it is not significantly worse
	Behind                   // it is significantly worse
)

// A Decision is a test of A against B, corrected by Holm's method for the other
// tests of its family.
type Decision struct {
	// Test names the test and its variant.
	Test         string
	P, PAdjusted float64
	// Winner is the better algorithm if PAdjusted is at most the level. If it is
	// empty no difference was shown, which does not make the two equal.
	Winner string
}

// Significant reports whether a difference was shown.
func (d Decision) Significant() bool { return d.Winner != "" }

// An InstancePair compares the runs of two algorithms on one instance. Its
// family is the pairs of that instance.
type InstancePair struct {
	A, B string
	Decision
	// A12 is the chance that a run of A is better than a run of B, with ties
	// counting half. See [Magnitude].
	A12 float64
	// Hits compares the hit rates, under [Options.Hits].
	Hits Decision
}

// A Rank is an algorithm's mean rank over the shared instances; 1 is best.
type Rank struct {
	Algorithm string
	Mean      float64
	// Tally adds up the algorithm's tallies in all its pairs.
	Tally Tally
}

// A Tally counts the instances that an algorithm won, tied and lost.
type Tally struct{ Wins, Ties, Losses int }

// Reversed returns the tally as the opponent sees it.
func (t Tally) Reversed() Tally { return Tally{Wins: t.Losses, Ties: t.Ties, Losses: t.Wins} }

// A Pair compares two algorithms across the shared instances, by the
// signed-rank test on their medians. Its family is all such pairs.
type Pair struct {
	A, B string
	Decision
	// N counts the instances on which the medians differ.
	N int
	// Advantage is the median over the instances of how much better A is. It is
	// relative if the measure is, and infinite if failures decide it.
	Advantage float64
	// RankBiserial is the effect size, from -1 (B is always better) to 1.
	RankBiserial float64
	// Tally counts A's significant wins and losses within instances; its ties
	// are the instances that showed no difference. Medians counts by the
	// medians alone.
	Tally, Medians Tally
	// Posterior is set under [Options.Equivalence]. Above favours A.
	Posterior *Posterior
}

// A Warning tells a reader what the results cannot show, and what would help.
type Warning struct {
	Kind WarningKind
	// Text is one or two whole sentences.
	Text string
}

// A WarningKind sorts warnings, so that a report can place them.
type WarningKind string

// The kinds of warning.
const (
	FewInstances WarningKind = "few_instances"
	FewRuns      WarningKind = "few_runs"
	MissingCells WarningKind = "missing_cells"
	FailedRuns   WarningKind = "failed_runs"
)

// Instance returns the named instance, or nil.
func (a *Analysis) Instance(name string) *Instance {
	return find(a.Instances, func(in Instance) bool { return in.Name == name })
}

// Pair returns the pair of x and y, in whichever order it has them, or nil.
func (a *Analysis) Pair(x, y string) *Pair {
	return find(a.Pairs, func(p Pair) bool { return p.A == x && p.B == y || p.A == y && p.B == x })
}

// Cell returns an algorithm's cell, or nil.
func (in *Instance) Cell(algorithm string) *Cell {
	return find(in.Cells, func(c Cell) bool { return c.Algorithm == algorithm })
}

// Pair returns the pair of x and y, in whichever order it has them, or nil.
func (in *Instance) Pair(x, y string) *InstancePair {
	return find(in.Pairs, func(p InstancePair) bool { return p.A == x && p.B == y || p.A == y && p.B == x })
}

func find[T any](items []T, match func(T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return &items[i]
	}
	return nil
}
