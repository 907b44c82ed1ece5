package bound

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/kernel"
)

const (
	lanes = kernel.Lanes
	// A tile is so many points, stored axis by axis. A point's place is its slot.
	tile = 2 * lanes
)

func tilesFor(count int) int { return (count + tile - 1) / tile }

// coordinate locates axis t of a slot in tiled storage.
func coordinate(slot, t, d int) int { return slot/tile*tile*d + t*tile + slot%tile }

// A metric says how a distance becomes a cost. Its value is the kernels' argument roots.
type metric int

const (
	squared metric = iota
	plain
)

func metricOf(o algorithms.Objective) metric {
	if o.Name() == algorithms.Distance {
		return plain
	}
	return squared
}

func (m metric) cost(squaredDistance float64) float64 {
	if m == plain {
		return math.Sqrt(squaredDistance)
	}
	return squaredDistance
}

func (m metric) squaredDistance(cost float64) float64 {
	if m == plain {
		return cost * cost
	}
	return cost
}

// markSpare sets the multipliers of slots that hold no point, so that they never pay.
func markSpare(multipliers []float64) {
	for i := range multipliers {
		multipliers[i] = math.Inf(-1)
	}
}

// A cloud is points in tiles.
type cloud struct {
	d      int
	metric metric
	x      []float64
	tiles  []int32 // the first slot of each
}

func (c *cloud) slots() int { return len(c.tiles) * tile }

func (c *cloud) point(dst []float64, slot int) []float64 {
	for t := range c.d {
		dst = append(dst, c.x[coordinate(slot, t, c.d)])
	}
	return dst
}

// charge counts one visit to some tiles.
func (c *cloud) charge(w *worker, tiles int) {
	const perCall, perTile = 64, 1
	w.work += int64(perCall + tiles*tile*(c.d+perTile+2*int(c.metric)))
}

// gain returns what the listed tiles pay a centre, and the sum of the weights that it leaves with the worker.
func (c *cloud) gain(w *worker, center []float64, tiles []int32, multipliers []float64) (gain, weight float64) {
	w.fit(len(tiles), c.d)
	w.Gain(c.x, c.d, int(c.metric), center, tiles, multipliers, w.weights, &w.sums)
	c.charge(w, len(tiles))
	return w.totals()
}

// pull sets dst to Σ weight·(x − origin), for the weights that the worker holds.
func (c *cloud) pull(w *worker, dst, origin []float64, tiles []int32) {
	if len(tiles) == 0 { // the cloud itself may then be empty, which the kernel does not allow
		clear(dst)
		return
	}
	w.Moments(c.x, c.d, origin, tiles, w.weights, w.lanes)
	w.work += int64(len(tiles) * tile * c.d / 2)
	for t := range dst {
		dst[t] = total(w.lanes[t*lanes:])
	}
}

// A layout is a cloud whose tiles are compact, under a tree of bounding boxes.
type layout struct {
	cloud
	n    int
	rows []int32 // of each slot
	// levels[0] has a box for each tile. Each later level has one for each tile of boxes below it.
	levels []boxTiles
	whole  box
}

type boxTiles struct{ low, high []float64 }

func newLayout(points *mat.Dense, m metric) *layout {
	n, d := points.Dims()
	l := &layout{cloud: cloud{d: d, metric: m}, n: n, rows: geometry.TileOrder(points.RawMatrix(), tile)}
	for first := 0; first < n; first += tile {
		l.tiles = append(l.tiles, int32(first))
	}
	l.x = make([]float64, l.slots()*d)
	for slot := range l.slots() {
		for t, v := range points.RawRowView(int(l.rows[min(slot, n-1)])) {
			l.x[coordinate(slot, t, d)] = v
		}
	}
	level := boxTiles{low: l.x, high: l.x}
	for count := len(l.tiles); len(l.levels) == 0 || len(level.low) > tile*d; count = tilesFor(count) {
		level = level.enclose(count, d)
		l.levels = append(l.levels, level)
	}
	for t := range d {
		l.whole.low = append(l.whole.low, slices.Min(level.low[t*tile:][:tile]))
		l.whole.high = append(l.whole.high, above(slices.Max(level.high[t*tile:][:tile])))
	}
	return l
}

// enclose returns a box around each of count tiles. Spare slots repeat the last box.
func (b boxTiles) enclose(count, d int) boxTiles {
	slots := tilesFor(count) * tile
	outer := boxTiles{low: make([]float64, slots*d), high: make([]float64, slots*d)}
	for slot := range slots {
		for t := range d {
			from := coordinate(min(slot, count-1)*tile, t, d)
			outer.low[coordinate(slot, t, d)] = slices.Min(b.low[from:][:tile])
			outer.high[coordinate(slot, t, d)] = slices.Max(b.high[from:][:tile])
		}
	}
	return outer
}

// A finder lists the tiles in which some point may cost less than its limit.
type finder struct {
	*layout
	limits []float64
	// reaches has, for each box of each level, the squared distance that its greatest limit allows.
	reaches [][]float64
}

func (l *layout) newFinder() *finder {
	f := &finder{layout: l}
	for _, level := range l.levels {
		f.reaches = append(f.reaches, make([]float64, len(level.low)/l.d))
	}
	return f
}

// aim sets a limit for each slot.
func (f *finder) aim(w *worker, limits []float64) {
	f.limits = limits
	inner := limits
	for level, reaches := range f.reaches {
		for i := range len(inner) / tile {
			most := 0.0
			for _, limit := range inner[i*tile:][:tile] {
				if limit > most {
					most = limit
				}
			}
			if level == 0 {
				most = f.metric.squaredDistance(most)
			}
			reaches[i] = most
		}
		inner = reaches
	}
	w.work += int64(2 * len(limits))
}

// reach is the distance beyond which no point pays.
func (f *finder) reach() float64 { return math.Sqrt(slices.Max(f.reaches[len(f.reaches)-1])) }

// near returns the tiles for a centre, in order, in the worker's scratch space.
func (f *finder) near(w *worker, center []float64) []int32 {
	w.tiles = w.tiles[:0]
	f.descend(w, center, len(f.levels)-1, 0)
	return w.tiles
}

// descend tests the tile of boxes that starts at a slot of a level.
func (f *finder) descend(w *worker, center []float64, level, first int) {
	boxes := f.levels[level]
	reached := w.Reached(boxes.low[first*f.d:], boxes.high[first*f.d:], f.d, center, f.reaches[level][first:])
	f.charge(w, 1)
	for ; reached != 0; reached &= reached - 1 {
		inner := (first + bits.TrailingZeros32(reached)) * tile
		if level == 0 {
			w.tiles = append(w.tiles, int32(inner))
		} else {
			f.descend(w, center, level-1, inner)
		}
	}
}
