package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

type guidedSwap struct {
	Effort float64 `param:"effort" min:"0" max:"1e6" tune:"0.1..10,log" help:"multiplies how long it keeps looking"`
	localSearch
	seeding
	Without string `param:"without" choices:"nothing,guidance,nudges,giving-up,annealing" help:"a part to leave out"`
}

// The parts that an ablation can leave out.
const (
	guidance  = "guidance"
	nudges    = "nudges"
	givingUp  = "giving-up"
	annealing = "annealing"
)

func newGuidedSwap() guidedSwap {
	return guidedSwap{
		Effort:      1,
		localSearch: localSearch{Descent: fastDescent},
		seeding:     seeding{Start: spreadStart},
		Without:     "nothing",
	}
}

func (guidedSwap) Info() Info {
	return Info{
		Name: "guided-swap", Revision: 2, Source: Original, Objective: Contest, Accepts: AnyWithDescent,
		Summary: "moves centres from where they are least missed to where the error is, repairs locally, and anneals",
	}
}

const (
	rearranging = 0.002
	firstHeat   = 0.08
	nudgeShare  = 0.4 // of the moves
	largePass   = 5e6
)

type swapSearch struct {
	*Problem
	guidedSwap
	current, trial clustering
	moves          float64

	guide   guide
	seen    *geometry.Partition // the clusters of current
	members []int32
	place   []float64
}

func (a guidedSwap) newSearch(p *Problem) *swapSearch {
	s := &swapSearch{
		Problem:    p,
		guidedSwap: a,
		current:    p.evaluator.newClustering(),
		trial:      p.evaluator.newClustering(),
		guide:      newGuide(p.k),
		place:      make([]float64, p.scanner.D),
	}
	return s
}

func (a guidedSwap) Run(p *Problem) error {
	s := a.newSearch(p)
	if s.start() {
		s.search()
	}
	return nil
}

func (s *swapSearch) start() bool {
	s.current.reset(s.roughCenters())
	return s.current.relax(s.toOptimum())
}

// roughCenters arranges the centres on a sample first, where the data is large.
func (s *swapSearch) roughCenters() []float64 {
	const thinning, pointsPerCenter = 8, 30
	large := s.passWork() > largePass && s.scanner.N/thinning >= pointsPerCenter*s.k
	if !large || s.given != nil || s.Start != spreadStart || !s.payForTree() {
		return s.firstCenters(s.Problem)
	}
	s.SpreadRows() // as an answer meanwhile
	sample := s.newSearch(s.sample(thinning))
	if sample.start() && s.k > 1 {
		sample.mend()
		sample.climb(effort{moves: 40, work: s.passWork()}, rearranging)
	}
	s.meter = sample.meter
	return sample.current.centers()
}

func (s *swapSearch) search() {
	s.mend()
	s.current.sharpen(s.toOptimum())
	if s.k == 1 || s.Effort == 0 || s.Done() {
		return
	}
	k, pass := float64(s.k), s.passWork()
	patience := effort{moves: 40 + float64(2*k), work: 3 * max(largePass, pass)}.times(s.Effort)
	mended := s.moves
	s.climb(patience, rearranging)
	if pass > largePass && s.moves-mended < 4 {
		return // annealing needs many moves, and here each takes several long passes
	}
	length := effort{moves: 11 * math.Sqrt(s.perPass), work: max(2e8, 30*pass)}.times(s.Effort)
	s.anneal(length, effort{moves: 4 * patience.moves, work: 2 * patience.work})
	s.climb(patience, 0)
}

// used returns the effort so far.
func (s *swapSearch) used() effort { return effort{moves: s.moves, work: s.work()} }

func (s *swapSearch) finished() bool { return s.Done() || s.current.cost() == 0 }

// repairRule is that of a descent which must get below a bar to be of use.
func (s *swapSearch) repairRule(bar float64) descentRule {
	rule := s.toOptimum()
	if s.Without != givingUp {
		rule.bar = bar
	}
	return rule
}

func (s *swapSearch) mend() {
	for most := s.k; most > 0 && s.k > 3 && s.Without != guidance && !s.finished() && s.begin(); {
		swaps := s.swapPlainly(most)
		if swaps == 0 {
			return
		}
		bar := s.current.cost() * (1 - 10*rearranging/float64(s.k))
		if s.trial.relax(s.repairRule(bar)) && s.trial.cost() < bar {
			s.current, s.trial = s.trial, s.current
		} else {
			most = swaps / 2
		}
	}
}

// climb keeps every gain, until none above least has come for a while.
func (s *swapSearch) climb(patience effort, least float64) {
	for mark := s.used(); s.used().less(mark).shareOf(patience) < 1 && !s.finished(); {
		if change := s.try(int(s.moves-mark.moves), 0); change < -least {
			mark = s.used()
		}
	}
}

func (s *swapSearch) anneal(length, patience effort) {
	best := s.evaluator.newClustering()
	best.copyFrom(s.current)
	start := s.used()
	for mark := start; s.used().less(mark).shareOf(patience) < 1 && !s.finished(); {
		heat := firstHeat * (1 - s.used().less(start).shareOf(length))
		if heat <= 0 {
			break
		}
		if change := s.try(s.k, -heat*repro.Log(s.rand.Float64())); math.Abs(change) > rearranging {
			mark = s.used()
		}
		if improves(s.current.cost(), best.cost()) {
			best.copyFrom(s.current)
		}
	}
	s.current = best
}

func (s *swapSearch) try(failures int, allowance float64) float64 {
	if !s.begin() {
		return 0
	}
	if s.rand.Float64() < nudgeShare && s.Without != nudges {
		s.nudge()
	} else {
		s.swap(failures)
	}
	cost := s.current.cost()
	unit := cost / float64(s.k)
	bar := cost + float64(allowance*unit)
	rule := s.repairRule(bar)
	if !s.trial.relax(rule) || !s.trial.sharpen(rule) || !improves(s.trial.cost(), bar) {
		return 0
	}
	s.current, s.trial = s.trial, s.current
	return (s.current.cost() - cost) / unit
}
