// Package score judges a clustering: by its agreement with known classes
// ([Agree], [CentroidIndex]) and by its own shape ([Partition]).
//
// Labels and classes count from 0. Every score has the same bits on every CPU,
// and one that is not defined for a partition is NaN.
package score

import (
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
}

// Agree compares each point's cluster with its class. The slices have the same
// length, which is not 0.
func Agree(labels, classes []int) Agreement {
	t := tabulate(labels, classes)
	return Agreement{ARI: t.ari(), NMI: t.nmi(), FMeasure: t.fMeasure(), Accuracy: t.accuracy()}
}

// A table counts the points of each class in each cluster.
type table struct {
	n                 float64
	counts            []float64 // a row for each cluster
	clusters, classes []float64 // the margins
}

func tabulate(labels, classes []int) table {
	rows, cols := slices.Max(labels)+1, slices.Max(classes)+1
	all := make([]float64, rows*cols+rows+cols)
	t := table{n: float64(len(labels)), counts: all[:rows*cols], clusters: all[rows*cols:][:rows], classes: all[rows*cols+rows:]}
	for i, label := range labels {
		t.counts[label*cols+classes[i]]++
	}
	for i := range t.clusters {
		for j, count := range t.row(i) {
			t.clusters[i] += count
			t.classes[j] += count
		}
	}
	return t
}

func (t *table) row(cluster int) []float64 {
	return t.counts[cluster*len(t.classes):][:len(t.classes)]
}

func pairs(counts ...float64) float64 {
	var twice float64
	for _, n := range counts {
		twice += float64(n * (n - 1))
	}
	return float64(twice / 2)
}

func (t *table) ari() float64 {
	both, inCluster, inClass := pairs(t.counts...), pairs(t.clusters...), pairs(t.classes...)
	if both == max(inCluster, inClass) { // every pair is treated alike
		return 1
	}
	all := pairs(t.n)
	above := float64(both*all) - float64(inCluster*inClass)
	return 2 * above / (float64(inCluster*(all-inClass)) + float64(inClass*(all-inCluster)))
}

func (t *table) entropy(counts []float64) float64 {
	var h float64
	for _, n := range counts {
		if n > 0 {
			share := n / t.n
			h -= float64(share * repro.Log(share))
		}
	}
	return h
}

func (t *table) nmi() float64 {
	apart := t.entropy(t.clusters) + t.entropy(t.classes)
	if apart == 0 {
		return 1 // one cluster and one class
	}
	return min(1, max(0, 2*(apart-t.entropy(t.counts))/apart))
}

func (t *table) fMeasure() float64 {
	var sum float64
	for j, class := range t.classes {
		var best float64
		for i, cluster := range t.clusters {
			if shared := t.row(i)[j]; shared > 0 {
				best = max(best, 2*shared/(class+cluster))
			}
		}
		sum += float64(class * best)
	}
	return sum / t.n
}

func (t *table) accuracy() float64 {
	costs := make([]float64, len(t.counts))
	for i, count := range t.counts {
		costs[i] = -count
	}
	var right float64
	for cluster, class := range assign.Solve(costs, len(t.clusters), len(t.classes)) {
		if class >= 0 {
			right += t.row(cluster)[class]
		}
	}
	return right / t.n
}
