package main

import (
	"fmt"
	"math"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/swarmbench/swarmbench/algorithms"
)

// A race is the time that a method took to reach a target, again and again.
type race struct {
	hits    int
	seconds float64
}

// milliseconds is the time for each hit. With none, it is the least that this can be.
func (r race) milliseconds() float64 { return 1e3 * r.seconds / float64(max(1, r.hits)) }

func (r race) String() string {
	if r.hits == 0 {
		return "> " + threeDigits(r.milliseconds())
	}
	return fmt.Sprintf("%s (%d)", threeDigits(r.milliseconds()), r.hits)
}

// race starts a method afresh after each hit, until it has so many or the time is spent.
func (in instance) race(m algorithms.Method, gap float64, wanted int, allowed time.Duration) (r race) {
	const shortestRun = 100 * time.Millisecond // a plug-in that has no time to answer fails
	for seed := uint64(0); r.hits < wanted && r.seconds < allowed.Seconds(); seed++ {
		left := allowed - time.Duration(r.seconds*float64(time.Second))
		hitAt := math.Inf(1)
		result := in.solve(m, algorithms.Options{
			Seed:   seed,
			Budget: algorithms.Budget{Time: max(shortestRun, left)},
			Observe: func(p algorithms.Progress) (stop bool) {
				if in.data.Cost(algorithms.Objective{}, p.Centers) > in.best*(1+gap) {
					return false
				}
				r.hits++
				hitAt = p.Seconds
				return true
			},
		})
		r.seconds += min(hitAt, result.Seconds)
	}
	return r
}

// lead times the way to a gap of 1e-4 on data that guided-swap was not developed
// on. On each instance it meets whichever form of hg-means is fastest there.
func lead() {
	const gap, wanted, allowed = 1e-4, 20, 3 * time.Second
	rivals := []string{
		"hg-means:descent=fast",
		"hg-means:descent=fast:start=kmeanspp",
		"hg-means:descent=fast:start=spread",
	}
	header(append(append([]string{"instance", "guided-swap, ms (hits)"}, rivals...), "ratio to the fastest")...)
	var ratios []float64
	for _, name := range []string{"gr202", "pr299", "fl417", "ali535", "gr666", "u2152", "fl3795", "rl5934"} {
		for _, k := range []int{20, 50, 100} {
			in := load(fmt.Sprintf("%s:k=%d", name, k))
			ours := in.race(method("guided-swap"), gap, wanted, allowed)
			cells := []any{ours}
			fastestRival := math.Inf(1)
			for _, rival := range rivals {
				theirs := in.race(method(rival), gap, wanted, allowed)
				cells = append(cells, theirs)
				fastestRival = min(fastestRival, theirs.milliseconds())
			}
			ratio := fastestRival / ours.milliseconds()
			ratios = append(ratios, ratio)
			row(in.name, append(cells, ratio)...)
		}
	}
	row("geometric mean", "", "", "", "", stat.GeometricMean(ratios, nil))
}
