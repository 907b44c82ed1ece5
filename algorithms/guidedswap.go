package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// guidedSwap is this project's own method. It keeps one clustering, and again and
// again disturbs a copy of it by a move, repairs the copy by a descent, and keeps
// the copy if it is good enough. A run has four phases:
//
//  1. start descends from centres that are spread through the data.
//  2. mend makes the swaps that are plainly due, many at a time.
//  3. climb tries one move at a time, and keeps every gain.
//  4. anneal keeps some losses too, in cycles. After each it grafts together the
//     best regions of the old clustering and the new.
//
// The moves are in guidedmoves.go and graft.go, and guide.go ranks the clusters for them.
type guidedSwap struct {
	Effort float64 `param:"effort" min:"0" max:"1e6" tune:"0.1..10,log" help:"multiplies how long it keeps looking"`
	localSearch
	seeding
	ablation
}

type ablation struct {
	Without string `param:"without" choices:"nothing,guide,nudges,giving-up,annealing,grafts" help:"a part to leave out"`
}

func (a ablation) hasGuide() bool     { return a.Without != "guide" }
func (a ablation) hasNudges() bool    { return a.Without != "nudges" }
func (a ablation) hasGivingUp() bool  { return a.Without != "giving-up" }
func (a ablation) hasAnnealing() bool { return a.Without != "annealing" }
func (a ablation) hasGrafts() bool    { return a.Without != "grafts" }

func newGuidedSwap() guidedSwap {
	return guidedSwap{
		Effort:      1,
		localSearch: localSearch{Descent: fastDescent},
		seeding:     seeding{Start: spreadStart},
		ablation:    ablation{Without: "nothing"},
	}
}

func (guidedSwap) Info() Info {
	return Info{
		Name: "guided-swap", Revision: 2, Source: Original, Objective: Contest, Accepts: AnyWithDescent,
		Summary: "moves centres from where they are least missed to where the error is, repairs locally, and anneals",
	}
}

// The constants were chosen on the data sets of the studies hard and
// state-of-the-art. Halving or doubling most of them changes little.
const (
	// Changes in cost are measured in mean costs of a cluster. A change smaller than
	// rearranging only shifts a border, and a larger one rearranges clusters.
	rearranging = 0.002
	plainGain   = 0.02 // is the least that mend keeps
	firstHeat   = 0.06 // is the mean loss that a cycle accepts at its start

	nudgeShare = 0.5 // of the moves

	// The first cycle takes this share of the annealing, and each is longer than the last.
	firstCycle  = 0.05
	cycleGrowth = 1.3

	// Data is large if a pass is more work than this.
	largePass = 5e6
	// It is vast if the share of one centre is: from about 117,000 points in the plane.
	vastCenter = 22_000
)

// A swapSearch is one run of guided-swap.
type swapSearch struct {
	*Problem
	guidedSwap
	current, trial clustering
	moves          float64

	guide   guide
	seen    *geometry.Partition // the clusters of current
	splits  []split             // of each cluster, on bulky or vast data
	members []int32             // scratch space, like the next
	place   []float64
}

func (a guidedSwap) newSearch(p *Problem) *swapSearch {
	return &swapSearch{
		Problem:    p,
		guidedSwap: a,
		current:    p.evaluator.newClustering(),
		trial:      p.evaluator.newClustering(),
		guide:      newGuide(p.k),
		place:      make([]float64, p.scanner.D),
	}
}

func (a guidedSwap) Run(p *Problem) error {
	s := a.newSearch(p)
	if s.isBulky() {
		s.hasten()
		// Going on takes many times as long, so it waits for more effort or a budget.
		if s.Done() || s.Effort <= 1 && s.restarts == 0 {
			return nil
		}
	} else if !s.start() {
		return nil
	}
	s.mend()
	s.current.sharpen(s.toOptimum())
	if s.k == 1 || s.Effort == 0 {
		return nil
	}
	if s.isVast() && !s.isBulky() && s.swapInBatches(thoroughSwaps) {
		s.current.sharpen(s.toOptimum())
	}
	mended := s.moves
	s.climb(s.patience(), rearranging)
	// Annealing needs many moves, which is too much where a whole climb could afford only a few.
	const fewMoves = 4
	if s.passWork() > largePass && s.moves-mended < fewMoves {
		return nil
	}
	s.anneal()
	if s.restarts > 0 && s.hasGrafts() {
		s.graft(s.answer.centers)
	}
	s.climb(s.patience(), 0)
	return nil
}

// isVast reports whether the data is too large for moves, which each look at a few
// random points, to come upon a rare cluster or a far outlier.
func (s *swapSearch) isVast() bool { return s.passWork()/float64(s.k) > vastCenter }

// patience is how long a climb goes on with no gain.
func (s *swapSearch) patience() effort {
	const moves, movesPerCenter, passes = 40, 2, 3
	limit := effort{moves: float64(moves + movesPerCenter*s.k), work: passes * max(largePass, s.passWork())}
	return limit.times(s.Effort)
}

// annealingLength is the most that all the cycles take.
func (s *swapSearch) annealingLength() effort {
	const movesPerRootOfNK, leastWork, passes = 11, 2e8, 30
	limit := effort{moves: movesPerRootOfNK * math.Sqrt(s.perPass), work: max(leastWork, passes*s.passWork())}
	return limit.times(s.Effort)
}

// now marks the effort so far, for shareSince.
func (s *swapSearch) now() effort { return effort{moves: s.moves, work: s.work()} }

// shareSince says how much of a limit has been used up since a mark.
func (s *swapSearch) shareSince(mark, limit effort) float64 { return s.now().less(mark).shareOf(limit) }

func (s *swapSearch) finished() bool { return s.Done() || s.current.cost() == 0 }

// start returns false if the budget has ended.
func (s *swapSearch) start() bool {
	s.current.reset(s.roughCenters())
	return s.current.relax(s.toOptimum())
}

// roughCenters arranges the centres on a sample first, where the data is large.
func (s *swapSearch) roughCenters() []float64 {
	const thinning, pointsPerCenter, moves = 8, 30, 40
	mayChoose := s.given == nil && s.Start == spreadStart
	centers := s.firstCenters(s.Problem)
	large := s.passWork() > largePass || s.isBulky()
	if !large || s.scanner.N/thinning < pointsPerCenter*s.k || !mayChoose || !s.ownsTree {
		return centers
	}
	sample := s.newSearch(s.aside(s.scanner.Sample(thinning), s.objective))
	if s.isBulky() {
		sample.Effort = 1 // a sample is cheap, so it is arranged in full
		sample.arrange()
		sample.gamble(gamblingPasses * s.Effort * s.passWork())
	} else if sample.start() && s.k > 1 {
		sample.mend()
		sample.climb(effort{moves: moves, work: s.passWork()}, rearranging)
	}
	s.takeBack(sample.Problem)
	return sample.current.centers()
}

// mend does not sharpen, since the next swaps would undo that.
func (s *swapSearch) mend() {
	const fewestCenters = 4
	if s.k < fewestCenters || !s.hasGuide() {
		return
	}
	most := s.k
	for most > 0 && !s.finished() && s.begin() {
		swaps := s.swapPlainly(most)
		if swaps == 0 {
			return
		}
		bar := s.current.cost() * (1 - plainGain/float64(s.k))
		repaired := s.trial.relax(s.repairRule(bar))
		if repaired && s.trial.cost() < bar {
			s.current, s.trial = s.trial, s.current
		} else {
			most = swaps / 2
		}
	}
}

// climb keeps every gain, until none above least has come for a while.
func (s *swapSearch) climb(patience effort, least float64) {
	lastGain := s.now()
	for s.shareSince(lastGain, patience) < 1 && !s.finished() {
		failures := int(s.moves - lastGain.moves)
		change := s.try(failures, 0)
		if change < -least {
			lastGain = s.now()
		}
	}
}

// anneal runs cycles from the best clustering so far. It ends early if no other
// arrangement is within reach.
func (s *swapSearch) anneal() {
	length, patience := s.annealingLength(), s.patience()
	patience = effort{moves: 4 * patience.moves, work: 2 * patience.work}
	other := s.evaluator.newClustering()
	began, lastRearranged := s.now(), s.now()
	goesOn := func() bool { return s.shareSince(lastRearranged, patience) < 1 && !s.finished() }
	for share := firstCycle; s.shareSince(began, length) < 1 && goesOn(); share *= cycleGrowth {
		other.copyFrom(s.current)
		cycleBegan, cycle := s.now(), length.times(share)
		for s.shareSince(cycleBegan, cycle) < 1 && goesOn() {
			change := s.try(s.k, s.drawAllowance(s.shareSince(cycleBegan, cycle)))
			if math.Abs(change) > rearranging {
				lastRearranged = s.now()
			}
		}
		if other.cost() < s.current.cost() {
			other, s.current = s.current, other
		}
		if s.hasGrafts() {
			s.graft(other.centers())
		}
	}
}

// drawAllowance returns the loss that a move may make, at some progress from 0 to 1 through a cycle.
func (s *swapSearch) drawAllowance(progress float64) float64 {
	if !s.hasAnnealing() {
		return 0
	}
	heat := firstHeat * (1 - progress)
	return -heat * repro.Log(s.rand.Float64())
}

// try makes one move, and judges it.
func (s *swapSearch) try(failures int, allowance float64) (change float64) {
	if !s.begin() {
		return 0
	}
	if s.hasNudges() && s.rand.Float64() < nudgeShare {
		s.nudge()
	} else {
		s.swap(failures)
	}
	return s.judge(allowance)
}

// judge repairs the trial, and keeps it if it loses less than the allowance. It
// returns the change in cost. Both are in mean costs of a cluster.
func (s *swapSearch) judge(allowance float64) (change float64) {
	cost := s.current.cost()
	unit := cost / float64(s.k)
	bar := cost + float64(allowance*unit)
	rule := s.repairRule(bar)
	repaired := s.trial.relax(rule) && s.trial.sharpen(rule)
	if !repaired || !improves(s.trial.cost(), bar) {
		return 0
	}
	s.current, s.trial = s.trial, s.current
	return (s.current.cost() - cost) / unit
}

// repairRule is that of a descent which must get below a bar to be of use.
func (s *swapSearch) repairRule(bar float64) descentRule {
	rule := s.toOptimum()
	if s.hasGivingUp() {
		rule.bar = bar
	}
	return rule
}
