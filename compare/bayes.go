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
	return bayesianSignedRank(differences, e), nil
}

func bayesianSignedRank(differences []float64, e Equivalence) Posterior {
	z := append(slices.Clone(differences), 0)
	slices.Sort(z)
	prior := slices.Index(z, 0)

	// z[i] averages below the region with z[:below[i]], and above it with
	// z[above[i]:]. Opposite infinities average to NaN, which is neither.
	below, above := make([]int, len(z)), make([]int, len(z))
	edge := 2 * e.Rope * (1 + TieTolerance)
	for i, x := range z {
		below[i] = firstTrue(z, func(y float64) bool { return !(x+y < -edge) })
		above[i] = firstTrue(z, func(y float64) bool { return x+y > edge })
	}

	random := repro.NewRand(e.Seed)
	weights, sums := make([]float64, len(z)), make([]float64, len(z)+1)
	var p Posterior
	for range posteriorSamples {
		// Dirichlet weights are gamma variates; their scale does not matter here.
		for i := range weights {
			if i == prior {
				x := random.Normal()
				weights[i] = float64(x * x / 2)
			} else {
				weights[i] = -repro.Log(1 - random.Float64())
			}
			sums[i+1] = sums[i] + weights[i]
		}
		total := sums[len(z)]
		var left, middle, right float64
		for i, w := range weights {
			left += float64(w * sums[below[i]])
			middle += float64(w * (sums[above[i]] - sums[below[i]]))
			right += float64(w * (total - sums[above[i]]))
		}
		switch {
		case middle >= max(left, right):
			p.Within++
		case left > right:
			p.Below++
		default:
			p.Above++
		}
	}
	return Posterior{p.Below / posteriorSamples, p.Within / posteriorSamples, p.Above / posteriorSamples}
}

// firstTrue returns the index from which a condition holds on sorted values.
func firstTrue(sorted []float64, holds func(float64) bool) int {
	return sort.Search(len(sorted), func(i int) bool { return holds(sorted[i]) })
}
