package geometry

import (
	"math"
	"runtime"
	"slices"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// Wide points have so many attributes that boxes rule out little, and are so many
// that bounds on each pay. They are laid out on a grid, and in blocks only if
// some pass asks for those.
const (
	fewestWideAttributes = 20
	fewestWidePoints     = 2 * group
)

func isWide(n, d int) bool {
	return n >= fewestWidePoints && d >= fewestWideAttributes && d <= kernel.MostRounded
}

// Wide reports whether the points are wide.
func (p *Points) Wide() bool { return p.grid != nil }

// A survey sums up some rows.
type survey struct {
	low, high []float64
	residual  []float64 // Σ (row − origin)
	squares   float64   // Σ |row − origin|²
}

// layOutGrid reads each row once, and so also finds the bounding box and the scatter.
func (p *Points) layOutGrid() {
	const parts = 16 // of the rows; fixed, since it sets the order of the sums
	p.grid = newGrid(p)
	p.grid.slots = make([]int32, p.N)
	for slot, row := range p.rows {
		p.grid.slots[row] = int32(slot)
	}
	var surveys [parts]survey
	size := ceilDiv(p.N, parts)
	inParallel(runtime.GOMAXPROCS(0), parts, func(_, i int) {
		surveys[i] = p.roundRows(i*size, min((i+1)*size, p.N))
	})
	all := surveys[0]
	for _, part := range surveys[1:] {
		p.Path.Enclose(part.low, all.low, all.high)
		p.Path.Enclose(part.high, all.low, all.high)
		all.squares += part.squares
		for t, residual := range part.residual {
			all.residual[t] += residual
		}
	}
	if math.IsNaN(all.squares) {
		all.low[0] = math.NaN() // which the kernel may have passed over
	}
	p.Low, p.High = all.low, all.high
	offCenter := Distance(all.residual, make([]float64, p.D)) / float64(p.N)
	p.grid.scatter = max(0, all.squares-offCenter)
}

// roundRows puts some rows on the grid, each in its slot.
func (p *Points) roundRows(first, end int) survey {
	g := p.grid
	s := survey{low: slices.Clone(p.Row(first)), high: slices.Clone(p.Row(first)), residual: make([]float64, p.D)}
	for row := first; row < end; row++ {
		x, slot := p.Row(row), int(g.slots[row])
		square := p.Path.Account(x, g.origin, 1, s.residual)
		s.squares += square
		p.Path.Enclose(x, s.low, s.high)
		g.overhangs[slot] = g.round(x, square, 1, g.points[slot*g.words:])
	}
	return s
}

// WideScatter returns the sum of squares of wide points about their mean.
func (p *Points) WideScatter() float64 { return p.grid.scatter }

// runTracked visits every group after the tracker has set its part of found.
func (s *Scanner) runTracked(centers, factors []float64, homes []int32, visit func(g int)) {
	s.reserveLabels()
	s.follow(centers, factors)
	inParallel(s.workersFor(s.N*len(centers)), s.groups, func(worker, g int) {
		s.workers[worker].track(g, homes)
		visit(g)
	})
}

// workersFor returns how many workers should share the work on so many attributes.
func (s *Scanner) workersFor(work int) int {
	if work < leastSharedWork {
		return 1
	}
	return len(s.workers)
}

// trackedCost sums some measure of the squared distances to the nearest centres.
func (s *Scanner) trackedCost(centers []float64, measure func(square float64) float64) float64 {
	s.runTracked(centers, nil, nil, func(int) {})
	s.squares = resized(s.squares, s.N)
	inParallel(s.workersFor(s.N*s.D*rowCost), s.groups, func(_, g int) {
		s.measureFound(g*group, min((g+1)*group, s.N), centers)
	})
	for g := range s.groups {
		var sums [lanes]float64
		for i, square := range s.squares[g*group : min((g+1)*group, s.N)] {
			sums[i%lanes] += measure(square)
		}
		s.groupSums[g] = kernel.Total(&sums)
	}
	return repro.Sum(s.groupSums)
}

// flagMoves finds where each point would rather be, and flags those that would move.
func (p *Partition) flagMoves(factors []float64, homes []int32) {
	p.runTracked(p.Centers, factors, homes, func(g int) {
		first, end := p.blocksOf(g)
		for b := first; b < end; b++ {
			labels, found := inBlock(p.labels, b), inBlock(p.found, b)
			// The copies that fill up the last block go where its last point does.
			for i := p.count(b); i < block; i++ {
				found[i] = found[i-1]
			}
			if *labels != *found {
				p.flag(b, ^equalLabels(labels, found))
			}
		}
	})
}

func (s *Scanner) eachFlaggedSlot(visit func(slot int)) {
	for g := range s.groups {
		s.eachFlagged(g, func(b int, slots uint32) {
			for ; slots != 0; slots = withoutLowest(slots) {
				visit(b*block + lowest(slots))
			}
		})
	}
}

// assignTracked is Assign by the tracker.
func (p *Partition) assignTracked() {
	p.flagMoves(nil, nil)
	// The tracker needs no owners, and does not keep them.
	fill(p.owners, none)
	fill(p.inGroup, everyCluster)
	if p.byRows {
		p.relabelByRows()
		return
	}
	p.needBlocks()
	for g := range p.groups {
		assignPass{p}.commit(g)
	}
}

// tracksSweeps is false where a sweep moves centres from group to group, which the
// tracker cannot follow.
func (p *Partition) tracksSweeps() bool {
	return p.tracks(p.Centers) && (p.byRows || p.N*len(p.Centers) >= leastSharedWork)
}
