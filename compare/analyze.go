package compare

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/swarmbench/swarmbench/internal/plural"
)

// MaxComparisons is the most pairs times instances that [Analyze] takes on.
const MaxComparisons = 2_000_000

// Analyze compares the algorithms of a table, within each instance and across
// them. Algorithms may have different numbers of runs, and may lack instances.
func Analyze(observations []Observation, options Options) (*Analysis, error) {
	options, err := options.checked()
	if err != nil {
		return nil, err
	}
	t, err := newTable(observations, options)
	if err != nil {
		return nil, err
	}
	z := analyzer{table: t, Options: options}
	if err := z.check(); err != nil {
		return nil, err
	}

	a := &Analysis{Options: z.Options, Algorithms: t.algorithms.list, Instances: make([]Instance, len(t.samples))}
	medians := make([][]float64, len(t.samples))
	inParallel(len(t.samples), func(i int, u *uTester) {
		a.Instances[i], medians[i] = z.instance(i, u)
	})
	z.across(a, medians)
	a.Warnings = a.warnings()
	return a, nil
}

type analyzer struct {
	*table
	Options
}

// check refuses what cannot be analysed, and spells the control as the table does.
func (z *analyzer) check() error {
	if z.Control != "" && !slices.Contains(z.algorithms.list, z.Control) {
		name := find(z.algorithms.list, func(name string) bool { return strings.EqualFold(name, z.Control) })
		if name == nil {
			return fmt.Errorf("the control %q has no results; choose one of %s", z.Control, enumerate(z.algorithms.list))
		}
		z.Control = *name
	}
	k, n := len(z.algorithms.list), len(z.instances.list)
	comparisons, remedy := k*n, "compare fewer at a time"
	if z.Control == "" && !z.SkipPairs {
		comparisons = max(k, k*(k-1)/2) * n
		remedy = "name a control, or " + remedy
	}
	if comparisons > MaxComparisons {
		return fmt.Errorf("%d methods on %s make %d comparisons, and the limit is %d; %s",
			k, plural.Count(n, "instance"), comparisons, MaxComparisons, remedy)
	}
	return nil
}

// pairs lists the positions of the samples that are tested against each other.
func (z *analyzer) pairs(samples []*sample) [][2]int {
	if z.SkipPairs {
		return nil
	}
	var pairs [][2]int
	for i, s := range samples {
		first := i + 1
		if z.Control != "" {
			if z.name(s) != z.Control {
				continue
			}
			first = 0
		}
		for j := first; j < len(samples); j++ {
			if j != i {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	return pairs
}

func (z *analyzer) name(s *sample) string { return z.algorithms.list[s.algorithm] }

// inParallel does n jobs on all cores. Each core has a tester of its own.
func inParallel(n int, job func(i int, u *uTester)) {
	workers := min(n, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			var u uTester
			for i := worker; i < n; i += workers {
				job(i, &u)
			}
		})
	}
	group.Wait()
}
