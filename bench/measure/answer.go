package measure

import (
	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/score"
)

// An Answer is what a trial returned, beside the data. It serves one goroutine.
type Answer struct {
	// Points has a row for each point, as the methods saw it.
	Points *mat.Dense
	// Classes has each point's known class, from 0, or -1 for noise. It is nil
	// if the data has none. ClassMeans has the mean of each class.
	Classes    []int
	ClassMeans [][]float64

	// Centers are the k centres returned, one after another.
	Centers []float64
	// Labels has each point's cluster, from 0: the method's own if it gave
	// labels, and otherwise that of the nearest centre.
	Labels []int
	// Sizes and Means are those of the k clusters, and SSE is the sum of squares
	// around the means. An empty cluster has size 0.
	Sizes []int
	Means []float64
	SSE   float64

	// Cancel is closed when the scores are no longer wanted. A slow measure may then return anything.
	Cancel <-chan struct{}

	// Several measures come of one computation, which is kept here.
	parted *score.Partition
	agreed *score.Agreement
	shaped *score.Shape
}

func (a *Answer) partition() *score.Partition {
	if a.parted == nil {
		a.parted = score.NewPartition(a.Points, a.Labels, a.Means)
		a.parted.Cancel = a.Cancel
	}
	return a.parted
}

func (a *Answer) agreement() *score.Agreement {
	if a.agreed == nil {
		a.agreed = new(score.Agree(a.Labels, a.Classes))
	}
	return a.agreed
}

func (a *Answer) shape() *score.Shape {
	if a.shaped == nil {
		a.shaped = new(a.partition().Shape())
	}
	return a.shaped
}
