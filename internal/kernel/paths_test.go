package kernel

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// sameOnEveryPath requires that run, given the same random numbers, returns what it does in plain Go.
func sameOnEveryPath(t *testing.T, run func(p Path, r *repro.Rand) []any) {
	t.Helper()
	for seed := range uint64(50) {
		want := run(Go, repro.NewRand(seed))
		for _, p := range Paths()[1:] {
			got := run(p, repro.NewRand(seed))
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: %v gives %v; plain Go gives %v", seed, p, got, want)
			}
		}
	}
}

func drawn[T any](n int, draw func() T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = draw()
	}
	return values
}

// The words take any bits, so that a wrong sign or a saturated sum shows.
func TestPanelsAreTheSameOnEveryPath(t *testing.T) {
	sameOnEveryPath(t, func(p Path, r *repro.Rand) []any {
		const stored = 20
		words, count := 2+r.IntN(9), Batch*r.IntN(4)
		word := func() int32 { return int32(r.IntN(1<<16))<<16 | int32(r.IntN(1<<16)) }
		points, panel := drawn(stored*words, word), drawn(PanelWidth*words, word)
		list := drawn(count, func() int32 { return int32(r.IntN(stored)) })
		// Each has a spare word, which must stay 0.
		keys, least, second := make([]uint32, count*PanelWidth+1), make([]uint32, count+1), make([]uint32, count+1)
		p.MeasurePanel(points, words, list, panel, keys, least, second)
		return []any{keys, least, second}
	})
}

func TestAgeIsTheSameOnEveryPath(t *testing.T) {
	sameOnEveryPath(t, func(p Path, r *repro.Rand) []any {
		blocks := r.IntN(4)
		bound := func() uint16 { return uint16(r.IntN(1<<16) >> (8 * r.IntN(3))) }
		lower, reach := drawn(blocks*Block+1, bound), drawn(blocks*Block, bound)
		due := make([]uint32, blocks+1)
		p.Age(lower, reach, int(bound()), r.IntN(1<<16), due[:blocks])
		return []any{lower, due}
	})
}

func TestRowsAreTheSameOnEveryPath(t *testing.T) {
	sameOnEveryPath(t, func(p Path, r *repro.Rand) []any {
		d := 1 + r.IntN(70)
		x, center := drawn(d, r.Normal), drawn(d, r.Normal)
		residual, low, high, words := guarded(t, d), guarded(t, d), guarded(t, d), make([]int32, Words(d)+1)
		p.Enclose(x, low, high)
		p.Round(x, center, 1000, words)
		return []any{p.Distance(x, center), p.Account(x, center, -1, residual), residual, low, high, words}
	})
}

// Squares that underflow or overflow would show a path that flushes to zero or saturates.
func TestExtremeDistancesAreTheSameOnEveryPath(t *testing.T) {
	sameOnEveryPath(t, func(p Path, r *repro.Rand) []any {
		const d = 3
		scale := []float64{0, 1e-160, 1e154, 1e300}[r.IntN(4)]
		value := func() float64 { return scale * r.Normal() }
		list := []int32{2, 0, 1}
		x, centers := drawn(Block*d, value), drawn(len(list)*d, value)
		var work Work
		var old, labels, rivals [Block]int32
		same := p.Nearest(x, d, centers, list, &old, &labels, &work)
		squares := [Block]float64(work[:])
		gains := p.Rivals(x, d, centers, list, []float64{2, 0.5, 2, 0.5, 2, 0.5}, &labels, &rivals, &work)
		return []any{same, labels, squares, gains, rivals, [2 * Block]float64(work[:])}
	})
}

// With small whole numbers single precision is exact, so the screen must give just these scores and votes.
func TestScreen(t *testing.T) {
	const scale, tolerance, slack = 2, 20, 0.25
	for _, p := range Paths()[1:] {
		for _, shape := range []struct{ d, k int }{{d: 1, k: 4}, {d: 5, k: 7}, {d: 18, k: 13}} {
			t.Run(fmt.Sprintf("%v/d=%d/k=%d", p, shape.d, shape.k), func(t *testing.T) {
				r, d, k := repro.NewRand(1), shape.d, shape.k
				x := drawn(Block*d, func() float64 { return float64(r.IntN(9)) })
				origin := drawn(d, func() float64 { return float64(r.IntN(9)) })
				centers := drawn(k*(d+1), func() float32 { return float32(r.IntN(9) - 4) })
				list := make([]int32, (k+3)&^3) // padded with the first centre
				for at := range k {
					list[at] = int32(k - 1 - at)
				}
				narrow, scores := make([]float32, Block*d), make([]float32, Block*len(list))
				var votes [Block]uint32
				p.Screen(x, d, origin, scale, centers, list, k, tolerance, slack, narrow, scores, &votes)

				for i := range Block {
					var wantScores []float64
					square := 0.0
					for _, j := range list {
						wantScores = append(wantScores, float64(centers[int(j)*(d+1)]))
					}
					for a := range d {
						value := scale * (x[a*Block+i] - origin[a])
						square += value * value
						for at, j := range list {
							wantScores[at] += value * float64(centers[int(j)*(d+1)+1+a])
						}
					}
					best := slices.Min(wantScores)
					limit := math.FMA(slack, best+square, best) + tolerance
					var wantVotes uint32
					for at, score := range wantScores[:k] {
						expectClose(t, "score", float64(scores[at*Block+i]), score)
						wantVotes += bit(score <= limit) * uint32(Vote+list[at])
					}
					if float64(narrow[i]) != limit || votes[i] != wantVotes {
						t.Errorf("point %d: got limit %v and votes %#x, want %v and %#x", i, narrow[i], votes[i], limit, wantVotes)
					}
				}
			})
		}
	}
}
