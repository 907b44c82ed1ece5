// Package algorithmtest checks a clustering method against the rules that the
// built-in ones keep. One line in a test runs them all:
//
//	func TestConformance(t *testing.T) { algorithmtest.Run(t, Annealing{Cooling: 0.99}) }
//
// Each rule is a subtest:
//
//	name             it can be typed in a flag, and the label reads back
//	own-rule         with no budget, it stops by itself and has an answer
//	budget           it pays for its work, and answers even on a fraction of a pass
//	time             it ends when its time does
//	replay           a seed gives the same bits again, also beside other trials
//	workers          the number of workers changes nothing
//	cancellation     a cancelled trial ends, with the best answer so far
//	objective        the objective it proposes is true of its centres
//	known-optima     k = 1, k = n, an optimum of 0 and an offset of 1e9 come out right
//	constant-column  such a column does it no harm
//	offset           nor does moving the data far from the origin
//	units            nor does multiplying the data by 1e-6 or 1e6
//
// Every trial must also leave the data untouched. An unmetered method runs
// under its own rule wherever another gets a budget in passes.
package algorithmtest

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
)

// Run tests an algorithm, with any options such as "swarm=20", and closes it.
func Run(t *testing.T, a algorithms.Algorithm, options ...string) {
	t.Helper()
	s, err := newSubject(a, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.method.Close(); err != nil {
			t.Error(err)
		}
	})
	for _, r := range rules() {
		t.Run(r.name, func(t *testing.T) {
			if err := r.check(s); err != nil {
				t.Error(err)
			}
		})
	}
}

// A subject is the method under test.
type subject struct {
	algorithm algorithms.Algorithm
	extra     []algorithms.Algorithm // itself, unless it is built in
	method    algorithms.Method
	patience  time.Duration // with one trial, before it counts as hung
}

func newSubject(a algorithms.Algorithm, options []string) (s *subject, err error) {
	s = &subject{algorithm: a, patience: 30 * time.Second}
	same := func(b algorithms.Algorithm) bool { return reflect.DeepEqual(a, b) }
	if !slices.ContainsFunc(algorithms.All(), same) {
		s.extra = append(s.extra, a)
	}
	s.method, err = algorithms.Parse(strings.Join(append([]string{a.Info().Name}, options...), ":"), s.extra...)
	return s, err
}

// passes is a budget of so many passes, where that means something.
func (s *subject) passes(n float64) algorithms.Budget {
	if s.method.Info().Unmetered {
		return algorithms.Budget{}
	}
	return algorithms.Budget{Passes: n}
}

// An outcome is a trial's result with the harness's own score.
type outcome struct {
	algorithms.Result
	data *algorithms.Data
	sse  float64
}

// solve runs one trial, on its own copy of the points. Errors say how to repeat it.
func (s *subject) solve(ctx context.Context, in instance, o algorithms.Options) (out outcome, err error) {
	o.K = in.k
	defer func() {
		if err != nil {
			err = fmt.Errorf("on %s, k=%d, seed %d, budget %+v: %w", in.name, in.k, o.Seed, o.Budget, err)
		}
	}()
	points := mat.DenseCopyOf(in.points)
	data, err := algorithms.NewData(points)
	if err != nil {
		return out, err
	}
	out, err = s.await(ctx, data, o)
	if out.Centers != nil {
		out.sse = data.SSE(out.Centers)
	}
	if err == nil && !mat.Equal(points, in.points) {
		err = errDataChanged
	}
	return out, err
}

// await gives up on a trial that does not end, which may then run on for ever.
func (s *subject) await(ctx context.Context, data *algorithms.Data, o algorithms.Options) (outcome, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var result algorithms.Result
	ended := make(chan error, 1)
	go func() {
		var err error
		result, err = algorithms.Solve(ctx, s.method, data, o)
		ended <- err
	}()
	select {
	case err := <-ended:
		return outcome{Result: result, data: data}, err
	case <-time.After(s.patience):
		return outcome{}, fmt.Errorf("still running after %v; Run must return once p.Done() is true, "+
			"and by a rule of its own when there is no budget", s.patience)
	}
}
