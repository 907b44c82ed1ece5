package bound_test

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/swarmbench/swarmbench/bound/certificate"
)

// These tests give the check multipliers that no search would choose. What they
// prove is known exactly, from the gain of every subset of the rows.

// exactBound returns Σλ − k·(the greatest gain of a cluster), where a cluster also gains a bonus.
func exactBound(data *mat.Dense, k int, multipliers []float64, cost, bonus func(points [][]float64) float64) float64 {
	greatest := math.Inf(-1)
	for set := uint(1); set < 1<<len(multipliers); set++ {
		var points [][]float64
		pay := 0.0
		for rest := set; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros(rest)
			points = append(points, data.RawRowView(i))
			pay += multipliers[i]
		}
		greatest = max(greatest, pay-cost(points)+bonus(points))
	}
	return floats.Sum(multipliers) - float64(k)*greatest
}

func noBonus([][]float64) float64 { return 0 }

// roughProblem draws points, with ties if the seed is even, and multipliers for them.
func roughProblem(seed uint64) (data *mat.Dense, multipliers []float64, r *rand.Rand) {
	r = rand.New(rand.NewPCG(seed, 3))
	data = normal(seed, 4+r.IntN(4), 1+r.IntN(3))
	if seed%2 == 0 {
		data.Apply(func(_, _ int, v float64) float64 { return math.Round(v) }, data)
	}
	scale := pick(r, 0.3, 1, 3)
	for range data.RawMatrix().Rows {
		multipliers = append(multipliers, scale*(r.Float64()-0.1))
	}
	return data, multipliers, r
}

func mustRefuse(t *testing.T, seed uint64, proof certificate.Certificate, data *mat.Dense) {
	t.Helper()
	// So near the truth, a refutation can take long. Running out of time is no acceptance either.
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if proof.Check(ctx, data, 1) == nil {
		t.Errorf("seed %d: the check accepts %s of %v, which is not proved", seed, proof.Objective, proof.Lower)
	}
}

func TestCheckAcceptsJustWhatMultipliersProve(t *testing.T) {
	for objective, cost := range map[string]func([][]float64) float64{"sse": sumOfSquares, "distance": sumOfDistances} {
		tried := 0
		for seed := range uint64(randomInstances) {
			data, multipliers, r := roughProblem(seed)
			proof := certificate.Certificate{Objective: objective, K: 1 + r.IntN(2), Multipliers: multipliers}
			exact := exactBound(data, proof.K, multipliers, cost, noBonus)
			if exact < 0.01 {
				continue
			}
			tried++
			proof.Lower = exact - 0.005
			if err := proof.Check(t.Context(), data, 1); err != nil {
				t.Errorf("seed %d: %s, just below %v: %v", seed, objective, exact, err)
			}
			proof.Lower = exact * (1 + 1e-11)
			mustRefuse(t, seed, proof, data)
		}
		if tried < randomInstances/2 {
			t.Errorf("%s: only %d sets of multipliers prove anything", objective, tried)
		}
	}
}

func TestCheckAcceptsNoMoreThanPricesProve(t *testing.T) {
	const k = 2
	for seed := range uint64(randomInstances) {
		data, multipliers, r := roughProblem(seed)
		split := certificate.Split{Count: 1 + r.IntN(k)}
		for range data.RawMatrix().Cols {
			// Whole numbers put the means of tied points on the region's faces.
			low := float64(r.IntN(3) - 2)
			split.Low, split.High = append(split.Low, low), append(split.High, low+float64(1+r.IntN(3)))
		}
		lowest := math.Inf(1)
		prove := func(price float64, count int) certificate.Case {
			bonus := func(points [][]float64) float64 {
				if holdsMean(split, points) {
					return price
				}
				return 0
			}
			lowest = min(lowest, exactBound(data, k, multipliers, sumOfSquares, bonus)+price*float64(count))
			return certificate.Case{Multipliers: multipliers, Prices: []float64{price}}
		}
		split.AtLeast = prove(r.Float64()/2, split.Count)
		split.Fewer = prove(-r.Float64()/2, split.Count-1)
		proof := certificate.Certificate{Objective: "sse", K: k, Multipliers: multipliers, Lower: max(lowest, 0) + 1e-11}
		proof.Branching = &certificate.Branching{Split: split}
		// Without a frame, a region would be measured from the first row.
		_, d := data.Dims()
		proof.Frame = &certificate.Frame{Origin: make([]float64, d), Rest: make([]float64, d)}
		for j := range d {
			proof.Frame.Axes, proof.Frame.Kept = append(proof.Frame.Axes, make([]float64, d)), append(proof.Frame.Kept, 1)
			proof.Frame.Axes[j][j] = 1
		}
		mustRefuse(t, seed, proof, data)
	}
}

func holdsMean(region certificate.Split, points [][]float64) bool {
	for t := range region.Low {
		var column []float64
		for _, point := range points {
			column = append(column, point[t])
		}
		mean := stat.Mean(column, nil)
		if mean < region.Low[t] || mean >= region.High[t] {
			return false
		}
	}
	return true
}
