package certificate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"
)

// Check returns nil only if the certificate proves its lower bound for the data,
// which has a row for each point. It uses up to so many workers.
func (c *Certificate) Check(ctx context.Context, data mat.Matrix, workers int) error {
	n, _ := data.Dims()
	if c.Objective != "sse" && c.Objective != "distance" {
		return fmt.Errorf("the objective is %q; it must be sse or distance", c.Objective)
	}
	if c.K < 1 || c.K > n {
		return fmt.Errorf("k is %d; it must be from 1 to the number of rows, %d", c.K, n)
	}
	if c.Lower == 0 { // no cost is negative
		return wantValues("multipliers", c.Multipliers, n, largestCost)
	}
	points, err := project(ctx, data, c)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(workers, 1))
	check := checker{ctx: ctx, group: group, projection: points}
	group.Go(func() error {
		if c.Branching == nil {
			return check.bound(c.Lower, Case{Multipliers: c.Multipliers}, nil)
		}
		err := check.bound(c.Branching.RootLower, Case{Multipliers: c.Multipliers}, nil)
		if err != nil {
			return err
		}
		return check.split(c.Lower, &c.Branching.Split, nil)
	})
	return group.Wait()
}

type checker struct {
	ctx   context.Context
	group *errgroup.Group
	*projection
}

// share gives a job to an idle worker, or else does it.
func (c checker) share(job func() error) error {
	if c.group.TryGo(job) {
		return nil
	}
	return job()
}

// A condition is one side of a split.
type condition struct {
	box
	count   int // the least number of centres in the box, or the most
	atLeast bool
}

func (c checker) split(lower float64, s *Split, above []condition) error {
	if len(above) == DeepestSplit {
		return fmt.Errorf("the branching is more than %d splits deep", DeepestSplit)
	}
	if s.Count < 1 || s.Count > c.k {
		return fmt.Errorf("a split counts %d centres; that must be from 1 to k", s.Count)
	}
	err := errors.Join(
		wantValues("low ends of a region", s.Low, c.d, math.MaxFloat64),
		wantValues("high ends of a region", s.High, c.d, math.MaxFloat64))
	if err != nil {
		return err
	}
	side := func(branch Case, added condition) error {
		conditions := append(slices.Clone(above), added)
		if branch.Split != nil {
			return c.split(lower, branch.Split, conditions)
		}
		return c.bound(lower, branch, conditions)
	}
	region := box{low: s.Low, high: s.High}
	err = c.share(func() error { return side(s.AtLeast, condition{box: region, count: s.Count, atLeast: true}) })
	if err != nil {
		return err
	}
	return side(s.Fewer, condition{box: region, count: s.Count - 1})
}

// bound checks that centres that meet the conditions cost at least lower.
func (c checker) bound(lower float64, proof Case, conditions []condition) error {
	err := errors.Join(
		wantValues("lower bounds", []float64{lower}, 1, largestCost),
		wantValues("multipliers", proof.Multipliers, len(c.points), largestCost),
		wantValues("prices", proof.Prices, len(conditions), largestCost))
	if err != nil || lower <= 0 { // no cost is negative
		return err
	}
	k := float64(c.k)
	search := &gainSearch{checker: c, conditions: conditions, prices: proof.Prices}
	total, size := 0.0, 0.0
	for i, multiplier := range proof.Multipliers {
		multiplier -= c.restCosts[i]
		total += multiplier
		size += math.Abs(multiplier)
		search.multipliers = append(search.multipliers, multiplier)
	}
	for r, price := range proof.Prices {
		if price != 0 && (price > 0) != conditions[r].atLeast {
			return errors.New("a price has the wrong sign for its side of a split")
		}
		total += price * float64(conditions[r].count)
		size += math.Abs(price)
	}
	margin := (k + 1) * c.epsilon * size
	search.ceiling = (total - margin - c.neededOfKept(lower)) / k
	return search.run()
}
