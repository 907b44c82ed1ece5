package algorithms

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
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

	// A centre is spare if merging it loses at most so many times what a usual split gains.
	spareLoss = 2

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
func (s *swapSearch) leastGain(costs float64) float64 { return s.leastOf(s.current.cost(), costs) }

// leastPromise is leastGain in sums of squares, in which swaps are weighed under any objective.
func (s *swapSearch) leastPromise(costs float64) float64 {
	return s.leastOf(repro.Sum(s.seen.Costs), costs)
}

func (s *swapSearch) leastOf(total, costs float64) float64 {
	const leastEffort = 0.01
	return costs * total / float64(s.k) / max(leastEffort, min(s.Effort, 1))
}

// hasten is a whole search on bulky data.
func (s *swapSearch) hasten() {
	s.arrange()
	// With few clusters, a share of one's cost would be too much of the whole.
	finer := min(1, float64(s.k)/manyClusters)
	settled := s.Effort > 0 && s.current.relax(s.until(finer*fineGain)) && s.current.sharpen(s.until(finer*finalGain))
	if !settled {
		return
	}
	before := s.current.cost()
	s.tryLeastSquares()
	s.swapInBatches(thoroughSwaps)
	s.gather()
	if s.current.cost() < before {
		s.current.sharpen(s.until(finer * finalGain))
	}
	last := s.toOptimum()
	last.steps = lastSweeps
	s.current.sharpen(last)
}

// tryLeastSquares tries the best centres under the sum of squares, if the objective is
// another. They are quick to find, and swaps cannot stand in for them: among many attributes
// a descent on fuzzy memberships draws most centres to one place, where no split pays.
func (s *swapSearch) tryLeastSquares() {
	if s.objective.Equal(Objective{}) || s.Done() {
		return
	}
	squares := s.newSearch(s.aside(s.scanner, Objective{}))
	squares.hasten()
	s.takeBack(squares.Problem)
	if s.Done() {
		return
	}
	s.trial.reset(squares.current.centers())
	s.keepIfBetterAfterSweeps()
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
	thorough    bool    // splits are cleaved from all the points, and repairs include sweeps
}

var (
	// Ward's formula overstates a loss, since the points of a dissolved cluster go
	// their own ways, and the neighbours make room.
	hopefulSwaps = batchRule{shareOfWard: 0.5, promise: 0.2, gain: 0.2}
	sureSwaps    = batchRule{shareOfWard: 1, promise: 0, gain: 0.02}

	// These find what samples miss: a faint cluster, a rare one, or a far outlier.
	thoroughSwaps = batchRule{shareOfWard: 1, promise: carefulGain, gain: carefulGain, thorough: true}
)

// swapInBatches reports whether it kept any.
func (s *swapSearch) swapInBatches(rule batchRule) (kept bool) {
	before := s.current.cost()
	for s.beginSplitting(rule.thorough) {
		promised := s.swapByWeight(rule.shareOfWard)
		if promised <= s.leastPromise(rule.promise) {
			break
		}
		var gain float64
		if rule.thorough {
			gain = s.keepIfBetterAfterSweeps()
		} else {
			gain = s.keepIfBetter(roughGain)
		}
		if gain <= s.leastGain(rule.gain) {
			break
		}
	}
	return s.current.cost() < before
}

// gather looks for a cluster that has no centre, and whose points are scattered over
// so many others that no split shows it. Among many attributes, a centre in the middle
// of the data wins many of those points and few others, and then moves to them.
func (s *swapSearch) gather() {
	for s.beginSplitting(true) {
		from := s.guide.byLoss[0]
		usualSplit := s.splits[s.bestSplits()[s.k/2]]
		if s.guide.losses[from] > spareLoss*usualSplit.gain() {
			return
		}
		s.merge(from)
		s.trial.relocate(from, s.middle())
		gain := s.keepIfBetterAfterSweeps()
		if gain <= s.leastGain(carefulGain) {
			return
		}
	}
}

// middle returns, in scratch space, the mean of the centres.
func (s *swapSearch) middle() []float64 {
	middle := s.seen.Center(0)
	for j := range s.k {
		middle = s.along(middle, s.seen.Center(j), 1/float64(j+1))
	}
	return middle
}

// gamble tries single swaps for so much work, though they do not look as if they
// would pay. Where clusters overlap, many do.
func (s *swapSearch) gamble(work float64) {
	if work == 0 || !s.current.relax(s.until(carefulGain)) {
		return
	}
	began, limit := s.now(), effort{moves: float64(s.k), work: work}
	for failures := 0; s.shareSince(began, limit) < 1 && s.beginSplitting(false); failures++ {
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
func (s *swapSearch) beginSplitting(thorough bool) bool {
	return s.k > 1 && s.hasGuide() && !s.finished() && s.begin() && s.renewSplits(thorough)
}

// keepIfBetter repairs the trial until its steps gain so little, and returns what it gains by keeping it.
func (s *swapSearch) keepIfBetter(least float64) (gain float64) {
	rule := s.repairRule(s.current.cost())
	rule.tolerance = s.leastGain(least)
	if !s.trial.relax(rule) {
		return 0
	}
	return s.keepGain()
}

// keepIfBetterAfterSweeps is for a clustering that has had its sweeps. Among many
// attributes Lloyd steps stall far above that, so they alone are no reason to give up.
func (s *swapSearch) keepIfBetterAfterSweeps() (gain float64) {
	if !s.trial.relax(s.until(roughGain)) {
		return 0
	}
	rule := s.repairRule(s.current.cost())
	rule.tolerance = s.leastGain(carefulGain)
	if !s.trial.sharpen(rule) {
		return 0
	}
	return s.keepGain()
}

func (s *swapSearch) keepGain() (gain float64) {
	if !improves(s.trial.cost(), s.current.cost()) {
		return 0
	}
	s.current, s.trial = s.trial, s.current
	return s.trial.cost() - s.current.cost()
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
	return max(promised, s.splitWithinMerger(ranked[0], promised))
}

// splitWithinMerger replaces the trial's swaps, if the best split is of one of the two clusters
// cheapest to merge, as it must be if k is 2, and promises more than they do. Its smaller half
// keeps a centre to itself. It returns the gain promised.
func (s *swapSearch) splitWithinMerger(into int, toBeat float64) (promised float64) {
	from := s.guide.byLoss[0]
	isWithin := into == from || into == s.guide.partners[from]
	promised = s.splits[into].gain() - s.guide.losses[from]
	if !isWithin || !s.splits[into].thorough || promised <= toBeat {
		return 0
	}
	s.trial.copyFrom(s.current)
	s.merge(from)
	s.trial.relocate(from, s.splits[into].Halves[1])
	return promised
}

// merge moves a cluster's partner to the mean of both, which frees its own centre.
func (s *swapSearch) merge(from int) {
	partner := s.guide.partners[from]
	share := float64(s.seen.Sizes[from]) / float64(max(1, s.seen.Sizes[from]+s.seen.Sizes[partner]))
	s.trial.relocate(partner, s.along(s.seen.Center(partner), s.seen.Center(from), share))
}

// mergeAndSplit merges a cluster with its partner, and uses its centre to split another.
func (s *swapSearch) mergeAndSplit(from, into int) {
	s.merge(from)
	s.trial.relocate(from, s.splits[into].Halves[0])
	s.trial.relocate(into, s.splits[into].Halves[1])
}
