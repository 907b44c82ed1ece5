package algorithms

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/assign"
	"github.com/swarmbench/swarmbench/internal/geometry"
)

// mostPairedExactly bounds the size of an exact matching, whose time is cubic
// and would soon be far more than that of a descent.
const mostPairedExactly = 200

// pairCenters returns, for each centre of a, its partner in b under the matching
// of least total distance. Larger sets are first halved at their medians, again
// and again, and each part is matched with its like.
func pairCenters(a, b []float64, d int) []int {
	k := len(a) / d
	partners := make([]int, k)
	pairParts(centerSet{all: a, d: d, chosen: upTo(k)}, centerSet{all: b, d: d, chosen: upTo(k)}, partners)
	return partners
}

func pairParts(a, b centerSet, partners []int) {
	count := len(a.chosen)
	if count > mostPairedExactly {
		attribute := a.widest()
		lowA, highA := a.halve(attribute)
		lowB, highB := b.halve(attribute)
		pairParts(lowA, lowB, partners)
		pairParts(highA, highB, partners)
		return
	}
	distances := make([]float64, 0, count*count)
	for _, i := range a.chosen {
		center := a.center(i)
		for _, j := range b.chosen {
			distances = append(distances, math.Sqrt(geometry.Distance(center, b.center(j))))
		}
	}
	for row, column := range assign.Solve(distances, count, count) {
		partners[a.chosen[row]] = b.chosen[column]
	}
}

// A centerSet is some of the centres of a solution.
type centerSet struct {
	all    []float64
	d      int
	chosen []int
}

func (s centerSet) center(j int) []float64 { return s.all[j*s.d:][:s.d] }

// widest returns the attribute in which the centres vary most.
func (s centerSet) widest() int {
	means, spreads := make([]float64, s.d), make([]float64, s.d)
	for _, j := range s.chosen {
		for t, v := range s.center(j) {
			means[t] += v / float64(len(s.chosen))
		}
	}
	for _, j := range s.chosen {
		for t, v := range s.center(j) {
			spreads[t] += math.Abs(v - means[t])
		}
	}
	return slices.Index(spreads, slices.Max(spreads))
}

func (s centerSet) halve(attribute int) (low, high centerSet) {
	slices.SortStableFunc(s.chosen, func(i, j int) int {
		return cmp.Compare(s.center(i)[attribute], s.center(j)[attribute])
	})
	low, high = s, s
	low.chosen = s.chosen[:len(s.chosen)/2]
	high.chosen = s.chosen[len(s.chosen)/2:]
	return low, high
}
