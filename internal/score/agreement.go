// Package score judges a clustering: by its agreement with known classes
// ([Agree], [CentroidIndex]) and by its own shape ([Partition]).
//
// Labels and classes count from 0, and labels are scored as they are given. A
// row whose class is negative is noise: it has no part in any agreement. Every
// score has the same bits on every CPU, and one that is not defined is NaN.
package score

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/assign"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// Agreement holds measures of how well clusters match classes. Each is 1 for a
// perfect match.
type Agreement struct {
	// ARI is the adjusted Rand index (Hubert and Arabie 1985).
	ARI float64
	// NMI is the mutual information over the arithmetic mean of the entropies.
	NMI float64
	// FMeasure is the mean of each class's best F1 against any cluster,
	// weighted by the size of the class.
	FMeasure float64
	// Accuracy is the share of points that are right under the best one-to-one
	// matching of clusters to classes.
	Accuracy float64
	// Purity is the share of points that are in their cluster's commonest class.
	Purity float64
}

// Agree compares each point's cluster with its class. The slices have the same
// length, which is not 0. Memory is linear in the points, clusters and classes.
func Agree(labels, classes []int) Agreement {
	t := tabulate(labels, classes)
	if t.points == 0 {
		nan := math.NaN()
		return Agreement{ARI: nan, NMI: nan, FMeasure: nan, Accuracy: nan, Purity: nan}
	}
	return Agreement{ARI: t.ari(), NMI: t.nmi(), FMeasure: t.fMeasure(), Accuracy: t.accuracy(), Purity: t.purity()}
}

// A contingency table counts the points of each class in each cluster.
type contingency struct {
	points float64
	// rows lists, for each cluster, the classes that occur in it. An edge's
	// Column is the class and its Weight the count.
	rows         [][]assign.Edge
	counts       []float64 // the same counts, row after row
	clusterSizes []float64
	classSizes   []float64
}

func tabulate(labels, classes []int) *contingency {
	members := groupRows(labels)
	t := &contingency{
		rows:         make([][]assign.Edge, len(members)),
		clusterSizes: make([]float64, len(members)),
		classSizes:   make([]float64, max(0, slices.Max(classes)+1)),
	}
	tally := make([]int, len(t.classSizes))
	var present []int
	for cluster, rows := range members {
		present = present[:0]
		for _, row := range rows {
			class := classes[row]
			if class < 0 {
				continue
			}
			if tally[class] == 0 {
				present = append(present, class)
			}
			tally[class]++
		}
		slices.Sort(present)
		t.rows[cluster] = make([]assign.Edge, len(present))
		for i, class := range present {
			t.rows[cluster][i] = assign.Edge{Column: class, Weight: tally[class]}
			t.add(cluster, class, float64(tally[class]))
			tally[class] = 0
		}
	}
	return t
}

func (t *contingency) add(cluster, class int, count float64) {
	t.counts = append(t.counts, count)
	t.clusterSizes[cluster] += count
	t.classSizes[class] += count
	t.points += count
}

// groupRows lists the rows of each label, in order.
func groupRows(labels []int) [][]int {
	groups := make([][]int, slices.Max(labels)+1)
	free := make([]int, len(labels))
	for label, size := range countLabels(labels) {
		groups[label], free = free[:0:size], free[size:]
	}
	for row, label := range labels {
		groups[label] = append(groups[label], row)
	}
	return groups
}

func countLabels(labels []int) []int {
	sizes := make([]int, slices.Max(labels)+1)
	for _, label := range labels {
		sizes[label]++
	}
	return sizes
}

// pairs counts the pairs of points that share a group, given the groups' sizes.
func pairs(sizes ...float64) float64 {
	var twice float64
	for _, n := range sizes {
		twice += float64(n * (n - 1))
	}
	return float64(twice / 2)
}

func (t *contingency) ari() float64 {
	inBoth := pairs(t.counts...)
	inCluster := pairs(t.clusterSizes...)
	inClass := pairs(t.classSizes...)
	if inBoth == max(inCluster, inClass) { // every pair is treated alike
		return 1
	}
	all := pairs(t.points)
	aboveChance := float64(inBoth*all) - float64(inCluster*inClass)
	return 2 * aboveChance / (float64(inCluster*(all-inClass)) + float64(inClass*(all-inCluster)))
}

func (t *contingency) entropy(sizes []float64) float64 {
	var entropy float64
	for _, size := range sizes {
		if size > 0 {
			share := size / t.points
			entropy -= float64(share * repro.Log(share))
		}
	}
	return entropy
}

func (t *contingency) nmi() float64 {
	apart := t.entropy(t.clusterSizes) + t.entropy(t.classSizes)
	if apart == 0 {
		return 1 // one cluster and one class
	}
	mutual := apart - t.entropy(t.counts)
	return min(1, max(0, 2*mutual/apart))
}

func (t *contingency) fMeasure() float64 {
	bestF1 := make([]float64, len(t.classSizes))
	for cluster, row := range t.rows {
		for _, shared := range row {
			class := shared.Column
			f1 := 2 * float64(shared.Weight) / (t.classSizes[class] + t.clusterSizes[cluster])
			bestF1[class] = max(bestF1[class], f1)
		}
	}
	var sum float64
	for class, size := range t.classSizes {
		sum += float64(size * bestF1[class])
	}
	return sum / t.points
}

func (t *contingency) accuracy() float64 {
	return float64(assign.Heaviest(t.rows, len(t.classSizes))) / t.points
}

func (t *contingency) purity() float64 {
	total := 0
	for _, row := range t.rows {
		commonest := 0
		for _, shared := range row {
			commonest = max(commonest, shared.Weight)
		}
		total += commonest
	}
	return float64(total) / t.points
}
