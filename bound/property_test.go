package bound_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bound"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// awkwardData draws a few points with ties, duplicates, offsets and extreme scales.
func awkwardData(r *rand.Rand, n int) *mat.Dense {
	d := pick(r, 1, 2, 2, 2, 3, 4, 7, 12)
	shape := r.IntN(5)
	scale := pick(r, 1, 1, 1, 1e-30, 1e60)
	offset := pick(r, 0, 0, 1e3, 1e9)
	decay := pick(r, 1, 1, 0.5, 1e-3)
	data := mat.NewDense(n, d, nil)
	for i := range n {
		far := 1e6 * float64(r.IntN(2))
		for t := range d {
			value := r.NormFloat64()
			switch shape {
			case 0: // a lattice
				value = float64(r.IntN(3))
			case 1: // a regular polygon
				value = math.Sin(2*math.Pi*float64(i)/float64(n) + math.Pi/2*float64(t))
			case 2: // two groups far apart
				value += far
			}
			data.Set(i, t, scale*(offset+value*math.Pow(decay, float64(t))))
		}
		if i > 0 && r.IntN(8) == 0 {
			data.SetRow(i, data.RawRowView(r.IntN(i)))
		}
	}
	return data
}

// shakenRings draws two polygons of an odd number of corners, which k = corners must share unevenly.
func shakenRings(r *rand.Rand, corners int) *mat.Dense {
	data, shake := &mat.Dense{}, pick(r, 0, 0.01, 0.1)
	data.Stack(ring(corners), ring(corners))
	data.Apply(func(i, _ int, v float64) float64 { return v + shake*r.NormFloat64() + 10*float64(i/corners) }, data)
	return data
}

// againstEnumeration proves one random instance, and reports whether it reached its gap, and branched.
func againstEnumeration(t *testing.T, objective string, seed uint64) (reached, branched bool) {
	t.Helper()
	r := rand.New(rand.NewPCG(seed, 0))
	largest, clusterCost := 10, sumOfSquares
	if objective == algorithms.Distance {
		largest, clusterCost = 7, sumOfDistances
	}
	n := 2 + r.IntN(largest-1)
	data, k := awkwardData(r, n), 1+r.IntN(min(n, 5))
	if seed%5 == 0 {
		k = pick(r, 3, largest/2)
		data, n = shakenRings(r, k), 2*k
	}
	points := must(algorithms.NewData(data))
	for points.CheckK(k) != nil {
		k--
	}
	options := bound.Options{
		K:         k,
		Objective: must(algorithms.ParseObjective(objective)),
		Gap:       pick(r, 1e-2, 1e-4, 1e-6, 0),
		Work:      pick(r, 1e4, 1e6, 2e7, 2e7),
		Seed:      seed,
	}
	// Any rows make a poor upper bound, even the same one twice.
	for range k {
		options.Centers = points.Point(options.Centers, r.IntN(n))
	}
	optimum := enumerate(data, k, clusterCost)
	options.Progress = func(p bound.Progress) {
		if !(p.Lower >= 0 && p.Lower <= optimum) {
			t.Fatalf("seed %d: the bound %v is not from 0 to the optimum %v", seed, p.Lower, optimum)
		}
	}
	result := must(bound.Prove(t.Context(), data, options))
	options.Progress(result.Progress)
	if cost := points.Cost(options.Objective, result.Centers); cost != result.Upper {
		t.Fatalf("seed %d: the centres cost %v, and the upper bound is %v", seed, cost, result.Upper)
	}
	proof := throughJSON(t, result.Certificate)
	if err := proof.Check(t.Context(), data, 1); err != nil || proof.Lower != result.Lower {
		t.Fatalf("seed %d: the certificate of %v for the bound %v: %v", seed, proof.Lower, result.Lower, err)
	}
	proof.Lower = optimum*(1+1e-12) + 1e-250
	mustRefuse(t, seed, *proof, data)
	return result.Reached, proof.Branching != nil
}

func TestNeverAboveTheOptimum(t *testing.T) {
	for _, objective := range []string{algorithms.SSE, algorithms.Distance} {
		t.Run(objective, func(t *testing.T) {
			reached, branched := 0, 0
			for seed := range uint64(randomInstances) {
				closed, split := againstEnumeration(t, objective, seed)
				if closed {
					reached++
				}
				if split {
					branched++
				}
			}
			// A bound of 0 would pass all the rest.
			t.Logf("of %d, %d reached their gap and %d branched", randomInstances, reached, branched)
			if reached < randomInstances/2 || branched == 0 {
				t.Error("too few reached their gap, or branched")
			}
		})
	}
}
