package cluster

import (
	"context"
	"math"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bound"
)

// BoundTime limits the proof that [Options.Bound] asks for, at each k.
const BoundTime = 10 * time.Second

// prove gives a clustering a lower bound, and a best-known cost if it has none.
// It leaves the answer as the method gave it, even if it meets a better one.
func (j *job) prove(ctx context.Context, c *Clustering, centers []float64) error {
	if c.Lower != nil && c.Best != nil && *c.Lower >= (1-bound.DefaultGap)*c.Best.Value {
		return nil // the catalogue has both
	}
	o := bound.Options{
		K:         c.K,
		Objective: j.Objective,
		Gap:       bound.DefaultGap,
		Time:      BoundTime,
		Workers:   j.workersForEach(),
		Seed:      j.Seed,
	}
	// A proof needs the best centres. After any weaker search, it makes its own.
	if j.method.Label() == algorithms.Default && j.Budget == (algorithms.Budget{}) {
		o.Centers = centers
	}
	if len(j.Ks) == 1 {
		o.Progress = j.BoundProgress
	}
	proof, err := bound.Prove(ctx, j.instance.Data, o)
	if err != nil {
		return err
	}
	if c.Lower == nil || proof.Lower > *c.Lower {
		c.Lower = &proof.Lower
	}
	if !proof.Reached {
		c.looseBecause = proof.Reason
	}
	if c.Best == nil {
		searched := j.problem.Known(j.Objective, c.K)
		searched.Value = min(proof.Upper, c.Cost)
		searched.Status = model.Searched
		c.Best = &searched
		c.Gap = searched.Gap(c.Cost)
	}
	return nil
}

// ProvedGap returns 1 − Lower/Cost: at most this share of the cost could be
// saved. It is NaN if there is no bound.
func (c *Clustering) ProvedGap() float64 {
	if c.Lower == nil {
		return math.NaN()
	}
	if c.Cost == 0 {
		return 0
	}
	return max(0, 1-*c.Lower/c.Cost)
}
