// Package tree is the classifier that judges a discretisation: a decision tree
// in the manner of C4.5 (Quinlan 1993), grown by gain ratio and pruned by a
// pessimistic estimate of its errors. It is not C5.0. Attributes are ordered,
// so each test is a threshold, and subtrees are replaced but never raised.
package tree

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// A Tree is a leaf, or a test with a subtree for each outcome.
type Tree struct {
	class       int
	attribute   int
	threshold   int // values up to it go left
	left, right *Tree
}

// Classify returns the class that the tree gives to a row.
func (t *Tree) Classify(row []int) int {
	for t.left != nil {
		if row[t.attribute] <= t.threshold {
			t = t.left
		} else {
			t = t.right
		}
	}
	return t.class
}

// Leaves returns the number of leaves, each of which is one rule.
func (t *Tree) Leaves() int {
	if t.left == nil {
		return 1
	}
	return t.left.Leaves() + t.right.Leaves()
}

// Accuracy returns the share of the rows that the tree puts in their class.
func (t *Tree) Accuracy(rows [][]int, classes []int) float64 {
	right := 0
	for i, row := range rows {
		if t.Classify(row) == classes[i] {
			right++
		}
	}
	return float64(right) / float64(len(rows))
}

// Grow learns a tree from at least one row. Classes are numbered from 0.
func Grow(rows [][]int, classes []int) *Tree {
	g := grower{rows: rows, classes: classes, classCount: slices.Max(classes) + 1, info: make([]float64, len(rows)+1)}
	members := make([]int, len(rows))
	for i := range members {
		members[i] = i
		g.info[i+1] = float64(i+1) * repro.Log(float64(i+1))
	}
	t, _ := g.grow(members)
	return t
}

type grower struct {
	rows       [][]int
	classes    []int
	classCount int
	info       []float64 // m ln m
}

// leafBonus is how many more errors C4.5 allows a leaf than the subtree that it replaces.
const leafBonus = 0.1

// grow returns the pruned tree of some rows, and the errors expected of it.
func (g *grower) grow(members []int) (t *Tree, expected float64) {
	counts := make([]int, g.classCount)
	for _, i := range members {
		counts[g.classes[i]]++
	}
	most := slices.Max(counts)
	leaf := &Tree{class: slices.Index(counts, most)}
	asLeaf := expectedErrors(len(members), len(members)-most)
	if most == len(members) {
		return leaf, asLeaf
	}
	best, found := g.bestSplit(members, counts)
	if !found {
		return leaf, asLeaf
	}
	g.sortBy(best.attribute, members)
	left, leftErrors := g.grow(members[:best.size])
	right, rightErrors := g.grow(members[best.size:])
	if asLeaf <= leftErrors+rightErrors+leafBonus {
		return leaf, asLeaf
	}
	t = &Tree{attribute: best.attribute, threshold: best.threshold, left: left, right: right}
	return t, leftErrors + rightErrors
}

func (g *grower) sortBy(attribute int, members []int) {
	slices.SortFunc(members, func(i, j int) int { return cmp.Compare(g.rows[i][attribute], g.rows[j][attribute]) })
}

type split struct {
	attribute, threshold int
	size                 int     // rows on the left
	gain                 float64 // in nats, times the number of rows
}

// tolerance keeps rounding from deciding between equal gains.
const tolerance = 1e-9

// bestSplit returns, of the attributes' splits with at least their mean gain,
// the one with the highest ratio of gain to the entropy of the split itself.
func (g *grower) bestSplit(members, counts []int) (best split, found bool) {
	var splits []split
	var total, highest float64
	for attribute := range g.rows[0] {
		s := g.splitOn(attribute, members, counts)
		if s.gain > tolerance {
			splits = append(splits, s)
			total += s.gain
		}
	}
	for _, s := range splits {
		ratio := s.gain / g.splitInfo(len(members), s.size)
		if s.gain >= total/float64(len(splits))-tolerance && ratio > highest+tolerance {
			best, highest, found = s, ratio, true
		}
	}
	return best, found
}

func (g *grower) splitInfo(n, left int) float64 { return g.info[n] - g.info[left] - g.info[n-left] }

// splitOn returns the threshold with most gain. As in release 8 of C4.5, the
// gain pays for the choice among thresholds, and each side needs a least number
// of rows: a tenth of the mean class, within 2 to 25.
func (g *grower) splitOn(attribute int, members, counts []int) split {
	g.sortBy(attribute, members)
	n, left := len(members), make([]int, len(counts))
	least := min(25, max(2, float64(n)/float64(10*g.classCount)))
	best, tries := split{attribute: attribute}, 0
	for size := 1; size < n; size++ {
		left[g.classes[members[size-1]]]++
		low, high := g.rows[members[size-1]][attribute], g.rows[members[size]][attribute]
		if low == high || float64(min(size, n-size)) < least {
			continue
		}
		tries++
		gain := g.splitInfo(n, size)
		for class, count := range counts {
			gain -= g.splitInfo(count, left[class])
		}
		if gain > best.gain+tolerance {
			best = split{attribute: attribute, threshold: low + (high-low)/2, size: size, gain: gain}
		}
	}
	best.gain -= repro.Log(float64(max(1, tries)))
	return best
}

// C4.5's default confidence, and the normal deviate that leaves it above.
const (
	confidence = 0.25
	deviate    = 0.6744897501960817
)

// expectedErrors returns n times the upper confidence limit of the error rate
// of a leaf: exact with no errors, and Wilson's otherwise.
func expectedErrors(rows, errors int) float64 {
	n, e := float64(rows), float64(errors)+0.5
	if errors == 0 {
		return float64(n * (1 - repro.Pow(confidence, 1/n)))
	}
	const z2 = deviate * deviate
	spread := math.Sqrt(z2 * (float64(e*(1-e/n)) + z2/4))
	return n * (e + z2/2 + spread) / (n + z2)
}
