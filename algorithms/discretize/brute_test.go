package discretize_test

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// This file restates the definitions as slowly and plainly as possible.

// A plain is a decision table of whole numbers, so that midpoints are exact.
type plain struct {
	rows    [][]float64
	classes []int
}

// plainTables have few values, so ties, twins and contradictions are common.
func plainTables(maxRows, maxAttributes, maxValue int) *rapid.Generator[plain] {
	return rapid.Custom(func(t *rapid.T) plain {
		// Drawn by rapid itself, most tables would be tiny and nearly constant.
		rng := repro.NewRand(rapid.Uint64().Draw(t, "seed"))
		n, d, values, classes := 1+rng.IntN(maxRows), 1+rng.IntN(maxAttributes), 2+rng.IntN(maxValue), 2+rng.IntN(3)
		var p plain
		for range n {
			row := make([]float64, d)
			for a := range row {
				row[a] = float64(rng.IntN(values))
			}
			p.rows, p.classes = append(p.rows, row), append(p.classes, rng.IntN(classes)-1)
		}
		return p
	})
}

func (p plain) matrix() *mat.Dense {
	return mat.NewDense(len(p.rows), len(p.rows[0]), slices.Concat(p.rows...))
}

type cut struct {
	attribute int
	threshold float64
}

func list(cuts discretize.Cuts) []cut {
	var all []cut
	for a, thresholds := range cuts {
		for _, threshold := range thresholds {
			all = append(all, cut{a, threshold})
		}
	}
	return all
}

func without(cuts []cut, drop func(cut) bool) []cut {
	return slices.DeleteFunc(slices.Clone(cuts), drop)
}

func (p plain) candidates() []cut {
	var all []cut
	for a := range p.rows[0] {
		values := slices.Compact(slices.Sorted(slices.Values(mat.Col(nil, a, p.matrix()))))
		for i := range values[1:] {
			all = append(all, cut{a, (values[i] + values[i+1]) / 2})
		}
	}
	return all
}

func (p plain) together(i, j int, cuts []cut) bool {
	return !slices.ContainsFunc(cuts, func(c cut) bool {
		return (p.rows[i][c.attribute] <= c.threshold) != (p.rows[j][c.attribute] <= c.threshold)
	})
}

// rivals counts the rows of another class in the block of row i.
func (p plain) rivals(i int, cuts []cut) int {
	count := 0
	for j := range p.rows {
		if p.classes[i] != p.classes[j] && p.together(i, j, cuts) {
			count++
		}
	}
	return count
}

func (p plain) gamma(cuts []cut) float64 {
	pure := 0
	for i := range p.rows {
		if p.rivals(i, cuts) == 0 {
			pure++
		}
	}
	return float64(pure) / float64(len(p.rows))
}

// consistent gives the rows that contradict each other a class of their own.
func (p plain) consistent() plain {
	q, all := plain{p.rows, slices.Clone(p.classes)}, p.candidates()
	for i := range p.rows {
		if p.rivals(i, all) > 0 {
			q.classes[i] = math.MaxInt
		}
	}
	return q
}

// suffices reports whether some size cuts from the pool, with those chosen, reach γ.
func (p plain) suffices(chosen, pool []cut, size int, gamma float64) bool {
	if size == 0 {
		return p.gamma(chosen) == gamma
	}
	for i, c := range pool {
		if p.suffices(append(chosen, c), pool[i+1:], size-1, gamma) {
			return true
		}
	}
	return false
}

func (p plain) openPairs(cuts []cut) int {
	pairs := 0
	for i := range p.rows {
		pairs += p.rivals(i, cuts)
	}
	return pairs / 2
}

// entropy is that of the class given the blocks, times the number of rows.
func (p plain) entropy(cuts []cut) float64 {
	var sum float64
	for i := range p.rows {
		size := 0
		for j := range p.rows {
			if p.together(i, j, cuts) {
				size++
			}
		}
		sum -= math.Log(1 - float64(p.rivals(i, cuts))/float64(size))
	}
	return sum
}

func (p plain) md() []cut {
	var chosen []cut
	for p.openPairs(chosen) > 0 {
		chosen = append(chosen, slices.MinFunc(p.candidates(), func(a, b cut) int {
			return p.openPairs(append(chosen, a)) - p.openPairs(append(chosen, b))
		}))
	}
	return chosen
}

// greedyInEntropy reports whether the rest can follow the chosen cuts in some
// order in which each is needed and leaves the least entropy.
func (p plain) greedyInEntropy(chosen, rest []cut) bool {
	if len(rest) == 0 {
		return true
	}
	least := math.Inf(1)
	for _, c := range p.candidates() {
		least = min(least, p.entropy(append(chosen, c)))
	}
	return slices.ContainsFunc(rest, func(c cut) bool {
		next := append(slices.Clone(chosen), c)
		return p.openPairs(next) < p.openPairs(chosen) && p.entropy(next) < least+1e-9 &&
			p.greedyInEntropy(next, without(rest, func(r cut) bool { return r == c }))
	})
}

func (p plain) importance() []cut {
	kept := p.candidates()
	target := p.gamma(kept)
	rank := func(c cut) []float64 {
		others := without(p.candidates(), func(o cut) bool { return o.attribute == c.attribute })
		return []float64{-p.gamma(others), float64(len(others)), float64(c.attribute), c.threshold}
	}
	byRank := func(a, b cut) int { return slices.Compare(rank(a), rank(b)) }
	for _, c := range slices.SortedFunc(slices.Values(kept), byRank) {
		if fewer := without(kept, func(o cut) bool { return o == c }); p.gamma(fewer) == target {
			kept = fewer
		}
	}
	return kept
}
