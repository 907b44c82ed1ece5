package bound

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/geometry"
)

// An incumbent is the best clustering known of some data.
type incumbent struct {
	data      *algorithms.Data
	objective algorithms.Objective
	k         int
	centers   []float64
	cost      float64
}

func (b incumbent) with(centers []float64) *incumbent {
	b.centers, b.cost = centers, b.data.Cost(b.objective, centers)
	return &b
}

func (b *incumbent) labels() []int { return b.data.Partition(b.centers).Labels }

func firstIncumbent(ctx context.Context, points *mat.Dense, o Options) (*incumbent, error) {
	data, err := algorithms.NewData(points)
	if err != nil {
		return nil, err
	}
	err = data.CheckK(o.K)
	if err != nil {
		return nil, err
	}
	_, d := data.Dims()
	best := incumbent{data: data, objective: o.Objective, k: o.K}
	switch {
	case len(o.Centers) == 0:
		centers, err := best.search(ctx, o)
		if err != nil {
			return nil, err
		}
		return best.with(centers), nil
	case len(o.Centers) != o.K*d:
		return nil, fmt.Errorf("there are %d values for %d centres of %d columns", len(o.Centers), o.K, d)
	case !geometry.Usable(o.Centers):
		return nil, errors.New("the centres hold NaN, Inf or a value beyond 1e120")
	}
	return best.with(slices.Clone(o.Centers)).descend(ctx), nil
}

// search runs the default method under its own stopping rule.
func (b *incumbent) search(ctx context.Context, o Options) ([]float64, error) {
	if o.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.Time/3)
		defer cancel()
	}
	method, err := algorithms.Parse(algorithms.Default)
	if err != nil {
		return nil, err
	}
	options := algorithms.Options{K: b.k, Seed: o.Seed, Objective: b.objective, Workers: o.Workers}
	result, err := algorithms.Solve(ctx, method, b.data, options)
	if ctx.Err() == nil {
		return slices.Clone(result.Centers), err
	}
	// Stopped before its first answer, any rows will do.
	centers := slices.Clone(result.Centers)
	for i := 0; len(result.Centers) == 0 && i < b.k; i++ {
		centers = b.data.Point(centers, i)
	}
	return centers, nil
}

// descend returns the local optimum below the clustering.
func (b *incumbent) descend(ctx context.Context) *incumbent {
	return b.improve(ctx, "descent", algorithms.Options{})
}

// improve returns the clustering, or a better one that a method reaches from it.
func (b *incumbent) improve(ctx context.Context, name string, o algorithms.Options) *incumbent {
	method, err := algorithms.Parse(name)
	if err != nil {
		return b
	}
	o.K, o.Objective, o.Start = b.k, b.objective, slices.Clone(b.centers)
	result, _ := algorithms.Solve(ctx, method, b.data, o) // an interrupted search still has its best answer
	if len(result.Centers) == 0 {
		return b
	}
	found := b.with(result.Centers)
	if found.beats(b) {
		return found
	}
	return b
}

// beats reports whether the clustering is better than another by more than rounding.
func (b *incumbent) beats(other *incumbent) bool {
	const noise = 1e-12
	return b.cost < other.cost*(1-noise)
}
