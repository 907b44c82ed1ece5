package bound

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// randomLandscape has arbitrary multipliers and priced regions, as no ascent would choose them.
func randomLandscape(r *rand.Rand, w *worker) landscape {
	n, d := 1+r.IntN(300), 1+r.IntN(4)
	points := mat.NewDense(n, d, nil)
	points.Apply(func(int, int, float64) float64 { return math.Round(10*r.NormFloat64()) / 10 }, points)
	l := landscape{finder: newLayout(points, metric(r.IntN(2))).newFinder()}
	l.multipliers = make([]float64, l.slots())
	scale := math.Exp(r.NormFloat64())
	for i := range n {
		l.multipliers[i] = scale * r.Float64()
	}
	markSpare(l.multipliers[n:])
	for range r.IntN(4) {
		region := l.whole.clone()
		for t := range d {
			region.low[t] = r.NormFloat64()
			region.high[t] = region.low[t] + 2*r.Float64()
		}
		l.conditions = append(l.conditions, condition{box: region})
		l.prices = append(l.prices, scale*r.NormFloat64()*float64(n)/50)
	}
	l.aim(w, l.multipliers)
	return l
}

func plainGain(l landscape, center []float64) float64 {
	gain := l.pricesAt(center)
	for slot := range l.n {
		gain += max(0, l.multipliers[slot]-l.metric.cost(math.Pow(floats.Distance(l.point(nil, slot), center, 2), 2)))
	}
	return gain
}

func TestNoCenterGainsMoreThanTheCeiling(t *testing.T) {
	for seed := range uint64(100) {
		r, c := rand.New(rand.NewPCG(seed, 1)), newCrew(t.Context(), 1, 0)
		if seed%2 == 0 {
			c.lead().Path = kernel.Go // which checks every index
		}
		l := randomLandscape(r, c.lead())
		climb := func() peak { return l.climb(c.lead(), l.point(nil, r.IntN(l.n)), 20, 0) }
		// A ceiling that is too low, so that peaks must be found and cut down.
		guess := math.Abs(climb().gain) + 1e-3
		s := survey{landscape: l, ceiling: guess * (0.9 + r.Float64()/10), slack: guess / 300, epsilon: epsilonFor(l.n, l.d)}
		allowance := 1e7
		if seed%3 == 0 {
			allowance = 1
		}
		s.run(c, allowance)
		for range 60 {
			center := climb().center
			l.whole.enter(center)
			if gain := plainGain(l, center); !(gain <= s.ceiling+1e-9) {
				t.Fatalf("seed %d: %v gains %v, above the ceiling %v", seed, center, gain, s.ceiling)
			}
		}
	}
}
