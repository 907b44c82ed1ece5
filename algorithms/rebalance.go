package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// On bulky data, which is wide and not small, a repair is never local, so a failed
// move costs several passes. guided-swap therefore weighs its swaps before it makes
// them, and ends each descent at a tolerance.

// The constants were chosen on the benchmark "embeddings", and on blobs.
// Gains are in mean costs of a cluster.
const (
	bulkyPass = 5e5 // of work

	// A descent ends once a step gains no more than one of these.
	roughGain   = 0.02   // between batches of swaps
	carefulGain = 0.003  // between single swaps
	fineGain    = 0.001  // at the end
	finalGain   = 0.0005 // and in the sweeps after that

	manyClusters = 200 // with fewer, the last two shrink in proportion

	// Where clusters are distinct, so many more sweeps reach the local optimum itself.
	lastSweeps = 10

	// The single swaps on a sample take the work of so many passes over all the points.
	gamblingPasses = 3
)

func (s *swapSearch) isBulky() bool { return s.scanner.Wide() && s.passWork() > bulkyPass }

// until is the rule of a descent that ends once a step gains so many mean costs of a cluster.
func (s *swapSearch) until(gain float64) descentRule {
	rule := s.toOptimum()
	rule.tolerance = s.leastGain(gain)
	return rule
}

// leastGain returns so many mean costs of a cluster, or more where the effort is low.
func (s *swapSearch) leastGain(costs float64) float64 {
	const leastEffort = 0.01
	return costs * s.current.cost() / float64(s.k) / max(leastEffort, min(s.Effort, 1))
}

// hasten is a whole search on bulky data.
func (s *swapSearch) hasten() {
	s.arrange()
	// With few clusters, a share of one's cost would be too much of the whole.
	finer := min(1, float64(s.k)/manyClusters)
	if s.Effort == 0 || !s.current.relax(s.until(finer*fineGain)) || !s.current.sharpen(s.until(finer*finalGain)) {
		return
	}
	last := s.toOptimum()
	last.steps = lastSweeps
	s.current.sharpen(last)
}

// arrange descends roughly. Then it merges the clusters that are cheapest to merge,
// and splits those that gain most by it, many at a time, while that pays.
func (s *swapSearch) arrange() {
	s.current.reset(s.roughCenters())
	first := s.toOptimum()
	first.steps = 1 // for a cost that sets the tolerance
	s.current.relax(first)
	if s.current.relax(s.until(roughGain)) && s.Effort > 0 {
		s.swapInBatches(hopefulSwaps)
		s.swapInBatches(sureSwaps)
	}
}

// A batchRule says which swaps are due.
type batchRule struct {
	shareOfWard float64 // that a merger is taken to lose
	promise     float64 // is the least gain for which a batch is tried
	gain        float64 // and the least that it must bring, for another to follow
}

var (
	// Ward's formula overstates a loss, since the points of a dissolved cluster go
	// their own ways, and the neighbours make room.
	hopefulSwaps = batchRule{shareOfWard: 0.5, promise: 0.2, gain: 0.2}
	// These find a cluster that has been missed, even if it is faint.
	sureSwaps = batchRule{shareOfWard: 1, promise: 0, gain: 0.02}
)

func (s *swapSearch) swapInBatches(rule batchRule) {
	for s.beginSplitting() {
		promised := s.swapByWeight(rule.shareOfWard)
		if promised <= s.leastGain(rule.promise) {
			return
		}
		gain := s.keepIfBetter(roughGain)
		if gain <= s.leastGain(rule.gain) {
			return
		}
	}
}

// gamble tries single swaps for so much work, though they do not look as if they
// would pay. Where clusters overlap, many do.
func (s *swapSearch) gamble(work float64) {
	if work == 0 || !s.current.relax(s.until(carefulGain)) {
		return
	}
	began, limit := s.now(), effort{moves: float64(s.k), work: work}
	for failures := 0; s.shareSince(began, limit) < 1 && s.beginSplitting(); failures++ {
		from := s.guide.byLoss[s.drawRank(failures)]
		into := s.bestSplits()[s.drawRank(failures)]
		if s.splits[into].gain() == 0 || into == from || into == s.guide.partners[from] {
			continue
		}
		s.mergeAndSplit(from, into)
		gain := s.keepIfBetter(carefulGain)
		if gain > s.leastGain(carefulGain) {
			failures = 0
		}
	}
}

// beginSplitting is begin for moves that split. It returns false if none can be made.
func (s *swapSearch) beginSplitting() bool {
	const fewestCenters = 3
	return s.k >= fewestCenters && s.hasGuide() && !s.finished() && s.begin() && s.renewSplits()
}

// keepIfBetter repairs the trial until its steps gain so little, and returns what it gains by keeping it.
func (s *swapSearch) keepIfBetter(least float64) (gain float64) {
	rule := s.repairRule(s.current.cost())
	rule.tolerance = s.leastGain(least)
	if !s.trial.relax(rule) || !improves(s.trial.cost(), s.current.cost()) {
		return 0
	}
	s.current, s.trial = s.trial, s.current
	return s.trial.cost() - s.current.cost()
}

// A split is a way to cut a cluster in two.
type split struct {
	geometry.Cut     // of some of its points
	size         int // of the cluster when it was cut, like the next
	center       []float64
}

// fits reports whether cluster j is still much as it was when it was cut.
func (s split) fits(part *geometry.Partition, j int) bool {
	const shareOfSize, shareOfError = 0.05, 0.002
	return s.center != nil && math.Abs(float64(part.Sizes[j]-s.size)) <= shareOfSize*float64(s.size) &&
		part.Between(s.center, part.Center(j))*float64(s.size) <= shareOfError*part.Costs[j]
}

func (s split) gain() float64 {
	return float64(s.Gain * float64(s.size) / float64(max(1, len(s.Slots))))
}

// bestSplits ranks the clusters, with the best split first.
func (s *swapSearch) bestSplits() []int {
	changes := make([]float64, s.k)
	for j := range changes {
		changes[j] = -s.splits[j].gain()
	}
	return ascending(changes)
}

// renewSplits cuts the clusters that have changed. It returns false if the budget has ended.
func (s *swapSearch) renewSplits() bool {
	const (
		usualPoints = 128
		mostPoints  = 512 // of a cluster whose error suggests that it is two
		steps       = 3
	)
	if s.splits == nil {
		s.splits = make([]split, s.k)
	}
	median := s.guide.errors[s.guide.byError[s.k/2]]
	var cuts []*geometry.Cut
	for j, members := range s.seen.Clusters() {
		if s.splits[j].fits(s.seen, j) {
			continue
		}
		s.splits[j] = split{center: slices.Clone(s.seen.Center(j)), size: len(members)}
		count := min(len(members), usualPoints)
		if s.seen.Costs[j] >= plainlyBad*median {
			count = min(len(members), mostPoints)
		}
		if count < 2 {
			continue
		}
		if !s.Charge(2 * steps * count) {
			return false
		}
		for i := range count {
			members[i] = members[i*len(members)/count]
		}
		center, point := s.seen.Center(j), s.scanner.At(int(members[s.rand.IntN(count)]))
		halves := [2][]float64{slices.Clone(center), slices.Clone(s.along(center, point, s.splittingShare()))}
		s.splits[j].Cut = geometry.Cut{Slots: slices.Clone(members[:count]), Halves: halves}
		cuts = append(cuts, &s.splits[j].Cut)
	}
	s.scanner.Bisect(cuts, steps)
	return true
}

// swapByWeight pairs mergers with splits that should pay for them, and returns the gain promised.
func (s *swapSearch) swapByWeight(shareOfWard float64) (promised float64) {
	ranked := s.bestSplits()
	taken := make([]bool, s.k)
	for _, from := range s.guide.byLoss {
		partner := s.guide.partners[from]
		if taken[from] || taken[partner] {
			continue
		}
		taken[from], taken[partner] = true, true
		rank := slices.IndexFunc(ranked, func(j int) bool { return !taken[j] })
		loss := float64(shareOfWard * s.guide.losses[from])
		if rank < 0 || s.splits[ranked[rank]].gain() <= loss {
			break
		}
		into := ranked[rank]
		taken[into] = true
		promised += s.splits[into].gain() - loss
		s.mergeAndSplit(from, into)
	}
	return promised
}

// mergeAndSplit merges a cluster with its partner, and uses its centre to split another.
func (s *swapSearch) mergeAndSplit(from, into int) {
	partner := s.guide.partners[from]
	share := float64(s.seen.Sizes[from]) / float64(max(1, s.seen.Sizes[from]+s.seen.Sizes[partner]))
	s.trial.relocate(partner, s.along(s.seen.Center(partner), s.seen.Center(from), share))
	s.trial.relocate(from, s.splits[into].Halves[0])
	s.trial.relocate(into, s.splits[into].Halves[1])
}
