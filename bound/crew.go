package bound

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// A crew shares jobs among workers, and counts their work against a limit. The
// unit of work is about one coordinate of one point visited.
//
// Jobs write only to their own results, and the limit is tested only between
// batches of jobs. So the number of workers never changes a result.
type crew struct {
	ctx     context.Context
	limit   float64
	workers []*worker
}

// A worker has the scratch space of one goroutine.
type worker struct {
	kernel.Path
	work int64

	tiles   []int32
	masks   []uint32
	points  []float64 // in tiles
	weights []float64 // for each slot of some tiles
	lanes   []float64 // a row for each axis
	sums    [2 * lanes]float64
	search  boxSearch
}

func newCrew(ctx context.Context, workers int, limit float64) *crew {
	c := &crew{ctx: ctx, limit: limit}
	if limit == 0 {
		c.limit = math.Inf(1)
	}
	for range max(workers, 1) {
		c.workers = append(c.workers, &worker{Path: kernel.Best()})
	}
	return c
}

// lead is the worker for what is not shared.
func (c *crew) lead() *worker { return c.workers[0] }

func (c *crew) spent() float64 {
	var total int64
	for _, w := range c.workers {
		total += w.work
	}
	return float64(total)
}

func (c *crew) charge(work int) { c.lead().work += int64(work) }

func (c *crew) stopped() bool { return c.ctx.Err() != nil || c.spent() >= c.limit }

// leastShare is the work that pays for waking a goroutine.
const leastShare = 200_000

// each runs count jobs, which come to about so much work in all.
func (c *crew) each(count, work int, job func(w *worker, i int)) {
	busy := min(len(c.workers), count, work/leastShare)
	if busy < 2 {
		for i := range count {
			job(c.lead(), i)
		}
		return
	}
	const turnsEach = 16
	stride := max(1, count/(busy*turnsEach))
	var taken atomic.Int64
	takeTurns := func(w *worker) {
		for {
			first := int(taken.Add(int64(stride))) - stride
			if first >= count {
				return
			}
			for i := first; i < min(first+stride, count); i++ {
				job(w, i)
			}
		}
	}
	var helpers sync.WaitGroup
	for _, w := range c.workers[1:busy] {
		helpers.Go(func() { takeTurns(w) })
	}
	takeTurns(c.lead())
	helpers.Wait()
}

// fit makes room for a list of so many tiles, with d axes.
func (w *worker) fit(tiles, d int) {
	if len(w.masks) < 2*tiles {
		w.masks = make([]uint32, 4*tiles)
		w.weights = make([]float64, 2*tiles*tile)
	}
	if len(w.lanes) < d*lanes {
		w.lanes = make([]float64, d*lanes)
	}
}

// firstRow is where a kernel with one sum leaves it.
func (w *worker) firstRow() *[lanes]float64 { return (*[lanes]float64)(w.sums[:lanes]) }

// totals returns the two sums that a kernel has left.
func (w *worker) totals() (first, second float64) {
	return total(w.sums[:lanes]), total(w.sums[lanes:])
}

func total(row []float64) float64 { return kernel.Total((*[lanes]float64)(row)) }

// addAndDot sets dst to a + factor·b, and returns dst·c. All are whole tiles.
func (w *worker) addAndDot(dst, a []float64, factor float64, b, c []float64) float64 {
	w.AddAndDot(dst, a, factor, b, c, len(dst)/tile, w.firstRow())
	w.work += int64(len(dst))
	return kernel.Total(w.firstRow())
}

// addProducts sets dst to a + b·c, element by element.
func (w *worker) addProducts(dst, a, b, c []float64) {
	w.AddProducts(dst, a, b, c, len(dst)/tile)
	w.work += int64(len(dst))
}
