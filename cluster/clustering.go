package cluster

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/score"
)

// A Clustering is the answer for one k. Its clusters are numbered from 0 in the
// order of their first rows, so equal partitions get equal labels. Centres are in
// the input's units, and all else in those of the scaled matrix.
type Clustering struct {
	K int
	// Clusters is the number of clusters that are not empty. They come first.
	Clusters int
	// Labels has the cluster of each row of the instance's matrix.
	Labels []int
	Sizes  []int
	// Returned are the centres that the method returned. Centers are the same,
	// except that under the sum of squares they are the clusters' means.
	Centers, Returned [][]float64

	// Cost is the objective at the centres returned.
	Cost float64
	// SSE is the sum of squares around the clusters' means. Explained is the
	// share of the total sum of squares that is not in SSE.
	SSE, Explained float64
	// Best is the best-known cost, if any, and Gap is Cost/Best − 1.
	Best *model.Reference
	Gap  float64
	// Lower, if not nil, is a proved lower bound on the cost of any K centres.
	Lower *float64

	// Agreement is nil without classes. Other scores are NaN where undefined or
	// not asked for.
	Agreement *score.Agreement
	score.Shape
	Silhouette float64

	Passes, Seconds float64

	scaledCenters []float64
	falseClaim    *float64
	cutShort      bool
	looseBecause  string // why the proof ended short of its gap
	// largestK is set if the data has only K distinct points, and exact if each
	// of those is a cluster.
	largestK, exact bool
}

const silhouette = "silhouette"

func (j *job) describe(outcome *bench.Outcome) *Clustering {
	scores := outcome.Scores
	c := &Clustering{
		K:         len(outcome.Sizes),
		Clusters:  int(scores[model.Clusters]),
		Cost:      scores[model.Cost],
		SSE:       outcome.SSE,
		Explained: 1,
		Best:      outcome.Reference,
		Shape: score.Shape{
			DaviesBouldin:    scores["davies_bouldin"],
			CalinskiHarabasz: scores["calinski_harabasz"],
			Sim:              scores["sim"],
			Diff:             scores["diff"],
		},
		Silhouette: scores[silhouette],
		Passes:     outcome.Passes,
		Seconds:    outcome.Seconds,
		falseClaim: outcome.FalseClaim,
		cutShort:   outcome.CutShort,
	}
	if j.totalSSE > 0 {
		c.Explained = max(0, 1-c.SSE/j.totalSSE)
	}
	if c.Best != nil {
		c.Gap = c.Best.Gap(c.Cost)
	}
	if lower, ok := j.instance.LowerBound(j.Objective.String(), c.K); ok {
		c.Lower = &lower
	}
	if j.instance.Classes != nil {
		c.Agreement = &score.Agreement{
			ARI:      scores["ari"],
			NMI:      scores["nmi"],
			FMeasure: scores["f_measure"],
			Accuracy: scores["accuracy"],
			Purity:   scores["purity"],
		}
	}
	j.setClusters(c, outcome)

	c.largestK = j.problem.Data().CheckK(c.K+1) != nil
	c.exact = c.largestK && c.Clusters == c.K && c.Explained == 1
	if c.exact && c.K > 1 && c.K < len(c.Labels) {
		c.CalinskiHarabasz = math.Inf(1) // there is no variance within the clusters
	}
	return c
}

func (j *job) setClusters(c *Clustering, outcome *bench.Outcome) {
	_, d := j.instance.Data.Dims()
	centers := outcome.Centers
	if isSumOfSquares(j.Objective) {
		centers = outcome.Means
	}
	c.Labels = outcome.Labels
	for _, old := range renumber(c.Labels, c.K) {
		center := centers[old*d:][:d]
		c.Sizes = append(c.Sizes, outcome.Sizes[old])
		c.scaledCenters = append(c.scaledCenters, center...)
		c.Centers = append(c.Centers, j.instance.Scaling.Restore(center))
		c.Returned = append(c.Returned, j.instance.Scaling.Restore(outcome.Centers[old*d:][:d]))
	}
}

func isSumOfSquares(o algorithms.Objective) bool { return o.Equal(algorithms.Objective{}) }

// renumber relabels clusters in the order of their first rows, with empty ones
// last, and returns the old label of each.
func renumber(labels []int, k int) (old []int) {
	const unseen = -1
	renamed := slices.Repeat([]int{unseen}, k)
	for i, label := range labels {
		if renamed[label] == unseen {
			renamed[label] = len(old)
			old = append(old, label)
		}
		labels[i] = renamed[label]
	}
	for label, name := range renamed {
		if name == unseen {
			old = append(old, label)
		}
	}
	return old
}
