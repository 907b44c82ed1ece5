package geometry

import (
	"flag"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

var stressSeeds = flag.Uint64("stress", 24, "data sets in TestRandomSequences")

// awkward draws data with ties, copies, outliers or mixed scales, and a k for it.
func awkward(r *repro.Rand) (m blas64.General, k int) {
	n, d := 1+r.IntN([]int{40, 600, 1500, 6000}[r.IntN(4)]), []int{1, 2, 3, 7, 12, 17, 40}[r.IntN(7)]
	k = 1 + r.IntN(min(n, []int{4, 30, 150}[r.IntN(3)], 1+2_000_000/(n*d)))
	return awkwardOfKind(r, r.IntN(awkwardKinds), n, d, k), k
}

const awkwardKinds = 8

func awkwardOfKind(r *repro.Rand, kind, n, d, k int) blas64.General {
	means, data := make([]float64, k*d), make([]float64, n*d)
	for i := range means {
		means[i] = float64(4 * r.Normal())
	}
	for i := range n {
		for t, mean := range means[r.IntN(k)*d:][:d] {
			v := mean + r.Normal()
			data[i*d+t] = []float64{
				v, math.Round(v / 4), math.Round(mean), v * 1e98, v + 1e14,
				v * []float64{1e-8, 1e12}[t%2], v * []float64{1e-8, 1e12}[i%2], v * []float64{1e30, 1}[min(i, 1)],
			}[kind]
		}
	}
	return blas64.General{Rows: n, Cols: d, Stride: d, Data: data}
}

// wander changes a partition at random, and returns every cost that it met.
// With check it also compares each pass with brute force.
func wander(t *testing.T, p *Points, k, workers int, r repro.Rand, check bool) (trace []float64) {
	t.Helper()
	return wanderWith(t, (*Scanner).NewPartition, p, k, workers, r, check)
}

func wanderWith(t *testing.T, newPartition func(*Scanner) *Partition, p *Points, k, workers int, r repro.Rand,
	check bool,
) (trace []float64) {
	t.Helper()
	s := NewScanner(p, workers)
	part, other := newPartition(s), newPartition(s)
	var centers []float64
	for range k {
		centers = append(centers, p.Row(r.IntN(p.N))...)
	}
	part.Reset(centers)
	other.Reset(centers)
	for step := range 16 {
		part.Assign()
		if check {
			labels, cost := bruteForce(p, part.Centers)
			if !slices.Equal(part.Labels(), labels) {
				t.Fatalf("step %d: wrong labels", step)
			}
			expectClose(t, "cost pass", NewScanner(p, 1).Cost(part.Centers), cost, 1e-12)
			expectClose(t, "running cost", part.Cost(), cost, 1e-10)
		}
		trace = append(trace, part.Cost(), s.Cost(part.Centers), s.SumOfDistances(part.Centers))
		if r.IntN(4) > 0 {
			part.Refill()
		}
		switch r.IntN(7) {
		case 6:
			previous := slices.Clone(part.Centers)
			part.Settle()
			part.Extrapolate(previous, 0.8)
		case 0:
			part.Overshoot(1.9)
		case 1:
			part.Recenter()
			part.Relocate(r.IntN(k), p.Row(r.IntN(p.N)))
		case 2:
			part.Settle()
			other.CopyFrom(part)
		case 3:
			part.Settle()
			part, other = other, part
		default:
			part.Refill()
			for range []int{1, 200}[r.IntN(2)] {
				if part.Settle(); !part.Sweep() {
					if check && !slices.Contains(part.Sizes, 0) {
						expectNoGain(t, part)
					}
					break
				}
			}
		}
	}
	return append(append(trace, part.Centers...), float64(s.Effort()))
}

func TestRandomSequences(t *testing.T) {
	for seed := range *stressSeeds {
		t.Run("", func(t *testing.T) {
			r := repro.NewRand(seed)
			m, k := awkward(r)
			t.Logf("n=%d d=%d k=%d, starting %v", m.Rows, m.Cols, k, m.Data[:min(4, len(m.Data))])
			want := wander(t, New(m, kernel.Best()), k, 1, *r, true)
			if !slices.Equal(wander(t, New(m, kernel.Go), k, 1, *r, false), want) {
				t.Error("plain Go differs")
			}
		})
	}
}

func TestRandomSequencesOnWidePointsAndEveryPath(t *testing.T) {
	for seed := range *stressSeeds {
		t.Run("", func(t *testing.T) {
			r := repro.NewRand(seed)
			n, d := fewestWidePoints+r.IntN(300), fewestWideAttributes+r.IntN([]int{20, 20, 120}[seed%3])
			k := fewestTrackedValues/d + r.IntN([]int{8, 30, 2}[seed%3]) + 1
			m := awkwardOfKind(r, int(seed%awkwardKinds), n, d, k)
			want := wander(t, New(m, kernel.Best()), k, 1, *r, true)
			got := wander(t, inBlocksOnly(m), k, 1, *r, false)
			if !slices.Equal(withoutEffort(got), withoutEffort(want)) {
				t.Error("the tracker differs from the passes over blocks")
			}
			want = wanderWith(t, (*Scanner).NewQuickPartition, New(m, kernel.Best()), k, 1, *r, true)
			path := kernel.Paths()[int(seed)%len(kernel.Paths())]
			if !slices.Equal(wanderWith(t, (*Scanner).NewQuickPartition, New(m, path), k, 1, *r, false), want) {
				t.Errorf("%v differs", path)
			}
		})
	}
}

// inBlocksOnly lays out wide points as if they were not.
func inBlocksOnly(m blas64.General) *Points {
	p := New(m, kernel.Best())
	p.grid = nil
	p.layOutBlocksOnce()
	return p
}

func withoutEffort(trace []float64) []float64 { return trace[:len(trace)-1] }

func TestRandomSequencesSharedOnWidePoints(t *testing.T) {
	const n, d, k = 4500, 130, 33
	r := repro.NewRand(1)
	m := awkwardOfKind(r, 1, n, d, k)
	p := New(m, kernel.Best())
	if n*d*min(k, block) < leastSharedWork {
		t.Fatal("the passes are too small to be shared")
	}
	tracked, inBlocks := wander(t, p, k, 3, *r, false), wander(t, inBlocksOnly(m), k, 1, *r, false)
	if !slices.Equal(withoutEffort(tracked), withoutEffort(inBlocks)) {
		t.Error("the tracker differs from the passes over blocks")
	}
	quick := (*Scanner).NewQuickPartition
	if !slices.Equal(wanderWith(t, quick, p, k, 3, *r, true), wanderWith(t, quick, p, k, 1, *r, false)) {
		t.Error("three workers differ from one")
	}
}

func TestRandomSequencesShared(t *testing.T) {
	p, _ := shape{n: 9000, d: 16, k: 120, grid: true}.draw(kernel.Best())
	if p.N*p.D*120 < leastSharedWork {
		t.Fatal("the passes are too small to be shared")
	}
	r := *repro.NewRand(1)
	if !slices.Equal(wander(t, p, 120, 3, r, true), wander(t, p, 120, 1, r, false)) {
		t.Error("three workers differ from one")
	}
}
