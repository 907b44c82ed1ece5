package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/table"
)

// A runKey identifies a run, or with a run of 0 in every key, a cell.
type runKey struct {
	algorithm, instance string
	run                 int
}

func keyOf(o compare.Observation) runKey {
	return runKey{algorithm: o.Algorithm, instance: o.Instance, run: o.Run}
}

func cellOf(o compare.Observation) runKey {
	return runKey{algorithm: o.Algorithm, instance: o.Instance}
}

// Overlap names an algorithm and instance that two of the inputs both have, or
// returns "". Benchmarks without algorithms count only if there are two inputs.
func Overlap(inputs []*Input) string {
	owner := map[runKey]*Input{}
	for _, in := range inputs {
		if in.anonymous && len(inputs) > 2 {
			continue
		}
		for _, o := range in.Observations {
			cell := cellOf(o)
			other := owner[cell]
			if other != nil && other != in {
				return fmt.Sprintf("%s and %s both have %s on %s", other.Path, in.Path, o.Algorithm, o.Instance)
			}
			owner[cell] = in
		}
	}
	return ""
}

// Match checks that two inputs measure the same thing on the same data. If
// their budgets differ, which may be the very change under test, it says so.
func Match(a, b *Input) (budgets string, err error) {
	x, y := a.Options.Measure.Name, b.Options.Measure.Name
	opposed := a.Options.Measure.HigherIsBetter != b.Options.Measure.HigherIsBetter
	switch {
	case table.Fold(x) != table.Fold(y):
		return "", fmt.Errorf("%s measures %s, but %s measures %s; choose one with --measure", a.Path, x, b.Path, y)
	case differ(a.Options.Measure.Objective, b.Options.Measure.Objective):
		return "", fmt.Errorf("the objective is %s in %s, but %s in %s; choose a --measure that scores both alike",
			a.Options.Measure.Objective, a.Path, b.Options.Measure.Objective, b.Path)
	case differ(a.machine, b.machine):
		return "", fmt.Errorf("%s ran on %s and %s on %s, so their times cannot be compared; run both on one machine",
			a.Path, a.machine, b.Path, b.machine)
	case a.undirected != nil && b.undirected != nil:
		return "", a.undirected
	case a.undirected == nil && b.undirected == nil && opposed:
		return "", askDirection(fmt.Sprintf("%s and %s disagree on which values are better", a.Path, b.Path), false)
	case a.undirected != nil:
		a.Options.Measure, a.undirected = b.Options.Measure, nil
	case b.undirected != nil:
		b.Options.Measure, b.undirected = a.Options.Measure, nil
	}
	for _, instance := range slices.Sorted(maps.Keys(a.terms)) {
		ours := a.terms[instance]
		theirs, shared := b.terms[instance]
		switch {
		case !shared:
		case differ(ours.data, theirs.data):
			return "", fmt.Errorf("%s is not the same problem in %s and in %s: its data, classes, k or p differ; "+
				"run both on the same", instance, a.Path, b.Path)
		case ours.budget != theirs.budget:
			budgets = cmp.Or(budgets,
				fmt.Sprintf("the budget is %s in %s, but %s in %s", ours.budget, a.Path, theirs.budget, b.Path))
		}
	}
	return budgets, nil
}

// differ is false if either is unknown.
func differ(a, b string) bool { return a != b && a != "" && b != "" }

// CheckFinished returns an error if after is the output of a go test that was
// cut short, and lacks some of the benchmarks that before has.
func CheckFinished(before, after *Input) error {
	if !after.unfinished {
		return nil
	}
	has := map[runKey]bool{}
	for _, o := range after.Observations {
		has[cellOf(o)] = true
	}
	for _, o := range before.Observations {
		if !has[cellOf(o)] {
			return fmt.Errorf("%s ends before its PASS, and lacks %s; run the benchmarks again", after.Path, o.Instance)
		}
	}
	return nil
}

// Pool joins one or more inputs into one table. A run that several of them
// have, with the same number and value, counts once. The notes of the table are
// only those on joining it.
func Pool(inputs []*Input) (*Input, error) {
	for i, in := range inputs {
		if len(in.Groups) > 1 {
			return nil, fmt.Errorf("%s has groups with different settings, which cannot be ranked together; "+
				"give --group one of %s", in.Path, listGroups(in.Groups))
		}
		for _, earlier := range inputs[:i] {
			budgets, err := Match(earlier, in)
			if err != nil {
				return nil, err
			}
			if budgets != "" {
				return nil, fmt.Errorf("%s; run them at the same budget", budgets)
			}
		}
	}
	if inputs[0].undirected != nil {
		return nil, inputs[0].undirected
	}
	pool, err := join(inputs)
	if err != nil {
		return nil, err
	}
	pool.dropUnnamed()
	return pool, nil
}

// dropUnnamed leaves out the benchmarks that name no algorithm, if others do.
// Most packages have some, and together they are no rival of the others.
func (in *Input) dropUnnamed() {
	unnamed := func(o compare.Observation) bool { return o.Algorithm == unnamedAlgorithm }
	if in.anonymous || !slices.ContainsFunc(in.Observations, unnamed) {
		return
	}
	in.Observations = slices.DeleteFunc(slices.Clone(in.Observations), unnamed)
	in.Notes = append(in.Notes, "Benchmarks whose names give no algorithm are left out.")
}

func join(inputs []*Input) (*Input, error) {
	if len(inputs) == 1 {
		only := *inputs[0]
		only.Notes = nil
		return &only, nil
	}

	// Hits are left out, as each input may count them from a best of its own.
	first := inputs[0].Options
	pool := &Input{Numbered: true, Options: compare.Options{Measure: first.Measure, Paired: first.Paired}}
	type origin struct {
		compare.Observation
		path string
	}
	seen := map[runKey]origin{}
	pool.lowest = map[runKey]printedValue{}
	for _, in := range inputs {
		maps.Copy(pool.lowest, in.lowest)
		pool.Numbered = pool.Numbered && in.Numbered
		pool.Options.Footnotes = append(pool.Options.Footnotes, in.Options.Footnotes...)
		for _, o := range in.Observations {
			if in.anonymous {
				o.Algorithm = in.Path
			}
			earlier, twice := seen[keyOf(o)]
			switch {
			case !in.Numbered:
			case !twice:
				seen[keyOf(o)] = origin{Observation: o, path: in.Path}
			case o.Failed == earlier.Failed && (o.Failed || o.Value == earlier.Value):
				continue
			default:
				return nil, fmt.Errorf("%s and %s give different values for one run of %s on %s; "+
					"number the runs apart, or compare the two as before and after",
					earlier.path, in.Path, o.Algorithm, o.Instance)
			}
			pool.Observations = append(pool.Observations, o)
		}
	}
	return pool, nil
}
