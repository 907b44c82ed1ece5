package algorithmtest

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/repro"
)

type instance struct {
	name   string
	points *mat.Dense
	k      int
}

// small has clusters that overlap, so that careless answers score worse.
func small() instance { return blobs(101, 3, 5) }

// large is big enough for workers to share a pass.
func large() instance { return blobs(8_219, 16, 128) }

func blobs(n, d, k int) instance {
	rand := repro.NewRand(1)
	centers := mat.NewDense(k, d, nil)
	centers.Apply(func(_, _ int, _ float64) float64 { return 8 * rand.Float64() }, centers)
	points := mat.NewDense(n, d, nil)
	points.Apply(func(i, t int, _ float64) float64 { return centers.At(i%k, t) + rand.Normal() }, points)
	return instance{name: fmt.Sprintf("%d points in %d dimensions", n, d), points: points, k: k}
}

func line(k int, values ...float64) instance {
	return instance{name: fmt.Sprintf("the points %v", values), points: mat.NewDense(len(values), 1, values), k: k}
}

func (in instance) mapped(factor, offset float64) instance {
	var points mat.Dense
	points.Apply(func(_, _ int, v float64) float64 { return float64(v*factor) + offset }, in.points)
	return instance{name: fmt.Sprintf("%s, times %g plus %g", in.name, factor, offset), points: &points, k: in.k}
}

func (in instance) withColumn(value float64) instance {
	n, _ := in.points.Dims()
	var points mat.Dense
	points.Augment(in.points, mat.NewDense(n, 1, slices.Repeat([]float64{value}, n)))
	return instance{name: in.name + ", with a constant column", points: &points, k: in.k}
}
