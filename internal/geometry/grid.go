package geometry

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// A grid holds the points rounded to 16-bit integers. Its unit of length is a tick.
//
// It covers a ball that holds nearly all the points, so that a few outliers do
// not make it coarse. A vector outside is first drawn in to the surface, by its
// overhang. That brings no two vectors farther apart, so a distance on the grid
// is too long by at most the margin, and too short by at most that and the overhangs.
type grid struct {
	path      kernel.Path
	origin    []float64
	scale     float64 // ticks to a unit of the data
	margin    int     // what rounding both its ends can do to a distance
	words     int     // to a vector
	points    []int32
	overhangs []uint16 // of each slot
	slots     []int32  // of each row
	scatter   float64  // see WideScatter
}

// farAway stands for any number of ticks that does not fit 16 bits.
const farAway = math.MaxUint16

// newGrid chooses the ball from a sample of the rows.
func newGrid(p *Points) *grid {
	const (
		sampleSize    = 512
		outliers      = 2 // in the sample
		headroom      = 1.1
		shortestReach = 1e-100
	)
	g := &grid{
		path:      p.Path,
		origin:    p.roughMedian(),
		margin:    int(math.Sqrt(float64(p.D))) + 2,
		words:     kernel.Words(p.D),
		overhangs: make([]uint16, p.N),
	}
	g.points = make([]int32, p.N*g.words)
	squares := make([]float64, sampleSize)
	for i := range squares {
		squares[i] = p.Path.Distance(p.sampleRow(i, sampleSize), g.origin)
	}
	slices.Sort(squares)
	radius := headroom * math.Sqrt(squares[sampleSize-1-outliers])
	g.scale = kernel.LongestRounded / max(radius, shortestReach)
	return g
}

// sampleRow returns the i-th of so many rows, spread evenly through the slots.
func (p *Points) sampleRow(i, count int) []float64 {
	return p.At(int(int64(i) * int64(p.N) / int64(count)))
}

// roughMedian returns the median of each attribute over a few rows.
func (p *Points) roughMedian() []float64 {
	const sampleSize = 31
	var rows [sampleSize][]float64
	for i := range rows {
		rows[i] = p.sampleRow(i, sampleSize)
	}
	median := make([]float64, p.D)
	var values [sampleSize]float64
	for t := range median {
		for i, row := range rows {
			values[i] = row[t]
		}
		slices.Sort(values[:])
		median[t] = values[sampleSize/2]
	}
	return median
}

// round puts a vector on the grid, or with sign −1 its opposite, and returns its
// overhang. Square is its squared distance from the origin.
func (g *grid) round(x []float64, square, sign float64, words []int32) (overhang uint16) {
	length := math.Sqrt(square)
	scale := g.scale
	excess := float64(length*scale) - kernel.LongestRounded
	if excess > 0 {
		scale = kernel.LongestRounded / length
		overhang = ticksAbove(excess)
	}
	g.path.Round(x, g.origin, sign*scale, words)
	return overhang
}

// ticksAbove rounds a length up, and then some.
func ticksAbove(length float64) uint16 {
	if !(length < farAway-2) {
		return farAway
	}
	return uint16(length + 1.01)
}

// above returns a number of ticks that exceeds the root of a squared distance.
func (g *grid) above(square float64) uint16 { return ticksAbove(float64(math.Sqrt(square) * g.scale)) }

// keySlack is how far a key may be from half the squared distance on the grid.
const keySlack = kernel.PanelWidth

func rootOfKey(key uint32) int { return int(float32(math.Sqrt(float64(2 * float32(key))))) }

// atLeast returns a lower bound on the distance that has this key.
func (g *grid) atLeast(key uint32) uint16 {
	return uint16(min(farAway, max(0, rootOfKey(max(key, keySlack)-keySlack)-g.margin)))
}

// atMost returns an upper bound on it.
func (g *grid) atMost(key uint32, overhangs int) uint16 {
	return uint16(min(farAway, rootOfKey(key+keySlack)+1+g.margin+overhangs))
}

// keyAbove returns a key beyond which every distance exceeds so many ticks.
func (g *grid) keyAbove(ticks float64) uint32 {
	length := ticks + float64(g.margin)
	return uint32(min(float64(length*length/2)+keySlack+1, math.MaxInt32))
}
