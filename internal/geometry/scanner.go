package geometry

import (
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/blas/blas64"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// A pass of fewer n·k·d is over before a second goroutine could help.
const leastSharedWork = 1 << 24

// A Scanner holds the scratch space of passes over some Points. It serves one
// goroutine, and may spread a large pass over more.
type Scanner struct {
	*Points
	// Unclocked, if set, is handed the work on the layout that wide points put off.
	// That serves all their scanners, so none should be charged for it.
	Unclocked func(work func())

	workers   []*worker
	hasBlocks bool

	// The pass under way.
	centers    []float64
	all        []int32  // 0 to k−1
	groupMasks []uint32 // for each 32 groups and centre, the groups where it contends
	reach      reach
	screen     screen
	tracker    tracker

	rests         []int // for each group, how many passes will not sift it, since that was in vain
	groupSums     []float64
	found         []int32    // a label for each slot, from scan to commit
	flagged       []uint32   // the slots of each block that commit should visit
	flaggedBlocks []uint32   // and the blocks of each group that have any
	tallies       []float64  // see kernel.Tally
	factors       []float64  // see kernel.Rivals
	swept         clusterSet // the clusters that had changed when the sweep began
	movedRows     []uint32   // a bit for each row
	moves         []move
	squares       []float64 // of each slot, to its centre
	losses        []float64 // of each slot
}

// A pass visits each group with the list of centres that contend for its points.
type pass interface {
	// scan may run beside other scans, and writes only what belongs to its group.
	scan(w *worker, g int, list []int32)
	// commit follows scan, one group at a time and in order.
	commit(g int)
}

// NewScanner returns a scanner that uses at most so many goroutines.
func NewScanner(p *Points, workers int) *Scanner {
	s := &Scanner{Points: p, rests: make([]int, p.groups), groupSums: make([]float64, p.groups)}
	for range max(1, min(workers, p.groups)) {
		s.workers = append(s.workers, &worker{Scanner: s, work: new(kernel.Work)})
	}
	return s
}

// Sample returns a scanner of one point in so many, spread evenly through space.
func (s *Scanner) Sample(thinning int) *Scanner {
	sample := blas64.General{Rows: s.N / thinning, Cols: s.D, Stride: s.D}
	sample.Data = make([]float64, 0, sample.Rows*s.D)
	for i := range sample.Rows {
		sample.Data = append(sample.Data, s.At(i*thinning)...)
	}
	return NewScanner(New(sample, s.Path), len(s.workers))
}

// reserveLabels makes room for passes that label points.
func (s *Scanner) reserveLabels() {
	s.found = resized(s.found, s.blocks*block)
	s.tallies = resized(s.tallies, (s.D+1)*lanes)
	s.flagged = resized(s.flagged, s.blocks)
	s.flaggedBlocks = resized(s.flaggedBlocks, s.groups)
}

// flag asks commit to visit some slots of a block.
func (s *Scanner) flag(b int, slots uint32) {
	s.flagged[b] = slots & lowBits(s.count(b))
	s.flaggedBlocks[b/block] |= bit(s.flagged[b] != 0) << (b & (block - 1))
}

func (s *Scanner) eachFlagged(g int, visit func(b int, slots uint32)) {
	for todo := s.flaggedBlocks[g]; todo != 0; todo = withoutLowest(todo) {
		b := g*block + lowest(todo)
		visit(b, s.flagged[b])
	}
	s.flaggedBlocks[g] = 0
}

// Effort counts the distances computed so far, in blocks. Unlike time, it is
// the same on every machine.
func (s *Scanner) Effort() int {
	total := 0
	for _, w := range s.workers {
		total += w.effort
	}
	return total
}

func (s *Scanner) run(centers []float64, r reach, job pass) {
	s.prepare(centers, r)
	// Whether commits wait for all scans depends on the size alone, because
	// a commit may move centres.
	if s.N*len(centers) < leastSharedWork {
		for g := range s.groups {
			job.scan(s.workers[0], g, s.workers[0].groupList(g))
			job.commit(g)
		}
		return
	}
	s.share(func(w *worker, g int) { job.scan(w, g, w.groupList(g)) })
	for g := range s.groups {
		job.commit(g)
	}
}

// share spreads the groups over the workers.
func (s *Scanner) share(visit func(w *worker, g int)) {
	inParallel(len(s.workers), s.groups, func(worker, g int) { visit(s.workers[worker], g) })
}

// inParallel spreads some numbered jobs over at most so many goroutines, which are numbered too.
func inParallel(workers, jobs int, do func(worker, job int)) {
	var taken atomic.Int64
	next := func() int { return int(taken.Add(1)) - 1 }
	drain := func(worker int) {
		for job := next(); job < jobs; job = next() {
			do(worker, job)
		}
	}
	var running sync.WaitGroup
	for worker := 1; worker < min(workers, jobs); worker++ {
		running.Go(func() { drain(worker) })
	}
	drain(0)
	running.Wait()
}

// needBlocks must precede every pass over the blocks.
func (s *Scanner) needBlocks() {
	switch {
	case s.hasBlocks:
	case s.Wide() && s.Unclocked != nil:
		s.Unclocked(s.layOutBlocksOnce)
	default:
		s.layOutBlocksOnce()
	}
	s.hasBlocks = true
}

// prepare finds the centres that contend in each group.
func (s *Scanner) prepare(centers []float64, r reach) {
	s.needBlocks()
	s.centers = centers
	s.reach = r
	k := len(centers) / s.D
	if k != len(s.all) {
		s.resize(k)
	}
	if s.groups < fewestGroupsToSift {
		return
	}
	for i := range ceilDiv(s.groups, block) {
		s.workers[0].sift(s.groupBoxes, i, s.all, r, s.groupMasks[i*k:][:k])
	}
}

func (s *Scanner) resize(k int) {
	s.all = resized(s.all, k)
	for j := range s.all {
		s.all[j] = int32(j)
	}
	s.groupMasks = resized(s.groupMasks, k*ceilDiv(s.groups, block))
	for _, w := range s.workers {
		w.resize(k)
	}
}
