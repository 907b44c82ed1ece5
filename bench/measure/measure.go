// Package measure has the ways in which a clustering is judged. A measure is one
// value: to add one, add it to [All], or give it to swarmbench.Run.
package measure

import (
	"math"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/score"
)

// A Measure is one way to judge an answer.
type Measure struct {
	// Name is its key in study files, flags and exports: lower-case letters,
	// digits and underscores.
	Name string
	// Title names it in captions and on axes.
	Title          string
	HigherIsBetter bool
	// Relative says that its scale depends on the data, so that only relative
	// differences can be compared across instances.
	Relative bool
	// NeedsClasses says that it applies only to data with known classes.
	NeedsClasses bool
	// OnRequest says that it is too slow to score unless a study asks for it.
	OnRequest bool
	// Benchmark has go test -bench report it.
	Benchmark bool
	// Score returns NaN where the measure is not defined. It must not change the
	// answer, and several trials may call it at the same time.
	Score func(*Answer) float64
}

// All returns the built-in measures of a partition.
func All() []Measure {
	return append(append(sums(), agreements()...), shapes()...)
}

func sums() []Measure {
	return []Measure{
		{
			Name: "sse", Title: "sum of squares around the means", Relative: true,
			Score: func(a *Answer) float64 { return a.SSE },
		},
		{
			Name: model.Clusters, Title: "number of clusters", HigherIsBetter: true,
			Score: func(a *Answer) float64 { return float64(a.partition().Clusters()) },
		},
	}
}

// agreements compare the clusters with the known classes.
func agreements() []Measure {
	return []Measure{
		{
			Name: "ari", Title: "adjusted Rand index", HigherIsBetter: true, NeedsClasses: true, Benchmark: true,
			Score: func(a *Answer) float64 { return a.agreement().ARI },
		},
		{
			Name: "nmi", Title: "normalised mutual information", HigherIsBetter: true, NeedsClasses: true,
			Score: func(a *Answer) float64 { return a.agreement().NMI },
		},
		{
			Name: "f_measure", Title: "F-measure", HigherIsBetter: true, NeedsClasses: true,
			Score: func(a *Answer) float64 { return a.agreement().FMeasure },
		},
		{
			Name: "accuracy", Title: "accuracy", HigherIsBetter: true, NeedsClasses: true,
			Score: func(a *Answer) float64 { return a.agreement().Accuracy },
		},
		{
			Name: "purity", Title: "purity", HigherIsBetter: true, NeedsClasses: true,
			Score: func(a *Answer) float64 { return a.agreement().Purity },
		},
		{Name: "centroid_index", Title: "centroid index", NeedsClasses: true, Score: centroidIndex},
	}
}

func centroidIndex(a *Answer) float64 {
	if len(a.ClassMeans) == 0 { // every row is noise
		return math.NaN()
	}
	return float64(score.CentroidIndex(a.partition().Means(), a.ClassMeans))
}

// silhouetteSeed gives every answer on large data the same sample of points.
const silhouetteSeed = 1

// shapes judge the clusters by their spread and separation.
func shapes() []Measure {
	return []Measure{
		{
			Name: "davies_bouldin", Title: "Davies-Bouldin index",
			Score: func(a *Answer) float64 { return a.shape().DaviesBouldin },
		},
		{
			Name: "calinski_harabasz", Title: "Calinski-Harabasz index", HigherIsBetter: true, Relative: true,
			Score: func(a *Answer) float64 { return a.shape().CalinskiHarabasz },
		},
		{
			Name: "silhouette", Title: "silhouette", HigherIsBetter: true, OnRequest: true,
			Score: func(a *Answer) float64 { return a.partition().Silhouette(silhouetteSeed) },
		},
		{
			Name: "dunn", Title: "Dunn index", HigherIsBetter: true, OnRequest: true,
			Score: func(a *Answer) float64 { return a.partition().Dunn() },
		},
		{
			Name: "sim", Title: "Sim", Relative: true,
			Score: func(a *Answer) float64 { return a.shape().Sim },
		},
		{
			Name: "diff", Title: "Diff", HigherIsBetter: true, Relative: true,
			Score: func(a *Answer) float64 { return a.shape().Diff },
		},
	}
}
