package geometry

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

type shape struct {
	n, d, k int
	grid    bool // whole numbers, which bring duplicates and ties
	offset  float64
}

var shapes = []shape{
	{1, 1, 1, false, 0}, {5, 1, 2, false, 0}, {31, 3, 4, false, 0}, {32, 2, 32, false, 0}, {33, 7, 3, true, 0},
	{300, 2, 9, true, 0}, {257, 33, 5, false, 0}, {1025, 5, 12, false, 1e9}, {4500, 2, 70, false, 0},
	{4100, 1, 8, true, 1e9}, {5000, 3, 20, true, 0}, {700, 13, 23, true, 0}, {600, 40, 14, false, 1e9},
}

// draw returns clustered points, and centres near some of them.
func (s shape) draw(path kernel.Path) (*Points, []float64) {
	r := repro.NewRand(uint64(s.n))
	means, data := make([]float64, s.k*s.d), make([]float64, s.n*s.d)
	for i := range means {
		means[i] = float64(6 * r.Normal())
	}
	for i := range s.n {
		for t, mean := range means[r.IntN(s.k)*s.d:][:s.d] {
			v := mean + r.Normal()
			if s.grid {
				v = math.Round(v)
			}
			data[i*s.d+t] = v + s.offset
		}
	}
	var centers []float64
	for range s.k {
		centers = append(centers, data[r.IntN(s.n)*s.d:][:s.d]...)
	}
	return New(blas64.General{Rows: s.n, Cols: s.d, Stride: s.d, Data: data}, path), centers
}

func eachShape(t *testing.T, test func(t *testing.T, p *Points, centers []float64)) {
	t.Helper()
	for _, s := range shapes {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			p, centers := s.draw(kernel.Best())
			test(t, p, centers)
		})
	}
}

func distancesTo(centers, x []float64) (distances []float64) {
	for center := range slices.Chunk(centers, len(x)) {
		sum := 0.0
		for t, c := range center {
			sum = math.FMA(c-x[t], c-x[t], sum)
		}
		distances = append(distances, sum)
	}
	return distances
}

func bruteForce(p *Points, centers []float64) (labels []int, cost float64) {
	for i := range p.N {
		distances := distancesTo(centers, p.Row(i))
		least := slices.Min(distances)
		labels, cost = append(labels, slices.Index(distances, least)), cost+least
	}
	return labels, cost
}

func expectClose(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func TestDescentMatchesBruteForce(t *testing.T) {
	eachShape(t, func(t *testing.T, p *Points, centers []float64) {
		s, r := NewScanner(p, 1), repro.NewRand(1)
		part := s.NewPartition()
		part.Reset(centers)
		for step := range 24 {
			part.Assign()
			labels, cost := bruteForce(p, part.Centers)
			if !slices.Equal(part.Labels(), labels) {
				t.Fatalf("step %d: wrong labels", step)
			}
			expectClose(t, "running cost", part.Cost(), cost, 1e-12)
			expectClose(t, "cost pass", s.Cost(part.Centers), cost, 1e-13)
			part.Refill()
			part.Recenter()
			switch step % 8 {
			case 3:
				part.Sweep()
			case 5:
				part.Relocate(r.IntN(len(part.Sizes)), p.Row(r.IntN(p.N)))
			}
		}
	})
}

func TestSweepEndsWhereNoMoveGains(t *testing.T) {
	eachShape(t, func(t *testing.T, p *Points, centers []float64) {
		part := NewScanner(p, 1).NewPartition()
		part.Reset(centers)
		part.Assign()
		part.Refill()
		for cost := part.Settle(); part.Sweep(); cost = part.Cost() {
			if part.Cost() > cost*(1+1e-12) {
				t.Fatalf("a sweep raised the cost from %v to %v", cost, part.Cost())
			}
		}
		expectNoGain(t, part)
	})
}

func expectNoGain(t *testing.T, part *Partition) {
	t.Helper()
	cost := 0.0
	for i, own := range part.Labels() {
		distances, n := distancesTo(part.Centers, part.Row(i)), float64(part.Sizes[own])
		cost += distances[own]
		for j, distance := range distances {
			m := float64(part.Sizes[j])
			join, leave := distance*m/(m+1), distances[own]*n/(n-1)
			if j != own && n > 1 && join < leave*(1-1e-9) {
				t.Fatalf("row %d would gain by moving from %d to %d", i, own, j)
			}
		}
	}
	expectClose(t, "cost", part.Cost(), cost, 1e-11)
}

func TestUtilitiesMatchRemoval(t *testing.T) {
	eachShape(t, func(t *testing.T, p *Points, centers []float64) {
		k := len(centers) / p.D
		if k == 1 {
			return
		}
		part, got, want := NewScanner(p, 1).NewPartition(), make([]float64, k), make([]float64, k)
		part.Reset(centers)
		part.Assign()
		part.Utilities(got)
		for i, own := range part.Labels() {
			distances := distancesTo(centers, p.Row(i))
			slices.Sort(distances)
			want[own] += distances[1] - distances[0]
		}
		for j := range k {
			expectClose(t, "utility", got[j], want[j], 1e-12)
		}
	})
}

func TestCoverageDrawsByDistance(t *testing.T) {
	p := New(blas64.General{Rows: 4, Cols: 1, Stride: 1, Data: []float64{0, 1, 3, 10}}, kernel.Best())
	c, r := NewScanner(p, 1).NewCoverage(), repro.NewRand(1)
	c.Reset([]float64{0})
	expectClose(t, "cost", c.Try([]float64{10}), 10, 0)
	c.Hold()
	c.Try([]float64{1})
	c.Add()
	counts := map[float64]float64{}
	for range 10000 {
		counts[c.Draw(r)[0]]++
	}
	expectClose(t, "draws of 3", counts[3], 9000, 0.02)
	expectClose(t, "draws of 1 and 3", counts[1]+counts[3], 10000, 0)
}

func TestHarmonicMatchesItsDefinition(t *testing.T) {
	eachShape(t, func(t *testing.T, p *Points, centers []float64) {
		k := len(centers) / p.D
		if p.N*k > 50000 {
			return
		}
		for _, power := range []float64{2, 2.7, 3.5, 8, 20.25} {
			cost, weights, pulls := 0.0, make([]float64, k), make([]float64, len(centers))
			for i := range p.N {
				distances := distancesTo(centers, p.Row(i))
				least, s := slices.Min(distances), 0.0
				for j, distance := range distances {
					if distances[j] = 1; distance > least {
						distances[j] = math.Sqrt(least / distance)
					}
					s += math.Pow(distances[j], power)
				}
				cost += float64(k) * math.Pow(least, power/2) / s
				for j, ratio := range distances {
					q := math.Pow(least, power/2-1) * math.Pow(ratio, power+2) / (s * s)
					weights[j] += q
					for a, x := range p.Row(i) {
						pulls[j*p.D+a] += q * (x - centers[j*p.D+a])
					}
				}
			}
			h, shift := NewScanner(p, 1).NewHarmonic(k, power), make([]float64, len(centers))
			expectClose(t, "cost", h.Cost(centers), cost, 1e-12)
			expectClose(t, "cost of a step", h.Step(centers, shift), h.Cost(centers), 0)
			expectShifts(t, shift, pulls, weights)
		}
	})
}

func TestFuzzyMatchesItsMemberships(t *testing.T) {
	eachShape(t, func(t *testing.T, p *Points, centers []float64) {
		k := len(centers) / p.D
		if p.N*k > 50000 {
			return
		}
		for i := range centers {
			centers[i] += float64(1+i) / 64 // the textbook form cannot take a centre on a point
		}
		for _, m := range []float64{1.1, 1.5, 2, 3.3} {
			cost, weights, pulls := 0.0, make([]float64, k), make([]float64, len(centers))
			for i := range p.N {
				distances := distancesTo(centers, p.Row(i))
				for j, distance := range distances {
					inverse := 0.0
					for _, other := range distances {
						inverse += math.Pow(distance/other, 1/(m-1))
					}
					weight := math.Pow(inverse, -m)
					cost += weight * distance
					weights[j] += weight
					for a, x := range p.Row(i) {
						pulls[j*p.D+a] += weight * (x - centers[j*p.D+a])
					}
				}
			}
			shift := make([]float64, len(centers))
			expectClose(t, "cost", NewScanner(p, 1).NewFuzzy(k, m).Step(centers, shift), cost, 1e-12)
			expectShifts(t, shift, pulls, weights)
		}
	})
}

func expectShifts(t *testing.T, shift, pulls, weights []float64) {
	t.Helper()
	d := len(shift) / len(weights)
	for i, got := range shift {
		if want := pulls[i] / max(weights[i/d], 1e-300); !(math.Abs(got-want) <= 1e-10) {
			t.Fatalf("shift[%d] = %v, want %v", i, got, want)
		}
	}
}

// The centres of these shapes lie on points, so Vardi and Zhang's rule is at work.
func TestMediansMatchTheirDefinition(t *testing.T) {
	eachShape(t, func(t *testing.T, p *Points, centers []float64) {
		k, d := len(centers)/p.D, p.D
		labels, _ := bruteForce(p, centers)
		cost, weights, under := 0.0, make([]float64, k), make([]float64, k)
		pulls := make([]float64, len(centers))
		for i, j := range labels {
			distance := math.Sqrt(Distance(p.Row(i), centers[j*d:]))
			cost += distance
			if distance == 0 {
				under[j]++
				continue
			}
			weights[j] += 1 / distance
			for a, x := range p.Row(i) {
				pulls[j*d+a] += (x - centers[j*d+a]) / distance
			}
		}
		for j := range k {
			pull := pulls[j*d:][:d]
			floats.Scale(max(0, 1-under[j]/max(floats.Norm(pull, 2), 1e-300)), pull)
		}
		m, shift := NewScanner(p, 1).NewMedians(), make([]float64, len(centers))
		expectClose(t, "cost", m.Cost(centers), cost, 1e-13)
		expectClose(t, "cost of a step", m.Step(centers, shift), m.Cost(centers), 0)
		expectShifts(t, shift, pulls, weights)
	})
}

// exercise runs every kind of pass, and returns all that they computed.
func exercise(p *Points, centers []float64, workers int) []any {
	k := len(centers) / p.D
	s := NewScanner(p, workers)
	part, c := s.NewPartition(), s.NewCoverage()
	results := []any{s.Cost(centers)}
	part.Reset(centers)
	for range 3 {
		part.Assign()
		part.Refill()
		part.Recenter()
	}
	part.Sweep()
	part.Assign()
	utilities := make([]float64, k)
	part.Utilities(utilities)
	c.Reset(centers)
	results = append(results, part.Centers, part.Costs, part.Labels(), utilities)
	results = append(results, c.Try(p.Row(0)), c.Draw(repro.NewRand(1)), s.Effort())
	toMedians := make([]float64, len(centers))
	results = append(results, s.SumOfDistances(centers), s.NewMedians().Step(centers, toMedians), toMedians)
	if workers == 0 {
		for _, power := range []float64{2, 2.7, 3.5} {
			shift := make([]float64, len(centers))
			results = append(results, s.NewHarmonic(k, power).Step(centers, shift), slices.Clone(shift))
			results = append(results, s.NewFuzzy(k, power-0.5).Step(centers, shift), shift, s.NewFuzzy(k, power).Cost(centers))
		}
	}
	return results
}

func TestEveryPathGivesTheSameBits(t *testing.T) {
	for _, s := range shapes {
		p, centers := s.draw(kernel.Go)
		want := exercise(p, centers, 0)
		for _, path := range kernel.Paths()[1:] {
			p.Path = path
			if !reflect.DeepEqual(exercise(p, centers, 0), want) {
				t.Errorf("%v: %v differs from plain Go", s, path)
			}
		}
	}
	t.Log("fastest path here:", kernel.Best())
}

func TestWorkersGiveTheSameBits(t *testing.T) {
	p, centers := shape{n: 70000, d: 31, k: 9}.draw(kernel.Best())
	if !reflect.DeepEqual(exercise(p, centers, 1), exercise(p, centers, 5)) {
		t.Error("five workers differ from one")
	}
}

func TestPassesDoNotAllocate(t *testing.T) {
	p, centers := shapes[8].draw(kernel.Best())
	s, shift := NewScanner(p, 1), slices.Clone(centers)
	h, m := s.NewHarmonic(len(centers)/p.D, 3.5), s.NewMedians()
	part := s.NewPartition()
	if n := testing.AllocsPerRun(3, func() {
		s.Cost(centers)
		h.Step(centers, shift)
		m.Step(centers, shift)
		part.Reset(centers)
		part.Assign()
		part.Recenter()
		part.Sweep()
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
