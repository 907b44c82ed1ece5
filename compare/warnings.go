package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/plural"
)

// maxListed is the most names that one message spells out.
const maxListed = 8

func (a *Analysis) warnings() []Warning {
	return slices.DeleteFunc([]Warning{
		{Kind: FailedRuns, Text: a.failedRuns()},
		{Kind: MissingCells, Text: a.missingCells()},
		{Kind: FewInstances, Text: a.fewInstances()},
		{Kind: FewRuns, Text: a.fewRuns()},
	}, func(w Warning) bool { return w.Text == "" })
}

func (a *Analysis) failedRuns() string {
	failed, total := map[string]int{}, 0
	for _, in := range a.Instances {
		for _, c := range in.Cells {
			failed[c.Algorithm] += c.Failed
			total += c.Failed
		}
	}
	if total == 0 {
		return ""
	}
	var parts []string
	for _, name := range a.Algorithms {
		if failed[name] > 0 {
			parts = append(parts, fmt.Sprintf("%d of %s", failed[name], name))
		}
	}
	return fmt.Sprintf("%s failed (%s). Failed runs rank last, and are left out of means.",
		plural.Count(total, "run"), enumerate(parts))
}

func (a *Analysis) missingCells() string {
	var parts []string
	for _, in := range a.Instances {
		if len(in.Missing) > 3 {
			parts = append(parts, fmt.Sprintf("%s (%s)", in.Name, plural.Count(len(in.Missing), "method")))
		} else if len(in.Missing) > 0 {
			parts = append(parts, fmt.Sprintf("%s (%s)", in.Name, enumerate(in.Missing)))
		}
	}
	switch {
	case len(parts) == 0:
		return ""
	case len(a.Shared) == 0:
		return fmt.Sprintf("Results are missing on %s. "+
			"No instance has every method, so there is no ranking across instances; compare fewer methods.", enumerate(parts))
	}
	return fmt.Sprintf("Results are missing on %s. Figures across instances use only the %s that all methods share.",
		enumerate(parts), plural.Count(len(a.Shared), "instance"))
}

func (a *Analysis) fewInstances() string {
	if len(a.Pairs) == 0 {
		return ""
	}
	most := slices.MaxFunc(a.Pairs, func(x, y Pair) int { return x.N - y.N }).N
	if most >= a.InstancesNeeded {
		return ""
	}
	cause := "With " + plural.Count(len(a.Shared), "instance")
	if len(a.Shared) >= a.InstancesNeeded {
		if most == 0 {
			return "The medians are tied on every instance, so no test across instances can tell the methods apart."
		}
		cause = fmt.Sprintf("With medians that differ on at most %d of the %d instances", most, len(a.Shared))
	}
	return fmt.Sprintf("%s, no pair can differ significantly across instances. "+
		"For %s at level %v, that takes at least %d instances without a tie.",
		cause, plural.Count(len(a.Pairs), "comparison"), a.Level, a.InstancesNeeded)
}

func (a *Analysis) fewRuns() string {
	var short []string
	needed, most := 0, 0
	for _, in := range a.Instances {
		if len(in.Pairs) == 0 {
			continue
		}
		runs := make([]int, len(in.Cells))
		for i, c := range in.Cells {
			runs[i] = c.Runs
		}
		slices.Sort(runs)
		n, m := runs[len(runs)-1], runs[len(runs)-2]
		most = max(most, n)
		need := a.runsLacking(n, m, len(in.Pairs))
		if need > 0 && !slices.ContainsFunc(in.Pairs, InstancePair.Significant) {
			short = append(short, in.Name)
			needed = max(needed, need)
		}
	}
	// A table of one value a cell asks only about differences across instances.
	if len(short) == 0 || most == 1 && len(a.Shared) > 1 {
		return ""
	}
	where := enumerate(short)
	if len(short) == len(a.Instances) && len(short) > 1 {
		where = "any instance"
	}
	return fmt.Sprintf("There are too few runs for a pair to differ significantly within %s. "+
		"That takes at least %d runs of each method.", where, needed)
}

// runsLacking returns how many runs a side it takes for a test to be
// significant in its family, or 0 if n and m can be enough.
func (o Options) runsLacking(n, m, family int) int {
	switch {
	case o.Paired != nil && min(n, m) < 2:
		return 2
	case o.Paired == nil && smallestUTestP(n, m)*float64(family) > o.Level:
		return runsNeeded(family, o.Level)
	}
	return 0
}

func enumerate(names []string) string {
	if len(names) > maxListed {
		names = append(slices.Clone(names[:maxListed-1]), fmt.Sprintf("%d more", len(names)-maxListed+1))
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
