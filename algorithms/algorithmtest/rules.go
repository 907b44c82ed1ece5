package algorithmtest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
)

var errDataChanged = errors.New("the method changed the data")

type rule struct {
	name  string
	check func(*subject) error
}

func rules() []rule {
	return []rule{
		{"name", (*subject).checkName},
		{"own-rule", (*subject).checkOwnRule},
		{"budget", (*subject).checkBudget},
		{"time", (*subject).checkTime},
		{"replay", (*subject).checkReplay},
		{"workers", (*subject).checkWorkers},
		{"cancellation", (*subject).checkCancellation},
		{"objective", (*subject).checkObjective},
		{"known-optima", (*subject).checkKnownOptima},
		{"constant-column", (*subject).checkConstantColumn},
		{"offset", (*subject).checkOffset},
		{"units", (*subject).checkUnits},
	}
}

func (s *subject) checkName() error {
	info := s.method.Info()
	if info.Name == "" || strings.ContainsAny(info.Name, ",:") {
		return fmt.Errorf("the name %q must not be empty, or hold the comma or colon that separate names and options",
			info.Name)
	}
	if info.Objective == "" {
		return errors.New("Info().Objective is empty; name what the method minimises, such as algorithms.SSE")
	}
	again, err := algorithms.Parse(s.method.Label(), s.extra...)
	if err == nil && again.Key() != s.method.Key() {
		err = fmt.Errorf("the label of %s reads back as %s", s.method.Key(), again.Key())
	}
	return err
}

func (s *subject) checkOwnRule() error {
	_, err := s.solve(context.Background(), small(), algorithms.Options{})
	return err
}

func (s *subject) checkBudget() error {
	if s.method.Info().Unmetered {
		return nil
	}
	for _, passes := range []float64{1e-9, 0.2, 0.5, 1, 1.5, 2, 7.3, 31, 100} {
		out, err := s.solve(context.Background(), small(), algorithms.Options{Budget: s.passes(passes)})
		switch {
		case err != nil:
			return err
		case out.Passes > passes:
			return fmt.Errorf("spent %v passes of a budget of %v", out.Passes, passes)
		case passes == 100 && out.Passes < passes/2:
			return fmt.Errorf("spent only %v passes of %v; call p.Charge for distances that the method computes itself, "+
				"or set Info.Unmetered", out.Passes, passes)
		}
	}
	return nil
}

func (s *subject) checkTime() error {
	limits := []time.Duration{time.Nanosecond, 5 * time.Millisecond}
	_, remote := s.algorithm.(algorithms.Preparer)
	if remote || s.method.Info().Unmetered {
		limits = []time.Duration{time.Second} // it cannot answer at once
	}
	for _, limit := range limits {
		options := algorithms.Options{Budget: algorithms.Budget{Time: limit}}
		if _, err := s.solve(context.Background(), small(), options); err != nil {
			return err
		}
	}
	return nil
}

func (s *subject) checkReplay() error {
	const seeds, advice = 3, "; draw only from p.Rand(), and keep nothing between trials"
	// Short trials still show where they started, and long ones what they drew later.
	for _, passes := range []float64{3, 150} {
		var alone, together [seeds]outcome
		var errs [seeds]error
		trial := func(into *[seeds]outcome, seed int) {
			options := algorithms.Options{Seed: uint64(seed), Budget: s.passes(passes)}
			into[seed], errs[seed] = s.solve(context.Background(), small(), options)
		}
		for seed := range seeds {
			trial(&alone, seed)
			if errs[seed] != nil {
				return errs[seed]
			}
		}
		var trials sync.WaitGroup
		for seed := range seeds {
			trials.Go(func() { trial(&together, seed) })
		}
		trials.Wait()
		for seed := range seeds {
			if errs[seed] != nil {
				return errs[seed]
			}
			if err := sameBits(alone[seed], together[seed]); err != nil {
				return fmt.Errorf("seed %d did not replay: %w%s", seed, err, advice)
			}
		}
	}
	return nil
}

func (s *subject) checkWorkers() error {
	in := large()
	if s.method.Info().Unmetered {
		in = small() // it takes no passes to share, and has no budget to end it soon
	}
	one, err := s.solve(context.Background(), in, algorithms.Options{Workers: 1, Budget: s.passes(12)})
	if err != nil {
		return err
	}
	many, err := s.solve(context.Background(), in, algorithms.Options{Workers: 8, Budget: s.passes(12)})
	if err != nil {
		return err
	}
	if err := sameBits(one, many); err != nil {
		return fmt.Errorf("1 and 8 workers disagree: %w", err)
	}
	return nil
}

func sameBits(a, b outcome) error {
	if a.Objective != b.Objective || a.Passes != b.Passes {
		return fmt.Errorf("objective %v after %v passes, then %v after %v", a.Objective, a.Passes, b.Objective, b.Passes)
	}
	if !slices.Equal(a.Centers, b.Centers) {
		return errors.New("the centres differ")
	}
	return nil
}

func (s *subject) checkCancellation() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var last []float64
	answers := 0
	out, err := s.solve(ctx, small(), algorithms.Options{
		Budget: algorithms.Budget{Time: time.Hour},
		Observe: func(p algorithms.Progress) bool {
			last = slices.Clone(p.Centers)
			answers++
			if answers > 1 || !math.IsInf(p.Objective, 1) {
				cancel()
			}
			return false
		},
	})
	switch {
	case !errors.Is(err, context.Canceled):
		return errors.Join(errors.New("a cancelled trial must end with context.Canceled"), err)
	case !slices.Equal(out.Centers, last):
		return errors.New("a cancelled trial lost its best answer")
	}
	return nil
}

// checkObjective allows a claim above the true cost, as a Lloyd step makes: it
// knows the cost of its clusters, which points may yet leave for a nearer mean.
func (s *subject) checkObjective() error {
	const tolerance, ample = 1e-9, 400
	for _, passes := range []float64{4, 40, ample} {
		out, err := s.solve(context.Background(), small(), algorithms.Options{Budget: s.passes(passes)})
		if err != nil {
			return err
		}
		if passes == ample && math.IsInf(out.Objective, 1) {
			return errors.New("it proposed no finite objective, so restarts cannot keep its best")
		}
		if !out.ClaimedIn.Known() {
			continue
		}
		cost := out.data.Cost(out.ClaimedIn, out.Centers)
		if out.Objective < cost*(1-tolerance) {
			return fmt.Errorf("it claims a %s of %v for centres that have %v", out.ClaimedIn.Title(), out.Objective, cost)
		}
	}
	return nil
}

func (s *subject) checkKnownOptima() error {
	for _, c := range []struct {
		in   instance
		want float64
	}{
		{line(1, 0, 1, 10, 11), 101},
		{line(4, 0, 1, 10, 11), 0},
		{line(2, 1, 1, 1, 5, 5), 0},
		{line(2, 0.1, 0.1, 0.1, 5.3, 5.3, 5.3), 0},
		{line(1, 7), 0},
		{line(1, 7, 7, 7), 0},
		{line(2, 1e9, 1e9+1, 1e9+10, 1e9+11), 1},
	} {
		if err := s.canReach(c.in, c.want); err != nil {
			return err
		}
	}
	return nil
}

// canReach allows several seeds, since a search from random places can miss even an easy optimum.
func (s *subject) canReach(in instance, optimum float64) error {
	const seeds = 20
	least := math.Inf(1)
	for seed := range uint64(seeds) {
		out, err := s.solve(context.Background(), in, algorithms.Options{Seed: seed, Budget: s.passes(300)})
		if err != nil {
			return err
		}
		if math.Abs(out.sse-optimum) <= 1e-9*optimum {
			return nil
		}
		least = min(least, out.sse)
	}
	return fmt.Errorf("on %s, k=%d: the sum of squares is %v at best, and should be %v", in.name, in.k, least, optimum)
}

func (s *subject) checkConstantColumn() error {
	return s.asGood(small().withColumn(7), 1)
}

func (s *subject) checkOffset() error {
	return s.asGood(small().mapped(1, 1e9), 1)
}

func (s *subject) checkUnits() error {
	return errors.Join(s.asGood(small().mapped(1e-6, 0), 1e-6), s.asGood(small().mapped(1e6, 0), 1e6))
}

// asGood compares a method on small() and on a variant in other units. Rounding
// may send a search elsewhere, so it fails only if the typical run on the
// variant is clearly worse than the worst on the original.
func (s *subject) asGood(variant instance, unit float64) error {
	const runs, margin = 9, 1.01
	var original, changed []float64
	for seed := range uint64(runs) {
		o := algorithms.Options{Seed: seed, Budget: s.passes(400)}
		before, err := s.solve(context.Background(), small(), o)
		if err != nil {
			return err
		}
		after, err := s.solve(context.Background(), variant, o)
		if err != nil {
			return err
		}
		original = append(original, before.sse)
		changed = append(changed, after.sse/(unit*unit))
	}
	slices.Sort(changed)
	median, worst := changed[runs/2], slices.Max(original)
	if !(median <= worst*margin) {
		return fmt.Errorf("on %s the median sum of squares is %.6g in the original units, "+
			"where the worst run on the original has %.6g; take steps and tolerances from p.Bounds() or the points",
			variant.name, median, worst)
	}
	return nil
}
