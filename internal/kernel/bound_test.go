package kernel

import (
	"math"
	"reflect"
	"testing"

	"github.com/swarmbench/swarmbench/internal/repro"
)

const tile = 2 * Lanes

// A tileScene is three tiles of points with multipliers, and a box.
type tileScene struct {
	d, roots                       int
	x, multipliers, middle, halves []float64
	lift                           float64
}

func newTileScene(seed uint64) tileScene {
	r := repro.NewRand(seed)
	draw := func(n int, scale float64) (values []float64) {
		for range n {
			values = append(values, scale*float64(r.IntN(12))/7) // with ties and zeros
		}
		return values
	}
	s := tileScene{d: 1 + r.IntN(5), roots: r.IntN(2), lift: draw(1, 0.05)[0]}
	s.x, s.multipliers, s.middle, s.halves = draw(3*tile*s.d, 1), draw(3*tile, 1), draw(s.d, 1), draw(s.d, 0.2)
	s.multipliers[3*tile-1] = math.Inf(-1) // as a spare slot has
	return s
}

func (s tileScene) squares(slot int, center []float64) (sum float64) {
	for t, c := range center {
		difference := s.x[slot/tile*tile*s.d+t*tile+slot%tile] - c
		sum += difference * difference
	}
	return sum
}

func (s tileScene) cost(squares float64) float64 { return math.Pow(squares, 1/float64(1+s.roots)) }

// outputs runs every kernel for bounds.
func (s tileScene) outputs(t *testing.T, p Path) []any {
	t.Helper()
	tiles := []int32{0, 2 * tile}
	var gain, chords [2 * Lanes]float64
	var soft, dot [Lanes]float64
	costs, weights, slopes := guarded(t, 2*tile), guarded(t, 2*tile), guarded(t, 3*tile)
	moments, chordSlopes, sums := guarded(t, s.d*Lanes), guarded(t, 3*tile), guarded(t, 2*tile)
	costMasks, chordMasks := make([]uint32, 2), make([]uint32, 6)
	p.TileCosts(s.x, s.d, s.roots, s.middle, tiles, s.multipliers, costs, costMasks)
	p.Gain(s.x, s.d, s.roots, s.middle, tiles, s.multipliers, weights, &gain)
	p.Moments(s.x, s.d, s.middle, tiles, weights, moments)
	p.Chords(s.x, s.d, s.roots, s.middle, s.halves, s.lift, 3, s.multipliers, chordSlopes, chordMasks, &chords)
	p.SoftGain(costs, tiles, s.multipliers, s.x, s.x, &soft)
	p.SoftSlopes(costs, tiles, s.multipliers, s.x, 0.3, slopes)
	p.AddProducts(sums, costs, s.x, costs, 2)
	p.AddAndDot(sums, sums, 0.7, costs, sums, 2, &dot)
	reached := p.Reached(s.x, s.x, s.d, s.middle, s.multipliers)
	return []any{
		costs, costMasks, weights, gain, moments, chordSlopes, chordMasks, chords, soft, slopes, sums, dot, reached,
	}
}

func TestBoundKernelsAgreeOnEveryPath(t *testing.T) {
	for seed := range uint64(100) {
		s := newTileScene(seed)
		for _, p := range Paths()[1:] {
			if !reflect.DeepEqual(s.outputs(t, Go), s.outputs(t, p)) {
				t.Fatalf("scene %d: %v differs from Go", seed, p)
			}
		}
	}
}

func TestChordsLieAboveTheGain(t *testing.T) {
	r := repro.NewRand(1)
	for seed := range uint64(100) {
		s := newTileScene(seed)
		var sums [2 * Lanes]float64
		weights := make([]float64, 3*tile)
		Best().Chords(s.x, s.d, s.roots, s.middle, s.halves, s.lift, 3, s.multipliers, weights, make([]uint32, 6), &sums)
		for range 20 {
			var place []float64
			for t, middle := range s.middle {
				place = append(place, middle+s.halves[t]*float64(r.IntN(5)-2)/2)
			}
			roof, gain, lift := repro.Sum(sums[:Lanes]), 0.0, s.lift*float64(r.IntN(3))/2
			for slot, multiplier := range s.multipliers {
				v := s.squares(slot, place) - lift
				roof -= weights[slot] * (v - s.squares(slot, s.middle))
				if s.roots == 1 && v < 0 {
					gain += max(0, multiplier+math.Sqrt(lift))
				} else {
					gain += max(0, multiplier-s.cost(v))
				}
			}
			if !(roof >= gain-1e-12) || roof > gain+3*tile {
				t.Fatalf("scene %d: the chords add up to %v, and the gain to %v", seed, roof, gain)
			}
		}
	}
}

// Silhouettes stored by the kernel for one point must replay with the kernel for four.
func TestTileDistancesAreTheTileCosts(t *testing.T) {
	const count, stride = 3, 3*tile + 5
	for seed := range uint64(30) {
		r := repro.NewRand(seed)
		d := 1 + r.IntN(40)
		x := drawn(count*tile*d, r.Normal)
		var points [4][]float64
		want := make([]float64, len(points)*stride)
		for i := range points {
			points[i] = drawn(d, r.Normal)
			Go.TileCosts(x, d, 1, points[i], []int32{0, tile, 2 * tile}, x, want[i*stride:], make([]uint32, count))
		}
		for _, p := range Paths() {
			got := guarded(t, len(want))
			p.TileDistances(x, d, count, points[0], points[1], points[2], points[3], got, stride)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: %v gives %v, want %v", seed, p, got, want)
			}
		}
	}
}
