package source

import (
	"math"

	"github.com/swarmbench/swarmbench/compare"

	"github.com/swarmbench/swarmbench/bench/model"
)

// Measure returns a stored measure as an analysis takes it.
func Measure(m model.Measure) compare.Measure {
	return compare.Measure{Name: m.Name, HigherIsBetter: m.HigherIsBetter, Relative: m.Relative}
}

// Applies reports whether a cell has values of a measure, or would but for failures.
func Applies(m model.Measure, c *model.Cell) bool {
	finished := false
	for i := range c.Records {
		if r := &c.Records[i]; r.OK() {
			if finished = true; !math.IsNaN(m.Of(r)) {
				return true
			}
		}
	}
	return !finished && (!m.NeedsClasses || c.Instance.Classes > 0)
}

// Observe lists the runs on the instances where a measure applies. A run that
// has no value there counts as failed, so that none is dropped. Hits make sense
// only for the task's traced measure.
func Observe(cells []*model.Cell, m model.Measure, hits bool) []compare.Observation {
	scored, total := map[*model.Instance]bool{}, 0
	for _, c := range cells {
		scored[c.Instance], total = scored[c.Instance] || Applies(m, c), total+len(c.Records)
	}
	runs := make([]compare.Observation, 0, total)
	for _, c := range cells {
		if !scored[c.Instance] {
			continue
		}
		for i, v := range c.Values(m) {
			runs = append(runs, compare.Observation{
				Algorithm: c.Method.Label, Instance: c.Instance.Label, Run: c.Records[i].Run,
				Value: v, Failed: math.IsNaN(v) || math.IsInf(v, 0), Hit: hits && c.Instance.Hit(v),
			})
		}
	}
	return runs
}
