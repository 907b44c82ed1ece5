package compare

import (
	"errors"
	"slices"
	"sort"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// posteriorSamples keeps the standard error of each probability under 0.004.
const posteriorSamples = 20_000

// A Posterior gives the probabilities that differences most often lie below,
// within and above the region of practical equivalence. They add up to 1.
type Posterior struct{ Below, Within, Above float64 }

// BayesianSignedRank is the test of Benavoli, Corani, Demšar and Zaffalon
// (2017). Its prior is a Dirichlet process of strength 0.5, placed at 0.
func BayesianSignedRank(differences []float64, e Equivalence) (Posterior, error) {
	if err := errors.Join(checkSamples(differences), e.check()); err != nil {
		return Posterior{}, err
	}
	return posteriors([][]float64{differences}, e)[0], nil
}

// posteriors tests several equally long lists of differences. Drawing the
// weights is most of the work, so the lists share them.
func posteriors(lists [][]float64, e Equivalence) []Posterior {
	tests := make([]walshAverages, len(lists))
	for i, differences := range lists {
		tests[i] = newWalshAverages(differences, e.Rope)
	}
	random := repro.NewRand(e.Seed)
	weights := make([]float64, len(lists[0]))
	sums := make([]float64, len(weights)+1)
	votes := make([]Posterior, len(lists))
	for range posteriorSamples {
		// Dirichlet weights are gamma variates; their scale does not matter here.
		x := random.Normal()
		prior := float64(x * x / 2)
		for i := range weights {
			weights[i] = -repro.Log(1 - random.Float64())
			sums[i+1] = sums[i] + weights[i]
		}
		for i := range tests {
			below, within, above := tests[i].masses(prior, weights, sums)
			switch {
			case within >= max(below, above):
				votes[i].Within++
			case below > above:
				votes[i].Below++
			default:
				votes[i].Above++
			}
		}
	}
	for i, v := range votes {
		votes[i] = Posterior{
			Below:  v.Below / posteriorSamples,
			Within: v.Within / posteriorSamples,
			Above:  v.Above / posteriorSamples,
		}
	}
	return votes
}

// walshAverages tells where the averages of two sorted differences fall.
type walshAverages struct {
	each  []reach
	prior reach
}

// A reach says that one value averages below the region with the differences
// before below, and above it with those from above on.
type reach struct{ below, above int }

func newWalshAverages(differences []float64, rope float64) walshAverages {
	sorted := slices.Sorted(slices.Values(differences))
	edge := 2 * rope * (1 + TieTolerance)
	// Opposite infinities average to NaN, which is neither below nor above.
	reachOf := func(x float64) reach {
		return reach{
			below: firstTrue(sorted, func(y float64) bool { return !(x+y < -edge) }),
			above: firstTrue(sorted, func(y float64) bool { return x+y > edge }),
		}
	}
	w := walshAverages{prior: reachOf(0)}
	for _, x := range sorted {
		w.each = append(w.each, reachOf(x))
	}
	return w
}

// masses weighs the pairs on each side. sums[i] is the sum of weights[:i].
func (w walshAverages) masses(prior float64, weights, sums []float64) (below, within, above float64) {
	total := sums[len(weights)]
	below = float64(2 * prior * sums[w.prior.below])
	above = float64(2 * prior * (total - sums[w.prior.above]))
	for i, r := range w.each {
		below += float64(weights[i] * sums[r.below])
		above += float64(weights[i] * (total - sums[r.above]))
	}
	return below, float64((total+prior)*(total+prior)) - below - above, above
}

// firstTrue returns the index from which a condition holds on sorted values.
func firstTrue(sorted []float64, holds func(float64) bool) int {
	return sort.Search(len(sorted), func(i int) bool { return holds(sorted[i]) })
}
